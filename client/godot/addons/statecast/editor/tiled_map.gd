@tool
extends RefCounted
## Writes a 2D scene's solids and markers as a Tiled JSON map that has only object layers.

const Markers := preload("markers.gd")
const Solids2D := preload("solids_2d.gd")

const SOLID := "solid"
const ONE_WAY := "one_way"
## Positions are rounded to this many pixels, so that shapes that should touch do.
const PRECISION := 0.001
const PROPERTY_TYPES: Dictionary[Variant.Type, String] = {
	TYPE_BOOL: "bool",
	TYPE_INT: "int",
	TYPE_FLOAT: "float",
	TYPE_STRING: "string",
	TYPE_STRING_NAME: "string",
	TYPE_OBJECT: "object",
}

var _layers: Array[Dictionary] = []
var _object_count := 0


## Returns the map's text. Its tiles, of which it has none, are a metre wide.
static func of(solids: Solids2D, markers: Markers, pixels_per_metre: int) -> String:
	var map := new()
	map._add_markers(markers.points + markers.routes + markers.entities, solids.is_side_view)
	map._add_solids(SOLID, solids.solid)
	map._add_solids(ONE_WAY, solids.one_way)
	return map._to_json(pixels_per_metre)


## Markers come first, so that each one's id is its place in [param markers], from 1.
func _add_markers(markers: Array[Markers.Marker], is_side_view: bool) -> void:
	var objects: Array[Dictionary] = []
	for marker in markers:
		var object := _shape_of(marker, is_side_view)
		object.name = marker.name
		object.type = marker.kind
		for name in marker.variables:
			var value: Variant = marker.variables[name]
			var property := {"name": name, "type": PROPERTY_TYPES[typeof(value)], "value": value}
			if value is Markers.Marker:
				property.value = markers.find(value) + 1
			object.get_or_add("properties", []).append(property)
		objects.append(object)
	_add_layer("markers", objects)


func _shape_of(marker: Markers.Marker, is_side_view: bool) -> Dictionary:
	if marker.is_route:
		return _line(marker.places)
	if marker.blocker == null:
		return _object(marker.places[0]).merged({"point": true})
	# A rectangle's position is the middle of its bottom edge in a side view, or else its middle.
	var anchor := Vector2(0.5, 1.0 if is_side_view else 0.5)
	var rectangle := _object(marker.places[0] - anchor * marker.blocker, marker.blocker)
	return rectangle.merged({"properties": [{"name": "blocker", "type": "bool", "value": true}]})


func _add_solids(name: String, solids: Solids2D.Layer) -> void:
	var objects: Array[Dictionary] = []
	for box in solids.rectangles:
		var corner := Vector2(box.position.x, box.position.y)
		objects.append(_object(corner, Vector2(box.size.x, box.size.y)))
	for polygon in solids.polygons:
		objects.append(_line(polygon, "polygon"))
	for line in solids.lines:
		objects.append(_line(line))
	_add_layer(name, objects)


func _add_layer(name: String, objects: Array[Dictionary]) -> void:
	var layer := {"id": _layers.size() + 1, "name": name, "type": "objectgroup"}
	layer.merge({"x": 0, "y": 0, "opacity": 1, "visible": true, "objects": objects})
	_layers.append(layer)


func _object(corner: Vector2, size := Vector2.ZERO) -> Dictionary:
	_object_count += 1
	var object := {"id": _object_count, "name": "", "type": "", "rotation": 0, "visible": true}
	object.merge(_place(corner))
	object.merge({"width": _rounded(size.x), "height": _rounded(size.y)})
	return object


func _line(points: PackedVector2Array, key := "polyline") -> Dictionary:
	var object := _object(points[0])
	object[key] = []
	for point in points:
		object[key].append({"x": _rounded(point.x) - object.x, "y": _rounded(point.y) - object.y})
	return object


func _to_json(tile: int) -> String:
	var map := {
		"type": "map",
		"version": "1.10",
		"orientation": "orthogonal",
		"renderorder": "right-down",
		# A scene reaches up and left of its origin too, so the server must work out the bounds.
		"infinite": true,
		"width": 1,
		"height": 1,
		"tilewidth": tile,
		"tileheight": tile,
		"nextlayerid": _layers.size() + 1,
		"nextobjectid": _object_count + 1,
		"tilesets": [],
		"layers": _layers,
	}
	return JSON.stringify(map, " ", false) + "\n"


static func _place(point: Vector2) -> Dictionary:
	return {"x": _rounded(point.x), "y": _rounded(point.y)}


static func _rounded(pixels: float) -> float:
	return snappedf(pixels, PRECISION)
