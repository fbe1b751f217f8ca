@tool
extends RefCounted
## One thing that animations move: a property, a blend shape, or a part of a transform.

const TRANSFORM_TYPES: Array[Animation.TrackType] = [
	Animation.TYPE_POSITION_3D, Animation.TYPE_ROTATION_3D, Animation.TYPE_SCALE_3D
]
## Values with nothing between one and the next.
const DISCRETE_TYPES: Array[Variant.Type] = [
	TYPE_NIL, TYPE_BOOL, TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH, TYPE_OBJECT, TYPE_DICTIONARY
]

var path: NodePath
var type: Animation.TrackType
## Its index in its [Skeleton3D], or -1.
var bone := -1
var is_discrete := false
## The names of the nodes and bones that lead to it, from below the player's root down to its own.
var lineage: PackedStringArray = []
## From the space of its position to the root's, with all that is above it at rest.
var to_root := Basis.IDENTITY

var _interpolation: Animation.InterpolationType


func _init(animation: Animation, index: int, root: Node) -> void:
	path = animation.track_get_path(index)
	type = animation.track_get_type(index)
	_interpolation = animation.track_get_interpolation_type(index)
	var node := _node_in(root)
	var joint := -1
	if node is Skeleton3D and type in TRANSFORM_TYPES and path.get_subname_count() == 1:
		bone = (node as Skeleton3D).find_bone(path.get_subname(0))
		joint = bone
	_trace(node, joint, root)


## Whether a track is a function of time alone. Those that call methods or play sounds are not.
static func is_pose(animation: Animation, index: int) -> bool:
	return (
		animation.track_is_enabled(index)
		and animation.track_get_key_count(index) > 0
		and (
			animation.track_get_type(index)
			not in [Animation.TYPE_METHOD, Animation.TYPE_AUDIO, Animation.TYPE_ANIMATION]
		)
	)


## Whether a track's values jump from key to key, as a sprite's frame does.
static func is_stepped(animation: Animation, index: int) -> bool:
	return (
		animation.track_get_type(index) == Animation.TYPE_VALUE
		and (
			animation.value_track_get_update_mode(index) == Animation.UPDATE_DISCRETE
			or typeof(animation.track_get_key_value(index, 0)) in DISCRETE_TYPES
		)
	)


## Returns a text that is the same for the tracks of any animations that move the same thing.
static func id_of(animation: Animation, index: int) -> String:
	return "%d %s" % [_held_as(animation.track_get_type(index)), animation.track_get_path(index)]


## Adds its value at rest to [param rest]: the value in [param reset], or else in the scene.
func add_rest(rest: Animation, reset: Animation, root: Node) -> void:
	if _node_in(root) == null:
		return
	var index := rest.add_track(_held_as(type))
	rest.track_set_path(index, path)
	rest.track_set_interpolation_type(index, _interpolation)
	var given := reset.find_track(path, type) if reset != null else -1
	if given < 0 or not is_pose(reset, given):
		rest.track_insert_key(index, 0.0, _value_in(root))
	elif type == Animation.TYPE_BEZIER:
		rest.track_insert_key(index, 0.0, reset.bezier_track_get_key_value(given, 0))
	else:
		rest.track_insert_key(index, 0.0, reset.track_get_key_value(given, 0))


static func _held_as(track_type: Animation.TrackType) -> Animation.TrackType:
	return Animation.TYPE_VALUE if track_type == Animation.TYPE_BEZIER else track_type


func _node_in(root: Node) -> Node:
	return root.get_node_or_null(NodePath(path.get_concatenated_names()))


func _value_in(root: Node) -> Variant:
	var node := _node_in(root)
	if type == Animation.TYPE_BLEND_SHAPE:
		var mesh := node as MeshInstance3D
		var shape := mesh.find_blend_shape_by_name(path.get_concatenated_subnames()) if mesh else -1
		return mesh.get_blend_shape_value(shape) if shape >= 0 else 0.0
	if type not in TRANSFORM_TYPES:
		return node.get_indexed(NodePath(path.get_concatenated_subnames()))
	var transform := Transform3D.IDENTITY
	if bone >= 0:
		transform = (node as Skeleton3D).get_bone_rest(bone)
	elif node is Node3D:
		transform = (node as Node3D).transform
	if type == Animation.TYPE_POSITION_3D:
		return transform.origin
	if type == Animation.TYPE_SCALE_3D:
		return transform.basis.get_scale()
	return transform.basis.get_rotation_quaternion()


## Climbs from a node, or from the bone [param joint] of a skeleton, to the root.
func _trace(node: Node, joint: int, root: Node) -> void:
	while node != null and (node != root or joint >= 0):
		var basis := Basis.IDENTITY
		var is_own := lineage.is_empty()
		if joint >= 0:
			var skeleton := node as Skeleton3D
			lineage.append(skeleton.get_bone_name(joint))
			basis = skeleton.get_bone_rest(joint).basis
			joint = skeleton.get_bone_parent(joint)
		else:
			# The importer adds skeletons and attachments, so the model's own paths lack them.
			if node is BoneAttachment3D and node.get_parent() is Skeleton3D:
				joint = (node as BoneAttachment3D).bone_idx
			elif node is Node3D:
				basis = (node as Node3D).basis
			if joint < 0 and node is not Skeleton3D:
				lineage.append(node.name)
			node = node.get_parent()
		if not is_own:
			to_root = basis * to_root
	lineage.reverse()
