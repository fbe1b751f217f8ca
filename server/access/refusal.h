// Why somebody is not let in.
#pragma once

#include <stdexcept>

#include "access/exchange.h"

namespace statecast::access {

/// Its message goes to the client, and never quotes what the client sent.
class Refusal : public std::runtime_error {
 public:
  Refusal(Status status, const std::string& message)
      : std::runtime_error(message), status_(status) {}

  Status status() const { return status_; }

 private:
  Status status_;
};

}  // namespace statecast::access
