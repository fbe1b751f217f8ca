extends RefCounted
## Performs a session's requests, and carries its bytes.

enum Request { POST, OPEN, DROP, HANG_UP }

const Http := preload("http.gd")
const WebSocket := preload("web_socket.gd")

const _ANSWER_BYTES := 16 << 10
const _HANG_UP_MSEC := 250
const _LONGEST_JOINING_FRAME := 0.25

## The URL of the folder that the server's files are in. In a cluster, it is of the present node.
var base_url: String

var _session: StatecastNativeSession
var _parent: Node
var _tls: TLSOptions
# At most one of these two is under way.
var _post: Http
var _socket: WebSocket
var _is_open := false
var _has_opened := false
var _now := 0.0
var _last_usec := Time.get_ticks_usec()


## HTTP requests become children of [param parent].
func _init(session: StatecastNativeSession, parent: Node, tls: TLSOptions) -> void:
	_session = session
	_parent = parent
	_tls = tls


## Exchanges bytes with the server, moves the timeline, and gives the events that it passed.
func update() -> Array:
	_advance_clock()
	# What has arrived goes in before the session looks at its deadlines, so that a game which has
	# stalled does not take the server for late.
	if _socket != null:
		_receive()
	var events: Array = _session.update(_now)
	_serve()
	return events


## Blocks until the server has answered, for a quarter of a second at most.
func leave() -> void:
	_session.leave()
	_serve()


func _advance_clock() -> void:
	var usec := Time.get_ticks_usec()
	var elapsed := (usec - _last_usec) / 1e6
	_last_usec = usec
	# Joining makes progress only between frames, and a game's first frames may take seconds.
	_now += elapsed if _has_opened else minf(elapsed, _LONGEST_JOINING_FRAME)


func _receive() -> void:
	var messages := _socket.poll()
	if not _is_open and _socket.state == WebSocket.State.OPEN:
		_is_open = true
		_has_opened = true
		_session.opened()
	for message in messages:
		_session.receive(message, _now)
	if _socket.state == WebSocket.State.CLOSED:
		# After a goodbye the session drops the socket, and must not hear of a second failure.
		var closed := _socket
		_serve()
		if _socket == closed:
			_session.lose(_is_open, closed.failure, _now)


func _serve() -> void:
	while true:
		while _is_open:
			var message: PackedByteArray = _session.poll_message(_now)
			if message.is_empty():
				break
			_socket.send(message)
		var request: Variant = _session.poll_request(_now)
		if request == null:
			return
		_perform(request)


func _perform(request: Dictionary) -> void:
	var url: String = request.url
	if request.type == Request.HANG_UP:
		_hang_up()
	_drop()
	match request.type:
		Request.POST:
			_post = Http.new(_parent, _tls, _ANSWER_BYTES)
			_post.finished.connect(_on_answer)
			_post.start(url, request.body)
			base_url = url.get_base_dir() + "/"
		Request.OPEN:
			_socket = WebSocket.new(url, _tls)


func _on_answer(response: StatecastResponse) -> void:
	_post = null
	if response.error:
		_session.lose(false, response.error, _now)
	else:
		_session.answer(response.status, response.body, _now)


# A socket that is closed with bytes unread is reset, and the server may then miss the close frame.
func _hang_up() -> void:
	_socket.close()
	var deadline := Time.get_ticks_msec() + _HANG_UP_MSEC
	while _socket.state == WebSocket.State.CLOSING and Time.get_ticks_msec() < deadline:
		OS.delay_msec(1)
		_socket.poll()


func _drop() -> void:
	if is_instance_valid(_post):
		_post.abandon()
	_post = null
	_socket = null
	_is_open = false
