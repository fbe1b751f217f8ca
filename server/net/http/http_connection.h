// Serves a new connection: one HTTP request, which is answered or upgraded to a WebSocket.
#pragma once

#include "net/connection.h"

namespace statecast::net {

/// A trusted proxy's request is counted against the client that its headers name.
void serve_http(ThreadContext& context, Socket socket, SourceSlot slot, bool is_trusted_proxy);

}  // namespace statecast::net
