extends Node3D
## Plays examples/keep: builds its level from the server's triangles, and shows the round.

@onready var _client: StatecastClient = $StatecastClient


func _process(_delta: float) -> void:
	var player := _client.player
	var room := _client.room_entity
	%Hud.visible = player != null and room != null
	if not %Hud.visible:
		return
	%Health.value = player.get_variable(&"health")
	%Stamina.value = player.get_variable(&"stamina")
	var seconds := ceili(room.get_variable(&"time_left"))
	var score: int = room.get_variable(&"score")
	%Round.text = "Beaten: %d\n%d:%02d" % [score, floori(seconds / 60.0), seconds % 60]
	var own_notice: String = player.get_variable(&"notice")
	%Notice.text = own_notice if own_notice else room.get_variable(&"notice")


func _on_game_changed() -> void:
	%Level.mesh = _client.game.level.create_mesh()
	# The server does all collision. This shape only keeps the camera out of the walls.
	%Walls.shape = %Level.mesh.create_trimesh_shape()


func _on_entity_spawned(entity: StatecastEntity) -> void:
	if entity.is_player:
		%CameraRig.follow(entity.root)
