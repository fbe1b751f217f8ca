extends RefCounted
## The client's end of a WebSocket (RFC 6455), for binary messages.
##
## Godot's [WebSocketPeer] discards the messages that arrive together with a close frame. The
## server's goodbye always does, and it holds the reason for closing and the pass for a travel.

enum State { CONNECTING, UPGRADING, OPEN, CLOSING, CLOSED }
enum Opcode { CONTINUATION = 0, BINARY = 2, CLOSE = 8, PING = 9, PONG = 10 }

const Url := preload("url.gd")

## The most that the protocol allows.
const MESSAGE_BYTES := 64 << 20

const _ACCEPT_SUFFIX := "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
const _NORMAL_CLOSURE: PackedByteArray = [1000 >> 8, 1000 & 0xff]
const _FINAL := 0x80
const _MASKED := 0x80
# Lengths that stand for a longer field.
const _LENGTH_16 := 126
const _LENGTH_64 := 127
const _CONTROL_BYTES := 125
const _CHUNK_BYTES := 64 << 10
const _FAILURES: Dictionary[HTTPClient.Status, String] = {
	HTTPClient.STATUS_CANT_RESOLVE: "its name is unknown",
	HTTPClient.STATUS_CANT_CONNECT: "nothing answers there",
	HTTPClient.STATUS_TLS_HANDSHAKE_ERROR: "its certificate is not trusted",
	HTTPClient.STATUS_CONNECTION_ERROR: "the connection failed",
	HTTPClient.STATUS_DISCONNECTED: "the connection failed",
}

var state := State.CONNECTING
## Why it closed, for people.
var failure: String

var _url: Url
var _crypto := Crypto.new()
var _key := Marshalls.raw_to_base64(_crypto.generate_random_bytes(16))
# It finds the host and makes the connection, with any TLS.
var _http := HTTPClient.new()
var _stream: StreamPeer
var _incoming := StreamPeerBuffer.new()
var _fragments := PackedByteArray()
var _is_in_message := false
var _outgoing := PackedByteArray()


func _init(url: String, tls: TLSOptions) -> void:
	_url = Url.new(url)
	_incoming.big_endian = true
	if tls == null:
		tls = TLSOptions.client()
	_http.connect_to_host(_url.host, _url.port, tls if _url.is_secure else null)


## Does what can be done without waiting, and gives the messages that have arrived.
func poll() -> Array[PackedByteArray]:
	if state < State.OPEN:
		_shake_hands()
	if state != State.OPEN and state != State.CLOSING:
		return []
	_read()
	var messages := _take_messages()
	_flush()
	if not _is_stream_open():
		_fail("it hung up")
	return messages


func send(message: PackedByteArray) -> void:
	if state == State.OPEN:
		_send_frame(Opcode.BINARY, message)


## Sends a close frame. The state is CLOSED once the server has answered it.
func close() -> void:
	if state == State.OPEN:
		_send_frame(Opcode.CLOSE, _NORMAL_CLOSURE)
		state = State.CLOSING


func _shake_hands() -> void:
	_http.poll()
	var status := _http.get_status()
	if status in _FAILURES:
		_fail(_FAILURES[status])
	elif _http.has_response():
		_check_upgrade()
	elif state == State.CONNECTING and status == HTTPClient.STATUS_CONNECTED:
		state = State.UPGRADING
		_stream = _http.connection
		var tcp: StreamPeerTCP = _stream.get_stream() if _stream is StreamPeerTLS else _stream
		tcp.set_no_delay(true)
		var headers: PackedStringArray = [
			"Host: " + _url.authority,
			"Connection: Upgrade",
			"Upgrade: websocket",
			"Sec-WebSocket-Version: 13",
			"Sec-WebSocket-Key: " + _key,
		]
		_http.request(HTTPClient.METHOD_GET, _url.target, headers)
		_http.poll()


func _check_upgrade() -> void:
	var accept := Marshalls.raw_to_base64((_key + _ACCEPT_SUFFIX).sha1_buffer())
	var headers: Dictionary[String, String] = {}
	for line in _http.get_response_headers():
		headers[line.get_slice(":", 0).to_lower()] = line.substr(line.find(":") + 1).strip_edges()
	var status := _http.get_response_code()
	if (
		status == HTTPClient.RESPONSE_SWITCHING_PROTOCOLS
		and headers.get("upgrade", "").to_lower() == "websocket"
		and "upgrade" in headers.get("connection", "").to_lower()
		and headers.get("sec-websocket-accept", "") == accept
		and headers.get("sec-websocket-extensions", "") == ""
		and headers.get("sec-websocket-protocol", "") == ""
	):
		state = State.OPEN
	else:
		_fail("it refused a WebSocket (HTTP %d)" % status)


func _is_stream_open() -> bool:
	if _stream is StreamPeerTLS:
		return _stream.get_status() == StreamPeerTLS.STATUS_CONNECTED
	return _stream.get_status() == StreamPeerTCP.STATUS_CONNECTED


func _read() -> void:
	var bytes := _incoming.data_array.slice(_incoming.get_position())
	while _is_stream_open() and bytes.size() <= MESSAGE_BYTES + _CHUNK_BYTES:
		var chunk := _read_chunk()
		if chunk.is_empty():
			break
		bytes.append_array(chunk)
	_incoming.data_array = bytes


func _read_chunk() -> PackedByteArray:
	var size := _CHUNK_BYTES
	# A read of TLS that meets the end of the stream discards what it has read, goodbye and all.
	# So each takes only the record that a poll has decrypted.
	if _stream is StreamPeerTLS:
		_stream.poll()
		size = _stream.get_available_bytes() if _is_stream_open() else 0
	return _stream.get_partial_data(size)[1] if size > 0 else PackedByteArray()


func _take_messages() -> Array[PackedByteArray]:
	var messages: Array[PackedByteArray] = []
	while state != State.CLOSED and _incoming.get_available_bytes() >= 2:
		var start := _incoming.get_position()
		var flags := _incoming.get_u8()
		var length := _read_length()
		if length < 0 or length > _incoming.get_available_bytes():
			_incoming.seek(start)
			break
		var payload: PackedByteArray = _incoming.get_data(length)[1]
		var is_final := flags & _FINAL != 0
		var opcode := flags & ~_FINAL
		match opcode:
			Opcode.BINARY, Opcode.CONTINUATION when _is_in_message == (opcode == Opcode.BINARY):
				_fail("it sent WebSocket fragments out of order")
			Opcode.BINARY, Opcode.CONTINUATION:
				_fragments.append_array(payload)
				_is_in_message = not is_final
				if is_final:
					messages.append(_fragments)
					_fragments = PackedByteArray()
			Opcode.PING, Opcode.PONG, Opcode.CLOSE when not is_final or length > _CONTROL_BYTES:
				_fail("it sent a long or split WebSocket control frame")
			Opcode.PING:
				_send_frame(Opcode.PONG, payload)
			Opcode.PONG:
				pass
			Opcode.CLOSE:
				# The same code goes back, since 1000 would say that the player has left.
				if state == State.OPEN:
					_send_frame(Opcode.CLOSE, payload.slice(0, 2))
				_fail("it closed the connection")
			_:
				_fail("it sent a WebSocket frame that is not binary")
	return messages


# Negative if the length has not all arrived, or is refused.
func _read_length() -> int:
	var length := _incoming.get_u8()
	if length & _MASKED:
		_fail("it sent a masked WebSocket frame")
		return -1
	if length >= _LENGTH_16:
		var is_long := length == _LENGTH_64
		if _incoming.get_available_bytes() < (8 if is_long else 2):
			return -1
		length = _incoming.get_64() if is_long else _incoming.get_u16()
	if length < 0 or length > MESSAGE_BYTES - _fragments.size():
		_fail("it sent a message of over %d MiB" % (MESSAGE_BYTES >> 20))
		return -1
	return length


# The core's messages are at most 1,024 bytes, so none needs a 64-bit length.
func _send_frame(opcode: Opcode, payload: PackedByteArray) -> void:
	var length := payload.size()
	_outgoing.append_array([_FINAL | opcode, _MASKED | mini(length, _LENGTH_16)])
	if length >= _LENGTH_16:
		_outgoing.append_array([length >> 8, length & 0xff])
	var mask := _crypto.generate_random_bytes(4)
	_outgoing.append_array(mask)
	for index in length:
		_outgoing.append(payload[index] ^ mask[index & 3])
	_flush()


# A failure is left for the next read to find, after whatever the server sent last.
func _flush() -> void:
	if not _outgoing.is_empty() and _is_stream_open():
		var sent: int = _stream.put_partial_data(_outgoing)[1]
		_outgoing = _outgoing.slice(sent)


func _fail(cause: String) -> void:
	if state != State.CLOSED:
		var what := "cannot connect to" if state < State.OPEN else "lost the connection to"
		failure = "%s %s: %s" % [what, _url.authority, cause]
		state = State.CLOSED
