extends RefCounted
## Keeps the secret under which one server saves a guest, so that no other server is given it.

const AtomicFile := preload("atomic_file.gd")

const _FOLDER := "user://statecast/guests"

## What the file held when it was last read or written.
var secret: String

var _path: String


## With an empty [param profile], nothing is kept.
func _init(server: String, profile: String) -> void:
	if server and profile:
		_path = _FOLDER.path_join(("%s %s" % [server, profile]).sha256_text())
	secret = _read_file()


## If another copy of the game has stored a new guest in the meantime, that one stays.
func keep(new_secret: String) -> void:
	if _path.is_empty() or new_secret in ["", secret] or _read_file() != secret:
		return
	secret = new_secret
	DirAccess.make_dir_recursive_absolute(_FOLDER)
	var error := AtomicFile.replace(_path, secret.to_utf8_buffer(), true)
	if error != OK:
		push_error("Statecast: cannot store the guest in %s: %s." % [_path, error_string(error)])


func _read_file() -> String:
	return FileAccess.get_file_as_string(_path) if _path and FileAccess.file_exists(_path) else ""
