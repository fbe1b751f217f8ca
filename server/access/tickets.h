// The tickets that have been handed out and not yet used.
#pragma once

#include <chrono>
#include <list>
#include <unordered_map>

#include "room/identity.h"

namespace statecast::access {

class Tickets {
 public:
  using Instant = std::chrono::steady_clock::time_point;

  /// Throws Refusal if too many are waiting.
  std::string issue(Identity identity, Instant now);
  /// Uses it up. Empty if it is unknown, used or too old.
  std::optional<Identity> redeem(std::string_view ticket, Instant now);

 private:
  struct Ticket {
    std::string text;
    Identity identity;
    Instant expiry;
  };

  void forget_old(Instant now);

  std::list<Ticket> by_age_;
  std::unordered_map<std::string_view, std::list<Ticket>::iterator> by_text_;
};

}  // namespace statecast::access
