// An event that a behaviour emitted, as it waits for the timeline.
#pragma once

#include <string_view>
#include <vector>

#include "definitions.h"
#include "statecast/callbacks.h"

namespace statecast::client {

/// It keeps words rather than `Values`, so that it takes little more room than it did on the wire.
struct Emission {
  Entity entity = 0;
  std::string_view kind;
  const EventDefinition* definition = nullptr;
  std::vector<Word> payload;  ///< As many words as the definition has.
  std::uint32_t tick = 0;

  Event decode() const;
};

}  // namespace statecast::client
