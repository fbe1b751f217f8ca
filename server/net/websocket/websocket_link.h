// A client's WebSocket, as a link of the endpoint.
#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "net/connection.h"

namespace statecast::net {

using Request = boost::beast::http::request<boost::beast::http::string_body>;

/// Answers the request to upgrade, and connects the client to the context's endpoint.
void serve_websocket(ThreadContext& context, Stream stream, SourceSlot slot,
                     const Request& request);

}  // namespace statecast::net
