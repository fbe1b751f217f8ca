extends RefCounted
## The parts of a URL that the client core has already checked.

var is_secure: bool
## The host and any port, as the Host header gives them.
var authority: String
## An IPv6 address has no brackets.
var host: String
var port: int
## The path and the query.
var target: String


func _init(url: String) -> void:
	var pattern := r"^(\w+)://((?:\[(.*?)\]|([^:/]*))(?::(\d+))?)(.*)$"
	var parts := RegEx.create_from_string(pattern).search(url).strings
	is_secure = parts[1] in ["https", "wss"]
	authority = parts[2]
	# Godot refuses a host of under four characters.
	host = "::0001" if parts[3] == "::1" else parts[3] + parts[4]
	port = parts[5].to_int() if parts[5] else 443 if is_secure else 80
	target = parts[6]


## The whole URL, as [HTTPRequest] takes it.
func to_http() -> String:
	var bracketed := "[%s]" % host if ":" in host else host
	return "%s://%s:%d%s" % ["https" if is_secure else "http", bracketed, port, target]
