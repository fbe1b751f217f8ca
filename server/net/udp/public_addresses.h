// Where clients reach the server by UDP, which they learn only from their connect tokens.
#pragma once

#include "net/server.h"
#include "net/udp/udp_service.h"

namespace statecast::net {

/// Those that the options name, or else `bound`; none if that stands for every address of the
/// machine. Throws ListenError.
std::vector<udp::SocketAddress> public_addresses(const ServerOptions& options,
                                                 const udp::SocketAddress& bound,
                                                 const udp::Executor& executor);

}  // namespace statecast::net
