extends Node
## Asks which game to play and where its server is, and comes back when the session ends.
##
## To skip the menu: godot --path examples/godot -- keep http://127.0.0.1:7777

@export var games: Dictionary[String, PackedScene]

var _game: Node


func _ready() -> void:
	var arguments := OS.get_cmdline_user_args()
	if arguments.size() > 1:
		%Address.text = arguments[1]
	if arguments.size() > 0 and arguments[0] in games:
		play(arguments[0])


func _unhandled_input(event: InputEvent) -> void:
	if _game != null and event.is_action_pressed(&"ui_cancel"):
		_stop("")


func play(game_name: String) -> void:
	_stop("Joining...")
	_game = games[game_name].instantiate()
	var client: StatecastClient = _game.get_node("StatecastClient")
	client.url = %Address.text
	client.game_changed.connect(_check_game.bind(client, game_name))
	client.joined.connect(%Menu.hide)
	client.closed.connect(func(_reason: int, message: String) -> void: _stop(message))
	add_child(_game)


func _check_game(client: StatecastClient, wanted: String) -> void:
	var served := client.game.name
	if served != wanted:
		client.leave()
		_stop('That server runs "%s", not "%s".' % [served, wanted])


func _stop(message: String) -> void:
	if _game != null:
		_game.queue_free()
	_game = null
	%Message.text = message
	%Menu.show()
