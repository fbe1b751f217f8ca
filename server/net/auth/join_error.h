// The outcomes of a request to join, and the exception that refuses one.
#pragma once

#include <cstdint>
#include <stdexcept>

namespace statecast::access {

/// All but the first two are refusals.
enum class Outcome : std::uint8_t {
  Ticket,
  Redirect,
  Malformed,
  BadParameters,
  Unauthorized,
  Expired,
  TooFast,
  Full,
  Unavailable,
};

/// Its message goes to the client, and never quotes a secret.
class JoinError : public std::runtime_error {
 public:
  JoinError(Outcome why, const std::string& message) : std::runtime_error(message), outcome(why) {}

  Outcome outcome;
};

}  // namespace statecast::access
