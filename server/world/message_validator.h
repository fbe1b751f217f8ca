// Holds one client's messages against what the game declares.
#pragma once

#include "model/game.h"
#include "model/payload.h"
#include "statecast/function_ref.h"
#include "world/commands.h"

namespace statecast {

class MessageValidator {
 public:
  explicit MessageValidator(const Game& game) : game_(&game), paid_until_(game.messages.size()) {}

  /// The order that delivers a message. Throws ArgumentError with the reason for refusing it, and
  /// then does not count it. `now` is in ticks, on a clock that no pause stops.
  Order admit(std::string_view name, const NamedArguments& arguments, EntityId sender, Ticks now,
              FunctionRef<bool(EntityId)> is_in_view);

 private:
  const Game* game_;
  /// For each message: when those sent so far would have ended, had they kept to its rate.
  std::vector<Fixed> paid_until_;
};

}  // namespace statecast
