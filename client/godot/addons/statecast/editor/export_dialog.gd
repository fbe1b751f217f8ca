@tool
extends EditorFileDialog
## Asks where to export the open scene and how it is seen, exports it, and says how that went.

const Exporter := preload("level_exporter.gd")

const VIEW_OPTION := "View"
const SCALE_OPTION := "Pixels per metre"
const USUAL_SCALES: Array[int] = [8, 16, 24, 32, 48, 64, 100, 128]
## The section of the editor's own data that has where each scene was last exported to.
const LAST_PATHS := "statecast_level_paths"
const MOST_NOTES_SHOWN := 12

var _scene: Node
var _scales: Array[int] = []


func _init() -> void:
	file_mode = FILE_MODE_SAVE_FILE
	access = ACCESS_FILESYSTEM
	title = "Export Statecast Level"
	add_filter("*.yaml", "Statecast level")
	# The exporter replaces only its own files.
	set_disable_overwrite_warning(true)
	file_selected.connect(_export)


## Asks about the scene that is open in the editor.
func open() -> void:
	_scene = EditorInterface.get_edited_scene_root()
	if _scene == null:
		_tell("Open the level's scene first.")
		return
	option_count = 0
	if not Exporter.is_3d(_scene):
		var scale := Exporter.pixels_per_metre_of(_scene)
		_scales = USUAL_SCALES.duplicate()
		if scale not in _scales:
			_scales.insert(_scales.bsearch(scale), scale)
		var view := maxi(Exporter.VIEWS.find(Exporter.view_of(_scene)), 0)
		add_option(VIEW_OPTION, Exporter.VIEWS, view)
		add_option(SCALE_OPTION, _scales.map(str), _scales.find(scale))
	var usual := ProjectSettings.globalize_path("res://%s.yaml" % _scene.name.to_snake_case())
	var settings := EditorInterface.get_editor_settings()
	current_path = settings.get_project_metadata(LAST_PATHS, _scene.scene_file_path, usual)
	popup_file_dialog()


func _export(path: String) -> void:
	if option_count > 0:
		var chosen := get_selected_options()
		_keep(Exporter.VIEW, Exporter.VIEWS[chosen[VIEW_OPTION]])
		_keep(Exporter.PIXELS_PER_METRE, _scales[chosen[SCALE_OPTION]])
	var result := Exporter.export_scene(_scene, path)
	var lines: PackedStringArray = []
	if result.error:
		lines.append("The export failed: %s." % result.error)
	else:
		lines.append("Exported %s to %s." % [result.summary, path.get_file()])
		var settings := EditorInterface.get_editor_settings()
		settings.set_project_metadata(LAST_PATHS, _scene.scene_file_path, path)
	for note in result.notes:
		push_warning("Statecast: " + note)
	if result.notes:
		lines.append("")
		lines.append_array(result.notes.slice(0, MOST_NOTES_SHOWN))
	if result.notes.size() > MOST_NOTES_SHOWN:
		lines.append("The Output panel has %d more." % (result.notes.size() - MOST_NOTES_SHOWN))
	_tell("\n".join(lines))


## A choice is saved with the scene, so that everyone who exports it gets the same level.
func _keep(key: StringName, value: Variant) -> void:
	if not is_same(_scene.get_meta(key, false), value):
		_scene.set_meta(key, value)
		EditorInterface.mark_scene_as_unsaved()


func _tell(text: String) -> void:
	var message := AcceptDialog.new()
	message.title = title
	message.dialog_text = text
	message.confirmed.connect(message.queue_free)
	message.canceled.connect(message.queue_free)
	# This dialog must close first, or it would be the message's parent.
	EditorInterface.popup_dialog_centered.call_deferred(message)
