@tool
extends RefCounted
## Gathers a scene's markers and paths, as the points, entities and routes of a level.

const Notes := preload("notes.gd")

## The metadata that makes a marker an entity.
const KIND := &"kind"
## The metadata that has the size of an entity's blocker.
const BLOCKER := &"blocker"
## A curve is halved at most this many times, until it bends by less than this at each waypoint.
const CURVE_STAGES := 4
const CURVE_DEGREES := 10.0
const VALUE_TYPES: Array[Variant.Type] = [
	TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME
]


## A point, an entity or a route.
class Marker:
	var name: String
	var node: Node
	## Vector2s or Vector3s. Only a route has more than one.
	var places: Array
	var is_route: bool
	## Empty unless it is an entity.
	var kind: String
	## The size of an entity's blocker, as a vector like its place, or null.
	var blocker: Variant
	## An entity's initial values. A reference to another node is that node's [Marker].
	var variables: Dictionary[String, Variant]


var points: Array[Marker] = []
var entities: Array[Marker] = []
var routes: Array[Marker] = []

var _notes: Notes
var _by_node: Dictionary[Node, Marker] = {}
var _names: Dictionary[String, bool] = {}


func _init(nodes: Array, notes: Notes) -> void:
	_notes = notes
	for node: Node in nodes:
		if node is Path2D or node is Path3D:
			_add_route(node)
		elif is_entity(node):
			entities.append(_add(node, [node.get(&"global_position")]))
		elif node is Marker2D or node is Marker3D:
			points.append(_add(node, [node.get(&"global_position")]))
	for entity in entities:
		_read_metadata(entity)


func _notification(what: int) -> void:
	# Entities that refer to each other would otherwise keep each other alive.
	if what == NOTIFICATION_PREDELETE:
		for entity in entities:
			entity.variables.clear()


## Whether [param node] is a marker that has a kind.
static func is_entity(node: Node) -> bool:
	return (node is Marker2D or node is Marker3D) and str(node.get_meta(KIND, "")) != ""


## Returns how many there are of each thing, by its singular and plural.
func counts() -> Dictionary[String, int]:
	return {
		"point/points": points.size(),
		"route/routes": routes.size(),
		"entity/entities": entities.size(),
	}


func _add(node: Node, places: Array) -> Marker:
	var marker := Marker.new()
	marker.node = node
	marker.places = places
	var wanted := node.name.to_snake_case()
	marker.name = wanted
	var number := 2
	while _names.has(marker.name):
		marker.name = "%s_%d" % [wanted, number]
		number += 1
	if marker.name != wanted:
		_notes.add(node, 'named "%s", because "%s" is taken' % [marker.name, wanted])
	_names[marker.name] = true
	_by_node[node] = marker
	return marker


func _add_route(path: Node) -> void:
	var curve: Resource = path.get(&"curve")
	if curve == null or curve.get(&"point_count") < 2:
		_notes.leave_out(path, "a route needs two points")
		return
	var waypoints: Variant = curve.call(&"tessellate", CURVE_STAGES, CURVE_DEGREES)
	var places := Array(path.get(&"global_transform") * waypoints)
	# A patrol goes back to its first point anyway.
	if places.size() > 2 and places[0].is_equal_approx(places[-1]):
		places.pop_back()
	routes.append(_add(path, places))
	routes[-1].is_route = true


func _read_metadata(entity: Marker) -> void:
	var node := entity.node
	entity.kind = str(node.get_meta(KIND))
	for key in node.get_meta_list():
		# The editor's own metadata starts with an underscore.
		if key == KIND or key.begins_with("_"):
			continue
		var value: Variant = node.get_meta(key)
		var fault := ""
		if key == BLOCKER:
			if typeof(value) == typeof(entity.places[0]):
				entity.blocker = value
				continue
			fault = "it must be a size, as a " + type_string(typeof(entity.places[0]))
		elif value is NodePath:
			value = _by_node.get(node.get_node_or_null(value))
			fault = "" if value != null else "it leads to no exported marker or path"
		elif value is float and not is_finite(value):
			fault = "it is not a finite number"
		elif value is String and "'" in value and '"' in value and node is Marker3D:
			fault = "a text in a level cannot have both kinds of quote"
		elif typeof(value) not in VALUE_TYPES and not (value is Vector3 and node is Marker3D):
			fault = "a variable cannot be set from a " + type_string(typeof(value))
		if fault:
			_notes.add(node, 'its metadata "%s" is left out, because %s' % [key, fault])
		else:
			entity.variables[key] = value
