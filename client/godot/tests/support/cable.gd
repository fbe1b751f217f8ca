extends Node
## A TCP relay to a test's server, which the test can cut and mend.

var url: String
## While it is cut, it hangs up on everyone.
var is_cut := false
## The most that it carries each way on one frame.
var bytes_per_frame := 1 << 20

var _listener := TCPServer.new()
var _server_port: int
var _pairs: Array[Array] = []


func _init(server: TestServer) -> void:
	process_mode = PROCESS_MODE_ALWAYS
	_server_port = server.url.get_slice(":", 2).to_int()
	_listener.listen(0, "127.0.0.1")
	url = "http://127.0.0.1:%d" % _listener.get_local_port()


func _process(_delta: float) -> void:
	while _listener.is_connection_available():
		var onward := StreamPeerTCP.new()
		onward.connect_to_host("127.0.0.1", _server_port)
		_pairs.append([_listener.take_connection(), onward])
	_pairs = _pairs.filter(
		func(ends: Array) -> bool:
			return not is_cut and _carry(ends[0], ends[1]) and _carry(ends[1], ends[0])
	)


# False once either end has hung up.
func _carry(from: StreamPeerTCP, to: StreamPeerTCP) -> bool:
	from.poll()
	var statuses := [from.get_status(), to.get_status()]
	if statuses.count(StreamPeerTCP.STATUS_CONNECTED) < 2:
		return StreamPeerTCP.STATUS_CONNECTING in statuses
	return to.put_data(from.get_data(mini(from.get_available_bytes(), bytes_per_frame))[1]) == OK
