extends TestCase
## Which frame a sprite shows, and the SpriteFrames of an Aseprite sheet.

const PausedGame := preload("paused_game.gd")
const Samples := preload("samples.gd")

const GAME := """
game: sprites
settings: { tick_rate: 100 }
kinds: { actor: actor.yaml }
spawn: { kind: actor, at: [0, 0, 0], yaw: %d }
"""
const ACTOR := """
behaviour: actor
states: { Standing: {} }
animator:
  sheet: %s
  clips: { Act: %s }
  layers: { Base: { states: { Act: { speed: %d } } } }
"""
const BEETLE := "aseprite/beetle/beetle.json"
const DELIVERYMAN := "aseprite/deliveryman/16x16Deliveryman.json"


func test_a_ping_pong_tag_shows_the_frame_of_the_servers_time() -> void:
	await _check_play(BEETLE, "Loop", 5, [[0, 500], [1, 500], [2, 500], [1, 500]])


func test_a_reversed_tag_shows_the_frame_of_the_servers_time() -> void:
	await _check_play(BEETLE, "Animation2", 3, [[2, 500], [1, 500]])


func test_frames_of_unequal_durations_show_at_the_servers_time() -> void:
	await _check_play(DELIVERYMAN, "idle", 2, [[0, 1000], [1, 50]])


func test_an_entity_that_faces_left_mirrors_its_clip_for_the_right() -> void:
	var sprites := await _show(DELIVERYMAN, "{ facings: { right: walk, down: idle } }", 1, 270)
	if sprites:
		check_equal(sprites[0].animation, "walk")
		check(sprites[0].flip_h and sprites[2].flip_h)


func test_frames_with_no_sheet_are_stretched_to_the_clips_length() -> void:
	var sprite := AnimatedSprite3D.new()
	sprite.sprite_frames = SpriteFrames.new()
	for duration: float in [1.0, 2.0, 1.0]:
		sprite.sprite_frames.add_frame(&"default", PlaceholderTexture2D.new(), duration)
	var animator := _animate(sprite)
	add_child(sprite)
	var expected := {0.0: 0, 1.9: 0, 2.0: 1, 5.9: 1, 6.0: 2, 8.0: 2}
	for time: float in expected:
		animator.pose([Samples.layer([Samples.clip("Default", time, 1.0, {length = 8.0})])])
		check_equal(sprite.frame, expected[time])


func test_a_sprite_shows_the_heaviest_clip_of_the_last_layer_that_shows_one() -> void:
	var sprite := Sprite2D.new()
	sprite.hframes = 5
	sprite.flip_h = true
	var animator := _animate(sprite)
	add_child(sprite)
	var cell := func(frame: int, weight: float) -> Dictionary:
		return Samples.clip("Act", 0.0, weight, {frame = frame, mirrored = frame == 2})
	var layers := [
		Samples.layer([cell.call(1, 0.4), cell.call(2, 0.6)]),
		Samples.layer([cell.call(3, 0.4), Samples.clip("", 0.0, 0.6)]),
		Samples.layer([cell.call(4, 1.0)], {weight = 0.0}),
	]
	animator.pose(layers)
	check_equal([sprite.frame, sprite.flip_h], [2, false])
	layers[2].weight = 0.1
	animator.pose(layers)
	check_equal([sprite.frame, sprite.flip_h], [4, true])

	expect_error("fewer frames than the sheet")
	animator.pose([Samples.layer([cell.call(5, 1.0)])])


func test_a_sheets_trimmed_frames_keep_their_size_and_a_repeated_tag_is_numbered() -> void:
	var sheet := _sheet([{name = "spin", from = 0, to = 3, direction = "pingpong_reverse"}])
	sheet.meta.frameTags.append({name = "spin", from = 1, to = 1})
	var frames := StatecastAseprite.make_frames(sheet, PlaceholderTexture2D.new())
	check_equal(frames.get_animation_names(), ["spin", "spin (2)"])
	var shown := []
	for index in frames.get_frame_count(&"spin"):
		shown.append(StatecastAseprite.index_of(frames.get_frame_texture(&"spin", index)))
	check_equal(shown, [3, 2, 1, 0, 1, 2])
	var texture := frames.get_frame_texture(&"spin", 0) as AtlasTexture
	check_equal([texture.get_size(), texture.margin.position], [Vector2(16, 16), Vector2(3, 5)])


func test_a_sheet_with_no_tags_serves_for_any_clip_even_if_it_comes_late() -> void:
	var sprite := AnimatedSprite2D.new()
	var animator := _animate(sprite)
	add_child(sprite)
	var layers := [Samples.layer([Samples.clip("Spin", 0.0, 1.0, {frame = 2})])]
	animator.pose(layers)
	sprite.sprite_frames = StatecastAseprite.make_frames(_sheet([]), PlaceholderTexture2D.new())
	animator.pose(layers)
	check_equal(sprite.frame, 2)


func test_an_image_whose_path_leads_nowhere_is_found_beside_its_sheet() -> void:
	Image.create_empty(64, 16, false, Image.FORMAT_RGBA8).save_png(scratch("hero.png"))
	for image: String in ["/home/ada/hero.png", "C:\\art\\hero.png", "../out/hero.png"]:
		var sheet := _sheet([])
		sheet.meta.image = image
		var frames := StatecastAseprite.load_frames(write("hero.json", JSON.stringify(sheet)))
		check_equal(frames.get_frame_texture(&"default", 0).atlas.get_width(), 64)


func test_a_damaged_sheet_is_refused_with_its_place() -> void:
	var faults := {
		"this tag is not valid for 4 frames": _sheet([{name = "far", from = 0, to = 4}]),
		'frame 0 needs a "frame"': {frames = [7]},
		'it has no "frames"': {},
	}
	for fault: String in faults:
		expect_error(fault)
		check(StatecastAseprite.make_frames(faults[fault], null) == null)
	var files := {"sheet.json:2": "{\n]", "lost.png": '\ufeff{"meta": {"image": "lost.png"}}'}
	for fault: String in files:
		expect_error(fault)
		check(StatecastAseprite.load_frames(write("sheet.json", files[fault])) == null)


## [param frames] has each frame of one loop of the tag, with its milliseconds.
func _check_play(sheet: String, tag: String, speed: int, frames: Array) -> void:
	var sprites := await _show(sheet, "{ animation: %s }" % tag, speed)
	if sprites.is_empty():
		return
	var entity := StatecastEntity.of(sprites[0])
	var seen := {}
	var check_frames := func(sample: StatecastSample) -> void:
		var clip: Dictionary = sample.layers[0].clips[0]
		# At the very moment of a change, either frame is right.
		var allowed := [_frame_at(clip.time - 0.001, frames), _frame_at(clip.time + 0.001, frames)]
		for sprite in sprites:
			var cell := _cell_of(sprite)
			check(cell in allowed, "%s shows %d at %s" % [sprite, cell, clip])
		seen[_cell_of(sprites[0])] = true
	entity.sampled.connect(check_frames)
	var game: PausedGame = get_node("Game")
	for stop in 28:
		await game.step(2, [entity.client])
	entity.sampled.disconnect(check_frames)
	for frame: Array in frames:
		check(seen.has(frame[0]), "frame %d never showed" % frame[0])


## Returns an entity's sprites: one with the sheet's frames, one with frames that are the same but
## that know nothing of the sheet, and a Sprite2D.
func _show(sheet: String, clip: String, speed: int, yaw := 0) -> Array[Node]:
	var path := shared_data(sheet)
	if path.is_empty():
		return []
	write("game/actor.yaml", ACTOR % [path.get_file(), clip, speed])
	for file: String in [path, path.get_basename() + ".png"]:
		DirAccess.copy_absolute(file, scratch("game/" + file.get_file()))
	var root := Node2D.new()
	for knows_sheet: bool in [true, false]:
		var sprite := AnimatedSprite2D.new()
		sprite.sprite_frames = StatecastAseprite.load_frames(path)
		if not knows_sheet:
			_forget_sheet(sprite.sprite_frames)
		root.add_child(sprite, true)
	var grid := Sprite2D.new()
	grid.hframes = 6
	root.add_child(grid, true)
	for sprite in root.get_children():
		_animate(sprite)

	var game := PausedGame.new(self)
	game.name = "Game"
	await game.start(write("game/game.yaml", GAME % yaw).get_base_dir())
	var client := await game.watch({actor = pack(root)})
	await game.step(1, [client])
	return client.get_entities(&"actor")[0].root.get_children().slice(0, 3)


func _animate(sprite: Node) -> StatecastAnimator:
	var animator := StatecastAnimator.new()
	sprite.add_child(animator, true)
	return animator


static func _forget_sheet(frames: SpriteFrames) -> void:
	for animation in frames.get_animation_names():
		for index in frames.get_frame_count(animation):
			var texture := frames.get_frame_texture(animation, index)
			for key in texture.get_meta_list():
				texture.remove_meta(key)


## The place in the sheet's image of what a sprite shows, counting along its rows.
static func _cell_of(sprite: Node) -> int:
	if sprite is Sprite2D:
		return sprite.frame
	var frames: SpriteFrames = sprite.sprite_frames
	var texture: AtlasTexture = frames.get_frame_texture(sprite.animation, sprite.frame)
	var cell := texture.region.position / texture.region.size
	return roundi(cell.x + cell.y * texture.atlas.get_width() / texture.region.size.x)


static func _frame_at(seconds: float, frames: Array) -> int:
	var index := -1 if seconds < 0.0 else 0
	var left := seconds * 1000.0
	while left >= frames[index % frames.size()][1]:
		left -= frames[index % frames.size()][1]
		index += 1
	return frames[index % frames.size()][0]


static func _sheet(tags: Array) -> Dictionary:
	var trimmed := {spriteSourceSize = {x = 3, y = 5}, sourceSize = {w = 16, h = 16}}
	var frames := []
	for index in 4:
		var frame := {frame = {x = 10 * index, y = 0, w = 10, h = 8}, duration = 100}
		frames.append(frame.merged(trimmed))
	return {frames = frames, meta = {frameTags = tags}}
