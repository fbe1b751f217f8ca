extends TestCase
## The add-on's WebSocket, against frames that the real server does not send.

const WebSocket := preload("res://addons/statecast/internal/web_socket.gd")

var _socket: WebSocket
var _far_end: StreamPeerTCP
var _messages: Array[PackedByteArray] = []


func _process(_delta: float) -> void:
	if _socket != null:
		_messages.append_array(_socket.poll())


func test_fragments_are_joined_and_a_ping_between_them_is_answered() -> void:
	await _open()
	_far_end.put_data([0x02, 2, 1, 2] + [0x89, 1, 7] + [0x80, 1, 3] + [0x82, 0])
	await until(func() -> bool: return _messages.size() == 2)
	await until(func() -> bool: return _far_end.get_available_bytes() == 7)
	check_equal(_messages, [[1, 2, 3], []])
	var pong: PackedByteArray = _far_end.get_data(7)[1]
	check_equal([pong[0], pong[1], pong[2] ^ pong[6]], [0x8a, 0x81, 7])


func test_a_frame_that_breaks_the_rules_ends_the_connection() -> void:
	var frames := {
		"not binary": [0x81, 1, 65],
		"masked": [0x82, 0x81, 0, 0, 0, 0, 1],
		"over 64 MiB": [0x82, 127, 0, 0, 0, 0, 4, 0, 0, 1],
		"of over": [0x82, 127, 0xff, 0, 0, 0, 0, 0, 0, 0],
	}
	for cause: String in frames:
		await _open()
		_far_end.put_data(frames[cause])
		await _check_failure(cause)


func test_an_answer_that_is_no_upgrade_is_refused() -> void:
	await _request()
	_far_end.put_data("HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n".to_ascii_buffer())
	await _check_failure("refused a WebSocket (HTTP 502)")

	await _request()
	_accept("another key")
	await _check_failure("refused a WebSocket (HTTP 101)")


# Gives the key of the request.
func _request() -> String:
	var listener := TCPServer.new()
	listener.listen(0, "127.0.0.1")
	_socket = WebSocket.new("ws://127.0.0.1:%d/" % listener.get_local_port(), null)
	await until(listener.is_connection_available)
	_far_end = listener.take_connection()
	await until(func() -> bool: return _far_end.get_available_bytes() > 0)
	var request := _far_end.get_string(_far_end.get_available_bytes())
	return request.get_slice("Sec-WebSocket-Key: ", 1).get_slice("\r", 0)


func _accept(key: String) -> void:
	var digest := (key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").sha1_buffer()
	var answer := "HTTP/1.1 101 Switching Protocols\r\nsec-websocket-accept: %s\r\n\r\n"
	_far_end.put_data((answer % Marshalls.raw_to_base64(digest)).to_ascii_buffer())


func _open() -> void:
	_accept(await _request())
	await until(func() -> bool: return _socket.state == WebSocket.State.OPEN)


func _check_failure(cause: String) -> void:
	await until(func() -> bool: return _socket.state == WebSocket.State.CLOSED)
	check(cause in _socket.failure, _socket.failure)
	check_equal(_messages, [])
