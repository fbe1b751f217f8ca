@tool
extends RefCounted
## Gathers a 2D scene's static collision shapes, as rectangles, polygons and lines in pixels.

const BoxMerging := preload("box_merging.gd")
const Notes := preload("notes.gd")

## The sides of a circle. They lie within 1% of its radius.
const SIDES := 24


## The shapes that collide in one way.
class Layer:
	var polygons: Array[PackedVector2Array] = []
	var lines: Array[PackedVector2Array] = []
	## Flat in Z.
	var rectangles: Array[AABB] = []

	func add_polygon(points: PackedVector2Array) -> void:
		var bounds := Rect2(points[0], Vector2.ZERO)
		var is_rectangle := points.size() == 4
		for index in points.size():
			bounds = bounds.expand(points[index])
			var edge := (points[index] - points[index - 1]).abs()
			is_rectangle = is_rectangle and minf(edge.x, edge.y) < BoxMerging.PRECISION
		if is_rectangle:
			var corner := Vector3(bounds.position.x, bounds.position.y, 0.0)
			rectangles.append(AABB(corner, Vector3(bounds.size.x, bounds.size.y, 0.0)))
		else:
			polygons.append(points)

	func size() -> int:
		return polygons.size() + lines.size() + rectangles.size()


var solid := Layer.new()
var one_way := Layer.new()
var is_side_view: bool

var _notes: Notes


func _init(nodes: Array, from_the_side: bool, notes: Notes) -> void:
	is_side_view = from_the_side
	_notes = notes
	for node: Node in nodes:
		if node is TileMapLayer:
			_add_tiles(node as TileMapLayer)
		elif node is CollisionObject2D and notes.admit(node):
			for child in node.get_children():
				_add_child_of_body(child)
	solid.rectangles = BoxMerging.merged(solid.rectangles, [Vector3.AXIS_X, Vector3.AXIS_Y])
	# One ledge on another is still two places to stand.
	one_way.rectangles = BoxMerging.merged(one_way.rectangles, [Vector3.AXIS_X])


## Returns how many there are of each thing, by its singular and plural.
func counts() -> Dictionary[String, int]:
	return {
		"solid shape/solid shapes": solid.size(),
		"one-way shape/one-way shapes": one_way.size(),
	}


func _add_child_of_body(node: Node) -> void:
	var is_shape := node is CollisionShape2D or node is CollisionPolygon2D
	if not is_shape or node.is_in_group(StatecastLevelExporter.IGNORE_GROUP):
		return
	if node.get(&"disabled"):
		_notes.leave_out(node, "it is disabled")
		return
	var transform := (node as Node2D).global_transform
	var layer := _layer_for(node.get(&"one_way_collision"), transform, node)
	if layer == null:
		return
	var count := layer.size()
	if node is CollisionShape2D:
		_add_shape((node as CollisionShape2D).shape, transform, layer)
	else:
		var polygon := node as CollisionPolygon2D
		var points := transform * polygon.polygon
		if polygon.build_mode == CollisionPolygon2D.BUILD_SEGMENTS and points.size() >= 2:
			layer.lines.append(points + points.slice(0, 1))
		elif points.size() >= 3:
			layer.add_polygon(points)
	if layer.size() == count:
		_notes.leave_out(node, "its shape is empty, endless or a ray")


func _add_shape(shape: Shape2D, transform: Transform2D, layer: Layer) -> void:
	if shape is SegmentShape2D:
		var segment := shape as SegmentShape2D
		layer.lines.append(transform * PackedVector2Array([segment.a, segment.b]))
	elif shape is ConcavePolygonShape2D:
		var ends := transform * (shape as ConcavePolygonShape2D).segments
		for index in range(0, ends.size() - 1, 2):
			layer.lines.append(ends.slice(index, index + 2))
	else:
		var outline := _outline_of(shape)
		if outline.size() >= 3:
			layer.add_polygon(transform * outline)


func _add_tiles(tiles: TileMapLayer) -> void:
	if tiles.tile_set == null or tiles.tile_set.get_physics_layers_count() == 0:
		_notes.leave_out(tiles, "its tile set has no physics layer")
	elif not tiles.enabled or not tiles.collision_enabled:
		_notes.leave_out(tiles, "its collision is disabled")
	elif tiles.use_kinematic_bodies:
		_notes.leave_out(tiles, "it can move; make it a kind with a solid body")
	else:
		var cells := tiles.get_used_cells()
		cells.sort()
		for physics in tiles.tile_set.get_physics_layers_count():
			if tiles.tile_set.get_physics_layer_collision_layer(physics) == 0:
				var note := "its physics layer %d is left out, because it is on no collision layer"
				_notes.add(tiles, note % physics)
				continue
			for cell in cells:
				_add_tile(tiles, cell, physics)


func _add_tile(tiles: TileMapLayer, cell: Vector2i, physics: int) -> void:
	var data := tiles.get_cell_tile_data(cell)
	if data == null:
		return
	var flip := Transform2D.IDENTITY
	if tiles.is_cell_transposed(cell):
		flip = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	if tiles.is_cell_flipped_h(cell):
		flip = Transform2D.FLIP_X * flip
	if tiles.is_cell_flipped_v(cell):
		flip = Transform2D.FLIP_Y * flip
	var transform := tiles.global_transform * flip.translated(tiles.map_to_local(cell))
	for index in data.get_collision_polygons_count(physics):
		var points := data.get_collision_polygon_points(physics, index)
		var is_one_way := data.is_collision_polygon_one_way(physics, index)
		var layer := _layer_for(is_one_way, tiles.global_transform, tiles)
		if layer != null and points.size() >= 3:
			layer.add_polygon(transform * points)


## Returns null for a one-way shape that a level cannot have.
func _layer_for(is_one_way: bool, transform: Transform2D, node: Node) -> Layer:
	if not is_one_way:
		return solid
	if is_side_view and transform.y.y > absf(transform.y.x):
		return one_way
	_notes.leave_out(node, "a one-way shape must face up, in a side view")
	return null


static func _outline_of(shape: Shape2D) -> PackedVector2Array:
	if shape is ConvexPolygonShape2D:
		return (shape as ConvexPolygonShape2D).points
	if shape is RectangleShape2D:
		var half := (shape as RectangleShape2D).size / 2.0
		return [-half, Vector2(half.x, -half.y), half, Vector2(-half.x, half.y)]
	var outline: PackedVector2Array = []
	if shape is CircleShape2D or shape is CapsuleShape2D:
		var radius: float = shape.get(&"radius")
		var end := Vector2.DOWN * (shape.get_rect().size.y / 2.0 - radius)
		for half: int in [1, -1]:
			# A circle's halves share their ends.
			@warning_ignore("integer_division")
			for side in SIDES / 2 + int(not end.is_zero_approx()):
				outline.append((end + Vector2.from_angle(TAU * side / SIDES) * radius) * half)
	return outline
