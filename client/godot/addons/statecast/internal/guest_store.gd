extends RefCounted
## Keeps the secret under which one server saves a guest, so that no other server is given it.

const _FOLDER := "user://statecast/guests"

var _path: String


## With an empty [param profile], nothing is kept.
func _init(server: String, profile: String) -> void:
	if server and profile:
		_path = _FOLDER.path_join(("%s %s" % [server, profile]).sha256_text())


func read() -> String:
	return FileAccess.get_file_as_string(_path) if _path and FileAccess.file_exists(_path) else ""


func write(secret: String) -> void:
	if _path.is_empty() or secret.is_empty() or secret == read():
		return
	var error := _replace_file(secret)
	if error != OK:
		push_error("Statecast: cannot store the guest in %s: %s." % [_path, error_string(error)])


# A crash must not leave half a secret, which would lose the saved player.
func _replace_file(secret: String) -> Error:
	DirAccess.make_dir_recursive_absolute(_FOLDER)
	var draft := "%s.%d" % [_path, OS.get_process_id()]
	var file := FileAccess.open(draft, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	FileAccess.set_unix_permissions(draft, FileAccess.UNIX_READ_OWNER | FileAccess.UNIX_WRITE_OWNER)
	var is_stored := file.store_string(secret)
	file.close()
	return DirAccess.rename_absolute(draft, _path) if is_stored else ERR_FILE_CANT_WRITE
