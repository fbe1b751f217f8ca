class_name StatecastRoomList
extends RefCounted
## What [method StatecastClient.list_rooms] got from the server.

## Each has a [code]name[/code], [code]players[/code], [code]max_players[/code] and
## [code]parameters[/code].
var rooms: Array[Dictionary]
## Why there is no list, for people. Empty if there is one.
var error: String


func _init(outcome: Dictionary) -> void:
	rooms.assign(outcome.get("rooms", []))
	error = outcome.get("error", "")
