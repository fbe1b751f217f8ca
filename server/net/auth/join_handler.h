// Handles `POST /join` by issuing tickets. It has no socket or clock, and logs no token or ticket.
#pragma once

#include <array>
#include <set>

#include "core/limits.h"
#include "net/auth/join_error.h"
#include "net/auth/limit_log.h"
#include "net/auth/rate_limiter.h"
#include "net/auth/room_request.h"
#include "net/auth/tickets.h"
#include "net/auth/token.h"
#include "net/http/exchange.h"

namespace statecast::access {

/// Tokens expire by the system clock, which can be set. Everything else uses the monotonic clock.
struct ClockReadings {
  std::chrono::steady_clock::time_point instant;
  Date date;
};

/// Each Outcome's name, and the status of its answer.
inline constexpr auto outcomes = std::to_array<std::pair<std::string_view, http::Status>>({
    {"ticket", http::Status::Ok},
    {"redirect", http::Status::Ok},
    {"malformed", http::Status::BadRequest},
    {"bad_parameters", http::Status::BadRequest},
    {"unauthorized", http::Status::Unauthorized},
    {"expired", http::Status::Gone},
    {"too_fast", http::Status::TooManyRequests},
    {"full", http::Status::Unavailable},
    {"unavailable", http::Status::Unavailable},
});

struct JoinOptions {
  std::string game;
  /// With a secret, a new player needs a token.
  std::optional<Secret> secret;
  std::optional<Secret> travel_key;  ///< That signs travel passes. Without it, none is taken.
  /// With neither this nor a secret, only this machine's own programs and pages may join.
  bool allow_anyone = false;
  std::string host;  ///< The name or address that the server listens on.
  /// Returns nothing while the room opens or moves, and is then called again with the same request,
  /// which it may have narrowed. Throws JoinError.
  std::function<std::optional<RoomLocation>(RoomRequest&)> find_room;
  /// The bytes of a netcode connect token that carries the ticket. Throws JoinError if UDP is not
  /// on offer.
  std::function<std::string(std::string_view ticket, std::string_view user)> connect_token;
};

class JoinHandler {
 public:
  /// The tickets must outlive it.
  JoinHandler(JoinOptions options, Tickets& tickets)
      : options_(std::move(options)), tickets_(tickets) {}

  /// Replies at once, or from a later `poll` if the room is not ready.
  void answer(const http::Request& request, http::Reply reply, ClockReadings now);
  /// Call it whenever a room may have become ready, and several times a second.
  void poll(ClockReadings now);

  /// A token that lets a spectator into the room once, with no seat. It lasts as a ticket does.
  /// Throws JoinError if too many tickets are waiting.
  std::string invite(const RoomLocation& room, std::uint32_t spectator, ClockReadings now);

  /// Throws JoinError if the server is only for its own machine and the request is from elsewhere.
  void check_is_allowed(const http::Request& request) const;
  std::uint64_t count(Outcome outcome) const { return counts_[static_cast<std::size_t>(outcome)]; }

 private:
  /// A token's expiry and signature.
  using SpentToken = std::pair<Date, std::string>;

  struct PendingJoin {
    http::Reply reply;
    std::chrono::steady_clock::time_point deadline;
    RoomRequest room_request;
    Identity identity;
    std::optional<RoomLocation> invited_to;
    bool wants_udp = false;
    std::optional<SpentToken> token;  ///< Usable again unless a ticket is issued.
  };
  struct Answer;
  struct Credentials {
    std::string token;
    std::string guest_secret;
    std::string travel_pass;
  };

  void validate(const http::Request& request, PendingJoin& join, ClockReadings now);
  /// Fills in `join`. A field that is missing or null is empty.
  static Credentials read_body(std::string_view body, PendingJoin& join);
  void take_token(const std::string& token, PendingJoin& join, Date now);
  void take_invitation(std::string_view token, PendingJoin& join);
  void take_pass(const Credentials& credentials, PendingJoin& join, Date now) const;
  /// Returns whether the request has been answered.
  bool try_finish(PendingJoin& join, ClockReadings now);
  Answer issue_ticket(PendingJoin& join, const RoomLocation& found, ClockReadings now);
  void respond(const PendingJoin& join, const Answer& answer);

  JoinOptions options_;
  Tickets& tickets_;
  RateLimiter rate_limiter_{limits::joins_per_second, limits::join_burst};
  LimitLog too_fast_{std::to_string(limits::joins_per_second) + " joins a second"};
  std::list<PendingJoin> waiting_;
  std::set<SpentToken> spent_;
  /// The latest expiry dropped from `spent_`, so that setting the clock back revives no token.
  Date last_forgotten_;
  std::array<std::uint64_t, outcomes.size()> counts_{};
};

}  // namespace statecast::access
