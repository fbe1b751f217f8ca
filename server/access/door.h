// `POST /join`: who gets a ticket. It has no socket or clock, and logs nothing.
#pragma once

#include <set>

#include "access/exchange.h"
#include "access/throttle.h"
#include "access/tickets.h"
#include "access/token.h"
#include "core/limits.h"

namespace statecast::access {

/// Tokens go by the calendar, which can be set; all else goes by a clock that cannot.
struct Moment {
  std::chrono::steady_clock::time_point instant;
  Date date;
};

struct DoorOptions {
  std::string game;
  /// With one, a new player needs a token.
  std::optional<Secret> secret;
  /// With neither this nor a secret, only this machine's own programs and pages may join.
  bool allow_anyone = false;
  std::string host;  ///< The name or address that the server listens on.
  std::function<bool(std::string_view resume_key)> can_resume;
  /// The bytes of a netcode connect token that carries the ticket. Throws Refusal if UDP is not on
  /// offer.
  std::function<std::string(std::string_view ticket, std::string_view user)> connect_token;
};

class Door {
 public:
  explicit Door(DoorOptions options) : options_(std::move(options)) {}

  Response answer(const Request& request, Moment now);
  /// Uses a ticket up. Empty if it is unknown, used or too old.
  std::optional<Identity> redeem(std::string_view ticket, Moment now) {
    return tickets_.redeem(ticket, now.instant);
  }

 private:
  /// A token's expiry and signature.
  using SpentToken = std::pair<Date, std::string>;

  std::string admit(const Request& request, Moment now);
  void check_is_local(const Request& request) const;
  void forget_expired_tokens(Date now);
  void check_is_unspent(const SpentToken& token) const;
  std::string hand_out(const Identity& identity, bool udp, Moment now);

  DoorOptions options_;
  Throttle throttle_{limits::joins_per_second, limits::join_burst};
  Tickets tickets_;
  std::set<SpentToken> spent_;
  /// The latest expiry dropped from `spent_`: setting the calendar back revives no token.
  Date last_forgotten_;
};

}  // namespace statecast::access
