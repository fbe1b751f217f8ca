@tool
extends RefCounted
## Gathers a 3D scene's static collision shapes, as upright boxes and triangles.

const BoxMerging := preload("box_merging.gd")
const Notes := preload("notes.gd")

## The sides of a sphere, a capsule or a cylinder. Its faces lie within 1% of its radius.
const SIDES := 24
## How far a direction may be from an axis, as a sine, and still count as along it.
const TOLERANCE := 0.0001


## A box as a level has it.
class Box:
	## The middle of its underside.
	var at: Vector3
	var size: Vector3
	## Degrees.
	var yaw: float

	func _init(centre: Vector3, extent: Vector3, degrees := 0.0) -> void:
		at = centre + Vector3.DOWN * extent.y / 2.0
		size = extent
		yaw = degrees


var boxes: Array[Box] = []
## Three corners for each, clockwise from outside, as in Godot.
var triangles: PackedVector3Array = []
## Whether there is endless ground at height 0.
var has_ground := false

var _notes: Notes
## Boxes that line up with the axes, which are joined at the end.
var _aligned: Array[AABB] = []
## A grid has many cells of one shape.
var _faces: Dictionary[Shape3D, PackedVector3Array] = {}


func _init(nodes: Array, notes: Notes) -> void:
	_notes = notes
	for node: Node in nodes:
		if node is CollisionObject3D:
			_add_body(node as CollisionObject3D)
		elif node is CSGShape3D:
			_add_csg(node as CSGShape3D)
		elif node is GridMap:
			_add_grid(node as GridMap)
	for box in BoxMerging.merged(_aligned, [Vector3.AXIS_X, Vector3.AXIS_Z, Vector3.AXIS_Y]):
		boxes.append(Box.new(box.get_center(), box.size))


## Returns how many there are of each thing, by its singular and plural.
func counts() -> Dictionary[String, int]:
	@warning_ignore("integer_division")
	return {
		"ground plane/": int(has_ground),
		"box/boxes": boxes.size(),
		"triangle/triangles": triangles.size() / 3,
	}


## Returns the triangles as a binary glTF file.
func to_glb() -> PackedByteArray:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = triangles
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var instance := MeshInstance3D.new()
	instance.name = "Collision"
	instance.mesh = mesh
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_scene(instance, state)
	var bytes := document.generate_buffer(state)
	instance.free()
	return bytes


func _add_body(body: CollisionObject3D) -> void:
	if not _notes.admit(body):
		return
	for id in body.get_shape_owners():
		var holder := body.shape_owner_get_owner(id) as Node3D
		if holder != null and holder.is_in_group(StatecastLevelExporter.IGNORE_GROUP):
			continue
		var node: Node3D = holder if holder != null else body
		if body.is_shape_owner_disabled(id):
			_notes.leave_out(node, "it is disabled")
			continue
		if body.shape_owner_get_shape_count(id) == 0:
			_notes.leave_out(node, "it has no shape")
		var transform := body.global_transform * body.shape_owner_get_transform(id)
		for index in body.shape_owner_get_shape_count(id):
			_add_shape(body.shape_owner_get_shape(id, index), transform, node)


func _add_csg(csg: CSGShape3D) -> void:
	if not csg.is_root_shape():
		return
	if not csg.use_collision or csg.collision_layer == 0:
		_notes.leave_out(csg, "it needs Use Collision and a collision layer")
		return
	var box := csg as CSGBox3D
	var is_plain := csg.find_children("*", "CSGShape3D", false, false).is_empty()
	if box != null and is_plain and not box.flip_faces and _add_box(box.size, box.global_transform):
		return
	var shape := csg.bake_collision_shape()
	if shape == null or shape.get_faces().is_empty():
		_notes.leave_out(csg, "it is empty, or has not had the frame that it takes to build")
	else:
		_add_shape(shape, csg.global_transform, csg)


func _add_grid(grid: GridMap) -> void:
	if grid.mesh_library == null or grid.collision_layer == 0:
		_notes.leave_out(grid, "it needs a mesh library and a collision layer")
		return
	var items := grid.mesh_library.get_item_list()
	for cell in grid.get_used_cells():
		var item := grid.get_cell_item(cell)
		if item not in items:
			continue
		var basis := grid.get_cell_item_basis(cell) * grid.cell_scale
		var transform := grid.global_transform * Transform3D(basis, grid.map_to_local(cell))
		# Each shape is followed by its transform.
		var shapes := grid.mesh_library.get_item_shapes(item)
		if shapes.is_empty():
			var name := grid.mesh_library.get_item_name(item)
			_notes.add(grid, 'its item "%s" is left out, because it has no shape' % name)
		for index in range(0, shapes.size(), 2):
			_add_shape(shapes[index], transform * shapes[index + 1], grid)


func _add_shape(shape: Shape3D, transform: Transform3D, node: Node) -> void:
	var handedness := transform.basis.determinant()
	if handedness == 0.0:
		_notes.leave_out(node, "its scale is 0")
		return
	if shape is WorldBoundaryShape3D:
		if (transform * (shape as WorldBoundaryShape3D).plane).is_equal_approx(Plane.PLANE_XZ):
			has_ground = true
		else:
			_notes.leave_out(node, "a level's only endless plane is the ground, at height 0")
		return
	if shape is BoxShape3D and _add_box((shape as BoxShape3D).size, transform):
		return
	if not _faces.has(shape):
		_faces[shape] = _faces_of(shape)
	var faces := transform * _faces[shape]
	if faces.is_empty():
		_notes.leave_out(node, "its %s has no faces" % shape.get_class())
	if handedness < 0.0:
		faces.reverse()
	triangles.append_array(faces)


## Returns false if the box is tilted or skewed, and so must be triangles.
func _add_box(size: Vector3, transform: Transform3D) -> bool:
	var edges: Array[Vector3] = []
	for axis in 3:
		edges.append(transform.basis[axis] * size[axis])
	var level := edges.filter(_is_square_to.bind(Vector3.UP))
	if level.size() != 2 or not _is_square_to(level[0], level[1]):
		return false
	var upright: Vector3 = edges.filter(func(edge: Vector3) -> bool: return edge not in level)[0]
	if not level.all(_is_square_to.bind(upright)):
		return false
	var ahead: Vector3 = level[1]
	if _is_square_to(ahead, Vector3.RIGHT) or _is_square_to(ahead, Vector3.BACK):
		_aligned.append(transform * AABB(-size / 2.0, size))
	else:
		var extent := Vector3(level[0].length(), upright.length(), ahead.length())
		boxes.append(Box.new(transform.origin, extent, rad_to_deg(atan2(ahead.x, ahead.z))))
	return true


static func _is_square_to(a: Vector3, b: Vector3) -> bool:
	return absf(a.normalized().dot(b.normalized())) < TOLERANCE


static func _faces_of(shape: Shape3D) -> PackedVector3Array:
	if shape is ConcavePolygonShape3D:
		var concave := shape as ConcavePolygonShape3D
		var faces := concave.get_faces()
		if concave.backface_collision:
			faces.reverse()
			faces.append_array(concave.get_faces())
		return faces
	if shape is HeightMapShape3D:
		return _faces_of_heights(shape as HeightMapShape3D)
	var mesh := _mesh_of(shape)
	return mesh.get_faces() if mesh != null else PackedVector3Array()


static func _mesh_of(shape: Shape3D) -> Mesh:
	if shape is ConvexPolygonShape3D and (shape as ConvexPolygonShape3D).points.size() >= 3:
		# Godot gives scripts the faces of a convex hull only in this way.
		var filled := ConvexPolygonShape3D.new()
		filled.points = (shape as ConvexPolygonShape3D).points
		return filled.get_debug_mesh()
	if shape is BoxShape3D:
		var box := BoxMesh.new()
		box.size = (shape as BoxShape3D).size
		return box
	if shape is CylinderShape3D:
		var cylinder := CylinderMesh.new()
		cylinder.top_radius = (shape as CylinderShape3D).radius
		cylinder.bottom_radius = cylinder.top_radius
		cylinder.height = (shape as CylinderShape3D).height
		cylinder.radial_segments = SIDES
		cylinder.rings = 0
		return cylinder
	if shape is SphereShape3D or shape is CapsuleShape3D:
		var capsule := CapsuleMesh.new()
		capsule.radius = shape.get(&"radius")
		capsule.height = shape.get(&"height") if shape is CapsuleShape3D else 2.0 * capsule.radius
		capsule.radial_segments = SIDES
		@warning_ignore("integer_division")
		capsule.rings = SIDES / 4 - 1
		return capsule
	return null


static func _faces_of_heights(map: HeightMapShape3D) -> PackedVector3Array:
	var heights := map.map_data
	var first := Vector3(map.map_width - 1, 0.0, map.map_depth - 1) / -2.0
	var corner := func(x: int, z: int) -> Vector3:
		return first + Vector3(x, heights[z * map.map_width + x], z)
	var faces: PackedVector3Array = []
	for z in map.map_depth - 1:
		for x in map.map_width - 1:
			var right: Vector3 = corner.call(x + 1, z)
			var near: Vector3 = corner.call(x, z + 1)
			for face: PackedVector3Array in [
				[corner.call(x, z), right, near], [right, corner.call(x + 1, z + 1), near]
			]:
				# A height that is not a number is a hole.
				if (face[0] + face[1] + face[2]).is_finite():
					faces.append_array(face)
	return faces
