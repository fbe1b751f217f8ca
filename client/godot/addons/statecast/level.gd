class_name StatecastLevel
extends RefCounted
## The solid world of a room, and how it is laid out in 2D.

## How a level is meant to be seen.
enum View {
	NONE,  ## In 3D. Drawn in 2D, it is seen from the top.
	TOP,  ## From above: X runs right, and Z runs down the screen.
	SIDE,  ## From the side: X runs right, Y runs up the screen, and Z is 0.
}

const _GROUND_COLOUR := 0x6b7a5a

var view: View
## The tile map's scale, or else [member StatecastClient.default_pixels_per_metre].
var pixels_per_metre: float
## The path of the level's Tiled map, for [method StatecastClient.fetch]. Empty if it has none.
var tile_map: String
## Metres along X, round [member centre].
var width: float
## Metres along Z, round [member centre].
var depth: float
var centre: Vector3
## Whether there is flat ground at height 0.
var has_ground: bool
## Boxes that are solid while their entity's sample [member StatecastSample.blocks]. Each has an
## [code]entity[/code], the [code]position[/code] of the middle of its underside, a
## [code]size[/code], a [code]yaw[/code] and a [code]colour[/code].
var blockers: Array[Dictionary]

var _vertices: PackedFloat32Array
var _triangles: PackedInt32Array
var _colours: PackedInt32Array


func _init(info: Dictionary, default_pixels_per_metre: float) -> void:
	view = info.view
	pixels_per_metre = default_pixels_per_metre if view == View.NONE else info.pixels_per_metre
	tile_map = info.tile_map
	width = info.width
	depth = info.depth
	centre = info.centre
	has_ground = info.has_ground
	blockers.assign(info.blockers)
	_vertices = info.vertices.to_float32_array()
	_triangles = info.triangles.to_int32_array()
	_colours = info.colours.to_int32_array()
	if has_ground:
		_add_ground()


## Where [param position] is drawn in 2D. Height goes up the screen in both views.
func to_pixels(position: Vector3) -> Vector2:
	return Vector2(position.x, position.z - position.y) * pixels_per_metre


## The place that [param pixel] shows. In a top view, that place is on the floor.
func to_metres(pixel: Vector2) -> Vector3:
	var flat := pixel / pixels_per_metre
	return Vector3(flat.x, -flat.y, 0.0) if view == View.SIDE else Vector3(flat.x, 0.0, flat.y)


## Three corners for each triangle, the ground's among them, as [ConcavePolygonShape3D] takes them.
func get_faces() -> PackedVector3Array:
	var faces := PackedVector3Array()
	for first in range(0, _triangles.size(), 3):
		# The server's triangles are counter-clockwise, and Godot's are clockwise.
		for corner: int in [0, 2, 1]:
			var at := 3 * _triangles[first + corner]
			faces.append(Vector3(_vertices[at], _vertices[at + 1], _vertices[at + 2]))
	return faces


## Builds a flat-shaded mesh of [method get_faces], in the level's colours.
func create_mesh() -> ArrayMesh:
	var material := StandardMaterial3D.new()
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_material(material)
	var faces := get_faces()
	for triangle in _colours.size():
		var corners := faces.slice(3 * triangle, 3 * triangle + 3)
		surface.set_normal(Plane(corners[0], corners[1], corners[2]).normal)
		surface.set_color(Color.hex(_colours[triangle] << 8 | 0xff))
		for corner in corners:
			surface.add_vertex(corner)
	return surface.commit()


func _add_ground() -> void:
	@warning_ignore("integer_division")
	var first := _vertices.size() / 3
	for side: Vector2 in [Vector2(-1, -1), Vector2(-1, 1), Vector2(1, 1), Vector2(1, -1)]:
		_vertices.append_array([centre.x + side.x * width / 2, 0, centre.z + side.y * depth / 2])
	for corner: int in [0, 1, 2, 0, 2, 3]:
		_triangles.append(first + corner)
	_colours.append_array([_GROUND_COLOUR, _GROUND_COLOUR])
