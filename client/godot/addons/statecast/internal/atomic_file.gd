@tool
## Replaces a file in one step, so that no reader sees half of it, even after a crash.


## If [param is_secret], only the user can read the file, on systems with Unix permissions.
static func replace(path: String, bytes: PackedByteArray, is_secret := false) -> Error:
	var draft := "%s.%d.tmp" % [path, OS.get_process_id()]
	var file := FileAccess.open(draft, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	if is_secret:
		var owner_only := FileAccess.UNIX_READ_OWNER | FileAccess.UNIX_WRITE_OWNER
		FileAccess.set_unix_permissions(draft, owner_only)
	file.store_buffer(bytes)
	file.close()
	# Godot does not report a write that fails as the file closes, as on a full disk.
	var is_stored := FileAccess.get_file_as_bytes(draft) == bytes
	var error := DirAccess.rename_absolute(draft, path) if is_stored else ERR_FILE_CANT_WRITE
	if error != OK:
		DirAccess.remove_absolute(draft)
	return error
