extends Node2D
## Plays examples/platformer, with the map and the sprite sheets that its server serves.

const ServedMap := preload("served_map.gd")
const SheetSprite := preload("sheet_sprite.gd")

var _frames: Dictionary[StringName, SpriteFrames] = {}

@onready var _client: StatecastClient = $StatecastClient
@onready var _map: ServedMap = $Map
@onready var _camera: Camera2D = $Camera2D


func _process(_delta: float) -> void:
	var player := _client.player
	if player != null:
		_camera.position = player.root.position
		%Coins.text = "Coins: %d" % player.get_variable(&"coins")
		%Notice.text = player.get_variable(&"notice")


## This also runs when the server reloads, so a map or a sheet changes as soon as it is saved.
func _on_game_changed() -> void:
	var game := _client.game
	for kind: StringName in game.kinds:
		_fetch_sheet(kind, game)
	if game.level.tile_map:
		await _map.fetch(_client)
		_camera.limit_right = _map.size.x
		_camera.limit_bottom = _map.size.y
		_camera.reset_smoothing()
		%Sky.color = _map.background


func _fetch_sheet(kind: StringName, game: StatecastGame) -> void:
	if game.kinds[kind].sheet == "":
		return
	var response := await _client.fetch(game.kinds[kind].sheet)
	var sheet: Variant = response.to_json()
	if sheet == null or not sheet.meta.has("image"):
		push_warning('The server has no sprites for "%s". %s' % [kind, response.error])
		return
	var image := await _client.fetch(response.resolve(sheet.meta.image))
	if game == _client.game:
		_frames[kind] = StatecastAseprite.make_frames(sheet, image.to_texture())
		for entity in _client.get_entities(kind):
			_dress(entity)


func _dress(entity: StatecastEntity) -> void:
	(entity.root as SheetSprite).dress(_frames.get(entity.kind), entity.is_player)
