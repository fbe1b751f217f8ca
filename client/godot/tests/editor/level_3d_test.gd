extends TestCase
## A 3D scene, exported and loaded by the real server, collides as it does in Godot.

const ExportedGame := preload("exported_game.gd")

const PROBE_RADIUS := 0.1

var _scene := Node3D.new()


func _ready() -> void:
	_scene.name = "Yard"
	add_child(_scene)
	_add_shape(_box(Vector3(80, 1, 80)), Transform3D(Basis(), Vector3(0, -0.5, 0)))


func test_a_body_stands_on_each_kind_of_shape_where_godot_has_its_top() -> void:
	var convex := ConvexPolygonShape3D.new()
	convex.points = [Vector3(-2, 0, -2), Vector3(2, 0, -2), Vector3(0, 0, 3), Vector3(0, 0.5, 0)]
	var concave := ConcavePolygonShape3D.new()
	concave.set_faces([Vector3(-2, 0, -2), Vector3(2, 0.4, -2), Vector3(0, 0, 3)])
	var two_sided := ConcavePolygonShape3D.new()
	two_sided.set_faces([Vector3(-2, 0, -2), Vector3(0, 0, 3), Vector3(2, 0.4, -2)])
	two_sided.backface_collision = true
	var heights := HeightMapShape3D.new()
	heights.map_width = 3
	heights.map_depth = 2
	heights.map_data = [0.0, 0.0, 0.4, 0.0, 0.5, 0.1]
	var cylinder := CylinderShape3D.new()
	cylinder.radius = 1.0
	var sphere := SphereShape3D.new()
	sphere.radius = 1.5
	var capsule := CapsuleShape3D.new()
	capsule.height = 4.0
	capsule.radius = 1.2
	var shapes := [
		_box(Vector3(2, 1, 3)), convex, concave, two_sided, heights, cylinder, sphere, capsule
	]
	var turns: Array[Basis] = [
		Basis(Vector3.UP, 0.5),
		Basis(Vector3.BACK, 0.2).scaled(Vector3.ONE * 1.5),
		Basis.FLIP_X,
	]
	var starts: Array[Vector3] = []
	for row in turns.size():
		for column in shapes.size():
			var at := Vector3(8 * column - 30, 2, 8 * row - 8)
			_add_shape(shapes[column], Transform3D(turns[row], at))
			starts.append(at + Vector3(0.25, 5, 0.15))
	var game := await _export()
	check_equal(game.result.notes, [])
	for start in starts:
		var top := _cast(start, Vector3.DOWN)
		check(top.y > 1.0, "Godot has nothing under %s" % start)
		game.expect_rest(start, {}, top, 0.04)
	game.play()


func test_a_body_stops_at_walls_where_godot_has_them() -> void:
	var lying := Basis(Vector3.RIGHT, PI / 2.0)
	_add_shape(_box(Vector3(1, 4, 2)), Transform3D(lying, Vector3(3, 1, 0)))
	_add_shape(_box(Vector3(4, 2, 1)), Transform3D(Basis(Vector3.UP, PI / 2.0), Vector3(-4, 1, 0)))
	var polygon := CollisionPolygon3D.new()
	polygon.polygon = [
		Vector2(5, 0), Vector2(7, 0), Vector2(7, 1), Vector2(6, 1), Vector2(6, 2), Vector2(5, 2)
	]
	polygon.depth = 2.0
	_add(polygon, "Steps", Vector3(0, 0, 10), _add(StaticBody3D.new(), "Polygon"))
	var game := await _export()
	for walk: Array in [[1.5, Vector3.RIGHT], [1.5, Vector3.LEFT], [10.0, Vector3.RIGHT]]:
		var start := Vector3(0, 0, walk[0])
		var direction: Vector3 = walk[1]
		var wall := _cast(start + Vector3.UP * 0.2, direction).slide(Vector3.UP)
		game.expect_rest(start, {pace = 4.0 * direction.x}, wall - direction * PROBE_RADIUS)
	game.play()
	check_equal(game.result.summary.get_slice(",", 0), "3 boxes")


func test_a_turned_box_is_a_box_with_its_corners_where_godot_has_them() -> void:
	_add_shape(_box(Vector3(1, 2, 8)), Transform3D(Basis(Vector3.UP, 0.6), Vector3(0, 1, 0)))
	var game := await _export()
	check_equal(game.result.summary, "2 boxes")
	for start: Vector3 in [Vector3(2, 4, 3), Vector3(-2, 4, 3)]:
		game.expect_rest(start, {}, _cast(start, Vector3.DOWN))
	game.play()


func test_csg_and_a_grid_map_collide_as_in_godot() -> void:
	var block: CSGBox3D = _add(CSGBox3D.new(), "Block", Vector3(-10, 1, 0))
	block.size = Vector3(6, 2, 6)
	block.use_collision = true
	var pit: CSGBox3D = _add(CSGBox3D.new(), "Pit", Vector3(0, 1, 0), block)
	pit.size = Vector3(2, 1.5, 2)
	pit.operation = CSGShape3D.OPERATION_SUBTRACTION
	_add(CSGBox3D.new(), "Crate", Vector3(-20, 0.5, 0)).use_collision = true

	var grid: GridMap = _add(GridMap.new(), "Grid", Vector3(5, 0, 0))
	grid.mesh_library = MeshLibrary.new()
	var wedge := ConvexPolygonShape3D.new()
	for z: float in [-1.0, 1.0]:
		var end: PackedVector3Array = [Vector3(-1, -1, z), Vector3(1, -1, z), Vector3(1, -0.4, z)]
		wedge.points += end
	var slab := [_box(Vector3(2, 0.5, 2)), Transform3D(Basis(), Vector3(0, -0.75, 0))]
	for shapes: Array in [slab, [wedge, Transform3D()]]:
		var item := grid.mesh_library.get_last_unused_item_id()
		grid.mesh_library.create_item(item)
		grid.mesh_library.set_item_shapes(item, shapes)
	for x in 4:
		for z in 3:
			grid.set_cell_item(Vector3i(x, 1, z), 0)
	var quarter := grid.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI / 2.0))
	grid.set_cell_item(Vector3i(0, 0, -3), 1, quarter)

	var game := await _export()
	check_equal(game.result.summary.get_slice(",", 0), "3 boxes")
	for place: Array in [[-10, 0], [-12, 0], [-20, 0], [12, 5], [6, -5.5]]:
		var start := Vector3(place[0], 6, place[1])
		check(_cast(start, Vector3.DOWN).y > 0.3, "Godot has nothing under %s" % start)
		game.expect_rest(start, {}, _cast(start, Vector3.DOWN), 0.04)
	game.play()


func test_markers_and_paths_become_points_entities_and_routes() -> void:
	var group := _add(Node3D.new(), "Group", Vector3(10, 0, 0))
	_add(Marker3D.new(), "NorthGate", Vector3(1, 0, -2), group)
	_add(Marker3D.new(), "Café 2", Vector3(3, 0, 3))
	var path: Path3D = _add(Path3D.new(), "Beat", Vector3(0, 0, 5), group)
	path.curve = Curve3D.new()
	path.curve.add_point(Vector3.ZERO)
	path.curve.add_point(Vector3(4, 0, 2))
	var sentry := _add(Marker3D.new(), "Sentry", Vector3(2, 0, 2), group)
	sentry.rotation_degrees.y = 120.0
	var other := _add(Marker3D.new(), "Sentry")
	var metadata := {
		kind = "guard",
		health = -7,
		pace = 0.25,
		armed = true,
		motto = "Who's there? #1: {x}",
		rank = &"captain",
		post = ^"../../Café 2",
		friend = ^"../../Sentry",
		beat = ^"../Beat",
	}
	for key: String in metadata:
		sentry.set_meta(key, metadata[key])
	other.set_meta(&"kind", &"guard")
	other.set_meta(&"post", Vector3(1, 2, 3))
	other.set_meta(&"friend", ^"../Group/Sentry")

	var game := await _export()
	check_equal(game.result.notes, ['Sentry: named "sentry_2", because "sentry" is taken.'])
	game.expect("level.sentry.position - level.north_gate == vector(1, 0, 4)")
	game.expect("level.sentry.position == vector(12, 0, 2) and level.sentry.yaw == 120")
	game.expect("level.sentry.health == -7 and level.sentry.pace == 0.25")
	game.expect('level.sentry.rank == captain and level.sentry.motto == "%s"' % metadata.motto)
	game.expect("level.sentry.post == vector(3, 0, 3) and level.sentry_2.post == vector(1, 2, 3)")
	game.expect("level.sentry.friend == level.sentry_2 and level.sentry_2.friend == level.sentry")
	game.expect("length(level.sentry.position - vector(14, 0, 7)) < 0.2", "4s")
	game.play("0.1s")


func test_a_marker_with_a_blocker_is_a_door_of_that_size() -> void:
	var door := _add(Marker3D.new(), "Door", Vector3(5, 0, 0))
	door.rotation_degrees.y = 90.0
	door.set_meta(&"kind", "door")
	door.set_meta(&"blocker", Vector3(4, 3, 1))
	var game := await _export()
	game.expect_rest(Vector3(0, 0, 1.5), {pace = 4}, Vector3(4.5 - PROBE_RADIUS, 0, 1.5))
	game.play()


func test_what_is_left_out_is_named_and_is_not_solid() -> void:
	var over := Transform3D(Basis(), Vector3(0, 1, 0))
	_add_shape(_box(Vector3.ONE), over, AnimatableBody3D.new(), "Lift")
	_add_shape(_box(Vector3.ONE), over, Area3D.new(), "Trigger")
	_add_shape(_box(Vector3.ONE), over, StaticBody3D.new(), "Ghost").collision_layer = 0
	_add_shape(_box(Vector3.ONE), over, StaticBody3D.new(), "Off").get_child(0).disabled = true
	_add_shape(_box(Vector3.ONE), over).add_to_group(StatecastLevelExporter.IGNORE_GROUP)
	_add_shape(SeparationRayShape3D.new(), over, StaticBody3D.new(), "Ray")
	_add_shape(WorldBoundaryShape3D.new(), over, StaticBody3D.new(), "Sea")
	_add(CSGBox3D.new(), "Scenery")
	_add(Path3D.new(), "Nowhere")
	var guard := _add(Marker3D.new(), "Guard", Vector3(5, 0, 5))
	guard.set_meta(&"kind", "guard")
	guard.set_meta(&"tint", Color.RED)
	var game := await _export()
	var named: PackedStringArray = []
	for note in game.result.notes:
		named.append(note.get_slice(":", 0))
	named.sort()
	var expected := "Ghost Guard Lift Nowhere Off/Shape Ray/Shape Scenery Sea/Shape Trigger"
	check_equal(" ".join(named), expected)
	game.expect_rest(Vector3(0, 3, 0), {}, Vector3.ZERO)
	game.play()


func test_there_is_ground_only_where_the_scene_has_an_endless_plane() -> void:
	_scene.get_child(0).position.y = -3.5
	var game := await _export()
	game.expect_rest(Vector3(0, 2, 0), {}, Vector3(0, -3, 0))
	game.play()
	_add_shape(WorldBoundaryShape3D.new(), Transform3D())
	game = await _export()
	game.expect_rest(Vector3(0, 2, 0), {}, Vector3.ZERO)
	game.play()


func _export() -> ExportedGame:
	# By then, CSG is built and Godot's physics has the shapes.
	for frame in 3:
		await get_tree().physics_frame
	return ExportedGame.new(self, _scene)


func _cast(from: Vector3, direction: Vector3) -> Vector3:
	var ray := PhysicsRayQueryParameters3D.create(from, from + 20.0 * direction)
	return _scene.get_world_3d().direct_space_state.intersect_ray(ray).position


func _add(node: Node3D, title: String, at := Vector3.ZERO, parent := _scene) -> Node3D:
	node.name = title
	node.position = at
	parent.add_child(node, true)
	return node


func _add_shape(
	shape: Shape3D, transform: Transform3D, body: Node3D = StaticBody3D.new(), title := "Body"
) -> Node3D:
	var holder: CollisionShape3D = _add(CollisionShape3D.new(), "Shape", Vector3.ZERO, body)
	holder.shape = shape
	holder.basis = transform.basis
	return _add(body, title, transform.origin)


static func _box(size: Vector3) -> BoxShape3D:
	var box := BoxShape3D.new()
	box.size = size
	return box
