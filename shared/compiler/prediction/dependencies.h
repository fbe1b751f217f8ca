// What an expression in a player's behaviour reads, and whether a client can know all of that.
#pragma once

#include "compiler/draft.h"
#include "model/program.h"
#include "runtime/entity_view.h"

namespace statecast {

/// The events that `event.` may refer to.
using Events = std::span<const EventId>;

struct Dependencies {
  std::set<const Variable*> variables;  ///< The player's own.
  PayloadMask payload = 0;
  bool reads_long_payload = false;  ///< A list, or a word that the mask has no bit for.
  std::set<std::pair<Property, Word>> properties;  ///< The player's own, each with its detail.
  /// Why no client can evaluate it, such as "draws a random number". Empty if one can.
  std::string obstacle;
  const Variable* secret = nullptr;  ///< One that is visible to nobody, and that its value shows.
};

class DependencyFinder {
 public:
  DependencyFinder(const Game& game, const KindDraft& kind);

  const Variable& variable_at(Word slot) const {
    if (slot == owner_slot) return owner_variable();
    return slot >= first_velocity_slot ? *velocity_variable_at(slot) : *variables_[slot];
  }
  Dependencies of(const CompiledExpression& expression) const;

 private:
  /// `bound` is a secret that the enclosing loops have given a name to, if there is one.
  void trace_secrets(const PartCalls& calls, Events events, const Variable* bound = nullptr);
  void trace_secret(const Variable* secret, const Variable& into);
  const Variable* secret_in(const CompiledExpression& value, Events events) const;
  void add_variable(Word slot, Dependencies& into) const;
  void add_collection(const CollectionSource& source, Dependencies& into) const;
  void add_query_of_another(const PropertyQuery& query, bool is_of_room, Dependencies& into) const;

  const Game& game_;
  const Behaviour& behaviour_;
  std::vector<const Variable*> variables_;  ///< By slot.
  /// The hidden variables that are worked out from a secret, each with that secret.
  std::map<const Variable*, const Variable*> derived_;
  /// The same for the words of the events that the player sends.
  std::map<std::pair<EventId, Word>, const Variable*> derived_payloads_;
};

/// The call's argument of that role, or null.
const PartArgument* find_argument(const PartCall& call, PartArgument::Role role);

/// Visits each list of calls in a kind's behaviour, with the transition that runs it, if any.
void each_call_list(const KindDraft& kind,
                    FunctionRef<void(const PartCalls&, const Transition*)> visit);

/// Whether a transition that listens for `events` is set off by `sent`.
inline bool hears(const EventTable& table, Events events, EventId sent) {
  return std::ranges::any_of(events, [&](EventId each) { return table.matches(each, sent); });
}

inline Events events_of(const Transition* transition) {
  return transition != nullptr ? transition->events : Events{};
}

/// The words of a payload that an expression gives, from `first` on, as far as a mask goes.
inline PayloadMask payload_mask(Word first, const Expression& value) {
  const auto below = [](std::size_t end) {
    return static_cast<PayloadMask>((std::uint64_t{1} << std::min(end, Payload::usual_words)) - 1);
  };
  return below(index_of(first) + value.compiled().result.parts.size()) & ~below(index_of(first));
}

inline bool fits_payload_mask(Word first, const Expression& value) {
  return index_of(first) + value.compiled().result.parts.size() <= Payload::usual_words;
}

}  // namespace statecast
