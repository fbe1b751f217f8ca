@tool
extends RefCounted
## Finds a node's animation for the name that the game gives, and warns of those that it lacks.

## Godot's importer takes these off the end of a name, and makes the animation loop.
static var _loop_suffix := RegEx.create_from_string("[-_$](loop_mode|loop|cycle)(?=[\\d\\s_]*$)")
static var _punctuation := RegEx.create_from_string("[^\\p{L}\\p{N}]")
## A hundred entities of one scene give one warning between them.
static var _warnings: Dictionary[String, bool] = {}

var _available: PackedStringArray
var _aliases: Dictionary[String, StringName]
var _place: String
var _found: Dictionary[String, StringName] = {}


## [param place] names the node, in warnings.
func _init(aliases: Dictionary[String, StringName], place: String) -> void:
	_aliases = aliases
	_place = place


## Sets the names of the animations that the node has.
func choose_from(available: PackedStringArray) -> void:
	_available = available
	_found.clear()


## Returns the node's name for [param animation], which is empty if it has none.
func find(animation: String) -> StringName:
	if not _found.has(animation):
		_found[animation] = _search(_aliases.get(animation, animation))
	return _found[animation]


## Warns, once, that the node has a [param fault].
func warn(fault: String) -> void:
	var warning := "Statecast: %s %s" % [_place, fault]
	if not _warnings.has(warning):
		_warnings[warning] = true
		push_warning(warning)


func _search(animation: String) -> StringName:
	if animation in _available:
		return animation
	# The animation that new SpriteFrames start with serves for every clip, if it is the only one.
	if _available == PackedStringArray(["default"]):
		return _available[0]
	for candidate in _available:
		if candidate.get_file() == animation:
			return candidate
	# "Jump_Loop" must find "jump loop" before it settles for "Jump".
	var lower := animation.to_lower()
	for wanted: String in [_plain(lower), _plain(_loop_suffix.sub(lower, ""))]:
		for candidate in _available:
			if wanted and _plain(candidate.get_file().to_lower()) == wanted:
				return candidate
	warn(
		(
			'has no animation "%s". Add one, or choose another in Animation Names. It has: %s.'
			% [animation, ", ".join(_available) if _available else "none"]
		)
	)
	return &""


static func _plain(text: String) -> String:
	return _punctuation.sub(text, "", true)
