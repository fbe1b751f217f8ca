@tool
class_name StatecastAseprite
## Makes [SpriteFrames] from a sheet that Aseprite exported, with an animation for each tag.
##
## Each frame remembers its place in the sheet, so a [StatecastAnimator] shows exactly the frame
## that the server names. A sheet with no tags has one animation, "default".

const _INDEX := &"statecast_sheet_frame"
const _DIRECTIONS: PackedStringArray = ["forward", "reverse", "pingpong", "pingpong_reverse"]
## With this speed, a frame's duration in Godot is its duration in milliseconds over 100.
const _FRAMES_PER_SECOND := 10.0


## Reads the JSON file at [param path], and the image that it names. If either cannot be used,
## reports why and returns [code]null[/code].
static func load_frames(path: String) -> SpriteFrames:
	var json := JSON.new()
	if not FileAccess.file_exists(path):
		return _refuse(path, "there is no such file")
	if json.parse(FileAccess.get_file_as_string(path)) != OK:
		return _refuse("%s:%d" % [path, json.get_error_line() + 1], json.get_error_message())
	var image_name: Variant = _field(_field(json.data, "meta"), "image")
	if image_name is not String:
		return _refuse(path, 'it has no "meta.image"; export it from Aseprite with JSON data')
	var image_path := _find_image(path.get_base_dir(), image_name.replace("\\", "/"))
	if ResourceLoader.exists(image_path, "Texture2D"):
		return _make_frames(json.data, load(image_path), path)
	var image := Image.load_from_file(image_path) if FileAccess.file_exists(image_path) else null
	if image == null:
		return _refuse(path, 'its image "%s" cannot be read' % image_path)
	return _make_frames(json.data, ImageTexture.create_from_image(image), path)


## Makes frames from a [param sheet]'s parsed JSON, in hash or array form, and its [param texture].
## If the sheet cannot be used, reports why and returns [code]null[/code].
static func make_frames(sheet: Dictionary, texture: Texture2D) -> SpriteFrames:
	return _make_frames(sheet, texture, "the sheet")


## Returns the place in its sheet of a [param texture] that this class made, or else -1.
static func index_of(texture: Texture2D) -> int:
	return texture.get_meta(_INDEX, -1) if texture != null else -1


## Aseprite may write a path on the artist's machine. The server too then looks beside the JSON.
static func _find_image(folder: String, name: String) -> String:
	var path := folder.path_join(name).simplify_path()
	if name.is_relative_path() and (ResourceLoader.exists(path) or FileAccess.file_exists(path)):
		return path
	return folder.path_join(name.get_file())


static func _make_frames(sheet: Dictionary, texture: Texture2D, place: String) -> SpriteFrames:
	var cells: Variant = sheet.get("frames")
	if cells is Dictionary:
		cells = cells.values()
	if cells is not Array or cells.is_empty():
		return _refuse(place, 'it has no "frames"')
	var textures: Array[AtlasTexture] = []
	for cell: Variant in cells:
		if not _has_numbers(_field(cell, "frame"), ["x", "y", "w", "h"]):
			return _refuse(place, 'frame %d needs a "frame" with x, y, w and h' % textures.size())
		if not _has_numbers(cell, ["duration"]):
			return _refuse(place, 'frame %d needs a "duration"' % textures.size())
		if _field(cell, "rotated"):
			return _refuse(place, "frame %d is rotated; pack it unrotated" % textures.size())
		textures.append(_cut(texture, cell, textures.size()))

	var tags: Variant = _field(sheet.get("meta"), "frameTags")
	if tags is not Array or tags.is_empty():
		tags = [{"name": "default", "from": 0, "to": cells.size() - 1}]
	var frames := SpriteFrames.new()
	frames.remove_animation(&"default")
	for tag: Variant in tags:
		var order := _order_of(tag, textures.size())
		if order.is_empty():
			return _refuse(place, "this tag is not valid for %d frames: %s" % [cells.size(), tag])
		var name := _unique(str(tag.name), frames)
		frames.add_animation(name)
		frames.set_animation_speed(name, _FRAMES_PER_SECOND)
		for index: int in order:
			var seconds: float = cells[index].duration / 1000.0
			frames.add_frame(name, textures[index], seconds * _FRAMES_PER_SECOND)
	return frames


static func _cut(texture: Texture2D, cell: Dictionary, index: int) -> AtlasTexture:
	var cut := AtlasTexture.new()
	cut.atlas = texture
	cut.region = Rect2(cell.frame.x, cell.frame.y, cell.frame.w, cell.frame.h)
	cut.filter_clip = true
	# A trimmed frame gets its empty edges back, so that it does not shift.
	var inside: Variant = cell.get("spriteSourceSize")
	var whole: Variant = cell.get("sourceSize")
	if _has_numbers(inside, ["x", "y"]) and _has_numbers(whole, ["w", "h"]):
		cut.margin = Rect2(Vector2(inside.x, inside.y), Vector2(whole.w, whole.h) - cut.region.size)
	cut.set_meta(_INDEX, index)
	return cut


## The frames that a tag plays. It is empty if the tag is not valid.
static func _order_of(tag: Variant, count: int) -> Array:
	if not _has_numbers(tag, ["from", "to"]) or not tag.has("name"):
		return []
	var direction := str(tag.get("direction", "forward")).to_lower()
	if tag.from < 0 or tag.to >= count or direction not in _DIRECTIONS:
		return []
	var order := range(tag.from, tag.to + 1)
	if direction.ends_with("reverse"):
		order.reverse()
	if direction.begins_with("pingpong") and order.size() > 2:
		order.append_array(order.slice(-2, 0, -1))
	return order


## As the server tells them apart: the second "walk" is "walk (2)".
static func _unique(name: String, frames: SpriteFrames) -> String:
	var free_name := name
	var number := 2
	while frames.has_animation(free_name):
		free_name = "%s (%d)" % [name, number]
		number += 1
	return free_name


static func _field(map: Variant, key: String) -> Variant:
	return map.get(key) if map is Dictionary else null


static func _has_numbers(map: Variant, keys: Array[String]) -> bool:
	return keys.all(
		func(key: String) -> bool: return typeof(_field(map, key)) in [TYPE_INT, TYPE_FLOAT]
	)


static func _refuse(place: String, reason: String) -> SpriteFrames:
	push_error("Statecast: %s: %s." % [place, reason])
	return null
