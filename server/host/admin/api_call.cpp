#include "host/admin/api_call.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/limits.h"

namespace statecast::admin {
namespace {

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '%') {
      const std::string_view digits = text.substr(i + 1, 2);
      if (std::from_chars(digits.begin(), digits.end(), byte, 16).ptr - digits.begin() != 2)
        throw ApiError{Status::BadRequest, "a % in the path needs two hex digits"};
      i += 2;
    }
    decoded += static_cast<char>(byte);
  }
  return decoded;
}

/// Copying a value recurses, and adding to an object searches it, so both are bounded.
Json parse_within_limits(std::string_view text) {
  std::size_t values = 0;
  const auto count = [&](int depth, Json::parse_event_t, const Json&) {
    if (depth <= limits::admin_body_depth && ++values <= limits::admin_body_values) return true;
    throw ApiError{Status::BadRequest,
                   fmt::format("the body may have {} keys and values, nested {} deep",
                               limits::admin_body_values, limits::admin_body_depth)};
  };
  return Json::parse(text, count, false);
}

}  // namespace

ApiCall::ApiCall(const Request& request) : request_(request) {
  std::string_view path = request.target.substr(prefix.size());
  if (const std::size_t mark = path.find('?'); mark != std::string_view::npos) {
    query_ = path.substr(mark + 1);
    path = path.substr(0, mark);
  }
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find('/'));
    parts_.push_back(percent_decoded(part));
    path.remove_prefix(std::min(part.size() + 1, path.size()));
  }
}

bool ApiCall::enter(std::string_view part) {
  if (parts_.empty() || parts_.front() != part) return false;
  parts_.pop_front();
  return true;
}

std::string ApiCall::take() {
  if (parts_.empty()) no_such_route();
  std::string part = std::move(parts_.front());
  parts_.pop_front();
  return part;
}

bool ApiCall::is(std::string_view method, std::string_view part) const {
  if (part.empty() ? !parts_.empty() : parts_.size() != 1 || parts_.front() != part) return false;
  if (request_.method == method) return true;
  throw ApiError{Status::MethodNotAllowed, fmt::format("this route takes {} only", method)};
}

void ApiCall::no_such_route() const {
  throw ApiError{Status::NotFound, fmt::format("there is no route {}", request_.target)};
}

std::optional<std::string_view> ApiCall::query(std::string_view name) const {
  if (query_.empty()) return std::nullopt;
  if (query_.starts_with(fmt::format("{}=", name))) return query_.substr(name.size() + 1);
  throw ApiError{Status::BadRequest, fmt::format(R"(the query may have only "{}")", name)};
}

std::map<std::string, std::string> ApiCall::queries(
    std::initializer_list<std::string_view> names) const {
  std::map<std::string, std::string> values;
  for (std::string_view rest = query_; !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find('&'));
    const std::string_view name = pair.substr(0, pair.find('='));
    if (name == pair || std::ranges::find(names, name) == names.end()) {
      throw ApiError{Status::BadRequest, fmt::format(R"(the query may have only "{}")",
                                                     fmt::join(names, R"(" and ")"))};
    }
    values[std::string{name}] = percent_decoded(pair.substr(name.size() + 1));
    rest.remove_prefix(std::min(pair.size() + 1, rest.size()));
  }
  return values;
}

Json ApiCall::body(std::initializer_list<std::string_view> keys) const {
  Json body = request_.body.empty() ? Json::object() : parse_within_limits(request_.body);
  if (!body.is_object()) throw ApiError{Status::BadRequest, "the body must be a JSON object"};
  for (const auto& item : body.items()) {
    if (std::ranges::find(keys, item.key()) != keys.end()) continue;
    throw ApiError{
        Status::BadRequest,
        fmt::format(
            R"(the body has "{}", but this route takes {})", item.key(),
            keys.size() == 0 ? "nothing" : fmt::format(R"("{}")", fmt::join(keys, R"(" and ")")))};
  }
  return body;
}

}  // namespace statecast::admin
