#include "world/transition_log.h"

#include <fmt/format.h>

namespace statecast {

std::vector<TakenTransition> transitions_taken(const World& world) {
  const Changes& changes = world.changes();
  std::vector<TakenTransition> all;
  for (auto decision = changes.decisions.begin(); decision != changes.decisions.end(); ++decision) {
    const Kind& kind = world.game()[decision->kind];
    const Behaviour& behaviour = kind.behaviour;
    const auto next = decision + 1;
    const std::size_t end =
        next == changes.decisions.end() ? changes.entries.size() : next->first_entry;
    std::vector<std::string> entered;
    for (std::size_t i = decision->first_entry;
         i < end && changes.entries[i].entity == decision->entity; ++i) {
      const State& state = behaviour[changes.entries[i].state];
      if (state.is_leaf()) entered.push_back(state.path.text);
    }
    for (const TransitionReport& candidate : decision->candidates) {
      if (!candidate.taken) continue;
      const Transition& transition = *candidate.transition;
      TakenTransition& taken =
          all.emplace_back(TakenTransition{.tick = changes.tick,
                                           .entity = decision->entity,
                                           .kind = kind.name.text,
                                           .from = behaviour[transition.source].path.text,
                                           .event = decision->event,
                                           .label = transition.label,
                                           .place = to_string(transition.place),
                                           .readings = candidate.readings});
      for (const StateId target : transition.targets)
        taken.to.push_back(behaviour[target].path.text);
      if (!taken.to.empty()) taken.entered = entered;
    }
  }
  return all;
}

std::string to_string(const TakenTransition& taken) {
  std::string text = taken.from.empty() ? "(any state)" : taken.from;
  text += taken.to.empty() ? " stays" : fmt::format(" -> {}", fmt::join(taken.to, ", "));
  if (!taken.label.empty()) text += ", " + taken.label;
  for (const char* lead = " ["; const auto& [name, value] : taken.readings)
    text += fmt::format("{}{} = {}", std::exchange(lead, ", "), name, value);
  return printable(fmt::format("{}{} ({})", text, taken.readings.empty() ? "" : "]", taken.place));
}

std::string leaves_of(const EntityView& self) {
  std::vector<std::string_view> leaves;
  self.states().each([&](StateId id, const State& state) {
    if (state.is_leaf() && id != StateId::Root) leaves.emplace_back(state.path.text);
  });
  return leaves.empty() ? "no state" : fmt::format("{}", fmt::join(leaves, ", "));
}

}  // namespace statecast
