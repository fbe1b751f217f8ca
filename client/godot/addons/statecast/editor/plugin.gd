@tool
extends EditorPlugin
## Adds the command that exports the open scene as a level.

const ExportDialog := preload("export_dialog.gd")

const COMMAND := "Export Statecast Level..."
const PALETTE_KEY := "statecast/export_level"

var _dialog: ExportDialog


func _enter_tree() -> void:
	_dialog = ExportDialog.new()
	EditorInterface.get_base_control().add_child(_dialog)
	add_tool_menu_item(COMMAND, _dialog.open)
	EditorInterface.get_command_palette().add_command(COMMAND, PALETTE_KEY, _dialog.open)


func _exit_tree() -> void:
	EditorInterface.get_command_palette().remove_command(PALETTE_KEY)
	remove_tool_menu_item(COMMAND)
	_dialog.queue_free()
