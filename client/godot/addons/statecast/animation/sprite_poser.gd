@tool
extends RefCounted
## Shows a sample's clip on a sprite, in 2D or 3D.

const AnimationNames := preload("animation_names.gd")

var _sprite: Node
var _names: AnimationNames
var _frames: SpriteFrames
## Art that faces the wrong way is flipped in the editor, and mirroring flips it back.
var _was_flipped: bool


func _init(sprite: Node, names: AnimationNames) -> void:
	_sprite = sprite
	_names = names
	_was_flipped = sprite.get(&"flip_h")
	if sprite.has_method(&"pause"):
		sprite.call(&"pause")


## Returns the clip of most weight in the last layer that shows a clip, or an empty dictionary.
## A layer shows none if it has no weight, or if most of its weight is in an empty state.
static func clip_of(layers: Array) -> Dictionary:
	for index in range(layers.size() - 1, -1, -1):
		var layer: Dictionary = layers[index]
		var heaviest := {}
		for clip: Dictionary in layer.clips:
			if heaviest.is_empty() or clip.weight > heaviest.weight:
				heaviest = clip
		if layer.weight > 0.0 and heaviest and heaviest.name != "":
			return heaviest
	return {}


## With no clip to show, the sprite stays as it is.
func pose(layers: Array) -> void:
	var clip := clip_of(layers)
	if clip.is_empty():
		return
	_sprite.set(&"flip_h", clip.mirrored != _was_flipped)
	if _sprite is Sprite2D or _sprite is Sprite3D:
		_show_cell(clip)
		return
	# Frames may come later, from the server, or be changed for another skin.
	var frames: SpriteFrames = _sprite.get(&"sprite_frames")
	if frames == null:
		return
	if frames != _frames:
		_frames = frames
		_names.choose_from(frames.get_animation_names())
	var animation := _names.find(clip.animation)
	if animation:
		_sprite.set(&"animation", animation)
		_sprite.set(&"frame", _frame_of(clip, frames, animation))


## Flips the sprite back to how it was found.
func unmirror() -> void:
	if is_instance_valid(_sprite):
		_sprite.set(&"flip_h", _was_flipped)


func _show_cell(clip: Dictionary) -> void:
	if clip.frame < 0:
		_names.warn('has no frame for "%s": the animator needs a "sheet" with it.' % clip.animation)
	elif clip.frame >= _sprite.get(&"hframes") * _sprite.get(&"vframes"):
		_names.warn("has fewer frames than the sheet. Set its Hframes and Vframes.")
	else:
		_sprite.set(&"frame", clip.frame)


static func _frame_of(clip: Dictionary, frames: SpriteFrames, animation: StringName) -> int:
	var count := frames.get_frame_count(animation)
	var duration := 0.0
	for index in count:
		var texture := frames.get_frame_texture(animation, index)
		if clip.frame >= 0 and StatecastAseprite.index_of(texture) == clip.frame:
			return index
		duration += frames.get_frame_duration(animation, index)

	# The game's files say how long a clip takes, so the frames are stretched to fit.
	var left: float = duration * clip.time / clip.length if clip.length > 0.0 else 0.0
	for index in count:
		left -= frames.get_frame_duration(animation, index)
		if left < 0.0 and not is_zero_approx(left):
			return index
	return maxi(count - 1, 0)
