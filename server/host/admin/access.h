// Authenticates admin requests: they need the token, and must not come from another origin's page.
#pragma once

#include <vector>

#include "host/admin/api_call.h"

namespace statecast::admin {

class Access {
 public:
  /// `host` is the name or address that the server listens on. Throws std::invalid_argument if the
  /// token is too short, or would not pass unchanged through a link.
  Access(std::string token, std::string_view host);

  /// Accepts another name for the server in the Host header, as HOST or HOST:PORT.
  void add_name(std::string_view authority);

  /// Returns the call, read as far as "/admin/". Throws ApiError, which never quotes a token.
  ApiCall admit(const Request& request) const;
  /// Whether the request has the token. Any thread may call it.
  bool has_token(const Request& request) const;

 private:
  void check(const Request& request) const;

  std::string token_;
  std::vector<std::string> names_;
};

/// docs/inspector.md is the contract.
http::Response response_to(const ApiError& error);

}  // namespace statecast::admin
