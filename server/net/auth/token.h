// The tokens with which a game's backend vouches for a player: JWTs signed with HS256.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "room/identity.h"

namespace statecast::access {

using Date = std::chrono::sys_seconds;

/// The signing key that the server and the game's backend share.
class Secret {
 public:
  /// Throws std::invalid_argument if it is too short.
  explicit Secret(std::string bytes);

  /// HMAC-SHA256.
  std::string sign(std::string_view text) const;
  /// Compares in constant time.
  bool has_signed(std::string_view text, std::string_view signature) const;

 private:
  std::string bytes_;
};

struct Claims {
  Identity identity;  ///< If it names no room, the client may choose.
  Date expiry;
  NamedArguments room_parameters;
};

/// Every token is unique. With an empty `game`, it is valid for any game that has the secret.
/// Throws JoinError for a user id that no server would accept.
std::string make_token(const Secret& secret, const Claims& claims, std::string_view game);

/// Throws JoinError. The caller must detect reuse, which it can do by comparing text, since a valid
/// token has only one encoding.
Claims read_token(const Secret& secret, std::string_view token, std::string_view game, Date now);

/// The user of a token that may have been spent, or have expired. Throws JoinError.
std::string user_of_token(const Secret& secret, std::string_view token);

/// Parses a JSON object such as a token's `parameters`. Throws JoinError.
NamedArguments read_parameters(std::string_view text);

}  // namespace statecast::access
