extends TestCase
## How an AnimationPlayer's clips are mixed, on a small rig of nodes and with no server.

const Samples := preload("samples.gd")

const HIPS := "Hips:position:x"
const SPINE := "Hips/Spine:position:x"
const ARM := "Hips/Spine/UpperArm_L:position:x"
const FRAME := "Hips/Face:frame"

var _rig := Node2D.new()
var _player := AnimationPlayer.new()
var _library := AnimationLibrary.new()
var _animator := StatecastAnimator.new()


func _ready() -> void:
	add_child(_rig)
	var parent := _rig
	for joint: String in ["Hips", "Spine", "UpperArm_L"]:
		parent = _add(Node2D.new(), joint, parent)
		parent.position.x = 1.0
	var face: Sprite2D = _add(Sprite2D.new(), "Face", _rig.get_node("Hips"))
	face.hframes = 10
	_player.add_animation_library(&"", _library)
	_add(_player, "Player", _rig)
	_add(_animator, "Animator", _rig)
	_animate("Walk", {HIPS: [10.0, 20.0], SPINE: [10.0, 20.0], ARM: [10.0, 20.0]})
	_animate("Run", {HIPS: [100.0, 200.0], SPINE: [100.0, 200.0], ARM: [100.0, 200.0]})
	_animate("Wave", {ARM: [50.0, 70.0]})


func test_a_clip_is_stretched_to_the_length_that_the_game_gives() -> void:
	_pose([Samples.clip("Walk", 1.0, 1.0, {length = 4.0})])
	_check_joints(12.5, 12.5, 12.5)
	_pose([Samples.clip("Walk", 0.0, 1.0, {length = 0.0})])
	_check_joints(10.0, 10.0, 10.0)


func test_clips_count_by_their_weights_and_one_may_play_twice() -> void:
	var walks := [Samples.clip("Walk", 0.0, 0.5), Samples.clip("Walk", 1.0, 0.3)]
	_pose(walks + [Samples.clip("Run", 0.0, 0.2)])
	_check_joints(31.0, 31.0, 31.0)


func test_what_no_clip_moves_goes_back_to_rest() -> void:
	_pose([Samples.clip("Run", 0.5)])
	_pose([Samples.clip("Wave", 0.0, 0.5), Samples.clip("Walk", 0.0, 0.5)])
	_check_joints(5.5, 5.5, 30.0)
	_pose([])
	_check_joints(1.0, 1.0, 1.0)


func test_the_reset_animation_gives_the_rest() -> void:
	_animate("RESET", {HIPS: [3.0]})
	_pose([Samples.clip("Wave", 0.0)])
	_check_joints(3.0, 1.0, 50.0)


func test_earlier_layers_show_through_an_empty_state_and_a_missing_track() -> void:
	var upper := [Samples.clip("Wave", 0.0, 0.5), Samples.clip("Run", 0.0, 0.2)]
	_over_walk(upper + [Samples.clip("", 0.0, 0.3)], {weight = 0.5})
	_check_joints(19.0, 19.0, 29.0)


func test_each_layer_overrides_all_that_are_before_it() -> void:
	_animator.pose(
		[
			Samples.layer([Samples.clip("Walk", 0.0)]),
			Samples.layer([Samples.clip("Run", 0.0)], {weight = 0.5}),
			Samples.layer([Samples.clip("Wave", 0.0)], {weight = 0.2}),
		]
	)
	_check_joints(55.0, 55.0, 54.0)


func test_an_additive_layer_adds_its_difference_from_its_first_pose() -> void:
	_over_walk([Samples.clip("Run", 0.5)], {additive = true, weight = 0.5})
	_check_joints(35.0, 35.0, 35.0)


func test_a_mask_covers_what_is_under_its_bones_but_not_its_exceptions() -> void:
	var running := [Samples.clip("Run", 0.0)]
	_over_walk(running, Samples.masked({bones = ["spine"]}))
	_check_joints(10.0, 100.0, 100.0)
	_over_walk(running, Samples.masked({bones = ["Hips", "upperarm.l"], except = ["Hips/Spine"]}))
	_check_joints(100.0, 10.0, 100.0)
	_over_walk(running, Samples.masked({parts = ["root", "left_arm"]}))
	_check_joints(100.0, 10.0, 100.0)
	_over_walk(running, Samples.masked({bones = ["arm_l"], parts = ["right_arm"]}))
	_check_joints(10.0, 10.0, 10.0)


func test_a_frame_is_not_blended_but_comes_from_the_clip_of_most_weight() -> void:
	_animate("Smile", {FRAME: [2, 3]})
	_animate("Frown", {FRAME: [8, 9]})
	var face: Sprite2D = _rig.get_node("Hips/Face")
	_pose([Samples.clip("Frown", 0.9, 0.4), Samples.clip("Smile", 0.9, 0.6)])
	check_equal(face.frame, 2)
	_pose([Samples.clip("Frown", 1.0, 0.6), Samples.clip("Smile", 1.0, 0.4)])
	check_equal(face.frame, 9)
	_pose([Samples.clip("Walk", 0.0, 0.6), Samples.clip("Frown", 1.0, 0.4)])
	check_equal(face.frame, 0)


func test_a_nodes_transform_and_a_bezier_track_rest_where_the_scene_has_them() -> void:
	var prop: Node3D = _add(Node3D.new(), "Prop", _rig)
	prop.position = Vector3(0, 2, 0)
	prop.rotation.y = 1.0
	var spin := _animate("Spin", {})
	spin.track_insert_key(_track(spin, Animation.TYPE_POSITION_3D, "Prop"), 0.0, Vector3.ZERO)
	var turned := Quaternion(Vector3.UP, 2.0)
	spin.track_insert_key(_track(spin, Animation.TYPE_ROTATION_3D, "Prop"), 0.0, turned)
	spin.bezier_track_insert_key(_track(spin, Animation.TYPE_BEZIER, HIPS), 0.0, 5.0)
	_pose([Samples.clip("Spin", 0.0, 0.5), Samples.clip("Wave", 0.0, 0.5)])
	check_near(prop.position, Vector3(0, 1, 0), 0.001)
	check_near(prop.rotation.y, 1.5, 0.001)
	_check_joints(3.0, 1.0, 25.5)


func test_blend_shapes_are_mixed() -> void:
	var head: MeshInstance3D = _add(MeshInstance3D.new(), "Head", _rig)
	var mesh := ArrayMesh.new()
	mesh.add_blend_shape(&"Grin")
	head.mesh = mesh
	head.set_blend_shape_value(0, 0.2)
	var grin := _animate("Grin", {})
	grin.track_insert_key(_track(grin, Animation.TYPE_BLEND_SHAPE, "Head:Grin"), 0.0, 1.0)
	_over_walk([Samples.clip("Grin", 0.0)], {weight = 0.5})
	check_near(head.get_blend_shape_value(0), 0.6, 0.001)


func test_a_root_in_place_keeps_its_rise_whichever_way_its_rig_is_turned() -> void:
	var armature: Node3D = _add(Node3D.new(), "Armature", _rig)
	armature.rotation.x = -PI / 2.0
	armature.scale = Vector3.ONE * 0.01
	var root: Node3D = _add(Node3D.new(), "Root", armature)
	var leap := _animate("Leap", {})
	var track := _track(leap, Animation.TYPE_POSITION_3D, "Armature/Root")
	leap.position_track_insert_key(track, 0.0, Vector3(10, 0, 0))
	leap.position_track_insert_key(track, leap.length, Vector3(50, -300, 100))
	_pose([Samples.clip("Leap", 1.0, 1.0, {root_motion = true})])
	check_near(root.global_position, Vector3(0.1, 1, 0), 0.001)


func test_method_tracks_are_not_called() -> void:
	var vanish := _animate("Vanish", {HIPS: [7.0]})
	var track := _track(vanish, Animation.TYPE_METHOD, "Hips")
	vanish.track_insert_key(track, 0.0, {method = &"hide", args = []})
	_pose([Samples.clip("Vanish", 0.0)])
	await get_tree().process_frame
	_check_joints(7.0, 1.0, 1.0)
	check(_rig.get_node("Hips").visible)


func test_a_name_is_found_as_godot_imports_it_or_as_the_node_maps_it() -> void:
	_animate("Armature|Jump", {HIPS: [4.0]})
	var moves := AnimationLibrary.new()
	moves.add_animation(&"roll_001", _animate("Tumble", {HIPS: [5.0]}))
	_player.add_animation_library(&"moves", moves)
	_animator.animation_names = {"Stroll": &"Walk"}
	var expected := {"Armature|Jump_Loop": 4.0, "Roll.001": 5.0, "Stroll": 10.0}
	for animation: String in expected:
		_pose([Samples.clip(animation, 0.0)])
		check_near(_value(HIPS), expected[animation], 0.001)


func test_a_missing_clip_is_warned_of_once_and_lets_earlier_layers_show() -> void:
	expect_error('"Player" has no animation "Fly"')
	for attempt in 2:
		_over_walk([Samples.clip("Fly", 0.0)])
		_animator.target = _player
	_check_joints(10.0, 10.0, 10.0)


func test_a_mirrored_clip_flips_the_mirror() -> void:
	_animator.mirror = _rig
	for is_mirrored: bool in [true, true, false, true]:
		_pose([Samples.clip("Walk", 0.0, 1.0, {mirrored = is_mirrored})])
		check_equal(_rig.scale.x, -1.0 if is_mirrored else 1.0)


func test_the_editor_warns_of_what_will_not_work() -> void:
	check_equal(_animator._get_configuration_warnings(), [])
	_rig.remove_child(_player)
	_player.autoplay = &"Walk"
	_rig.add_child(_player)
	_animator.animation_names = {"Idle": &"Stand"}
	var warnings := _animator._get_configuration_warnings()
	check(warnings.size() == 2 and "Autoplay" in warnings[0] and '"Stand"' in warnings[1])
	_animator.target = _rig
	check("nothing to pose" in _animator._get_configuration_warnings()[0])


func _add(node: Node, node_name: String, parent: Node) -> Node:
	node.name = node_name
	parent.add_child(node)
	return node


## Adds an animation of two seconds, with each track's keys at its start and its end.
func _animate(title: String, tracks: Dictionary) -> Animation:
	var animation := Animation.new()
	animation.length = 2.0
	for path: String in tracks:
		var track := _track(animation, Animation.TYPE_VALUE, path)
		for key: int in tracks[path].size():
			animation.track_insert_key(track, 2.0 * key, tracks[path][key])
		if path == FRAME:
			animation.value_track_set_update_mode(track, Animation.UPDATE_DISCRETE)
	_library.add_animation(title, animation)
	return animation


func _track(animation: Animation, type: Animation.TrackType, path: NodePath) -> int:
	var track := animation.add_track(type)
	animation.track_set_path(track, path)
	return track


func _pose(clips: Array) -> void:
	_animator.pose([Samples.layer(clips)])


func _over_walk(clips: Array, more := {}) -> void:
	_animator.pose([Samples.layer([Samples.clip("Walk", 0.0)]), Samples.layer(clips, more)])


func _value(path: String) -> float:
	return _rig.get_node(path.get_slice(":", 0)).position.x


func _check_joints(hips: float, spine: float, arm: float) -> void:
	check_near(Vector3(_value(HIPS), _value(SPINE), _value(ARM)), Vector3(hips, spine, arm), 0.001)
