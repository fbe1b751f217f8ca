// Validates one client's messages against the game's declarations: names, values and rate limits.
#pragma once

#include "model/game.h"
#include "model/payload.h"
#include "statecast/function_ref.h"
#include "world/commands.h"

namespace statecast {

class MessageValidator {
 public:
  explicit MessageValidator(const Game& game) : game_(&game), busy_until_(game.messages.size()) {}

  /// Returns the Order that delivers a message. Throws ArgumentError to refuse the message, which
  /// then does not count towards the rate limit. `now` is in ticks, on a clock that never pauses.
  Order validate(std::string_view name, const NamedArguments& arguments, EntityId sender, Ticks now,
                 FunctionRef<bool(EntityId)> is_in_view);

 private:
  const Game* game_;
  /// The rate limiter, by message type: the tick on which the client's token bucket is full again.
  std::vector<Fixed> busy_until_;
};

}  // namespace statecast
