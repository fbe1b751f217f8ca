// Events, as parts raise, send and emit them.
#pragma once

#include <array>
#include <vector>

#include "statecast/expression.h"
#include "statecast/ids.h"

namespace statecast {

class Self;

/// The words of an event's values. It is never shorter than `usual_words`, and up to that size it
/// allocates nothing.
class Payload {
 public:
  static constexpr std::size_t usual_words = 32;

  std::size_t size() const { return spilled_.empty() ? usual_words : spilled_.size(); }
  Word* data() { return spilled_.empty() ? usual_.data() : spilled_.data(); }
  const Word* data() const { return spilled_.empty() ? usual_.data() : spilled_.data(); }
  Word* begin() { return data(); }
  Word* end() { return data() + size(); }
  const Word* begin() const { return data(); }
  const Word* end() const { return data() + size(); }

  Word& operator[](std::size_t index) { return data()[index]; }
  /// Zero past the end.
  Word operator[](std::size_t index) const { return index < size() ? data()[index] : 0; }

  /// Adds zeros, until it has at least this many words.
  void grow(std::size_t words) {
    if (words <= size()) return;
    if (spilled_.empty()) spilled_.assign(usual_.begin(), usual_.end());
    spilled_.resize(words);
  }

 private:
  std::array<Word, usual_words> usual_{};
  std::vector<Word> spilled_;
};

struct Event {
  EventId id = EventId::Any;
  EntityId sender;
  Payload payload{};
};

/// Who, outside the world, is told of an event that an entity emits.
enum class Audience : std::uint8_t { Viewers, Owner, Team, Everyone, Host, Player };

/// An event with an expression for each value that a file gives it.
struct EventTemplate {
  EventId id = EventId::Any;
  Payload defaults{};
  std::vector<std::pair<std::size_t, Expression>> values;  ///< Each with its first word.
  /// The lists and maps, by rising word. That word counts the elements, which follow all the
  /// fields.
  std::vector<std::pair<std::size_t, Expression>> collections;
  std::size_t field_words = 0;

  Event evaluate(const Self& sender) const;
};

}  // namespace statecast
