@tool
extends RefCounted
## Collects what an export has to say about the nodes of a scene.

var lines: PackedStringArray = []

var _scene: Node


func _init(scene: Node) -> void:
	_scene = scene


## Notes [param text] about [param node], once however many of its cells it is true of.
func add(node: Node, text: String) -> void:
	var place := str(node.name) if node == _scene else str(_scene.get_path_to(node))
	var line := "%s: %s." % [place, text]
	if line not in lines:
		lines.append(line)


## Notes that [param node] is not in the level, for a [param reason].
func leave_out(node: Node, reason: String) -> void:
	add(node, "left out, because " + reason)


## Whether [param body], a 2D or 3D collision object, is part of the level. If not, notes why.
func admit(body: Node) -> bool:
	if body is Area2D or body is Area3D:
		leave_out(body, "an area is not solid")
	elif body.get_class() not in ["StaticBody2D", "StaticBody3D"]:
		leave_out(body, "it can move; make it a kind with a solid body")
	elif body.get(&"collision_layer") == 0:
		leave_out(body, "it is on no collision layer")
	else:
		return true
	return false
