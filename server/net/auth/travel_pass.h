// The signed pass with which one room sends a player to another, on any node.
#pragma once

#include "net/auth/token.h"

namespace statecast::limits {

inline constexpr std::int64_t pass_seconds = 30;
inline constexpr std::size_t pass_bytes = 4608;  ///< With a token, it fits a request's body.

}  // namespace statecast::limits

namespace statecast::access {

struct TravelPass {
  std::string id;
  Date expiry;
  /// The store of saves knows whether it has been used. If not, each process must remember that.
  bool is_stored = false;
  std::string user;
  std::string token_parameters;      ///< As in Identity.
  NamedArguments join_parameters;    ///< For this join alone.
  std::string room;                  ///< A name, or `any_room`.
  NamedArguments room_parameters;    ///< That the room must have.
  NamedArguments origin_parameters;  ///< Of the room that the player leaves.
};

/// Throws ArgumentError if it is too long.
std::string write_pass(const Secret& key, const TravelPass& pass, std::string_view game);
/// Throws JoinError.
TravelPass read_pass(const Secret& key, std::string_view text, std::string_view game, Date now);

}  // namespace statecast::access
