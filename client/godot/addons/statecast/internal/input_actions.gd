extends RefCounted
## Sets a game's buttons, axes and sticks from the Input Map's actions of the same names.

const _TYPE := StatecastGame.ControlType

var _game: StatecastGame
var _session: StatecastNativeSession
# A control is set only when its actions change, so that a script may set it between changes.
var _last_values: Dictionary[StringName, Variant] = {}


func _init(game: StatecastGame, session: StatecastNativeSession) -> void:
	_game = game
	_session = session


## Unless [param is_listening], every action counts as released. [param camera] may be null.
func apply(is_listening: bool, camera: Camera3D) -> void:
	for control in _game.controls:
		match _game.controls[control]:
			_TYPE.BUTTON:
				var is_down := is_listening and _is_down(control)
				if _has_changed(control, is_down, false):
					_session.set_button(control, is_down)
			_TYPE.AXIS:
				var value := _axis(control) if is_listening else 0.0
				if _has_changed(control, value, 0.0):
					_session.set_axis(control, value)
			_TYPE.STICK:
				var stick := _turned(_stick(control), camera) if is_listening else Vector2.ZERO
				if _has_changed(control, stick, Vector2.ZERO):
					_session.set_stick(control, stick.x, stick.y)


## The session keeps the value of each control whose name and type are still the same.
func change_game(game: StatecastGame) -> void:
	for control in _game.controls:
		if game.controls.get(control) != _game.controls[control]:
			_last_values.erase(control)
	_game = game


func _has_changed(control: StringName, value: Variant, at_rest: Variant) -> bool:
	var last: Variant = _last_values.get(control, at_rest)
	_last_values[control] = value
	return value != last


# A tap may begin and end between two frames.
func _is_down(action: StringName) -> bool:
	return (
		InputMap.has_action(action)
		and (Input.is_action_pressed(action) or Input.is_action_just_pressed(action))
	)


func _axis(control: StringName) -> float:
	var positive := _strength(_action(control, ["_positive", "_right", "_up", "_forward", ""]))
	return positive - _strength(_action(control, ["_negative", "_left", "_down", "_back"]))


func _stick(control: StringName) -> Vector2:
	var left := _action(control, ["_left"])
	var right := _action(control, ["_right"])
	var up := _action(control, ["_up", "_forward"])
	var down := _action(control, ["_down", "_back"])
	if left and right and up and down:
		return Input.get_vector(left, right, up, down)
	var stick := Vector2(_strength(right) - _strength(left), _strength(down) - _strength(up))
	return stick.limit_length()


# The camera's right is level even while it looks straight down, as its forward is not.
func _turned(stick: Vector2, camera: Camera3D) -> Vector2:
	if camera == null or _game.level.view == StatecastLevel.View.SIDE:
		return stick
	var right := camera.global_basis.x
	return stick.rotated(Vector2(right.x, right.z).angle())


# The first that the Input Map has, or else an empty name.
func _action(control: String, suffixes: PackedStringArray) -> StringName:
	for suffix in suffixes:
		if InputMap.has_action(control + suffix):
			return control + suffix
	return &""


func _strength(action: StringName) -> float:
	return Input.get_action_strength(action) if action else 0.0
