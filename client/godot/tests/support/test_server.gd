class_name TestServer
extends Node
## The real server, which runs until this node is freed.

## Empty until it listens.
var url: String
## All that it has printed.
var output: String

var _process_info: Dictionary


## The `statecast` program: STATECAST, or else the checkout's own.
static func program() -> String:
	var named := OS.get_environment("STATECAST")
	return named if named else TestCase.repository("build/bin/statecast")


func _init(arguments: Array) -> void:
	process_mode = PROCESS_MODE_ALWAYS
	# With setpriv, it ends even if Godot crashes.
	var command := ["--pdeathsig", "TERM", program()] + arguments + ["--port", "0"]
	_process_info = OS.execute_with_pipe("setpriv", command, false)


func _process(_delta: float) -> void:
	for pipe: FileAccess in [_process_info.stdio, _process_info.stderr]:
		output += pipe.get_buffer(pipe.get_length()).get_string_from_utf8()
	if url.is_empty():
		var address := RegEx.create_from_string(r" on (https?://\S+)\n").search(output)
		url = address.get_string(1) if address != null else ""


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		stop()
		while is_running():
			OS.delay_msec(5)


func is_running() -> bool:
	return OS.is_process_running(_process_info.pid)


## Lets it say goodbye.
func stop() -> void:
	if is_running():
		OS.execute("sh", ["-c", "kill %d" % _process_info.pid])
