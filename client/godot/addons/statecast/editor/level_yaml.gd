@tool
## Writes the keys of a level, for a game to include.

const Markers := preload("markers.gd")
const Solids3D := preload("solids_3d.gd")
const TiledMap := preload("tiled_map.gd")

## Lengths are written to the millimetre, as the server rounds a mesh.
const DECIMALS := 3
const VALUE_DECIMALS := 6


## [param mesh] is the name of the file that has the triangles, or is empty if there are none.
static func of_3d(solids: Solids3D, mesh: String, markers: Markers) -> String:
	var lines: PackedStringArray = []
	# With no solids at all, the markers still need something to stand on.
	if solids.boxes or mesh:
		lines.append("ground: %s" % solids.has_ground)
	if mesh:
		lines.append("mesh: " + _scalar(mesh))
	lines.append_array(_section("boxes", solids.boxes.map(_box)))
	lines.append_array(_section("points", markers.points.map(_point)))
	lines.append_array(_section("routes", markers.routes.map(_route)))
	lines.append_array(_section("entities", markers.entities.map(_entity)))
	return "\n".join(lines if lines else PackedStringArray(["ground: true"])) + "\n"


## [param map] is the name of the Tiled map that has everything.
static func of_2d(map: String, view: String) -> String:
	var lines: PackedStringArray = [
		"file: " + _scalar(map), "view: " + view, "tile_size: 1", "solid: [%s]" % TiledMap.SOLID
	]
	if view == "side":
		lines.append("one_way: [%s]" % TiledMap.ONE_WAY)
	return "\n".join(_section("tiles", lines)) + "\n"


static func _section(key: String, items: PackedStringArray) -> PackedStringArray:
	return [key + ":\n  " + "\n  ".join(items)] if items else []


static func _box(box: Solids3D.Box) -> String:
	return "- { at: %s, size: %s%s }" % [_vector(box.at), _vector(box.size), _yaw(box.yaw)]


static func _point(point: Markers.Marker) -> String:
	return "%s: %s" % [_scalar(point.name), _vector(point.places[0])]


static func _route(route: Markers.Marker) -> String:
	return "%s: [%s]" % [_scalar(route.name), ", ".join(route.places.map(_vector))]


static func _entity(entity: Markers.Marker) -> String:
	var front := (entity.node as Node3D).global_basis.z
	var keys := "kind: %s, at: %s" % [_scalar(entity.kind), _vector(entity.places[0])]
	keys += _yaw(rad_to_deg(atan2(front.x, front.z)))
	if entity.blocker != null:
		keys += ", blocker: { size: %s }" % _vector(entity.blocker)
	var values: PackedStringArray = []
	for name in entity.variables:
		values.append("%s: %s" % [_scalar(name), _value(entity.variables[name])])
	if values:
		keys += ", with: { %s }" % ", ".join(values)
	return "%s: { %s }" % [_scalar(entity.name), keys]


## An initial value is an expression, in which a text has quotes of its own and a name has none.
static func _value(value: Variant) -> String:
	match typeof(value):
		TYPE_FLOAT:
			return _number(value, VALUE_DECIMALS)
		TYPE_VECTOR3:
			return _vector(value)
		TYPE_STRING:
			return JSON.stringify(('"%s"' if "'" in value else "'%s'") % value)
		TYPE_STRING_NAME:
			return _name("", value)
		TYPE_OBJECT:
			return _name("" if value.is_route else "level.", value.name)
	return str(value)


static func _name(prefix: String, name: String) -> String:
	if name.is_valid_ascii_identifier():
		return prefix + name
	return JSON.stringify("`%s%s`" % [prefix, name])


static func _scalar(text: String) -> String:
	return text if text.replace(".", "_").is_valid_ascii_identifier() else JSON.stringify(text)


static func _yaw(degrees: float) -> String:
	var text := _number(degrees)
	return "" if text == "0" else ", yaw: " + text


static func _vector(vector: Vector3) -> String:
	return "[%s, %s, %s]" % [_number(vector.x), _number(vector.y), _number(vector.z)]


static func _number(value: float, decimals := DECIMALS) -> String:
	var text := String.num(value, decimals).trim_suffix(".0")
	return "0" if text == "-0" else text
