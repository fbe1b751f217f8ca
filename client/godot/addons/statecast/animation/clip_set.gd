@tool
extends RefCounted
## Cuts an [AnimationPlayer]'s animations into the parts that mixes play, and keeps them for all
## the entities of a scene.

const InPlace := preload("in_place.gd")
const Mask := preload("mask.gd")
const Mix := preload("mix.gd")
const Track := preload("track.gd")

## Blends can make very many combinations of clips. Beyond this many, mixes are made afresh.
const MOST_MIXES := 1024
const SHARED := &"_statecast_clip_sets"

## The value at rest of every track that any animation has.
var rest := Animation.new()

## By [method Track.id_of].
var _tracks: Dictionary[String, Track] = {}
var _in_place: InPlace
var _mixes: Dictionary[Array, Mix] = {}
var _parts: Dictionary[Array, Animation] = {}


func _init(player: AnimationPlayer) -> void:
	var root := player.get_node(player.root_node)
	var reset := player.get_animation(&"RESET") if player.has_animation(&"RESET") else null
	for name in player.get_animation_list():
		var animation := player.get_animation(name)
		for index in animation.get_track_count():
			if not Track.is_pose(animation, index):
				continue
			var id := Track.id_of(animation, index)
			if not _tracks.has(id):
				_tracks[id] = Track.new(animation, index, root)
				_tracks[id].add_rest(rest, reset, root)
			if Track.is_stepped(animation, index):
				_tracks[id].is_discrete = true


## Returns the set for [param player], which lasts as long as the player's first library does.
static func shared(player: AnimationPlayer, scene: String) -> RefCounted:
	var libraries := player.get_animation_library_list().map(player.get_animation_library)
	if libraries.is_empty():
		return new(player)
	var first: AnimationLibrary = libraries[0]
	var sets: Dictionary = first.get_meta(SHARED, {})
	# Ids, since a library that held itself would never be freed.
	var ids := libraries.map(func(library: Object) -> int: return library.get_instance_id())
	var key := [scene, ids, player.get_animation_list()]
	if not sets.has(key):
		sets[key] = new(player)
		first.set_meta(SHARED, sets)
	return sets[key]


## Returns the mix of some playing clips. Each of [param sources] is a clip's animation, whether it
## has root motion, and its layer's index, additive flag and mask.
func mix_of(sources: Array[Array], player: AnimationPlayer) -> Mix:
	if not _mixes.has(sources):
		if _mixes.size() == MOST_MIXES:
			_mixes.clear()
		_mixes[sources] = _make_mix(sources.map(Source.new), player)
	return _mixes[sources]


func _make_mix(sources: Array, player: AnimationPlayer) -> Mix:
	var mix := Mix.new(sources.map(func(source: Source) -> int: return source.layer))
	# For each track, the clips that override it.
	var holders: Dictionary[String, PackedInt32Array] = {}
	for id in _tracks:
		holders[id] = PackedInt32Array()
	for clip in sources.size():
		var source: Source = sources[clip]
		source.animation = player.get_animation(source.name)
		source.tracks = _tracks_of(source.animation, source.covers)
		if not source.is_additive:
			for id in source.tracks:
				holders[id].append(clip)

	# The mixer itself gives a bone's rest whatever weight is left over.
	var at_rest := Source.new([&"", false, -1, false, {}])
	at_rest.animation = rest
	at_rest.tracks = _tracks_of(rest, func(track: Track) -> bool: return track.bone < 0)
	_add_parts(mix, Mix.REST, at_rest, holders, player)
	for clip in sources.size():
		_add_parts(mix, clip, sources[clip], holders, player)
	return mix


func _tracks_of(animation: Animation, is_wanted: Callable) -> Dictionary[String, int]:
	var found: Dictionary[String, int] = {}
	for index in animation.get_track_count():
		var id := Track.id_of(animation, index)
		if Track.is_pose(animation, index) and _tracks.has(id) and is_wanted.call(_tracks[id]):
			found[id] = index
	return found


func _add_parts(
	mix: Mix,
	clip: int,
	source: Source,
	holders: Dictionary[String, PackedInt32Array],
	player: AnimationPlayer
) -> void:
	var groups: Dictionary[Array, PackedInt32Array] = {}
	for id in source.tracks:
		var is_discrete := _tracks[id].is_discrete
		var group := [is_discrete, holders[id] if is_discrete else mix.above(clip, holders[id])]
		if not groups.has(group):
			groups[group] = PackedInt32Array()
		groups[group].append(source.tracks[id])
	for group in groups:
		var part := Mix.Part.new()
		part.clip = clip
		part.is_additive = source.is_additive
		part.is_discrete = group[0]
		part.rivals = group[1]
		part.animation = _cut(source, groups[group], player)
		part.name = str(part.animation.get_instance_id())
		mix.parts.append(part)


func _cut(source: Source, tracks: PackedInt32Array, player: AnimationPlayer) -> Animation:
	var key := [source.name, source.has_root_motion, tracks]
	if _parts.has(key):
		return _parts[key]
	if source.has_root_motion and _in_place == null:
		_in_place = InPlace.new(player, _tracks)
	var part := Animation.new()
	part.length = source.animation.length
	part.loop_mode = source.animation.loop_mode
	for index in tracks:
		source.animation.copy_track(index, part)
	if source.has_root_motion:
		_in_place.apply_to(part)
	_parts[key] = part
	return part


## A playing clip, while its mix is made.
class Source:
	var name: StringName
	var has_root_motion: bool
	var layer: int
	var is_additive: bool
	var mask: Dictionary
	var animation: Animation
	## The indices of the animation's tracks that count, by their ids.
	var tracks: Dictionary[String, int]

	func _init(fields: Array) -> void:
		name = fields[0]
		has_root_motion = fields[1]
		layer = fields[2]
		is_additive = fields[3]
		mask = fields[4]

	func covers(track: Track) -> bool:
		return not (is_additive and track.is_discrete) and Mask.covers(mask, track.lineage)
