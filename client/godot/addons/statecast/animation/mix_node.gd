@tool
extends AnimationNodeExtension
## Hands the parts of a mix to an [AnimationTree], which does the work for each track.

const Mix := preload("mix.gd")

var mix: Mix
## For each clip of the mix, how far it has played, from 0 to 1.
var phases: PackedFloat64Array
## For each clip of the mix, its weight times its layer's.
var weights: PackedFloat64Array


func _process_animation_node(_playback: PackedFloat64Array, test_only: bool) -> PackedFloat32Array:
	if not test_only:
		for part in mix.parts:
			var weight := mix.weight_of(part, weights)
			if weight <= 0.0:
				continue
			# The game's files say how long a clip takes, so the animation is stretched to fit.
			var time := 0.0 if part.clip == Mix.REST else phases[part.clip] * part.animation.length
			if part.is_additive:
				# What it adds is its difference from its own first pose.
				blend_animation(part.name, 0.0, 0.0, true, true, -weight)
			blend_animation(part.name, time, 0.0, true, true, weight)
	# Its length, position, delta, loop mode and two flags, none of which the tree's output reads.
	return [0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
