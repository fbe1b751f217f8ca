extends Node
## A real server whose world stands still, and moves on only by the ticks that a test asks for.

const TOKEN := "a-token-for-the-tests-of-animation"

var server: TestServer

var _test: TestCase
var _tick: int


func _init(test: TestCase) -> void:
	_test = test
	test.add_child(self)


func start(game: String) -> void:
	server = await _test.serve(game, ["--admin-token", TOKEN, "--no-record"])
	_tick = (await _post("pause", {})).tick


## Joins with a scene for each kind, and waits until the client shows the paused tick.
func watch(scenes: Dictionary) -> StatecastClient:
	var client := await _test.join(server, {scenes = scenes})
	await _catch_up([client])
	return client


## The variable takes its value on the next tick.
func set_variable(entity: StatecastEntity, variable: String, value: Variant) -> void:
	await _post("entities/%d/set" % entity.id, {variable = variable, value = value})


## Runs some ticks at normal speed, and waits until [param clients] show the last of them.
func step(ticks: int, clients: Array[StatecastClient]) -> void:
	_tick += ticks
	await _post("step", {ticks = ticks})
	await _catch_up(clients)


func _catch_up(clients: Array[StatecastClient]) -> void:
	for client in clients:
		await _test.until(func() -> bool: return client.get_time() == _tick)


func _post(route: String, body: Dictionary) -> Dictionary:
	var request := HTTPRequest.new()
	add_child(request)
	var url := "%s/admin/rooms/main/%s" % [server.url.trim_suffix("/"), route]
	var headers := ["Authorization: Bearer " + TOKEN]
	if request.request(url, headers, HTTPClient.METHOD_POST, JSON.stringify(body)) != OK:
		_test.is_finished = true
	var response: Array = await request.request_completed
	request.queue_free()
	var text: String = response[3].get_string_from_utf8()
	_test.check(response[1] == HTTPClient.RESPONSE_OK, "%s: %s" % [route, text])
	return JSON.parse_string(text)
