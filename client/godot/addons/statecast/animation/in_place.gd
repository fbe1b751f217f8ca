@tool
extends RefCounted
## Takes the root's travel out of a clip whose root motion the server has already applied.

const Track := preload("track.gd")

## A root that goes no further than this from its start only sways.
const SWAY_METRES := 0.02

## As the server chooses it: the topmost node or bone that any animation moves along the ground.
var _root: Track


func _init(player: AnimationPlayer, tracks: Dictionary[String, Track]) -> void:
	for name in player.get_animation_list():
		var animation := player.get_animation(name)
		for index in animation.get_track_count():
			if animation.track_get_type(index) != Animation.TYPE_POSITION_3D:
				continue
			var track: Track = tracks.get(Track.id_of(animation, index))
			if track == null or (_root != null and _root.lineage.size() <= track.lineage.size()):
				continue
			for key in animation.track_get_key_count(index):
				var travel := _travel(animation, index, key, track).abs()
				if maxf(travel.x, travel.z) > SWAY_METRES:
					_root = track
					break


## Leaves the root of [param animation] only its rise and fall.
func apply_to(animation: Animation) -> void:
	var index := animation.find_track(_root.path, Animation.TYPE_POSITION_3D) if _root else -1
	if index < 0:
		return
	var from_root := _root.to_root.inverse()
	for key in animation.track_get_key_count(index):
		var position: Vector3 = animation.track_get_key_value(index, key)
		var travel := from_root * _travel(animation, index, key, _root)
		animation.track_set_key_value(index, key, position - travel)


## How far along the ground a key is from the first, in the space of the player's root.
static func _travel(animation: Animation, index: int, key: int, track: Track) -> Vector3:
	var start: Vector3 = animation.track_get_key_value(index, 0)
	var position: Vector3 = animation.track_get_key_value(index, key)
	return (track.to_root * (position - start)).slide(Vector3.UP)
