@tool
extends EditorPlugin
## Runs in the real editor: exports two scenes through the menu, and prints what the editor said.

const COMMAND := "Export Statecast Level..."
const TITLE := "Export Statecast Level"


func _ready() -> void:
	await _frames(2)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames(1)
	await _export("yard", [])
	await _export("cave", [1, 1])
	EditorInterface.save_scene()
	await _frames(2)
	get_tree().quit()


## [param choices] has the index to select in each of the dialog's options.
func _export(scene: String, choices: Array[int]) -> void:
	var path := "res://%s.tscn" % scene
	var root: Node
	# The editor ignores the request while it is busy with another scene.
	while root == null or root.scene_file_path != path:
		EditorInterface.open_scene_from_path(path)
		await _frames(3)
		root = EditorInterface.get_edited_scene_root()
	for menu: PopupMenu in get_tree().root.find_children("*", "PopupMenu", true, false):
		for index in menu.item_count:
			if menu.get_item_text(index) == COMMAND:
				menu.index_pressed.emit(index)
	var dialog := await _dialog()
	var options := dialog.find_children("*", "OptionButton", true, false).filter(
		func(button: OptionButton) -> bool:
			return button.item_count > 0 and button.get_item_text(0) in ["side", "8"]
	)
	for index in choices.size():
		options[index].item_selected.emit(choices[index])
	dialog.get_ok_button().pressed.emit()
	var message := await _dialog()
	print(message.dialog_text)
	message.get_ok_button().pressed.emit()


## Returns the dialog that the command is showing.
func _dialog() -> AcceptDialog:
	await _frames(3)
	for dialog: AcceptDialog in get_tree().root.find_children("*", "AcceptDialog", true, false):
		if dialog.visible and (dialog.title == TITLE or dialog is EditorFileDialog):
			return dialog
	get_tree().quit(1)
	return null


func _frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame
