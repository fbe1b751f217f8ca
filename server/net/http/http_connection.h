// A new connection: one HTTP request, which is answered or becomes a WebSocket.
#pragma once

#include "net/connection.h"

namespace statecast::net {

/// The request of a trusted proxy moves to a slot of the client that it names.
void serve_http(Hub& hub, Socket socket, SourceSlot slot, bool is_trusted_proxy);

}  // namespace statecast::net
