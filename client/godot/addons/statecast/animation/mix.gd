@tool
extends RefCounted
## Works out how much each clip counts on each track, for one combination of playing clips.
##
## Godot's mixer sums weighted animations, and has no layers. But a clip's weight on a track depends
## only on which other clips have that track. So each clip is cut into parts whose tracks agree on
## that, and the layers come down to one weight for each part.

## In place of a clip's index: the rest pose, which lies under every layer.
const REST := -1


## Some tracks of one clip.
class Part:
	## The clip's index in the mix, or [constant REST].
	var clip: int
	var is_additive: bool
	## Its tracks cannot be blended, so the one clip that counts for most on them counts in full.
	var is_discrete: bool
	## The overriding clips that decide this part's weight, in order. They all have its tracks.
	var rivals: PackedInt32Array
	var name: StringName
	var animation: Animation


var parts: Array[Part] = []

## Each clip's layer, in rising order.
var _layers: PackedInt32Array


func _init(layers: PackedInt32Array) -> void:
	_layers = layers


## Returns those of [param clips] that are in later layers than [param clip].
func above(clip: int, clips: PackedInt32Array) -> PackedInt32Array:
	for index in clips.size():
		if clip == REST or _layers[clips[index]] > _layers[clip]:
			return clips.slice(index)
	return []


## Returns the weight of [param part], given the [param weights] of the clips.
func weight_of(part: Part, weights: PackedFloat64Array) -> float:
	if not part.is_discrete:
		return _share(part.clip, part.rivals, weights)
	var winner := REST
	var most := _share(REST, part.rivals, weights)
	for rival in part.rivals:
		var share := _share(rival, above(rival, part.rivals), weights)
		if share > most:
			winner = rival
			most = share
	return 1.0 if winner == part.clip else 0.0


## Each later layer takes its clips' weights out of what is left.
func _share(clip: int, later: PackedInt32Array, weights: PackedFloat64Array) -> float:
	var share := 1.0 if clip == REST else weights[clip]
	var layer := -1
	var left := 1.0
	for rival in later:
		if _layers[rival] != layer:
			layer = _layers[rival]
			share *= left
			left = 1.0
		left = maxf(left - weights[rival], 0.0)
	return share * left
