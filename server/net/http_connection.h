// A new connection: one HTTP request, which is answered or becomes a WebSocket.
#pragma once

#include "net/connection.h"

namespace statecast::net {

void serve_http(Hub& hub, Socket socket, std::string source);

}  // namespace statecast::net
