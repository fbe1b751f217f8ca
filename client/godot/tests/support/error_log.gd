extends Logger
## Collects Godot's errors, and the add-on's warnings.

## Whether a function has been cut short since the last [method take].
var has_script_error := false

var _mutex := Mutex.new()
var _errors: Array[String] = []


func _log_error(
	_function: String,
	file: String,
	line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	type: int,
	_backtraces: Array[ScriptBacktrace]
) -> void:
	if type != ERROR_TYPE_WARNING or code.begins_with("Statecast:"):
		_mutex.lock()
		_errors.append("%s %s (%s:%d)" % [code, rationale, file, line])
		has_script_error = has_script_error or type == ERROR_TYPE_SCRIPT
		_mutex.unlock()


## Those since the last call.
func take() -> Array[String]:
	_mutex.lock()
	var errors := _errors
	_errors = []
	has_script_error = false
	_mutex.unlock()
	return errors
