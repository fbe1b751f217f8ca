@tool
class_name StatecastAnimator
extends Node
## Poses an entity's [AnimationPlayer] clips, or picks its sprite's frame, from its samples.
##
## Add one anywhere in the scene of a kind. It keeps no time of its own: the same sample always
## gives the same pose, so a player who joins late sees what everyone else sees.

const AnimationNames := preload("animation_names.gd")
const PlayerPoser := preload("player_poser.gd")
const SpritePoser := preload("sprite_poser.gd")

## What can be posed, in the order in which [member target] is searched for.
const TARGET_CLASSES: PackedStringArray = [
	"AnimationPlayer", "AnimatedSprite2D", "AnimatedSprite3D", "Sprite2D", "Sprite3D"
]

## The [AnimationPlayer] or sprite to pose. If empty, it is the first one at or under this node's
## parent. A [Sprite2D] or [Sprite3D] shows the frames of the kind's Aseprite sheet.
@export var target: Node:
	set(value):
		target = value
		_start_again()

## Animations of the target, by the names that the game has for them. Names that differ only in
## case, punctuation, library or a "loop" suffix need no entry.
@export var animation_names: Dictionary[String, StringName] = {}:
	set(value):
		animation_names = value
		_start_again()

## The node to flip left to right for a mirrored clip, if the target is an [AnimationPlayer].
## A sprite that is the target flips itself.
@export var mirror: Node2D:
	set(value):
		_set_mirrored(false)
		mirror = value

## Whether it follows the entity's samples. Turn it off to save the work while the entity is off
## screen, or to let a ragdoll take over.
@export var active := true

var _player_poser: PlayerPoser
var _sprite_poser: SpritePoser
var _has_started := false
var _is_mirrored := false


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	var entity := StatecastEntity.of(self)
	if entity != null:
		entity.sampled.connect(_on_sampled)


func _validate_property(property: Dictionary) -> void:
	if property.name == "target":
		property.hint_string = ",".join(TARGET_CLASSES)


func _get_configuration_warnings() -> PackedStringArray:
	var node := find_target()
	if node == null:
		return ["There is nothing to pose. Set Target to an AnimationPlayer or a sprite."]
	var warnings: PackedStringArray = []
	var player := node as AnimationPlayer
	if player != null and player.autoplay != &"":
		warnings.append('Turn off Autoplay on "%s". The server chooses its clips.' % node.name)
	if node is Sprite2D or node is Sprite3D:
		if node.get(&"hframes") == 1 and node.get(&"vframes") == 1:
			warnings.append('Set Hframes and Vframes of "%s" to the grid of its sheet.' % node.name)
		return warnings
	var available := _animations_of(node)
	if available.is_empty():
		warnings.append('"%s" has no animations.' % node.name)
	for animation: StringName in animation_names.values():
		if animation not in available:
			warnings.append('Animation Names has "%s", which "%s" lacks.' % [animation, node.name])
	return warnings


## Shows [param layers], which are a [StatecastSample]'s. The node calls this itself for each
## sample of its entity.
func pose(layers: Array) -> void:
	if not _has_started:
		_start()
	if _player_poser != null:
		_player_poser.pose(layers)
		if mirror != null:
			var clip := SpritePoser.clip_of(layers)
			if not clip.is_empty():
				_set_mirrored(clip.mirrored)
	elif _sprite_poser != null:
		_sprite_poser.pose(layers)


## Returns the node that is posed, or [code]null[/code] if there is none.
func find_target() -> Node:
	var parent := get_parent()
	for type in TARGET_CLASSES:
		if target != null:
			if target.is_class(type):
				return target
		elif parent != null:
			if parent.is_class(type):
				return parent
			for found in parent.find_children("*", type, true, false):
				return found
	return null


func _on_sampled(sample: StatecastSample) -> void:
	if active:
		pose(sample.layers)


func _start() -> void:
	_has_started = true
	var node := find_target()
	var scene := owner.scene_file_path if owner != null else ""
	if node == null:
		push_warning('Statecast: "%s" has no AnimationPlayer or sprite to pose.' % scene)
		return
	var place := '"%s" in "%s"' % [node.name, scene] if scene else '"%s"' % node.name
	var names := AnimationNames.new(animation_names, place)
	if node is AnimationPlayer:
		_player_poser = PlayerPoser.new(node as AnimationPlayer, names, scene)
		add_child(_player_poser, false, INTERNAL_MODE_BACK)
	else:
		_sprite_poser = SpritePoser.new(node, names)


func _start_again() -> void:
	if _player_poser != null:
		_player_poser.free()
	if _sprite_poser != null:
		_sprite_poser.unmirror()
	_player_poser = null
	_sprite_poser = null
	_has_started = false
	update_configuration_warnings()


func _set_mirrored(is_mirrored: bool) -> void:
	if is_mirrored != _is_mirrored and is_instance_valid(mirror):
		mirror.scale.x = -mirror.scale.x
	_is_mirrored = is_mirrored


static func _animations_of(node: Node) -> PackedStringArray:
	if node is AnimationPlayer:
		return (node as AnimationPlayer).get_animation_list()
	var frames := node.get(&"sprite_frames") as SpriteFrames
	return frames.get_animation_names() if frames != null else PackedStringArray()
