extends RefCounted
## A self-signed certificate for localhost, and its key.

var key := Crypto.new().generate_rsa(2048)
var public := Crypto.new().generate_self_signed_certificate(
	key, "CN=localhost,O=Statecast,C=GB", "20200101000000", "20991231000000"
)
