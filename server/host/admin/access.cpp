#include "host/admin/access.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/limits.h"
#include "net/auth/host_name.h"

namespace statecast::admin {
namespace {

using access::is_made_of;

/// Compares in constant time.
bool is_same_secret(std::string_view given, std::string_view secret) {
  volatile std::size_t difference = given.size() ^ secret.size();
  for (std::size_t i = 0; i < given.size(); ++i) {
    difference = difference | static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
  }
  return difference == 0;
}

constexpr std::string_view bearer = "bearer ";

bool is_bearer(const Request& request) {
  return lower_case(request.authorization.substr(0, bearer.size())) == bearer;
}

}  // namespace

Access::Access(std::string token, std::string_view host)
    : token_(std::move(token)), names_{lower_case(host)} {
  if (token_.size() < limits::least_token_characters ||
      !is_made_of(lower_case(token_), "abcdefghijklmnopqrstuvwxyz0123456789-._~")) {
    throw std::invalid_argument{fmt::format(
        "the admin token needs at least {} characters, of letters, digits and -._~ only",
        limits::least_token_characters)};
  }
}

void Access::add_name(std::string_view authority) {
  names_.push_back(access::host_name(authority));
}

void Access::check(const Request& request) const {
  const std::string host = lower_case(request.host);
  const std::string name = access::host_name(host);
  if (!access::cannot_be_rebound(name) && std::ranges::count(names_, name) == 0) {
    throw ApiError{Status::Forbidden,
                   "reach the server by its address, by localhost, or by the name given to --host, "
                   "--public-address or --public-url"};
  }
  if (request.origin && !request.is_same_origin &&
      lower_case(*request.origin) != "http://" + host &&
      lower_case(*request.origin) != "https://" + host) {
    throw ApiError{Status::Forbidden, "a page of another origin has no admin access"};
  }
  if (!is_bearer(request)) {
    throw ApiError{Status::Unauthorized, R"(this needs the header "Authorization: Bearer TOKEN")"};
  }
  if (!has_token(request)) {
    throw ApiError{Status::Unauthorized,
                   "this is not the server's admin token; use the link that it gave as it started"};
  }
}

ApiCall Access::admit(const Request& request) const {
  check(request);
  return ApiCall{request};
}

bool Access::has_token(const Request& request) const {
  return is_bearer(request) && is_same_secret(request.authorization.substr(bearer.size()), token_);
}

http::Response response_to(const ApiError& error) {
  Json body{{"error", error.what()}};
  if (!error.node.empty()) body["node"] = error.node;
  http::Response response = http::json_response(body, error.status);
  if (error.status == Status::Unauthorized)
    response.headers.emplace_back("WWW-Authenticate", "Bearer");
  return response;
}

}  // namespace statecast::admin
