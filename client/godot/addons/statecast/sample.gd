class_name StatecastSample
extends RefCounted
## One entity at one moment, with all that is needed to draw it.
##
## Each part is converted when it is first read, so a part that nothing reads costs nothing.

## The entity's kind.
var kind: StringName:
	get:
		return _native.kind()

## Metres, in Godot's 3D axes. For pixels, see [method StatecastLevel.to_pixels].
var position: Vector3:
	get:
		return _native.position()

## Degrees about +Y: 0 faces +Z and 90 faces +X. In 2D, 0 faces down the screen and 90 right.
var yaw: float:
	get:
		return _native.yaw()

## The way that the entity faces: along X and Z in 3D, and along the screen's X and Y in 2D.
var facing: Vector2:
	get:
		return Vector2.DOWN.rotated(-deg_to_rad(yaw))

## The id of the entity that owns this one, or 0.
var owner_id: int:
	get:
		return _native.owner()

## Whether the entity's box among [member StatecastLevel.blockers] is solid.
var blocks: bool:
	get:
		return _native.blocks()

## The behaviour's active states, parents first, each with the tick on which it was entered.
var states: Dictionary:
	get:
		return _native.states()

## Those of [member states] that have no children.
var leaves: Dictionary:
	get:
		return _native.leaves()

## The animator's layers, each with its [code]clips[/code]. The manual lists their keys.
var layers: Array[Dictionary]:
	get:
		if layers.is_empty():
			layers.assign(_native.layers())
		return layers

## The variables that clients may see, with the animator's parameters.
var variable_names: Array[StringName]:
	get:
		return Array(_native.variable_names(), TYPE_STRING_NAME, &"", null)

var _native: StatecastNativeSample


func _init(native: StatecastNativeSample) -> void:
	_native = native


## Whether [param state], or any state inside it, is active.
func is_in_state(state: StringName) -> bool:
	return state in states


## The value of [param variable], or [code]null[/code] while it is hidden from this client.
## A list or a map is decoded on each call.
func get_variable(variable: StringName) -> Variant:
	var value: Variant = _native.variable(variable)
	if value == null and variable not in variable_names:
		push_error(
			'Statecast: the kind "%s" shows clients no variable "%s". It shows: %s.'
			% [kind, variable, ", ".join(variable_names) if variable_names else "none"]
			+ ' To show another, give it "visible_to" in its behaviour.'
		)
	return value


func _refresh() -> void:
	_native.refresh()
	layers = []


func _replace(native: StatecastNativeSample) -> void:
	_native = native
	layers = []
