extends SceneTree
## Times the posing of 100 Knights: godot --headless --script tests/animation/benchmark.gd

const Samples := preload("samples.gd")

const KNIGHTS := 100
const FRAMES := 300


func _initialize() -> void:
	await process_frame
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	if document.append_from_file(TestCase.repository("../shared/data/models/Knight.glb"), state):
		quit(1)
		return
	var model := document.generate_scene(state)
	var animators: Array[StatecastAnimator] = []
	for index in KNIGHTS:
		var knight := model.duplicate()
		root.add_child(knight)
		animators.append(StatecastAnimator.new())
		knight.add_child(animators[-1])
	model.free()

	var run := Samples.clip("Running_A", 0.3, 0.6)
	var legs := Samples.layer([run, Samples.clip("Walking_A", 0.3, 0.4)])
	var attack := [Samples.clip("1H_Melee_Attack_Chop", 0.1, 0.7), Samples.clip("", 0.0, 0.3)]
	var arms := Samples.layer(attack, Samples.masked({bones = ["spine"]}))
	var poses := {
		"One clip": [Samples.layer([Samples.clip("Idle", 0.3)])],
		"A cross-fade under a masked layer": [legs, arms],
	}
	for title: String in poses:
		_time(title, animators, &"pose", poses[title])
	var players := animators.map(func(each: StatecastAnimator) -> Node: return each.find_target())
	for player: AnimationPlayer in players:
		player.play(&"Idle")
	_time("AnimationPlayer alone", players, &"advance", 0.001)
	quit()


func _time(title: String, nodes: Array, method: StringName, argument: Variant) -> void:
	var times: Array[float] = []
	for frame in FRAMES:
		var start := Time.get_ticks_usec()
		for node: Node in nodes:
			node.call(method, argument)
		times.append((Time.get_ticks_usec() - start) / 1000.0)
	var first := times[0]
	times.sort()
	var median := times[FRAMES >> 1]
	print("%s: %.2f ms a frame, and %.1f ms on the first" % [title, median, first])
