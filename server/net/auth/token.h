// The tokens with which a game's backend vouches for a player: JWTs signed with HS256.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "room/identity.h"

namespace statecast::access {

using Date = std::chrono::sys_seconds;

/// What the server and the backend share.
class Secret {
 public:
  /// Throws std::invalid_argument if it is too short.
  explicit Secret(std::string bytes);

  /// HMAC-SHA256.
  std::string sign(std::string_view text) const;

 private:
  std::string bytes_;
};

struct Claims {
  Identity identity;  ///< If it names no room, the client may choose.
  Date expiry;
  NamedArguments room_parameters;
};

/// No two are the same. An empty `game` makes one for any game that has the secret. Throws Refusal
/// for a user id that no server would take.
std::string make_token(const Secret& secret, const Claims& claims, std::string_view game);

/// Throws Refusal. Whether the token has been used before is for the caller to know: a good token
/// has only one spelling.
Claims read_token(const Secret& secret, std::string_view token, std::string_view game, Date now);

/// Of a JSON object such as a token's `parameters`. Throws Refusal.
NamedArguments read_parameters(std::string_view text);

}  // namespace statecast::access
