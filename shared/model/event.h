// A game's table of events and their payloads, and an event that waits to be delivered.
#pragma once

#include <map>
#include <optional>

#include "core/ramp.h"
#include "document/node.h"
#include "model/types.h"
#include "statecast/event.h"
#include "statecast/function_ref.h"

namespace statecast {

/// The prefix of the event that a state raises when it completes.
inline constexpr std::string_view completion_prefix = "done.state.";

/// An event in an entity's mailbox: either for that entity, or delayed on its way to another.
struct PendingEvent {
  Fixed due;  ///< In fractional ticks, so that events due within one tick keep their order.
  EntityId to;
  Word tag = 0;  ///< The key of the name by which it can be cancelled.
  Event event;
};

struct PayloadField {
  std::string name;
  Type type;
  std::size_t word = 0;
  std::vector<Word> initial;  ///< Its value if none is given.
  Range bounds;               ///< On what comes from outside: a number, or the characters of text.
  bool is_trusted = false;    ///< Of a join parameter: only a signed token can give it.
};

/// The words that the fields take. A list or a map takes one, which counts its elements. Those
/// elements follow all the fields, in the fields' order.
inline std::size_t words_of(std::span<const PayloadField> fields) {
  return fields.empty() ? 0 : fields.back().word + fields.back().type.words();
}

/// The words of a payload, with the elements of its lists and maps.
std::size_t payload_size(std::span<const PayloadField> fields, std::span<const Word> payload);
/// The value of one of the fields. Words that the payload lacks are zero.
std::vector<Word> field_value(std::span<const PayloadField> fields, const PayloadField& field,
                              std::span<const Word> payload);
/// The words of a payload that has `value_of` each field.
std::vector<Word> pack_payload(std::span<const PayloadField> fields,
                               FunctionRef<std::vector<Word>(const PayloadField&)> value_of);

/// Each field's `initial`.
Payload default_payload(std::span<const PayloadField> fields);
Payload payload_of(std::span<const Word> words);

/// The events of a game. Dots nest names: whoever listens for "hurt" hears "hurt.fire" too.
class EventTable {
 public:
  struct Entry {
    Name name;
    EventId parent = EventId::Any;
    std::vector<PayloadField> payload;
    std::optional<Place> declared;
    std::optional<Place> sent;  ///< One place that raises or sends it.
    std::optional<Place> heard;
    bool offered = false;  ///< The engine sends it, whether or not anyone listens.
    bool emitted = false;  ///< Clients are told of it.
  };

  /// Adds the name and the shorter names that it nests in. Empty if the table is full.
  std::optional<EventId> add(std::string_view name);
  /// For a predicting client, which knows events only by their ids. `parent` must exist.
  void add_unnamed(EventId parent) { entries_.push_back({.parent = parent}); }
  /// The known event that matches the longest prefix of `name`.
  EventId closest(std::string_view name) const;

  bool matches(EventId listened_for, EventId event) const {
    while (event != listened_for && event != EventId::Any) event = (*this)[event].parent;
    return event == listened_for;
  }

  /// An event carries what the name that it nests in carries.
  std::span<const PayloadField> payload(EventId event) const;

  const Entry& operator[](EventId id) const { return entries_[index_of(id)]; }
  Entry& operator[](EventId id) { return entries_[index_of(id)]; }
  std::span<const Entry> entries() const { return entries_; }
  /// Every event's name except `*`.
  std::vector<std::string> names() const;

 private:
  std::vector<Entry> entries_{Entry{Name{"*"}}};
  std::map<std::string, EventId, std::less<>> ids_{{"*", EventId::Any}};
};

}  // namespace statecast
