// Resolves the UDP addresses that the server puts in its connect tokens.
#pragma once

#include "net/server.h"
#include "net/udp/udp_service.h"

namespace statecast::net {

/// The addresses in the options, or else `bound`, or none if `bound` is the wildcard address.
/// Throws ListenError.
std::vector<udp::SocketAddress> public_addresses(const ServerOptions& options,
                                                 const udp::SocketAddress& bound,
                                                 const udp::Executor& executor);

}  // namespace statecast::net
