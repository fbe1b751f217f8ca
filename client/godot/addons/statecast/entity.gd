class_name StatecastEntity
extends Node
## One entity in view, inside the scene that was spawned for it.
##
## Add one to a scene to connect its signals in the editor. Otherwise the [StatecastClient] adds
## one. Its properties are set before the scene enters the tree.

@warning_ignore_start("unused_signal")

## Emitted on each frame, once the scene has been placed.
signal sampled(sample: StatecastSample)
## The behaviour entered [param state]. Parents come before their children.
signal state_entered(state: StringName)
## A layer of the animator entered [param state].
signal animator_state_entered(layer: StringName, state: StringName)
## A variable took another value or rate. [param value] is [code]null[/code] if it is now hidden.
signal variable_changed(variable: StringName, value: Variant)
## The behaviour emitted an event, or fired a trigger, which has no [param values].
signal event_emitted(event: StringName, values: Dictionary)
## A clip passed one of its events. Each clip of a blend has its own events and [param weight].
signal clip_event_passed(event: StringName, layer: StringName, clip: StringName, weight: float)
## The entity has left the view or the game, or the session has ended.
signal despawning

signal _freeing

const _META := &"_statecast_entity"

## Turn it off to keep the scene after [signal despawning], as for an effect, and free it yourself.
@export var free_on_despawn := true

## It names the entity for as long as the entity lives, in this room.
var id: int
var kind: StringName
## Whether this client controls the entity.
var is_player: bool
var client: StatecastClient
## The root of the spawned scene. For a kind with no scene, it is this node.
var root: Node
## The entity as it should be drawn now. The client updates this object on each frame.
var sample: StatecastSample


## The entity whose scene [param node] is in, or [code]null[/code] if no client spawned that scene.
static func of(node: Node) -> StatecastEntity:
	while node != null and not node.has_meta(_META):
		node = node.get_parent()
	var found: Variant = node.get_meta(_META) if node != null else null
	return found if is_instance_valid(found) else null


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_freeing.emit()


## The same as [method StatecastSample.get_variable] of [member sample].
func get_variable(variable: StringName) -> Variant:
	return sample.get_variable(variable)


## The same as [method StatecastSample.is_in_state] of [member sample].
func is_in_state(state: StringName) -> bool:
	return sample.is_in_state(state)


func _attach(scene_root: Node) -> void:
	root = scene_root
	root.set_meta(_META, self)


func _place(level: StatecastLevel) -> void:
	if root is Node3D:
		root.position = sample.position
		root.rotation.y = deg_to_rad(sample.yaw)
	elif root is Node2D:
		root.position = level.to_pixels(sample.position)
