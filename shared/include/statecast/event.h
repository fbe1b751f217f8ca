// Events, as parts raise, send and emit them.
#pragma once

#include <array>
#include <vector>

#include "statecast/expression.h"
#include "statecast/ids.h"

namespace statecast {

class Self;

using Payload = std::array<Word, 32>;

struct Event {
  EventId id = EventId::Any;
  EntityId sender;
  Payload payload{};
};

/// Who, outside the world, is told of an event that an entity emits.
enum class Audience : std::uint8_t { Viewers, Owner, Team, Everyone, Host };

/// An event with an expression for each value that a file gives it.
struct EventTemplate {
  EventId id = EventId::Any;
  Payload defaults{};
  std::vector<std::pair<std::size_t, Expression>> values;  ///< Each with its first word.

  Event evaluate(const Self& sender) const;
};

}  // namespace statecast
