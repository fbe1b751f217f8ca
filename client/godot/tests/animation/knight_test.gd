extends TestCase
## A real model's bones, posed from the real server's samples.

const PausedGame := preload("paused_game.gd")
const Samples := preload("samples.gd")

const ATTACK := "1H_Melee_Attack_Chop"
const RUN := "Running_B"
const GAME := """
game: drill
kinds:
  knight:
    behaviour: knight.yaml
spawn: { kind: knight, at: [0, 0, 0] }
"""
const KNIGHT := """
behaviour: knight
states: { Standing: {} }
animator:
  model: Knight.glb
  parameters: { Running: bool, Cheering: bool, Attacking: bool, Dodging: bool }
  clips:
    Idle: { loop: true }
    Run: { animation: Running_B, length: 0.5s, loop: true }
    Chop: { animation: 1H_Melee_Attack_Chop, length: 2s }
    Dodge_Left: { root_motion: true }
  layers:
    Base:
      transitions: { to: Cheer, when: Cheering, fade: 0.6s }
      states:
        Idle:
          transitions:
            - { to: Run, when: Running, fade: 0.5s }
            - { to: Dodge_Left, when: Dodging }
        Run: {}
        Cheer: {}
        Dodge_Left: {}
    Upper:
      mask: spine
      states:
        Rest: { empty: true, transitions: { to: Chop, when: Attacking, fade: 0.5s } }
        Chop: {}
"""
## Radians.
const SAME := 0.0001

var _model: PackedScene
var _game: PausedGame
var _watcher: StatecastClient
var _knight: StatecastEntity


func test_a_late_joiner_has_the_same_bones_in_the_middle_of_a_fade() -> void:
	if not await _start():
		return
	await _switch_on("Running", 8)
	await _game.set_variable(_knight, "Attacking", true)
	await _switch_on("Cheering", 5)
	var late := await _game.watch({knight = _model})
	for moment in 2:
		var weights: Array = _knight.sample.layers[0].clips.map(_weight_of)
		check(weights.size() == 3 and weights.min() > 0.15, "not mid-fade: %s" % [weights])
		var watched := _skeleton_of(_knight.root)
		var joined := _skeleton_of(late.get_entities(&"knight")[0].root)
		for bone in watched.get_bone_count():
			check_equal(joined.get_bone_pose(bone), watched.get_bone_pose(bone))
		# They agree on a mixture, and not on a skeleton at rest or on any one clip.
		for clip: Dictionary in _knight.sample.layers[0].clips:
			check(_angle_from(clip, "upperleg.l") > 0.02, "the leg is all " + clip.name)
		var leg := watched.find_bone("upperleg.l")
		check(not watched.get_bone_pose(leg).is_equal_approx(watched.get_bone_rest(leg)))
		await _game.step(3, [_watcher, late])


func test_the_upper_body_attacks_while_the_legs_run() -> void:
	if not await _start():
		return
	await _game.set_variable(_knight, "Attacking", true)
	await _switch_on("Running", 20)
	for moment in 3:
		var running: Dictionary = _knight.sample.layers[0].clips[0]
		var attacking: Dictionary = _knight.sample.layers[1].clips[0]
		check_equal([running.animation, attacking.animation], [RUN, ATTACK])
		for bone: String in ["hips", "upperleg.l", "lowerleg.l", "upperleg.r", "foot.r"]:
			check_near(_angle_from(running, bone), 0.0, SAME)
		for bone: String in ["spine", "chest", "head", "upperarm.r", "lowerarm.r", "upperarm.l"]:
			check_near(_angle_from(attacking, bone), 0.0, SAME)
		check(_angle_from(running, "upperarm.r") > 0.1)
		check(_angle_from(attacking, "upperleg.r") > 0.1)
		await _game.step(4, [_watcher])


func test_root_motion_moves_the_entity_and_leaves_its_root_in_place() -> void:
	if not await _start():
		return
	await _switch_on("Dodging", 10)
	var skeleton := _skeleton_of(_knight.root)
	var root := skeleton.find_bone("root")
	check(_knight.sample.position.x > 0.2, "the entity is at %s" % _knight.sample.position)
	check_near(skeleton.get_bone_pose_position(root), Vector3.ZERO, 0.001)

	var clip: Dictionary = _knight.sample.layers[0].clips[0].merged({root_motion = false}, true)
	_animator_of(_knight.root).pose([Samples.layer([clip])])
	check_near(skeleton.get_bone_pose_position(root), _knight.sample.position, 0.1)


func test_a_mask_of_humanoid_parts_finds_them_by_their_bones_names() -> void:
	if not _load_model():
		return
	var knight := _model.instantiate()
	add_child(knight)
	var running := Samples.clip(RUN, 0.3)
	var attacking := Samples.clip(ATTACK, 0.5)
	var upper := Samples.masked({parts = ["right_arm", "head", "left_leg"]})
	_animator_of(knight).pose([Samples.layer([running]), Samples.layer([attacking], upper)])
	for bone: String in ["upperarm.r", "hand.r", "head", "upperleg.l", "foot.l"]:
		check_near(_angle_from(attacking, bone, knight), 0.0, SAME)
	for bone: String in ["hips", "spine", "chest", "upperarm.l", "upperleg.r"]:
		check_near(_angle_from(running, bone, knight), 0.0, SAME)


func test_an_additive_layer_turns_a_bone_by_its_clips_own_turn() -> void:
	if not _load_model():
		return
	var knight := _model.instantiate()
	add_child(knight)
	var animator := _animator_of(knight)
	var skeleton := _skeleton_of(knight)
	var arm_in := func(layers: Array) -> Quaternion:
		animator.pose(layers)
		return skeleton.get_bone_pose_rotation(skeleton.find_bone("upperarm.r"))
	var running := Samples.layer([Samples.clip(RUN, 0.3)])
	var swing := [Samples.clip(ATTACK, 0.5)]
	var start: Quaternion = arm_in.call([Samples.layer([Samples.clip(ATTACK, 0.0)])])
	var turn: Quaternion = start.inverse() * arm_in.call([Samples.layer(swing)])
	var expected: Quaternion = arm_in.call([running]) * turn
	check(turn.get_angle() > 0.5)
	check_near(arm_in.call([running, Samples.layer(swing, {additive = true})]), expected, 0.01)


func _load_model() -> bool:
	var path := shared_data("models/Knight.glb")
	if path:
		var document := GLTFDocument.new()
		var state := GLTFState.new()
		document.append_from_file(path, state)
		var root := document.generate_scene(state, 30, false, false)
		var animator := StatecastAnimator.new()
		animator.name = "Animator"
		root.add_child(animator)
		_model = pack(root)
	return path != ""


func _start() -> bool:
	if not _load_model():
		return false
	write("game/knight.yaml", KNIGHT)
	DirAccess.copy_absolute(shared_data("models/Knight.glb"), scratch("game/Knight.glb"))
	_game = PausedGame.new(self)
	await _game.start(write("game/game.yaml", GAME).get_base_dir())
	_watcher = await _game.watch({knight = _model})
	await _game.step(2, [_watcher])
	_knight = _watcher.get_entities(&"knight")[0]
	return true


func _switch_on(parameter: String, ticks: int) -> void:
	await _game.set_variable(_knight, parameter, true)
	await _game.step(ticks, [_watcher])


## How far a bone is turned from where the clip's own keys have it.
func _angle_from(clip: Dictionary, bone: String, model: Node = null) -> float:
	model = model if model != null else _knight.root
	var player := _animator_of(model).find_target() as AnimationPlayer
	var skeleton := _skeleton_of(model)
	var animation := player.get_animation(clip.animation)
	var path := "%s:%s" % [model.get_path_to(skeleton), bone]
	var track := animation.find_track(path, Animation.TYPE_ROTATION_3D)
	var time: float = clip.time / clip.length * animation.length
	var posed := skeleton.get_bone_pose_rotation(skeleton.find_bone(bone))
	var turn := posed.inverse() * animation.rotation_track_interpolate(track, time)
	# Quaternion.angle_to is too coarse near 0.
	return 2.0 * atan2(Vector3(turn.x, turn.y, turn.z).length(), absf(turn.w))


static func _weight_of(clip: Dictionary) -> float:
	return clip.weight


static func _animator_of(model: Node) -> StatecastAnimator:
	return model.get_node("Animator")


static func _skeleton_of(model: Node) -> Skeleton3D:
	return model.find_children("*", "Skeleton3D")[0]
