extends SceneTree
## Prints what the client costs on each frame, with 500 guards in view:
## godot --headless --script tests/client/benchmark.gd

const GUARDS := 500
const FRAMES := 600

var _started_usec: int


func _initialize() -> void:
	Engine.max_fps = 60
	# Handlers run in the order of their connection, so this one comes before the client's.
	process_frame.connect(func() -> void: _started_usec = Time.get_ticks_usec())
	var harness := TestCase.new()
	root.add_child(harness)
	await process_frame
	var flags := ["--set", "guards=%d" % GUARDS, "--set", "view_radius=400", "--no-record"]
	var server := await harness.serve(TestCase.repository("examples/crowd"), flags)
	var client := await harness.join(server, {default_scene = harness.pack(Node3D.new())})
	await harness.until(func() -> bool: return client.get_entities().size() > GUARDS)

	await _measure("placing")
	for entity in client.get_entities():
		entity.sampled.connect(func(sample: StatecastSample) -> void: sample.layers.size())
	await _measure("placing, and reading every entity's layers")
	quit()


func _measure(title: String) -> void:
	var times: Array[int] = []
	for frame in FRAMES:
		await process_frame
		times.append(Time.get_ticks_usec() - _started_usec)
	times.sort()
	var median := times[roundi(0.5 * FRAMES)] / 1000.0
	var slow := times[roundi(0.9 * FRAMES)] / 1000.0
	print("%s: median %.2f ms, 90%% under %.2f ms" % [title, median, slow])
