extends TestCase
## The add-on's WebSocket, against frames that the real server does not send.

const Certificate := preload("../support/certificate.gd")
const WebSocket := preload("res://addons/statecast/internal/web_socket.gd")

const _UPGRADE := "upgrade: WebSocket\r\nconnection: keep-alive, upgrade\r\n"

var _socket: WebSocket
var _far_end: StreamPeer
var _messages: Array[PackedByteArray] = []


func _process(_delta: float) -> void:
	if _socket != null:
		_messages.append_array(_socket.poll())
	if _far_end is StreamPeerTLS:
		_far_end.poll()


func test_fragments_are_joined_and_a_ping_between_them_is_answered() -> void:
	await _open()
	_far_end.put_data([0x02, 2, 1, 2] + [0x89, 1, 7] + [0x80, 1, 3] + [0x82, 0])
	await until(func() -> bool: return _messages.size() == 2)
	await until(func() -> bool: return _far_end.get_available_bytes() == 7)
	check_equal(_messages, [[1, 2, 3], []])
	var pong: PackedByteArray = _far_end.get_data(7)[1]
	check_equal([pong[0], pong[1], pong[2] ^ pong[6]], [0x8a, 0x81, 7])


func test_lengths_of_16_and_64_bits_are_read_over_tls() -> void:
	await _open(Certificate.new())
	var long := Crypto.new().generate_random_bytes(0x012345)
	var short := long.slice(0, 0x0123)
	_far_end.put_data(PackedByteArray([0x82, 127, 0, 0, 0, 0, 0, 0x01, 0x23, 0x45]) + long)
	_far_end.put_data(PackedByteArray([0x82, 126, 0x01, 0x23]) + short)
	await until(func() -> bool: return _messages.size() == 2)
	check(_messages[0] == long and _messages[1] == short)


func test_a_message_is_kept_though_the_connection_ends_right_after_it() -> void:
	for certificate: Certificate in [null, Certificate.new()]:
		await _open(certificate)
		_messages.clear()
		_far_end.put_data([0x82, 1, 7] + [0x88, 2, 0x03, 0xe9])
		_far_end = null
		await until(func() -> bool: return _socket.state == WebSocket.State.CLOSED)
		check_equal(_messages, [[7]])
		check("it closed the connection" in _socket.failure, _socket.failure)


func test_a_frame_that_breaks_the_rules_ends_the_connection() -> void:
	var frames := {
		"not binary": [0x81, 1, 65],
		"masked": [0x82, 0x81, 0, 0, 0, 0, 1],
		"over 64 MiB": [0x82, 127, 0, 0, 0, 0, 4, 0, 0, 1],
		"of over": [0x82, 127, 0xff, 0, 0, 0, 0, 0, 0, 0],
		"out of order": [0x80, 1, 1],
		"fragments out of": [0x02, 0] + [0x82, 1, 1],
		"control frame": [0x09, 0],
		"long or split": [0x89, 126, 0, 126] + range(126),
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

	for headers: String in ["", _UPGRADE + "sec-websocket-extensions: permessage-deflate\r\n"]:
		_accept(await _request(), headers)
		await _check_failure("refused a WebSocket (HTTP 101)")


# Gives the key of the request.
func _request(certificate: Certificate = null) -> String:
	var listener := TCPServer.new()
	listener.listen(0, "127.0.0.1")
	var port := listener.get_local_port()
	if certificate == null:
		_socket = WebSocket.new("ws://127.0.0.1:%d/" % port, null)
	else:
		_socket = WebSocket.new("wss://localhost:%d/" % port, TLSOptions.client(certificate.public))
	await until(listener.is_connection_available)
	_far_end = listener.take_connection()
	if certificate != null:
		var tls := StreamPeerTLS.new()
		tls.accept_stream(_far_end, TLSOptions.server(certificate.key, certificate.public))
		_far_end = tls
		await until(func() -> bool: return tls.get_status() == StreamPeerTLS.STATUS_CONNECTED)
	await until(func() -> bool: return _far_end.get_available_bytes() > 0)
	var request := _far_end.get_string(_far_end.get_available_bytes())
	return request.get_slice("Sec-WebSocket-Key: ", 1).get_slice("\r", 0)


func _accept(key: String, headers := _UPGRADE) -> void:
	var digest := (key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").sha1_buffer()
	var answer := "HTTP/1.1 101 Switching Protocols\r\n%ssec-websocket-accept: %s\r\n\r\n"
	_far_end.put_data((answer % [headers, Marshalls.raw_to_base64(digest)]).to_ascii_buffer())


func _open(certificate: Certificate = null) -> void:
	_accept(await _request(certificate))
	await until(func() -> bool: return _socket.state == WebSocket.State.OPEN)


func _check_failure(cause: String) -> void:
	await until(func() -> bool: return _socket.state == WebSocket.State.CLOSED)
	check(cause in _socket.failure, _socket.failure)
	check_equal(_messages, [])
