#include "world/transition_log.h"

#include <fmt/format.h>

#include "core/text.h"

namespace statecast {

std::string show_briefly(const Type& type, std::span<const Word> words) {
  constexpr std::size_t most_bytes = 200;
  return abbreviated(show_value(type, words), most_bytes);
}

const Kind* kind_of(const World& world, EntityId id) {
  if (const Entity* entity = world.population().find(id)) return &world.game()[entity->kind];
  const std::vector<Changes::Departure>& departures = world.changes().departures;
  const auto found = std::ranges::find(departures, id, &Changes::Departure::entity);
  return found == departures.end() ? nullptr : &world.game()[found->kind];
}

EventReport report_event(const World& world, const Event& event) {
  const EventTable& events = world.game().events;
  EventReport report{.name = events[event.id].name.text, .sender = event.sender};
  if (const Kind* kind = kind_of(world, event.sender)) report.sender_kind = kind->name.text;
  const std::span<const PayloadField> fields = events.payload(event.id);
  for (const PayloadField& field : fields) {
    report.values.push_back(
        {field.name, show_briefly(field.type, field_value(fields, field, event.payload))});
  }
  return report;
}

std::vector<WriteReport> report_writes(const Changes::Decision& decision) {
  std::vector<WriteReport> reports;
  reports.reserve(decision.writes.size());
  for (const auto& [variable, from, to] : decision.writes) {
    reports.push_back({variable->name.text, show_briefly(variable->type, from),
                       show_briefly(variable->type, to)});
  }
  return reports;
}

std::vector<std::string> leaves_entered(const World& world, EntityId entity, KindId kind,
                                        std::size_t first, std::size_t end) {
  std::vector<std::string> paths;
  for (const auto& [whose, id] : std::span{world.changes().entries}.subspan(first, end - first)) {
    if (whose != entity) continue;
    const State& state = world.game()[kind].behaviour[id];
    if (state.is_leaf()) paths.push_back(state.path.text);
  }
  return paths;
}

std::vector<TakenTransition> transitions_taken(const World& world) {
  std::vector<TakenTransition> all;
  for (const Changes::Decision& decision : world.changes().decisions) {
    const Kind& kind = world.game()[decision.kind];
    for (const TransitionReport& candidate : decision.candidates) {
      if (!candidate.taken) continue;
      const Transition& transition = *candidate.transition;
      TakenTransition& taken =
          all.emplace_back(TakenTransition{.tick = world.now(),
                                           .entity = decision.entity,
                                           .kind = kind.name.text,
                                           .from = kind.behaviour[transition.source].path.text,
                                           .label = transition.label,
                                           .place = to_string(transition.place),
                                           .readings = candidate.readings,
                                           .writes = report_writes(decision)});
      if (decision.event) taken.event = report_event(world, *decision.event);
      for (const StateId target : transition.targets)
        taken.to.push_back(kind.behaviour[target].path.text);
      if (taken.to.empty()) continue;
      taken.entered = leaves_entered(world, decision.entity, decision.kind, decision.first_entry,
                                     decision.end_entry);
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
