// A server's admin routes: it lets a request in, and hands it to whoever has the rooms. It has no
// socket or clock. docs/inspector.md is the contract.
#pragma once

#include "host/admin/access.h"
#include "host/admin/api_call.h"
#include "statecast/function_ref.h"

namespace statecast::admin {

/// `routes` gets a call that has been read as far as "rooms", and throws ApiError. Call it between
/// ticks.
http::Response answer(const Request& request, const Access& access,
                      FunctionRef<Json(Call&)> routes);

}  // namespace statecast::admin
