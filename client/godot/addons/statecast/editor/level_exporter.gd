@tool
class_name StatecastLevelExporter
## Exports a scene's static collision shapes and markers as a Statecast level.
##
## The editor's command, Project > Tools > Export Statecast Level, calls [method export_scene].
## Your own scripts can too.

const ExportedFiles := preload("exported_files.gd")
const LevelYaml := preload("level_yaml.gd")
const Markers := preload("markers.gd")
const Notes := preload("notes.gd")
const Solids2D := preload("solids_2d.gd")
const Solids3D := preload("solids_3d.gd")
const TiledMap := preload("tiled_map.gd")

## A node in this group is not exported, nor is anything under it.
const IGNORE_GROUP := &"statecast_ignore"
## Metadata of a 2D scene's root: one of [constant VIEWS].
const VIEW := &"statecast_view"
## Metadata of a 2D scene's root: a whole number.
const PIXELS_PER_METRE := &"statecast_pixels_per_metre"
const VIEWS: PackedStringArray = ["side", "top"]
## For a scene with neither that metadata nor tiles.
const USUAL_PIXELS_PER_METRE := 32


## How an export went.
class Result:
	## Why the export failed. It is empty if it succeeded.
	var error: String
	## What was written, such as "3 boxes, 1 point".
	var summary: String
	## Each node that was left out or renamed, and why.
	var notes: PackedStringArray


## Writes [param scene], which must be in the scene tree, to the YAML file at [param path]. A mesh
## or a map goes beside it. No file is replaced unless it is as an earlier export left it.
static func export_scene(scene: Node, path: String) -> Result:
	var result := Result.new()
	result.error = _fault_of(scene, path)
	if result.error:
		return result
	var notes := Notes.new(scene)
	var in_3d := is_3d(scene)
	var nodes := _nodes_of(scene).filter(
		func(node: Node) -> bool: return node is Node3D if in_3d else node is Node2D
	)
	var markers := Markers.new(nodes, notes)
	var files := ExportedFiles.new(path)
	var counts: Dictionary[String, int]
	var yaml: String
	if in_3d:
		var solids := Solids3D.new(nodes, notes)
		var mesh := files.add("glb", solids.to_glb()) if solids.triangles else ""
		yaml = LevelYaml.of_3d(solids, mesh, markers)
		counts = solids.counts()
	else:
		var solids := Solids2D.new(nodes, view_of(scene) == "side", notes)
		var map := TiledMap.of(solids, markers, pixels_per_metre_of(scene))
		yaml = LevelYaml.of_2d(files.add("tmj", map.to_utf8_buffer()), view_of(scene))
		counts = solids.counts()
	result.notes = notes.lines
	result.summary = _summarise(counts.merged(markers.counts()))
	# Markers alone can stand on a 3D level's ground, but a map takes its size from its solids.
	if result.summary and (in_3d or _summarise(counts)):
		result.error = files.write(yaml, scene.scene_file_path)
	else:
		result.error = "the scene has no static collision shapes"
	return result


## Whether [param scene] is exported as a 3D level.
static func is_3d(scene: Node) -> bool:
	if scene is Node3D or scene is Node2D:
		return scene is Node3D
	return not scene.find_children("*", "Node3D", true, false).is_empty()


## Returns how a 2D [param scene] is seen.
static func view_of(scene: Node) -> String:
	return str(scene.get_meta(VIEW, VIEWS[0])).to_lower()


## Returns a 2D [param scene]'s scale. Unless its metadata says otherwise, a tile is a metre wide.
static func pixels_per_metre_of(scene: Node) -> int:
	if scene.has_meta(PIXELS_PER_METRE):
		return str(scene.get_meta(PIXELS_PER_METRE)).to_int()
	for node in _nodes_of(scene):
		var layer := node as TileMapLayer
		if layer != null and layer.tile_set != null:
			return roundi(layer.tile_set.tile_size.x * absf(layer.global_scale.x))
	return USUAL_PIXELS_PER_METRE


static func _fault_of(scene: Node, path: String) -> String:
	if not scene.is_inside_tree():
		return "the scene must be in the scene tree"
	if path.get_extension().to_lower() not in ["yaml", "yml"]:
		return 'the name "%s" must end in .yaml' % path.get_file()
	if view_of(scene) not in VIEWS:
		return 'the metadata %s must be "side" or "top"' % VIEW
	if not is_3d(scene) and pixels_per_metre_of(scene) < 1:
		return "the metadata %s must be a whole number, 1 or more" % PIXELS_PER_METRE
	return ""


static func _nodes_of(node: Node) -> Array[Node]:
	if node.is_in_group(IGNORE_GROUP):
		return []
	var nodes: Array[Node] = [node]
	# What is under an entity's marker only shows the entity in the editor.
	if not Markers.is_entity(node):
		for child in node.get_children(true):
			nodes.append_array(_nodes_of(child))
	return nodes


## [param counts] has each thing's singular and plural, with a "/" between them.
static func _summarise(counts: Dictionary) -> String:
	var parts: PackedStringArray = []
	for nouns: String in counts:
		if counts[nouns] > 0:
			parts.append("%d %s" % [counts[nouns], nouns.get_slice("/", int(counts[nouns] > 1))])
	return ", ".join(parts)
