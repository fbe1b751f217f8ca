extends HTTPRequest
## One HTTP request, which goes on while the tree is paused, follows no redirect and frees itself.

signal finished(response: StatecastResponse)

const Url := preload("url.gd")

const _CHUNK_BYTES := 1 << 20
const _FAILURES: Dictionary[int, String] = {
	RESULT_CANT_RESOLVE: "its name is unknown",
	RESULT_CANT_CONNECT: "nothing answers there",
	RESULT_TLS_HANDSHAKE_ERROR: "its certificate is not trusted, or it does not speak TLS",
	RESULT_BODY_SIZE_LIMIT_EXCEEDED: "its answer is too large",
	RESULT_REDIRECT_LIMIT_REACHED: "it redirects the request",
	RESULT_TIMEOUT: "it did not answer in time",
}

var _authority: String


func _init(parent: Node, tls: TLSOptions, byte_limit: int) -> void:
	process_mode = PROCESS_MODE_ALWAYS
	max_redirects = 0
	body_size_limit = byte_limit
	download_chunk_size = _CHUNK_BYTES
	if tls != null:
		set_tls_options(tls)
	request_completed.connect(_finish)
	parent.add_child(self, false, INTERNAL_MODE_BACK)


# Godot cancels the request, and reports nothing.
func _exit_tree() -> void:
	_finish.call_deferred(RESULT_REQUEST_FAILED)


## Posts [param json], or gets the URL if that is empty.
func start(url: String, json := "") -> void:
	var parts := Url.new(url)
	_authority = parts.authority
	# Godot's own Host header leaves the brackets off an IPv6 address.
	var headers: PackedStringArray = ["Host: " + _authority]
	if json:
		headers.append("Content-Type: application/json")
	var method := HTTPClient.METHOD_POST if json else HTTPClient.METHOD_GET
	if request(parts.to_http(), headers, method, json) != OK:
		_finish.call_deferred(RESULT_CANT_CONNECT)


## Ends the request with no report.
func abandon() -> void:
	cancel_request()
	queue_free()


func _finish(
	result: int, status := 0, _headers := PackedStringArray(), body := PackedByteArray()
) -> void:
	if is_queued_for_deletion():
		return
	queue_free()
	var response := StatecastResponse.new()
	if result == RESULT_SUCCESS:
		response.status = status
		response.body = body
	else:
		var cause: String = _FAILURES.get(result, "the connection failed")
		response.error = "cannot connect to %s: %s" % [_authority, cause]
	finished.emit(response)
