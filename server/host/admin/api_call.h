// An authenticated admin request as a route reads it, and the error with which a route refuses it.
#pragma once

#include <deque>
#include <stdexcept>

#include "net/http/json.h"

namespace statecast::admin {

using http::Request;
using http::Status;

inline constexpr std::string_view prefix = "/admin/";

class ApiError : public std::runtime_error {
 public:
  ApiError(Status why, const std::string& message, std::string instead = "")
      : std::runtime_error(message), status(why), node(std::move(instead)) {}

  Status status;
  std::string node;  ///< The node to ask instead, if any.
};

/// Whatever is missing or malformed throws ApiError.
class ApiCall {
 public:
  explicit ApiCall(const Request& request);

  /// Takes the next part of the path, if it is `part`.
  bool enter(std::string_view part);
  /// Takes the next part of the path, whatever it is.
  std::string take();
  /// Whether the rest of the path is `part`. Throws if it is, but the method is another.
  bool is(std::string_view method, std::string_view part) const;
  [[noreturn]] void no_such_route() const;

  /// The value, if the query is `name=value`.
  std::optional<std::string_view> query(std::string_view name) const;
  /// The values of a query that has no names but these.
  std::map<std::string, std::string> queries(std::initializer_list<std::string_view> names) const;
  const Request& request() const { return request_; }
  /// A JSON object with no keys but these. No body counts as an empty object.
  Json body(std::initializer_list<std::string_view> keys) const;

 private:
  Request request_;
  std::deque<std::string> parts_;
  std::string_view query_;
};

}  // namespace statecast::admin
