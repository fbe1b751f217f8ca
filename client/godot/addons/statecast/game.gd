class_name StatecastGame
extends RefCounted
## What the server says about one version of its game, in one room.

enum ControlType { BUTTON, AXIS, STICK, ANGLE, POINT, ENTITY }
enum FieldType { FLOAT, INT, BOOL, TRIGGER, ENUM, VECTOR, ENTITY, TEXT, ROW, RECORD, LIST, MAP }

var name: String
## Ticks per second.
var tick_rate: int
## The id of the entity that this client controls. It is 0 in a replay.
var player_id: int
## The id of the room's own machine, or 0 if the game has none.
var room_id: int
## Whether the server is playing a recording.
var is_replay: bool
## Metres.
var view_radius: float
var level: StatecastLevel
## The type of each control, by name.
var controls: Dictionary[StringName, ControlType]
## The fields of each message that a client may send, by name. A field has a [code]type[/code]
## (a [enum FieldType]), a [code]min[/code], a [code]max[/code], [code]choices[/code] and a
## [code]table[/code].
var messages: Dictionary
## The fields of each event that the game may emit, by name.
var events: Dictionary
## Each kind, by name, with its [code]states[/code], [code]variables[/code], [code]clips[/code],
## [code]look[/code] and [code]hidden_parts[/code], and the paths of its [code]model[/code] and
## its [code]sheet[/code] for [method StatecastClient.fetch].
var kinds: Dictionary
## The columns that clients may see, by table and by row: [code]tables.items.sword.price[/code].
var tables: Dictionary


func _init(info: Dictionary, default_pixels_per_metre: float) -> void:
	name = info.name
	tick_rate = info.tick_rate
	player_id = info.player
	room_id = info.room
	is_replay = info.is_replay
	view_radius = info.view_radius
	level = StatecastLevel.new(info.level, default_pixels_per_metre)
	controls.assign(info.controls)
	messages = info.messages
	events = info.events
	kinds = info.kinds
	tables = info.tables
