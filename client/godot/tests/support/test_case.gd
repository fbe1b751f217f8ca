class_name TestCase
extends Node
## The base of each file of tests. The runner makes a new one for each `test_` method.

const _WAIT_MSEC := 30_000

var failures: Array[String] = []
var expected_errors: Array[String] = []
var skip_reason: String
var is_finished := false

var _scratch: DirAccess


## The absolute path of a file in the checkout.
static func repository(path: String) -> String:
	var project := ProjectSettings.globalize_path("res://")
	return project.path_join("../..").path_join(path).simplify_path()


func run(method: String) -> void:
	await call(method)
	is_finished = true


func check(condition: bool, message := "") -> bool:
	if not condition:
		var places := _stack_places()
		failures.append("%s: %s" % [places, message if message else "the check failed"])
	return condition


## An int does not equal a float here, though a String equals a StringName.
func check_equal(actual: Variant, expected: Variant) -> bool:
	var texts := [actual, expected].map(
		func(value: Variant) -> String: return var_to_str(_comparable(value))
	)
	return check(texts[0] == texts[1], "got %s, and not %s" % texts)


## For numbers, vectors and quaternions.
func check_near(actual: Variant, expected: Variant, tolerance: float) -> bool:
	var distance: float
	if actual is Quaternion:
		distance = actual.angle_to(expected)
	elif actual is float or actual is int:
		distance = absf(actual - expected)
	else:
		distance = actual.distance_to(expected)
	return check(distance <= tolerance, "got %s, and not %s" % [actual, expected])


## Waits for [param condition]. If it does not come true, the test fails and ends there.
func until(condition: Callable) -> void:
	var places := _stack_places()
	var deadline := Time.get_ticks_msec() + _WAIT_MSEC
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			failures.append("%s: the wait never ended" % places)
			is_finished = true
		await get_tree().process_frame


## One error that contains [param part] must be logged. Any other error fails the test.
func expect_error(part: String) -> void:
	expected_errors.append(part)


func skip(reason: String) -> void:
	skip_reason = reason


## The path of a file that the project does not distribute. Empty, having skipped, if it is absent.
func shared_data(path: String) -> String:
	var found := repository("../shared/data".path_join(path))
	if FileAccess.file_exists(found) or DirAccess.dir_exists_absolute(found):
		return found
	skip("there is no " + found)
	check(not OS.has_environment("CI"), skip_reason)
	return ""


## A path in a folder that is deleted after the test.
func scratch(path := "") -> String:
	if _scratch == null:
		_scratch = DirAccess.create_temp("statecast")
	return _scratch.get_current_dir().path_join(path)


## Writes a file of [method scratch], and gives its path.
func write(path: String, text: String) -> String:
	DirAccess.make_dir_recursive_absolute(scratch(path).get_base_dir())
	FileAccess.open(scratch(path), FileAccess.WRITE).store_string(text)
	return scratch(path)


## Runs a program, which must succeed, and gives what it printed.
func execute(program: String, arguments: Array) -> String:
	var output := []
	var status := OS.execute(program, arguments, output, true)
	check(status == 0, "%s %s gave %d: %s" % [program, arguments, status, output])
	return "".join(output).strip_edges()


## A list that gains the arguments of each emission of [param source].
func record(source: Signal) -> Array[Array]:
	var emissions: Array[Array] = []
	source.connect(func(...arguments: Array) -> void: emissions.append(arguments))
	return emissions


## Runs another Godot, or an exported game, which must log no error or warning.
func run_godot(arguments: Array, program := OS.get_executable_path()) -> String:
	var output := execute("timeout", ["150", program, "--headless"] + arguments)
	check("ERROR" not in output and "WARNING" not in output, output)
	return output


## Gives the add-on to the project in that folder of [method scratch], and imports the project.
func import_project(folder: String) -> void:
	execute("cp", ["-r", ProjectSettings.globalize_path("res://addons"), scratch(folder)])
	# A headless import crashes as it exits if it has found an extension that is not listed here.
	write(folder + "/.godot/extension_list.cfg", "res://addons/statecast/statecast.gdextension")
	run_godot(["--path", scratch(folder), "--import"])


func serve(game: String, flags := []) -> TestServer:
	var data := scratch("data%d" % get_child_count())
	return await start_server(["serve", game, "--seed", "1", "--data", data] + flags)


func start_server(arguments: Array) -> TestServer:
	var server := TestServer.new(arguments)
	add_child(server)
	await until(func() -> bool: return server.url != "" or not server.is_running())
	await get_tree().process_frame
	check(server.url != "", "the server did not start: " + server.output)
	return server


## A client in the tree, which has not joined and keeps no guest.
func make_client(url: String, properties := {}) -> StatecastClient:
	var client := StatecastClient.new()
	client.url = url
	client.join_on_ready = false
	client.guest_profile = ""
	for property: String in properties:
		if property == "scenes":
			client.scenes.assign(properties.scenes)
		else:
			check(property in client, "a client has no " + property)
			client.set(property, properties[property])
	add_child(client)
	return client


## A client that has joined. [param server] is anything that has a URL.
func join(server: Object, properties := {}) -> StatecastClient:
	var client := make_client(server.url, properties)
	await join_with(client)
	return client


func join_with(client: StatecastClient, resume_key := "") -> void:
	var joins := record(client.joined)
	var closures := record(client.closed)
	client.join(resume_key)
	await until(func() -> bool: return joins.size() + closures.size() > 0)
	check(closures.is_empty(), "it could not join: %s" % [closures])


## A scene of [param root] and all below it, which are freed.
func pack(root: Node) -> PackedScene:
	for node in root.find_children("*", "", true, false):
		node.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


func _stack_places() -> String:
	var places := PackedStringArray()
	for frame: Dictionary in get_stack():
		if frame.source.ends_with("_test.gd"):
			places.append("%s:%d" % [frame.source.get_file(), frame.line])
	return ", ".join(places)


func _comparable(value: Variant) -> Variant:
	if value is Dictionary:
		var entries := {}
		for key: Variant in value:
			entries[_comparable(key)] = _comparable(value[key])
		entries.sort()
		return entries
	if typeof(value) >= TYPE_ARRAY:
		return Array(value).map(_comparable)
	if value is Object:
		return "object %d" % value.get_instance_id()
	return String(value) if value is StringName else value
