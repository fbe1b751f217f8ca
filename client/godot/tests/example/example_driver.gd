extends SceneTree
## Runs in examples/godot: holds an action until the player has walked, and prints what it saw.

const METRES := 3.0
const PATIENCE_MSEC := 30_000

var _menu: Node
var _start: Variant
var _walked := 0.0
var _poses := {}


func _initialize() -> void:
	Engine.max_fps = 60
	_menu = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	root.add_child(_menu)


func _process(_delta: float) -> bool:
	var clients := _find("StatecastClient")
	if clients and clients[0].player != null:
		_watch(clients[0].player)
	if clients and _walked < METRES and Time.get_ticks_msec() < PATIENCE_MSEC:
		return false
	var seen := {walked = _walked, poses = _poses.size(), triangles = 0, tiles = 0, menu = ""}
	for level in _menu.find_children("Level", "MeshInstance3D", true, false):
		seen.triangles += level.mesh.get_faces().size() / 3
	for layer in _find("TileMapLayer"):
		seen.tiles += layer.get_used_cells().size()
	if _menu.get_node("%Menu").visible:
		seen.menu = _menu.get_node("%Message").text
	print(JSON.stringify(seen))
	return true


func _watch(player: StatecastEntity) -> void:
	var sprite := player.root as AnimatedSprite2D
	# The art comes from the server.
	if sprite != null and (sprite.sprite_frames == null or _find("TileMapLayer").is_empty()):
		return
	if _start == null:
		_start = player.sample.position
		Input.action_press(OS.get_cmdline_user_args()[2])
	_walked = player.sample.position.distance_to(_start)
	if sprite != null:
		_poses[[sprite.animation, sprite.frame]] = true
	else:
		_poses[player.root.get_node("Hips/LegL").rotation] = true


func _find(type: String) -> Array[Node]:
	return _menu.find_children("*", type, true, false)
