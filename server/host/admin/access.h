// Authenticates admin requests: they need the token, and must not come from another origin's page.
#pragma once

#include <vector>

#include "host/admin/api_call.h"
#include "statecast/function_ref.h"

namespace statecast::admin {

class Access {
 public:
  /// `host` is the name or address that the server listens on. Throws std::invalid_argument if the
  /// token is too short, or would not pass unchanged through a link.
  Access(std::string token, std::string_view host);

  /// Accepts another name for the server in the Host header, as HOST or HOST:PORT.
  void add_name(std::string_view authority);

  /// Throws ApiError, which never quotes a token.
  void check(const http::Request& request) const;

 private:
  std::string token_;
  std::vector<std::string> names_;
};

/// Checks access, and passes `routes` a call that has been read as far as "rooms". Turns an
/// ApiError into its response. docs/inspector.md is the contract. Call it between ticks.
http::Response answer(const Request& request, const Access& access,
                      FunctionRef<Json(ApiCall&)> routes);

}  // namespace statecast::admin
