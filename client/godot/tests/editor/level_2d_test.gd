extends TestCase
## A 2D scene, exported and loaded by the real server, collides as it does in Godot.

const ExportedGame := preload("exported_game.gd")

const TILE := 16.0
const PROBE_RADIUS := 0.1
const BLOCK := Vector2i(0, 0)
const SLOPE := Vector2i(1, 0)
const LEDGE := Vector2i(2, 0)

var _scene := Node2D.new()
var _tiles := TileMapLayer.new()


## The floor's top is at pixel 0, and it reaches either side of the origin.
func _ready() -> void:
	add_child(_scene)
	_tiles.tile_set = _tile_set()
	_add(_tiles, "Tiles")
	for x in range(-30, 30):
		for y in 2:
			_tiles.set_cell(Vector2i(x, y), 0, BLOCK)


func test_a_body_stands_on_each_kind_of_shape_where_godot_has_its_top() -> void:
	var rectangle := RectangleShape2D.new()
	var circle := CircleShape2D.new()
	circle.radius = 24.0
	var capsule := CapsuleShape2D.new()
	capsule.height = 64.0
	capsule.radius = 22.0
	var convex := ConvexPolygonShape2D.new()
	convex.points = [Vector2(-20, 0), Vector2(20, -8), Vector2(0, 20)]
	var segment := SegmentShape2D.new()
	segment.a = Vector2(-20, 0)
	segment.b = Vector2(20, 5)
	var concave := ConcavePolygonShape2D.new()
	concave.segments = [Vector2(-20, 3), Vector2(-8, 0), Vector2(-8, 0), Vector2(20, 0)]
	var starts: Array[Vector2] = []
	for turn: float in [0.0, 0.15]:
		for shape: Shape2D in [rectangle, circle, capsule, convex, segment, concave]:
			var at := Vector2(70 * starts.size() - 440, -60)
			_add_shape(shape, at).rotation = turn
			starts.append(at + Vector2(2, -60))
	for mode: int in [CollisionPolygon2D.BUILD_SOLIDS, CollisionPolygon2D.BUILD_SEGMENTS]:
		var cup := CollisionPolygon2D.new()
		cup.polygon = [
			Vector2(-20, -20), Vector2(-9, 0), Vector2(9, 0), Vector2(20, -20), Vector2(0, 30)
		]
		cup.build_mode = mode as CollisionPolygon2D.BuildMode
		var at := Vector2(390 + 50 * mode, -60)
		_add(StaticBody2D.new(), "Cup", at).add_child(cup)
		starts.append(at + Vector2(2, -60))
	var game := await _export()
	check_equal(game.result.notes, [])
	for start in starts:
		var top := _cast(start, Vector2.DOWN)
		check(top.y < -20.0, "Godot has nothing under %s" % start)
		game.expect_rest(_side(start), {}, _side(top), 0.04)
	game.play()


func test_tiles_are_joined_and_collide_as_in_godot_however_they_are_flipped() -> void:
	var starts: Array[Vector2] = []
	for flips in 8:
		var cell := Vector2i(3 * flips - 20, -3)
		_tiles.set_cell(cell, 0, SLOPE, flips * TileSetAtlasSource.TRANSFORM_FLIP_H)
		starts.append(_tiles.map_to_local(cell) + Vector2(0, -40))
	for y: int in [-1, -2]:
		_tiles.set_cell(Vector2i(12, y), 0, BLOCK)
	var game := await _export()
	check_equal(game.result.summary, "10 solid shapes")
	for start in starts:
		game.expect_rest(_side(start), {}, _side(_cast(start, Vector2.DOWN)), 0.04)
	var wall := _side(_cast(Vector2(100, -4), Vector2.RIGHT))
	game.expect_rest(_side(Vector2(100, 0)), {pace = 4}, Vector3(wall.x - PROBE_RADIUS, 0, 0))
	game.play()


func test_a_body_jumps_up_through_one_way_shapes_and_lands_on_them() -> void:
	_tiles.set_cell(Vector2i(0, -2), 0, LEDGE)
	_tiles.set_cell(Vector2i(4, -2), 0, BLOCK)
	_add_shape(RectangleShape2D.new(), Vector2(-100, -24)).get_child(0).one_way_collision = true
	var gate := _add_shape(RectangleShape2D.new(), Vector2(-200, -24))
	gate.get_child(0).one_way_collision = true
	gate.rotation = PI / 2.0
	var game := await _export()
	check(game.result.notes.size() == 1 and "must face up" in game.result.notes[0])
	for x: float in [8.0, -100.0]:
		var top := _cast(Vector2(x, -80), Vector2.DOWN)
		check(top.y < -20.0, "Godot has no ledge at %s" % x)
		game.expect_rest(_side(Vector2(x, 0)), {leap = 3}, _side(top))
	game.expect_rest(_side(Vector2(72, 0)), {leap = 3}, _side(Vector2(72, 0)))
	game.play()


func test_a_marker_with_a_blocker_is_a_door_of_that_size_in_either_view() -> void:
	var door := _add(Marker2D.new(), "Door", Vector2(80, 0))
	door.set_meta(&"kind", "door")
	door.set_meta(&"blocker", Vector2(16, 48))
	var game := await _export()
	game.expect_rest(Vector3.ZERO, {pace = 4}, Vector3(4.5 - PROBE_RADIUS, 0, 0))
	game.play()
	_scene.set_meta(StatecastLevelExporter.VIEW, "top")
	door.position.y = -48.0
	game = await _export()
	game.expect_rest(Vector3(0, 0, -2), {pace = 4}, Vector3(4.5 - PROBE_RADIUS, 0, -2))
	game.play()


func test_a_top_view_has_walls_points_entities_and_routes_at_its_own_scale() -> void:
	_scene.set_meta(StatecastLevelExporter.VIEW, "top")
	_scene.set_meta(StatecastLevelExporter.PIXELS_PER_METRE, 20)
	_add_shape(RectangleShape2D.new(), Vector2(-100, -100))
	_add(Marker2D.new(), "NorthGate", Vector2(-40, -160))
	var path: Path2D = _add(Path2D.new(), "Beat", Vector2(0, -60))
	path.curve = Curve2D.new()
	path.curve.add_point(Vector2.ZERO)
	path.curve.add_point(Vector2(80, -40))
	var sentry := _add(Marker2D.new(), "Sentry", Vector2(20, -40))
	_add(Marker2D.new(), "Friend", Vector2(60, -40)).set_meta(&"kind", "guard")
	var metadata := {
		kind = "guard",
		yaw = 90,
		health = -7,
		pace = 0.25,
		armed = true,
		motto = "Who's there?",
		rank = &"captain",
		post = ^"../NorthGate",
		friend = ^"../Friend",
		beat = ^"../Beat",
	}
	for key: String in metadata:
		sentry.set_meta(key, metadata[key])

	var game := await _export()
	game.expect("level.sentry.position == vector(1, 0, -2) and level.sentry.yaw == 90")
	game.expect("level.sentry.health == -7 and level.sentry.pace == 0.25")
	game.expect('level.sentry.rank == captain and level.sentry.motto == "%s"' % metadata.motto)
	game.expect("level.sentry.post == vector(-2, 0, -8) and level.sentry.friend == level.friend")
	game.expect("length(level.sentry.position - vector(4, 0, -5)) < 0.2", "4s")
	game.play("0.1s")

	game = await _export()
	var wall := _cast(Vector2(0, -100), Vector2.LEFT) / 20.0
	game.expect_rest(Vector3(0, 0, -5), {pace = -4}, Vector3(wall.x + PROBE_RADIUS, 0, wall.y))
	game.play()


func _export() -> ExportedGame:
	# By then, Godot's physics has the shapes.
	for frame in 3:
		await get_tree().physics_frame
	return ExportedGame.new(self, _scene)


func _cast(from: Vector2, direction: Vector2) -> Vector2:
	var ray := PhysicsRayQueryParameters2D.create(from, from + 400.0 * direction)
	return _scene.get_world_2d().direct_space_state.intersect_ray(ray).position


func _add(node: Node2D, title: String, at := Vector2.ZERO) -> Node2D:
	node.name = title
	node.position = at
	_scene.add_child(node, true)
	return node


func _add_shape(shape: Shape2D, at: Vector2) -> Node2D:
	var holder := CollisionShape2D.new()
	holder.shape = shape
	var body := _add(StaticBody2D.new(), "Body", at)
	body.add_child(holder)
	return body


static func _side(pixel: Vector2) -> Vector3:
	return Vector3(pixel.x, -pixel.y, 0.0) / TILE


## The slope is gentle on every side, and no flip leaves it the same.
static func _tile_set() -> TileSet:
	var outlines: Dictionary[Vector2i, PackedVector2Array] = {
		BLOCK: [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)],
		SLOPE: [Vector2(-8, -3), Vector2(3, -1), Vector2(4, 8), Vector2(-6, 7)],
		LEDGE: [Vector2(-8, -8), Vector2(8, -8), Vector2(8, -4), Vector2(-8, -4)],
	}
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(48, 16, false, Image.FORMAT_L8))
	var tile_set := TileSet.new()
	tile_set.add_physics_layer()
	tile_set.add_source(source)
	for tile in outlines:
		source.create_tile(tile)
		var data := source.get_tile_data(tile, 0)
		data.add_collision_polygon(0)
		data.set_collision_polygon_points(0, 0, outlines[tile])
		data.set_collision_polygon_one_way(0, 0, tile == LEDGE)
	return tile_set
