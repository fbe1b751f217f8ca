extends TestCase
## Whole projects, each in a Godot of its own: the guide's, and an exported game.

const _PROJECT := """
[application]
run/main_scene="res://main.tscn"
[autoload]
Probe="res://probe.gd"
[debug]
gdscript/warnings/untyped_declaration=2
[editor_plugins]
enabled=PackedStringArray("res://addons/statecast/plugin.cfg")
[input]
move_up={"deadzone": 0.2, "events": []}
"""

const _MAIN_SCENE := """
[gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="main"]
[ext_resource type="Script" path="res://addons/statecast/client.gd" id="client"]
[ext_resource type="PackedScene" path="res://character.tscn" id="character"]
[node name="Node3D" type="Node3D"]
script = ExtResource("main")
[node name="StatecastClient" type="Node" parent="."]
script = ExtResource("client")
url = "%s"
default_scene = ExtResource("character")
[node name="Camera3D" type="Camera3D" parent="."]
[node name="DirectionalLight3D" type="DirectionalLight3D" parent="."]
[node name="MeshInstance3D" type="MeshInstance3D" parent="."]
"""

const _KNIGHT_SCENE := """
[gd_scene format=3]
[ext_resource type="PackedScene" path="res://Knight.glb" id="knight"]
[ext_resource type="Script" path="res://addons/statecast/animation/animator.gd" id="animator"]
[node name="Node3D" type="Node3D"]
[node name="Knight" parent="." instance=ExtResource("knight")]
[node name="StatecastAnimator" type="Node" parent="."]
script = ExtResource("animator")
"""

const _EMPTY_SCENE := """
[gd_scene format=3]
[node name="Node3D" type="Node3D"]
"""

# Plays the game: it runs 5 m away from the camera, and says how far the bones swing meanwhile.
const _PROBE := """
extends Node

func _ready() -> void:
	await get_tree().process_frame
	var client: StatecastClient = get_tree().current_scene.client
	await client.joined
	var root: Node3D = client.player.root
	var goal := root.position.z + 5
	var skeleton: Skeleton3D = root.find_child("Skeleton3D", true, false)
	var swing := 0.0
	await get_tree().process_frame
	Input.action_press(&"move_up")
	while root.position.z < goal:
		await get_tree().process_frame
		if skeleton != null:
			var left := skeleton.get_bone_global_pose(skeleton.find_bone("foot.l")).origin
			var right := skeleton.get_bone_global_pose(skeleton.find_bone("foot.r")).origin
			swing = maxf(swing, right.z - left.z)
	print("arrived ", swing)
	get_tree().quit()
"""

const _PRESETS := """
[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
custom_template/release="%s"
binary_format/architecture="x86_64"
"""

var _guide := FileAccess.get_file_as_string(repository("docs/godot-guide.md"))


func test_the_guide_s_knight_runs() -> void:
	var knight := shared_data("models/Knight.glb")
	if knight.is_empty():
		return
	check(_block("gdscript").count("\n") < 30, "the guide's script is too long")
	DirAccess.make_dir_absolute(scratch("client"))
	DirAccess.copy_absolute(knight, scratch("client/Knight.glb"))
	execute(TestServer.program(), ["new", scratch("game")])
	var body := FileAccess.get_file_as_string(scratch("game/body.yaml"))
	var clips := RegEx.create_from_string(r"(?m)^clips:\n(  .*\n)+")
	write("game/body.yaml", clips.sub(body, _block("yaml")))
	_make_project(await serve(scratch("game")), _KNIGHT_SCENE)

	var output := run_godot(["--path", scratch("client")])
	check("player enters Run" in output, output)
	check(output.get_slice("arrived ", 1).to_float() > 0.3, "the legs did not swing: " + output)


func test_an_exported_game_plays() -> void:
	var template := OS.get_environment("GODOT_TEMPLATE")
	if template.is_empty():
		template = OS.get_executable_path() + "-template-release"
	if not FileAccess.file_exists(template):
		skip("set GODOT_TEMPLATE to a release export template for Linux")
		return
	_make_project(await serve(repository("examples/starter")), _EMPTY_SCENE)
	write("client/export_presets.cfg", _PRESETS % template)
	var game := scratch("game.x86_64")
	run_godot(["--path", scratch("client"), "--export-release", "Linux", game])

	execute("rm", ["-r", scratch("client")])
	var output := run_godot([], game)
	check("player enters Run" in output and "arrived" in output, output)


func _block(language: String) -> String:
	return _guide.get_slice("```%s\n" % language, 1).get_slice("```", 0)


func _make_project(server: TestServer, character: String) -> void:
	write("client/project.godot", _PROJECT)
	write("client/main.tscn", _MAIN_SCENE % server.url)
	write("client/main.gd", _block("gdscript"))
	write("client/character.tscn", character)
	write("client/probe.gd", _PROBE)
	import_project("client")
