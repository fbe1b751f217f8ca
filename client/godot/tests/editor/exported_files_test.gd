extends TestCase
## An export replaces its own files, and no others.

var _scene := Node3D.new()
var _ball := CollisionShape3D.new()


func _ready() -> void:
	var body := StaticBody3D.new()
	_ball.shape = SphereShape3D.new()
	body.add_child(_ball)
	_scene.add_child(body)
	add_child(_scene)


func test_an_export_replaces_the_last_one_and_removes_a_mesh_that_it_no_longer_needs() -> void:
	check_equal(_export(), "")
	var first := _contents()
	check_equal(first.keys(), ["level.glb", "level.yaml"])
	check_equal([_export(), _contents()], ["", first])
	_ball.shape = BoxShape3D.new()
	check_equal([_export(), _contents().keys()], ["", ["level.yaml"]])


func test_line_endings_and_a_byte_order_mark_are_not_a_change() -> void:
	_export()
	var text := FileAccess.get_file_as_string(scratch("level.yaml"))
	write("level.yaml", "\ufeff" + text.replace("\n", "\r\n"))
	check_equal(_export(), "")


func test_nothing_is_written_if_another_file_is_in_the_way() -> void:
	for file: String in ["level.yaml", "level.glb"]:
		write(file, "mine")
		_check_refused(file)
		DirAccess.remove_absolute(scratch(file))


func test_a_file_that_was_edited_after_its_export_is_kept() -> void:
	_export()
	var text := FileAccess.get_file_as_string(scratch("level.yaml"))
	write("level.yaml", text + "width: 40\n")
	_check_refused("level.yaml")
	write("level.yaml", text)
	write("level.glb", "remodelled")
	_check_refused("level.glb")
	_ball.shape = BoxShape3D.new()
	check_equal([_export(), _contents().keys()], ["", ["level.glb", "level.yaml"]])


func test_an_export_that_cannot_work_says_why() -> void:
	check("must end in .yaml" in _export("level.tscn"))
	check("cannot be written" in _export("missing/level.yaml"))
	_ball.disabled = true
	check("no static collision shapes" in _export())
	var flat := Marker2D.new()
	add_child(flat)
	check("no static" in StatecastLevelExporter.export_scene(flat, scratch("flat.yaml")).error)
	_scene.set_meta(StatecastLevelExporter.VIEW, "isometric")
	check('must be "side" or "top"' in _export())
	check_equal(_contents(), {})


func _export(file := "level.yaml") -> String:
	return StatecastLevelExporter.export_scene(_scene, scratch(file)).error


func _check_refused(file: String) -> void:
	var before := _contents()
	check(file + '" was not written by an export' in _export())
	check_equal(_contents(), before)


func _contents() -> Dictionary:
	var hashes := {}
	for file in DirAccess.get_files_at(scratch()):
		hashes[file] = FileAccess.get_md5(scratch(file))
	return hashes
