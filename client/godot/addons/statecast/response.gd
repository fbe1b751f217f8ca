class_name StatecastResponse
extends RefCounted
## What [method StatecastClient.fetch] got from the server.

## The path that was asked for.
var path: String
## Why the request failed, for people. Empty if it succeeded.
var error: String
## The HTTP status, or 0 if no answer came.
var status: int
var body: PackedByteArray


## The path of a file that this one names by a relative URL, such as a map's or a sheet's image.
func resolve(url: String) -> String:
	return path.get_base_dir().path_join(url).simplify_path()


## The body as JSON, or [code]null[/code] if the request failed or it is not JSON.
func to_json() -> Variant:
	var json := JSON.new()
	return json.data if error.is_empty() and json.parse(body.get_string_from_utf8()) == OK else null


## The body as a texture, or [code]null[/code] unless it is a PNG, JPEG or WebP image.
func to_texture() -> ImageTexture:
	var image := Image.new()
	var signature := body.slice(0, 3).hex_encode() if error.is_empty() else ""
	match signature:
		"89504e":
			image.load_png_from_buffer(body)
		"ffd8ff":
			image.load_jpg_from_buffer(body)
		"524946":
			image.load_webp_from_buffer(body)
	return null if image.is_empty() else ImageTexture.create_from_image(image)
