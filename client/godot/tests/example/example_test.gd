extends TestCase
## A copy of examples/godot, run by its own Godot, plays both of its games.


func test_the_keep_shows_its_level_and_a_figure_that_walks() -> void:
	var seen := await _play("keep", "keep", "move_up")
	check(seen.walked > 2.0 and seen.poses > 3 and seen.triangles > 100, str(seen))
	check_equal(seen.menu, "")


func test_the_platformer_shows_its_map_and_a_sprite_that_runs() -> void:
	var seen := await _play("platformer", "platformer", "run_right")
	check(seen.walked > 2.0 and seen.poses > 3 and seen.tiles > 100, str(seen))
	check_equal(seen.menu, "")


func test_the_menu_says_that_a_server_has_another_game() -> void:
	var seen := await _play("platformer", "keep", "run_right")
	check_equal(seen.menu, 'That server runs "keep", not "platformer".')


## Returns what example_driver.gd saw while it held [param action].
func _play(game: String, served: String, action: String) -> Dictionary:
	var project := scratch("project")
	var here := ProjectSettings.globalize_path("res://")
	execute("cp", ["-r", repository("examples/godot"), project])
	# The list of classes in .godot saves an import.
	var needed := [here + "addons", here + ".godot", here + "tests/example/example_driver.gd"]
	execute("cp", ["-r"] + needed + [project])
	var server := await serve(repository("examples/" + served), ["--no-record"])
	var godot := ["--headless", "--path", project, "--script", "example_driver.gd", "--"]
	var output := execute(OS.get_executable_path(), godot + [game, server.url, action])
	check("ERROR" not in output and ("WARNING" not in output or game != served), output)
	return JSON.parse_string(output.split("\n")[-1])
