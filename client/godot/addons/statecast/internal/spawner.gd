extends RefCounted
## Keeps a scene for each entity in view, and passes each event on as signals.
##
## Any signal's handler may free a scene or end the session, so nothing is held across one.

var entities: Dictionary[int, StatecastEntity] = {}

var _client: StatecastClient
var _parent: Node
# Those in view, even if their scenes have been freed.
var _in_view: Dictionary[int, bool] = {}
# In a gap, every entity leaves and most enter again. Their scenes wait here meanwhile.
var _leavers: Dictionary[int, bool] = {}


func _init(client: StatecastClient) -> void:
	_client = client
	_parent = client._get_spawn_parent()


## If the scenes should have another parent, moves them there. Those that are gone, as when their
## parent was freed in a change of scene, are spawned again.
func follow_parent(session: StatecastNativeSession) -> void:
	var parent := _client._get_spawn_parent()
	if is_instance_valid(_parent) and _parent == parent:
		return
	var old_parent := _parent if is_instance_valid(_parent) else null
	_parent = parent
	for id: int in _in_view.keys():
		var entity: StatecastEntity = entities.get(id)
		if entity != null:
			if old_parent != null and entity.root.get_parent() == old_parent:
				entity.root.reparent(parent, false)
		elif id in _in_view:
			_enter(id, session.sample(id, session.time()))


## Takes an event about one entity.
func handle(event: Dictionary) -> void:
	var id: int = event.entity
	var entity: StatecastEntity = entities.get(id)
	if event.type == &"enter":
		_in_view[id] = true
		_enter(id, event.sample)
	elif event.type == &"leave":
		_in_view.erase(id)
		if entity != null:
			_leavers[id] = true
	elif event.type == &"event":
		if entity != null:
			entity.event_emitted.emit(event.name, event.values)
		_client.event_emitted.emit(id, event.name, event.values)
	elif entity != null:
		match event.type:
			&"state":
				_emit(id, &"state_entered", [event.state])
			&"animator":
				_emit(id, &"animator_state_entered", [event.layer, event.state])
			&"change":
				_emit(id, &"variable_changed", [event.name, event.value])
			&"clip":
				_emit(id, &"clip_event_passed", [event.name, event.layer, event.clip, event.weight])


## Removes the scenes of those that have left, and shows the rest as they are now.
func draw(level: StatecastLevel) -> void:
	for id: int in _leavers.keys():
		_despawn(id)
	# All are placed first, since a handler may look at any of them.
	for id in entities:
		var entity := entities[id]
		entity.sample._refresh()
		entity._place(level)
	for id: int in entities.keys():
		var entity: StatecastEntity = entities.get(id)
		if entity != null:
			entity.sampled.emit(entity.sample)


func despawn_all() -> void:
	_in_view.clear()
	for id: int in entities.keys():
		_despawn(id)


## The same, with no signals, for a client that is being freed.
func free_all() -> void:
	for id in entities:
		entities[id].root.queue_free()
	entities.clear()


func _enter(id: int, native: StatecastNativeSample) -> void:
	if native == null:
		return
	var entity: StatecastEntity = entities.get(id)
	# A server that carries on after a crash may give an id to another kind.
	if entity != null and entity.kind == native.kind():
		_leavers.erase(id)
		_catch_up(entity, native)
		return
	_despawn(id)
	if _client._spawner == self:
		_spawn(id, StatecastSample.new(native))


# Reports what changed during a gap, so that what listens to the signals stays up to date.
func _catch_up(entity: StatecastEntity, native: StatecastNativeSample) -> void:
	var id := entity.id
	var sample := entity.sample
	var old_states := sample.states
	sample._replace(native)
	for state: StringName in sample.states:
		if state not in old_states:
			_emit(id, &"state_entered", [state])
	var variables: Dictionary = _client.game.kinds[sample.kind].variables if id in entities else {}
	for variable: StringName in variables:
		if variables[variable].type != StatecastGame.FieldType.TRIGGER:
			_emit(id, &"variable_changed", [variable, sample.get_variable(variable)])


func _spawn(id: int, sample: StatecastSample) -> void:
	var game := _client.game
	var fallback := _client.default_scene if id != game.room_id else null
	var scene: PackedScene = _client.scenes.get(sample.kind, fallback)
	var root: Node = scene.instantiate() if scene != null else StatecastEntity.new()
	var entity := _find_entity_node(root)
	if entity == null:
		entity = StatecastEntity.new()
		entity.name = "StatecastEntity"
		root.add_child(entity)
	entity.id = id
	entity.kind = sample.kind
	entity.is_player = id == game.player_id
	entity.client = _client
	entity.sample = sample
	entity._attach(root)
	entity._place(game.level)
	entity._freeing.connect(_forget.bind(id))
	entities[id] = entity

	root.name = "%s_%d" % [sample.kind, id]
	# It is placed on every frame, and not on physics ticks.
	root.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	_client._get_spawn_parent().add_child(root)
	if id in entities:
		_client.entity_spawned.emit(entity)


func _find_entity_node(node: Node) -> StatecastEntity:
	if node is StatecastEntity:
		return node
	for child in node.get_children():
		var found := _find_entity_node(child)
		if found != null:
			return found
	return null


func _despawn(id: int) -> void:
	var entity: StatecastEntity = entities.get(id)
	if entity == null:
		return
	_forget(id)
	entity._freeing.disconnect(_forget)
	entity.despawning.emit()
	if is_instance_valid(entity):
		_client.entity_despawning.emit(entity)
	if is_instance_valid(entity) and entity.free_on_despawn:
		entity.root.queue_free()


func _forget(id: int) -> void:
	entities.erase(id)
	_leavers.erase(id)


# From the entity, and then from the client with the entity in front.
func _emit(id: int, signal_name: StringName, arguments: Array) -> void:
	if id in entities:
		entities[id].emit_signal.callv([signal_name] + arguments)
	if id in entities:
		_client.emit_signal.callv([signal_name, entities[id]] + arguments)
