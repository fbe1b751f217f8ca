@tool
extends AnimationTree
## Poses what an [AnimationPlayer] animates, by mixing its clips at a sample's times and weights.

const AnimationNames := preload("animation_names.gd")
const ClipSet := preload("clip_set.gd")
const Mix := preload("mix.gd")
const MixNode := preload("mix_node.gd")

var _player: AnimationPlayer
var _names: AnimationNames
var _clips: ClipSet
var _library := AnimationLibrary.new()
var _mix_node := MixNode.new()
## What [member _mix_node]'s mix was made for: see [method ClipSet.mix_of].
var _sources: Array[Array] = []


## Players of one [param scene] share the work that does not depend on time.
func _init(player: AnimationPlayer, names: AnimationNames, scene: String) -> void:
	_player = player
	_names = names
	_clips = ClipSet.shared(player, scene)
	names.choose_from(player.get_animation_list())
	player.stop(true)

	var graph := AnimationNodeBlendTree.new()
	graph.add_node(&"mix", _mix_node)
	graph.connect_node(&"output", 0, &"mix")
	tree_root = graph
	callback_mode_process = ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	# These make the result a weighted sum, with nothing left over from earlier frames.
	deterministic = true
	callback_mode_discrete = ANIMATION_CALLBACK_MODE_DISCRETE_FORCE_CONTINUOUS
	_library.add_animation(&"RESET", _clips.rest)
	add_animation_library(&"", _library)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PARENTED:
		root_node = get_path_to(_player.get_node(_player.root_node))


## A clip that the player lacks lets the layers before it show.
func pose(layers: Array) -> void:
	var sources: Array[Array] = []
	var phases := PackedFloat64Array()
	var weights := PackedFloat64Array()
	for index in layers.size():
		var layer: Dictionary = layers[index]
		var layer_weight := clampf(layer.weight, 0.0, 1.0)
		for clip: Dictionary in layer.clips:
			var weight: float = layer_weight * clip.weight
			if weight <= 0.0 or clip.name == "":
				continue
			var animation := _names.find(clip.animation)
			if animation:
				sources.append([animation, clip.root_motion, index, layer.additive, layer.mask])
				phases.append(clip.time / clip.length if clip.length > 0.0 else 0.0)
				weights.append(weight)

	if _mix_node.mix == null or sources != _sources:
		_sources = sources
		_use(_clips.mix_of(sources, _player))
	_mix_node.phases = phases
	_mix_node.weights = weights
	advance(0.0)


func _use(mix: Mix) -> void:
	_mix_node.mix = mix
	for part in mix.parts:
		if not _library.has_animation(part.name):
			_library.add_animation(part.name, part.animation)
