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
	host = parts[3] + parts[4]
	port = parts[5].to_int() if parts[5] else 443 if is_secure else 80
	target = parts[6]
