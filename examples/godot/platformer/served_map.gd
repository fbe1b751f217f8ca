extends Node2D
## Draws the tile layers and image layers of the Tiled map that the server serves.
##
## It does what the platformer needs: each tileset is one image, of tiles the size of the grid's.

## A tile's number has three flags above it.
const NUMBER_BITS := 0x0fffffff
const FLIPS: Dictionary[int, int] = {
	1 << 31: TileSetAtlasSource.TRANSFORM_FLIP_H,
	1 << 30: TileSetAtlasSource.TRANSFORM_FLIP_V,
	1 << 29: TileSetAtlasSource.TRANSFORM_TRANSPOSE,
}
const FOREGROUND_Z := 2

## In pixels.
var size: Vector2i
var background: Color

var _tile_set: TileSet
## For each tile's number, its source in [member _tile_set] and its place in that source.
var _tiles: Dictionary[int, Array] = {}
## For each animated tile's number, the [code]tileid[/code] and [code]duration[/code] of each frame.
var _animations: Dictionary[int, Array] = {}
## The layer, the cell and the number, with its flags, of each animated tile on the map.
var _animated_cells: Array[Array] = []


func _process(_delta: float) -> void:
	for cell in _animated_cells:
		_set_cell(cell[0], cell[1], cell[2])


## Fetches the map of [param client]'s level, and shows it in place of any earlier one.
func fetch(client: StatecastClient) -> void:
	var game := client.game
	var response := await client.fetch(game.level.tile_map)
	var map: Variant = response.to_json()
	if map == null:
		push_warning("The server has no map. " + response.error)
		return
	for part: Dictionary in map.tilesets + map.layers:
		if part.has("image"):
			part.texture = (await client.fetch(response.resolve(part.image))).to_texture()
	if game == client.game:
		_show(map)


func _show(map: Dictionary) -> void:
	for layer in get_children():
		layer.queue_free()
	_tiles.clear()
	_animations.clear()
	_animated_cells.clear()
	_tile_set = TileSet.new()
	_tile_set.tile_size = Vector2i(map.tilewidth, map.tileheight)
	size = Vector2i(map.width, map.height) * _tile_set.tile_size
	background = Color.from_string(map.get("backgroundcolor", "").right(6), Color.SKY_BLUE)
	for tileset: Dictionary in map.tilesets:
		if tileset.get("texture") != null:
			_add_tileset(tileset)
	for layer: Dictionary in map.layers:
		_add_layer(layer)


func _add_tileset(tileset: Dictionary) -> void:
	var source := TileSetAtlasSource.new()
	source.texture = tileset.texture
	source.texture_region_size = Vector2i(tileset.tilewidth, tileset.tileheight)
	source.margins = Vector2i.ONE * int(tileset.margin)
	source.separation = Vector2i.ONE * int(tileset.spacing)
	var id := _tile_set.add_source(source)
	var grid := source.get_atlas_grid_size()
	var first: int = tileset.firstgid
	for row in grid.y:
		for column in grid.x:
			source.create_tile(Vector2i(column, row))
			_tiles[first + row * grid.x + column] = [id, Vector2i(column, row)]
	for tile: Dictionary in tileset.tiles:
		for frame: Dictionary in tile.get("animation", []):
			frame.tileid += first
			_animations.get_or_add(first + int(tile.id), []).append(frame)


func _add_layer(layer: Dictionary) -> void:
	var parallax := Parallax2D.new()
	parallax.scroll_scale = Vector2(layer.parallaxx, layer.parallaxy)
	parallax.scroll_offset = Vector2(layer.offsetx, layer.offsety)
	parallax.modulate.a = layer.opacity
	# The only property that the server passes on is "foreground".
	parallax.z_index = FOREGROUND_Z if layer.has("properties") else 0
	add_child(parallax)
	if layer.type == "tilelayer":
		parallax.add_child(_tiles_of(layer))
	elif layer.get("texture") != null:
		var picture := Sprite2D.new()
		picture.texture = layer.texture
		picture.centered = false
		parallax.add_child(picture)
		var repeats := Vector2(int(layer.repeatx), int(layer.repeaty))
		parallax.repeat_size = picture.texture.get_size() * repeats
		parallax.repeat_times = ceili(float(size.x) / picture.texture.get_width()) + 1


func _tiles_of(layer: Dictionary) -> TileMapLayer:
	var tiles := TileMapLayer.new()
	tiles.tile_set = _tile_set
	var width: int = layer.width
	for row: int in layer.height:
		for column in width:
			var number: int = layer.data[row * width + column]
			_set_cell(tiles, Vector2i(column, row), number)
			if _animations.has(number & NUMBER_BITS):
				_animated_cells.append([tiles, Vector2i(column, row), number])
	return tiles


func _set_cell(tiles: TileMapLayer, cell: Vector2i, number: int) -> void:
	var tile: Array = _tiles.get(_frame_now(number & NUMBER_BITS), [])
	var flips := 0
	for bit in FLIPS:
		flips |= FLIPS[bit] if number & bit else 0
	if tile:
		tiles.set_cell(cell, tile[0], tile[1], flips)


## Returns the number of the tile that shows in place of [param number], if that one is animated.
func _frame_now(number: int) -> int:
	var frames: Array = _animations.get(number, [])
	var length := 0
	for frame: Dictionary in frames:
		length += int(frame.duration)
	var left := Time.get_ticks_msec() % maxi(length, 1)
	for frame: Dictionary in frames:
		left -= int(frame.duration)
		if left < 0:
			return frame.tileid
	return number
