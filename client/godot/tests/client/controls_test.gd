extends TestCase
## Controls, from scripts and from the Input Map, and prediction.

const _MOVES := ["move_left", "move_right", "move_forward", "move_back"]

var _yard := repository("tests/client/c/yard")


func _exit_tree() -> void:
	for action: String in _MOVES + ["wave", "lean", "lean_left", "lean_right"]:
		if InputMap.has_action(action):
			Input.action_release(action)
			InputMap.erase_action(action)


func test_a_script_sets_each_type_of_control() -> void:
	var client := await join(await serve(_yard))
	var hero := client.player
	var events := record(hero.event_emitted)
	client.set_button(&"wave", true)
	client.set_button(&"wave", false)
	client.set_axis(&"lean", -1)
	client.set_angle_towards(&"aim", Vector2.RIGHT)
	client.set_point(&"cursor", Vector3(1, 2, 3))
	client.set_entity(&"target", hero)
	await until(func() -> bool: return not events.is_empty())

	check_equal(events, [["Wave", {}]])
	check_equal(hero.get_variable(&"lean"), -1.0)
	check_near(hero.get_variable(&"aim"), 90, 0.1)
	check_equal(hero.get_variable(&"cursor"), Vector3(1, 2, 3))
	check_equal(hero.get_variable(&"target"), hero.id)


func test_a_wrong_name_or_type_is_an_error_that_lists_the_controls() -> void:
	var client := make_client((await serve(_yard)).url)
	client.set_button(&"before_joining", true)
	await join_with(client)
	expect_error('the game has no button named "move". Its controls are: move (stick), lean (axis)')
	client.set_button(&"move", true)
	expect_error('the game has no axis named "leen"')
	client.set_axis(&"leen", 1)


func test_actions_drive_the_controls_of_their_names() -> void:
	_add_actions(_MOVES + ["wave", "lean_left", "lean_right"])
	var client := await join(await serve(_yard))
	var events := record(client.player.event_emitted)
	Input.action_press(&"move_forward")
	Input.action_press(&"lean_left")
	Input.action_press(&"wave")
	await until(func() -> bool: return client.player.sample.position.z < -1 and events.size() > 0)
	check_near(client.player.sample.position.x, 0, 0.01)
	check_equal(client.player.get_variable(&"lean"), -1.0)
	check_equal(events, [["Wave", {}]])


func test_a_tap_between_two_frames_presses_a_button() -> void:
	_add_actions(["wave"])
	var client := await join(await serve(_yard))
	var events := record(client.player.event_emitted)
	for is_pressed: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = &"wave"
		event.pressed = is_pressed
		Input.parse_input_event.call_deferred(event)
	await until(func() -> bool: return events.size() == 1)


func test_a_stick_may_have_only_some_of_its_actions_and_an_axis_only_one() -> void:
	_add_actions(["move_right", "lean"])
	var client := await join(await serve(_yard))
	Input.action_press(&"move_right")
	Input.action_press(&"lean", 0.5)
	await until(func() -> bool: return client.player.sample.position.x > 1)
	check_near(client.player.get_variable(&"lean"), 0.5, 0.01)


func test_a_stick_s_up_leads_away_from_the_camera_even_if_that_looks_straight_down() -> void:
	_add_actions(_MOVES)
	var camera := Camera3D.new()
	camera.rotation_degrees = Vector3(-90, -90, 0)
	add_child(camera)
	var client := await join(await serve(_yard))
	var sample := client.player.sample
	Input.action_press(&"move_forward")
	await until(func() -> bool: return sample.position.length() > 1)
	check_near(sample.position.normalized(), Vector3.RIGHT, 0.02)

	client.camera_relative = false
	await until(func() -> bool: return sample.position.z < -1)


func test_actions_are_released_while_the_player_types_or_the_map_is_off() -> void:
	_add_actions(["lean"])
	var client := await join(await serve(_yard))
	var field := LineEdit.new()
	add_child(field)
	Input.action_press(&"lean")
	await _until_lean(client, 1)
	field.grab_focus()
	await _until_lean(client, 0)
	field.release_focus()
	await _until_lean(client, 1)
	client.use_input_map = false
	await _until_lean(client, 0)


func test_typing_counts_in_a_dialog_and_outside_the_client_s_viewport() -> void:
	_add_actions(["lean"])
	var client := await join(await serve(_yard))
	var viewport := SubViewport.new()
	var dialog := AcceptDialog.new()
	[viewport, dialog].map(add_child)
	client.reparent(viewport)
	Input.action_press(&"lean")
	for parent: Node in [self, dialog]:
		await _until_lean(client, 1)
		dialog.visible = parent == dialog
		var field := LineEdit.new()
		parent.add_child(field)
		field.grab_focus()
		await _until_lean(client, 0)
		field.free()


func test_the_camera_is_that_of_the_spawn_root_s_viewport() -> void:
	_add_actions(_MOVES)
	var viewport := SubViewport.new()
	var camera := Camera3D.new()
	camera.rotation_degrees.y = -90
	viewport.add_child(camera)
	add_child(viewport)
	var sample := (await join(await serve(_yard), {spawn_root = viewport})).player.sample
	Input.action_press(&"move_forward")
	await until(func() -> bool: return sample.position.length() > 1)
	check_near(sample.position.normalized(), Vector3.RIGHT, 0.02)


func test_a_script_may_set_a_control_whose_actions_are_at_rest() -> void:
	_add_actions(_MOVES)
	var client := await join(await serve(_yard))
	client.set_stick(&"move", Vector2.LEFT)
	await until(func() -> bool: return client.player.sample.position.x < -1)


func test_a_paused_tree_releases_the_actions_and_keeps_the_connection() -> void:
	_add_actions(["lean"])
	var server := await serve(_yard)
	var client := await join(server, {default_scene = pack(Node3D.new())})
	Input.action_press(&"lean")
	await _until_lean(client, 1)
	get_tree().paused = true
	await _until_lean(client, 0)
	check(not client.player.root.can_process())

	var latecomer := await join(server)
	await until(func() -> bool: return client.get_entity(latecomer.player.id) != null)
	get_tree().paused = false
	await _until_lean(client, 1)


func test_the_predicted_player_is_ahead_of_the_timeline() -> void:
	var server := await serve(_yard, ["--latency", "200"])
	for predicts: bool in [true, false]:
		var client := await join(server, {predict = predicts, default_scene = pack(Node3D.new())})
		await until(func() -> bool: return client.get_status().is_predicting == predicts)
		client.set_stick(&"move", Vector2.RIGHT)
		await until(func() -> bool: return client.player.root.position.x > 2)
		var on_timeline := client.sample_at(client.player, client.get_time())
		var lead: float = client.player.root.position.x - on_timeline.position.x
		check(lead > 0.5 if predicts else lead == 0, "the player leads by %f m" % lead)
		check(client.get_status().round_trip > 0.15)


func _add_actions(actions: Array) -> void:
	for action: String in actions:
		InputMap.add_action(action)


func _until_lean(client: StatecastClient, value: float) -> void:
	await until(func() -> bool: return client.player.get_variable(&"lean") == value)
