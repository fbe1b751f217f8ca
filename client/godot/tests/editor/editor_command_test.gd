extends TestCase
## The export command, in the real editor.

const PROJECT := """
config_version=5
[editor_plugins]
enabled=PackedStringArray("res://addons/statecast/plugin.cfg", "res://addons/driver/plugin.cfg")
"""
const DRIVER := """
[plugin]
name="Driver"
description=""
author=""
version=""
script="editor_driver.gd"
"""
const GAME := """
game: exported
kinds: {}
levels:
  yard: { include: project/yard.yaml }
  cave: { include: project/cave.yaml }
"""


func test_the_tools_menu_exports_the_open_scene_and_the_scene_keeps_the_choices() -> void:
	write("project/project.godot", PROJECT)
	write("project/addons/driver/plugin.cfg", DRIVER)
	var here := ProjectSettings.globalize_path("res://")
	execute("cp", [here + "tests/editor/editor_driver.gd", scratch("project/addons/driver")])
	execute("cp", ["-r", here + "addons/statecast", scratch("project/addons")])
	execute("cp", ["-r", here + ".godot", scratch("project")])

	var hill := CSGSphere3D.new()
	hill.name = "Yard"
	hill.use_collision = true
	hill.radial_segments = 4
	hill.rings = 2
	hill.add_child(Area3D.new(), true)
	ResourceSaver.save(pack(hill), scratch("project/yard.tscn"))
	var wall := StaticBody2D.new()
	wall.name = "Cave"
	wall.add_child(CollisionShape2D.new(), true)
	wall.get_child(0).shape = RectangleShape2D.new()
	wall.add_child(Marker2D.new(), true)
	wall.get_child(1).position.x = 64.0
	ResourceSaver.save(pack(wall), scratch("project/cave.tscn"))

	var arguments := ["--headless", "--editor", "--quit-after", "2000", "--path"]
	var output := execute(OS.get_executable_path(), arguments + [scratch("project")])
	for said: String in [
		"Exported 8 triangles to yard.yaml.",
		"Area3D: left out, because an area is not solid.",
		"Exported 1 solid shape, 1 point to cave.yaml.",
	]:
		check(said in output and "SCRIPT ERROR" not in output, output)
	var cave: Node = load(scratch("project/cave.tscn")).instantiate()
	add_child(cave)
	check_equal(StatecastLevelExporter.view_of(cave), "top")
	check_equal(StatecastLevelExporter.pixels_per_metre_of(cave), 16)
	execute(TestServer.program(), ["check", write("game.yaml", GAME)])
