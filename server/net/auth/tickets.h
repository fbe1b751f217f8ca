// The tickets that have been handed out and not yet used.
#pragma once

#include <chrono>
#include <deque>
#include <list>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "room/identity.h"

namespace statecast::access {

/// Any thread may use it.
class Tickets {
 public:
  using Instant = std::chrono::steady_clock::time_point;

  /// Throws JoinError if too many are waiting.
  std::string issue(Identity identity, Instant now);
  void forget_old(Instant now);

  /// Uses a ticket up. Empty if it is unknown, used or forgotten, or its travel pass is spent.
  std::optional<Identity> redeem(std::string_view ticket);
  /// Whether a ticket has been used that was issued for this travel pass, lately.
  bool has_spent(const std::string& pass) const;
  /// The number of new players who hold a ticket for this room.
  std::size_t newcomers_to(const std::string& room) const;

 private:
  struct Ticket {
    std::string text;
    Identity identity;
    Instant expiry;
  };

  std::optional<Identity> take(std::string_view ticket);

  mutable std::mutex mutex_;
  std::list<Ticket> by_age_;
  std::unordered_map<std::string_view, std::list<Ticket>::iterator> by_text_;
  std::unordered_map<std::string, std::size_t> newcomers_;
  std::unordered_set<std::string> spent_passes_;
  std::deque<std::pair<Instant, std::string>> passes_to_forget_;
};

}  // namespace statecast::access
