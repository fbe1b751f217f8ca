// The undo log of the exchange that is running.
#pragma once

#include <vector>

#include "model/behaviour.h"

namespace statecast {

struct Exchange {
  /// A variable as it was before the exchange first changed it.
  struct Before {
    EntityId entity;
    const Variable* variable;
    std::size_t first_word;  ///< In `words`: its words of the record, and then its elements.
    std::size_t element_words;
  };

  enum class Failure : std::uint8_t { None, Leaving, Unmet, NoHolder, DoesNotFit };

  std::vector<Before> log;
  std::vector<Word> words;
  std::size_t edits = 0;  ///< How many the tick had before the exchange.
  Failure failure = Failure::None;
  // What failed, for explanations.
  const CompiledExpression* condition = nullptr;
  const Variable* variable = nullptr;

  bool has_failed() const { return failure != Failure::None; }
};

}  // namespace statecast
