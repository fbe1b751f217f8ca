@tool
extends RefCounted
## Writes a level's files, and replaces only those that are as an earlier export left them.
##
## The first lines of the YAML file have a checksum of the rest of it, and of the file beside it.

const AtomicFile := preload("../internal/atomic_file.gd")

const HEADER := "# Exported from %s. Change the scene, not this file.\n"
const CHECKSUMS := "# Checksums: "
const YAML := "yaml"
## The extensions of the files that may go beside the YAML file, and whether each is text.
const COMPANIONS: Dictionary[String, bool] = {"glb": false, "tmj": true}

var _path: String
var _companions: Dictionary[String, PackedByteArray] = {}


func _init(path: String) -> void:
	_path = path


## Adds a file to write beside the YAML file, and returns its name.
func add(extension: String, bytes: PackedByteArray) -> String:
	_companions[extension] = bytes
	return _path_of(extension).get_file()


## Writes the files, and returns what went wrong, if anything.
func write(yaml: String, scene: String) -> String:
	var files := _companions.duplicate()
	# The YAML file goes last, so that a server that reloads it finds the files that it names.
	files[YAML] = yaml.to_utf8_buffer()
	var ours := _unchanged_files()
	var checksums := {}
	for extension: String in files:
		if FileAccess.file_exists(_path_of(extension)) and extension not in ours:
			return (
				'"%s" was not written by an export, or has changed since. ' % _path_of(extension)
				+ "Choose another name, or delete that file"
			)
		checksums[extension] = _checksum(files[extension])
	var header := HEADER % ("the Godot scene " + scene if scene else "a Godot scene")
	files[YAML] = (header + CHECKSUMS + JSON.stringify(checksums) + "\n" + yaml).to_utf8_buffer()

	for extension: String in files:
		var error := AtomicFile.replace(_path_of(extension), files[extension])
		if error != OK:
			return '"%s" cannot be written: %s' % [_path_of(extension), error_string(error)]
	for extension in ours:
		if extension not in files:
			DirAccess.remove_absolute(_path_of(extension))
	return ""


## Returns the extensions of the files that are as an export wrote them.
func _unchanged_files() -> PackedStringArray:
	var lines := _text_of(_path).split("\n", true, 2)
	var json := JSON.new()
	if lines.size() < 3 or json.parse(lines[1].trim_prefix(CHECKSUMS)) != OK:
		return []
	var checksums: Dictionary = json.data if json.data is Dictionary else {}
	var found: Dictionary[String, PackedByteArray] = {YAML: lines[2].to_utf8_buffer()}
	for extension in COMPANIONS:
		var path := _path_of(extension)
		if FileAccess.file_exists(path):
			found[extension] = (
				_text_of(path).to_utf8_buffer()
				if COMPANIONS[extension]
				else FileAccess.get_file_as_bytes(path)
			)
	return found.keys().filter(
		func(extension: String) -> bool:
			return str(checksums.get(extension)) == _checksum(found[extension])
	)


func _path_of(extension: String) -> String:
	return _path if extension == YAML else "%s.%s" % [_path.get_basename(), extension]


## Version control may have changed a file's line endings.
static func _text_of(path: String) -> String:
	if not FileAccess.file_exists(path):
		return ""
	return FileAccess.get_file_as_string(path).replace("\r\n", "\n")


static func _checksum(bytes: PackedByteArray) -> String:
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	if bytes:
		hashing.update(bytes)
	return hashing.finish().slice(0, 8).hex_encode()
