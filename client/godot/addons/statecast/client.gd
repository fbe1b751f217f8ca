class_name StatecastClient
extends Node
## Joins a Statecast server, and spawns a scene for each entity in view.
##
## It does its work at the start of each frame, before any node's [method Node._process], and even
## while the tree is paused. It leaves the game when it is freed.

@warning_ignore_start("unused_signal")

## The session has begun, and [member game] and [member player] are set.
signal joined
## The session has ended, or could not begin. [param message] is for people.
signal closed(reason: Reason, message: String)
## [member game] is new: on joining, on a reload and on a travel. It comes before that game's
## entities, so build the level's scenery here.
signal game_changed
## The player has arrived in another room, and [member player] is its new entity.
signal travelled
## The connection is lost, and the client is trying to resume. A gap follows, or [signal closed].
signal reconnecting
## The client missed the ticks from [param from] up to [param to]. If [param restarted], the
## timeline has begun again, perhaps earlier: after a reload, a travel, a crash or a replay's seek.
signal gap_passed(from: int, to: int, restarted: bool)
## A message of [method send] was refused, or could not be delivered. If
## [param may_have_arrived], it was sent and never confirmed.
signal message_refused(message: StringName, reason: String, may_have_arrived: bool)
## An entity came into view, and its scene is ready.
signal entity_spawned(entity: StatecastEntity)
## [signal StatecastEntity.despawning] of any entity.
signal entity_despawning(entity: StatecastEntity)
## [signal StatecastEntity.state_entered] of any entity.
signal state_entered(entity: StatecastEntity, state: StringName)
## [signal StatecastEntity.animator_state_entered] of any entity.
signal animator_state_entered(entity: StatecastEntity, layer: StringName, state: StringName)
## [signal StatecastEntity.variable_changed] of any entity.
signal variable_changed(entity: StatecastEntity, variable: StringName, value: Variant)
## [signal StatecastEntity.event_emitted] of any entity, even of one that is not in view.
signal event_emitted(entity_id: int, event: StringName, values: Dictionary)
## [signal StatecastEntity.clip_event_passed] of any entity.
signal clip_event_passed(
	entity: StatecastEntity, event: StringName, layer: StringName, clip: StringName, weight: float
)

## Why a session ended. Up to [constant OTHER], the server ended it.
enum Reason {
	SHUTDOWN,  ## The server is stopping.
	VERSION_MISMATCH,  ## The server speaks another version of the protocol.
	MALFORMED,  ## The client broke the protocol.
	TOO_LARGE,  ## The client sent too large a message.
	TOO_FAST,  ## The client sent, or joined, too often.
	TOO_SLOW,  ## The link was congested for too long.
	SILENT,  ## The client sent nothing for too long.
	FULL,  ## The room has no free seat, or no more rooms may open.
	BAD_PARAMETERS,  ## The room's name or parameters, or the join parameters, were refused.
	UNAUTHORIZED,  ## The token was refused.
	EXPIRED,  ## The player had left the game by the time that the client reconnected.
	REPLACED,  ## Another connection has taken over the player.
	MOVED,  ## The room went to another node, and was not found there in time.
	ROOM_CLOSED,  ## The room has ended.
	TRAVEL,  ## The room that the player was sent to could not be reached.
	UNAVAILABLE,  ## The server cannot load the player's save.
	OTHER = 100,  ## A reason that is new to this add-on.
	LEFT,  ## [method leave] was called.
	BAD_URL,  ## [member url] cannot be used.
	UNREACHABLE,  ## No connection could be made.
	CONNECTION_LOST,  ## The connection broke, and the client could not resume.
	SERVER_SILENT,  ## Nothing came for [member silence_timeout].
	BAD_FRAME,  ## The server broke the protocol.
}

const _GuestStore := preload("internal/guest_store.gd")
const _Http := preload("internal/http.gd")
const _InputActions := preload("internal/input_actions.gd")
const _Spawner := preload("internal/spawner.gd")
const _Transport := preload("internal/transport.gd")

const _CONTROL := StatecastGame.ControlType
const _VALUE_TYPES := [TYPE_BOOL, TYPE_INT, TYPE_FLOAT, TYPE_STRING, TYPE_STRING_NAME, TYPE_VECTOR3]
const _FETCH_BYTES := 256 << 20
const _FETCH_SECONDS := 120.0

## It starts with [code]http[/code], [code]https[/code], [code]ws[/code] or [code]wss[/code].
@export var url := "http://127.0.0.1:7777"
## Turn it off to call [method join] yourself.
@export var join_on_ready := true

@export_group("Scenes")
## The scene for each kind. Its root is placed in metres if it is a [Node3D], and in pixels if it
## is a [Node2D].
@export var scenes: Dictionary[StringName, PackedScene] = {}
## For the other kinds. Without it, each of their entities is a bare [StatecastEntity].
@export var default_scene: PackedScene
## The parent of the spawned scenes. Without it, they are children of this node. If it is changed or
## freed, the scenes follow on the next frame, and any that were freed are spawned again.
@export var spawn_root: Node
## The scale of 2D scenes in a level that is not a tile map.
@export_range(1, 256, 1, "or_greater") var default_pixels_per_metre := 32.0

@export_group("Input")
## Input Map actions set the controls of their names: [code]jump[/code] a button,
## [code]run_left[/code] and [code]run_right[/code] an axis, and four such actions a stick.
@export var use_input_map := true
## Turns those sticks with the viewport's [Camera3D], so that up leads away from it.
@export var camera_relative := true

@export_group("Joining")
## A room's name, or [code]*[/code] for any room with a free seat.
@export var room := "main"
## For a room that is opened or matched.
@export var room_parameters: Dictionary = {}
## The game's join parameters, such as the player's name.
@export var parameters: Dictionary = {}
## A server that takes no tokens saves one player for each profile. Empty keeps no guest.
@export var guest_profile := "default"

@export_group("Connection")
## Uses client-side prediction, if the game allows it.
@export var predict := true
## Reconnects to the same player, if the game allows it.
@export var resume := true
## How far the timeline trails the server. 0 adapts to the network.
@export_range(0, 30, 0.5, "or_greater", "suffix:ticks") var interpolation_delay := 0.0
## For each step of joining: getting a ticket, and connecting.
@export_range(1, 60, 0.5, "suffix:s") var connect_timeout := 5.0
## How long the server may say nothing.
@export_range(1, 60, 0.5, "suffix:s") var silence_timeout := 15.0

## From your backend, for a server that has a secret. Each token is good for one join.
var token: String
## Trusts other authorities than the system's, if it is set.
var tls_options: TLSOptions

## [code]null[/code] until the server has answered, and after the session has ended.
var game: StatecastGame
## The entity that this client controls, or [code]null[/code].
var player: StatecastEntity:
	get:
		return get_entity(game.player_id) if game != null else null
## The room's own machine, or [code]null[/code].
var room_entity: StatecastEntity:
	get:
		return get_entity(game.room_id) if game != null else null

# Between sessions it is one that has not joined, so that it can always be asked.
var _session := StatecastNativeSession.new()
# These are null between sessions.
var _transport: _Transport
var _spawner: _Spawner
var _input_actions: _InputActions
var _guests: _GuestStore
# Emitted once the player's scene exists.
var _pending_arrival: Signal
var _was_reconnecting := false


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			# Unlike _process, this signal goes on while the tree is paused.
			get_tree().process_frame.connect(_on_process_frame)
		NOTIFICATION_EXIT_TREE:
			get_tree().process_frame.disconnect(_on_process_frame)
		NOTIFICATION_READY:
			# The nodes above this one may still set its properties, or join by themselves.
			_join_if_asked.call_deferred()
		NOTIFICATION_PREDELETE:
			if _transport != null:
				_transport.leave()
				_spawner.free_all()


## Leaves any session with no [signal closed], and begins another with this node's properties.
## [signal joined] or [signal closed] follows. [param resume_key] takes up the player of an earlier
## session in [member room], if that player is still there.
func join(resume_key := "") -> void:
	if not _check_in_tree("join"):
		return
	if not _check_values("parameters", parameters):
		return
	if not _check_values("room_parameters", room_parameters):
		return
	while _transport != null:
		_transport.leave()
		_end_session()
	_guests = _GuestStore.new(_base_url(), guest_profile)
	var options := {
		room = room,
		token = token,
		guest = _guests.secret,
		resume_key = resume_key,
		predict = predict,
		resume = resume,
		interpolation_delay = interpolation_delay,
		connect_timeout = connect_timeout,
		silence_timeout = silence_timeout,
	}
	_session.join(url, options, parameters, room_parameters)
	_transport = _Transport.new(_session, self, tls_options)
	_spawner = _Spawner.new(self)


## Sends any queued messages, leaves the game, and emits [signal closed]. It blocks until the
## server has answered, for a quarter of a second at most.
func leave() -> void:
	if _transport != null:
		_transport.leave()
		_end_session()
		closed.emit(Reason.LEFT, "the client left")


## Queues one of the game's messages. It arrives once, or comes back as [signal message_refused].
## A value is a number, a bool, text or a [Vector3]. Give an entity by its id.
func send(message: StringName, values: Dictionary = {}) -> void:
	if _check_values('the message "%s"' % message, values) and not _session.send(message, values):
		push_error('Statecast: cannot send "%s" before joined, or after closed.' % message)


## A press and a release between two frames still count. Before joining, setters do nothing.
func set_button(control: StringName, is_down: bool) -> void:
	if _check_control(control, _CONTROL.BUTTON):
		_session.set_button(control, is_down)


## From -1 to 1.
func set_axis(control: StringName, value: float) -> void:
	if _check_control(control, _CONTROL.AXIS):
		_session.set_axis(control, value)


## Along the world's X and Z in 3D, and along the screen's X and Y in 2D.
func set_stick(control: StringName, direction: Vector2) -> void:
	if _check_control(control, _CONTROL.STICK):
		_session.set_stick(control, direction.x, direction.y)


## In degrees, as [member StatecastSample.yaw] is.
func set_angle(control: StringName, degrees: float) -> void:
	if _check_control(control, _CONTROL.ANGLE):
		_session.set_angle(control, degrees)


## Sets an angle to the yaw that faces [param direction], which has the axes of [method set_stick].
func set_angle_towards(control: StringName, direction: Vector2) -> void:
	set_angle(control, rad_to_deg(atan2(direction.x, direction.y)))


## In metres. For a pixel, see [method StatecastLevel.to_metres].
func set_point(control: StringName, point: Vector3) -> void:
	if _check_control(control, _CONTROL.POINT):
		_session.set_point(control, point)


## [code]null[/code] is nobody.
func set_entity(control: StringName, entity: StatecastEntity) -> void:
	if _check_control(control, _CONTROL.ENTITY):
		_session.set_entity(control, entity.id if entity != null else 0)


## [code]null[/code] unless that entity is in view.
func get_entity(id: int) -> StatecastEntity:
	return _spawner.entities.get(id) if _spawner != null else null


## The entities in view: all of them, or those of one [param kind].
func get_entities(kind := &"") -> Array[StatecastEntity]:
	var found: Array[StatecastEntity] = []
	if _spawner != null:
		found.assign(_spawner.entities.values())
	return found.filter(func(each: StatecastEntity) -> bool: return not kind or each.kind == kind)


## The moment that is being drawn, in ticks. A predicted player is ahead of it.
func get_time() -> float:
	return _session.time()


## [param entity] at another [param time], in ticks, with no prediction. It is [code]null[/code]
## if the entity was not in view then, or that is over two seconds ago.
func sample_at(entity: StatecastEntity, time: float) -> StatecastSample:
	var native: StatecastNativeSample = _session.sample(entity.id, time)
	return StatecastSample.new(native) if native != null else null


## How the connection is doing: [code]round_trip[/code] in seconds,
## [code]interpolation_delay[/code], [code]corrections[/code], [code]is_predicting[/code],
## [code]is_reconnecting[/code], [code]is_travelling[/code], [code]is_paused[/code] and a replay's
## [code]speed[/code].
func get_status() -> Dictionary:
	return _session.status()


## The name of the room that the player is in, which [member room] only asks for.
func get_joined_room() -> String:
	return _session.room()


## The parameters that the room really has.
func get_joined_room_parameters() -> Dictionary:
	return _session.room_parameters()


## A secret for [method join] to take up this player after a crash. Empty if it cannot resume.
func get_resume_key() -> String:
	return _session.resume_key()


## Lists the rooms of the server at [member url]. Await it. It needs no session.
func list_rooms() -> StatecastRoomList:
	var route: Dictionary = _session.rooms_url(url)
	if "error" in route:
		return StatecastRoomList.new(route)
	var response: StatecastResponse = await _http_get(route.url, connect_timeout)
	if response.error:
		return StatecastRoomList.new({error = response.error})
	return StatecastRoomList.new(_session.read_rooms(response.status, response.body))


## Gets a file that the server serves, such as [member StatecastLevel.tile_map]. Await it.
func fetch(path: String) -> StatecastResponse:
	var base := _transport.base_url if _transport != null and _transport.base_url else _base_url()
	var response := StatecastResponse.new()
	if base.is_empty():
		response.error = _session.rooms_url(url).error
	elif RegEx.create_from_string(r"\A[!-~]+\z").search(path) == null:
		response.error = "%s is not the path of a URL" % JSON.stringify(path)
	else:
		response = await _http_get(base + path.trim_prefix("/"), _FETCH_SECONDS)
	response.path = path
	if response.status != HTTPClient.RESPONSE_OK and response.error.is_empty():
		response.error = "the server answered HTTP %d for %s" % [response.status, path]
	return response


func _join_if_asked() -> void:
	if join_on_ready and _transport == null and is_inside_tree():
		join()


func _on_process_frame() -> void:
	# An earlier handler of this frame's signal may have taken the node out of the tree.
	if _transport == null or not is_inside_tree():
		return
	if _input_actions != null:
		_input_actions.apply(use_input_map and can_process() and not _is_typing(), _find_camera())
	# A signal's handler may leave, or begin another session.
	var transport := _transport
	var events := transport.update()
	if game == null:
		_change_game(_session.game())
		_pending_arrival = joined
	for event: Dictionary in events:
		if _transport == transport:
			_handle(event)
	if _transport == transport and game != null:
		_spawner.follow_parent(_session)
	if _transport == transport and game != null:
		_spawner.draw(game.level)
	if _transport == transport:
		_report_progress()


func _get_spawn_parent() -> Node:
	return spawn_root if is_instance_valid(spawn_root) else self


func _find_camera() -> Camera3D:
	var viewport := _get_spawn_parent().get_viewport() if camera_relative else null
	return viewport.get_camera_3d() if viewport != null else null


# Each viewport has a focus of its own, and a dialog is a viewport.
func _is_typing() -> bool:
	for viewport: Viewport in [get_viewport(), get_window(), get_last_exclusive_window()]:
		var focus := viewport.gui_get_focus_owner()
		if focus is LineEdit and focus.is_editing() or focus is TextEdit and focus.editable:
			return true
	return false


func _handle(event: Dictionary) -> void:
	match event.type:
		&"gap":
			_pass_gap(event)
		&"refusal":
			if not message_refused.has_connections():
				push_warning('Statecast: "%s" was refused: %s' % [event.name, event.reason])
			message_refused.emit(StringName(event.name), event.reason, event.may_have_arrived)
		&"close":
			_end_session()
			if not closed.has_connections():
				push_warning("Statecast: " + event.message)
			closed.emit(event.reason, event.message)
		_:
			_spawner.handle(event)


func _pass_gap(gap: Dictionary) -> void:
	var transport := _transport
	if gap.travelled:
		# The next room gives the same ids to other entities.
		_pending_arrival = travelled
		_spawner.despawn_all()
	if _transport == transport:
		_change_game(gap.game)
	if _transport == transport:
		gap_passed.emit(gap.from, gap.to, gap.restarted)


# Null is no change.
func _change_game(info: Variant) -> void:
	if info == null:
		return
	game = StatecastGame.new(info, default_pixels_per_metre)
	_guests.keep(_session.guest())
	if _input_actions == null:
		_input_actions = _InputActions.new(game, _session)
		_warn_of_unknown_kinds()
	else:
		_input_actions.change_game(game)
	game_changed.emit()


func _warn_of_unknown_kinds() -> void:
	for kind in scenes:
		if kind not in game.kinds:
			push_warning(
				'Statecast: there is a scene for "%s", but the game\'s kinds are: %s.'
				% [kind, ", ".join(game.kinds.keys())]
			)


func _report_progress() -> void:
	var is_reconnecting: bool = _session.status().is_reconnecting
	var has_just_lost := is_reconnecting and not _was_reconnecting
	_was_reconnecting = is_reconnecting
	if has_just_lost:
		reconnecting.emit()
	elif not _pending_arrival.is_null() and game != null and (player or game.player_id == 0):
		var arrival := _pending_arrival
		_pending_arrival = Signal()
		arrival.emit()


func _end_session() -> void:
	var spawner := _spawner
	_session = StatecastNativeSession.new()
	_transport = null
	_spawner = null
	_input_actions = null
	_was_reconnecting = false
	game = null
	spawner.despawn_all()


# The same for every spelling of the server's URL. Empty if the URL cannot be used.
func _base_url() -> String:
	var rooms_url: String = _session.rooms_url(url).get("url", "")
	return rooms_url.trim_suffix("rooms")


func _http_get(address: String, seconds: float) -> StatecastResponse:
	if not _check_in_tree("make a request"):
		var response := StatecastResponse.new()
		response.error = "the client is not in the scene tree"
		return response
	# While its children are getting ready, a node can be given no more.
	if not is_node_ready():
		await ready
	var request := _Http.new(self, tls_options, _FETCH_BYTES)
	request.timeout = seconds
	request.start(address)
	return await request.finished


func _check_in_tree(action: String) -> bool:
	if not is_inside_tree():
		push_error("Statecast: a StatecastClient must be in the scene tree to %s." % action)
	return is_inside_tree()


func _check_control(control: StringName, type: StatecastGame.ControlType) -> bool:
	if game == null or game.controls.get(control) == type:
		return game != null
	var known := PackedStringArray()
	for each in game.controls:
		known.append("%s (%s)" % [each, _CONTROL.find_key(game.controls[each]).to_lower()])
	push_error(
		'Statecast: the game has no %s named "%s". Its controls are: %s.'
		% [_CONTROL.find_key(type).to_lower(), control, ", ".join(known) if known else "none"]
	)
	return false


func _check_values(place: String, values: Dictionary) -> bool:
	for key: Variant in values:
		if not (key is String or key is StringName):
			push_error("Statecast: in %s, the key %s is not text." % [place, key])
			return false
		var type := typeof(values[key])
		if type not in _VALUE_TYPES:
			push_error(
				'Statecast: in %s, "%s" has the type %s. Give a number, a bool, text or a Vector3.'
				% [place, key, type_string(type)]
			)
			return false
	return true
