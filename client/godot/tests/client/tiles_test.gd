extends TestCase
## Tile maps and sprite sheets: their pixels, and their files.

const _GAME := """
game: ledge
level:
  tiles: { file: map.tmx, view: %s, tile_size: 2, solid: [ground] }
inputs: { move: stick }
kinds: { walker: walker.yaml }
players: { kind: walker, at: level.start }
"""

const _WALKER := """
behaviour: walker
do: { move: { direction: input.move, speed: 4 } }
"""

const _MAP := """<?xml version="1.0"?>
<map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="stone" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <image source="stone.png" width="16" height="16"/>
 </tileset>
 <layer id="1" name="ground" width="4" height="3">
  <data encoding="csv">0,0,0,0,0,0,0,0,1,1,1,1</data>
 </layer>
 <objectgroup id="2" name="marks">
  <object id="1" name="start" x="24" y="12"><point/></object>
 </objectgroup>
</map>
"""


func test_in_a_side_view_a_scene_falls_down_the_screen_onto_its_tiles() -> void:
	var client := await _join_map("side")
	var level := client.game.level
	check_equal([level.view, level.pixels_per_metre], [StatecastLevel.View.SIDE, 8.0])
	await until(func() -> bool: return absf(client.player.root.position.y - 32) < 0.1)
	check_near(client.player.root.position, Vector2(24, 32), 0.5)
	check_near(level.to_metres(Vector2(24, 32)), client.player.sample.position, 0.1)
	check_near(client.player.sample.facing, Vector2.RIGHT, 0.02)


func test_in_a_top_view_a_stick_and_a_facing_run_along_the_screen() -> void:
	var client := await _join_map("top")
	check_near(client.player.root.position, Vector2(24, 12), 0.5)
	client.set_stick(&"move", Vector2.DOWN)
	await until(func() -> bool: return client.player.root.position.y > 20)
	check_near(client.player.root.position.x, 24, 0.5)
	check_near(client.player.sample.facing, Vector2.DOWN, 0.02)


func test_the_map_and_its_image_are_fetched_from_the_server() -> void:
	var client := await _join_map("top")
	var map := await client.fetch(client.game.level.tile_map)
	var image := await client.fetch(map.resolve(map.to_json().tilesets[0].image))
	check_equal(image.to_texture().get_size(), Vector2(16, 16))


func test_a_kind_s_sheet_is_fetched_and_its_clips_have_its_frames() -> void:
	var client := await join(await serve(repository("tests/client/sprites")))
	var sheet: Dictionary = (await client.fetch(client.game.kinds.walker.sheet)).to_json()
	var sample := client.player.sample
	client.set_stick(&"move", Vector2.LEFT)
	await until(func() -> bool: return sample.layers[0].clips[0].mirrored)
	var clip: Dictionary = sample.layers[0].clips[0]
	var tags: Array = sheet.meta.frameTags.filter(
		func(tag: Dictionary) -> bool: return tag.name == clip.animation
	)
	check(clip.frame >= tags[0].from and clip.frame <= tags[0].to, str(clip))


func _join_map(view: String) -> StatecastClient:
	write("game.yaml", _GAME % view)
	write("walker.yaml", _WALKER)
	write("map.tmx", _MAP)
	Image.create_empty(16, 16, false, Image.FORMAT_RGB8).save_png(scratch("stone.png"))
	return await join(await serve(scratch()), {default_scene = pack(Node2D.new())})
