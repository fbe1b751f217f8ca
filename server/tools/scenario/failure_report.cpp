#include "tools/scenario/failure_report.h"

#include <fmt/format.h>

namespace statecast::scenario {
namespace {

constexpr std::size_t candidates_reported = 3;

/// Whether taking it could enter one of the failure's states, or change one of its variables.
bool bears_on(const Behaviour& behaviour, const Transition& transition,
              const ScenarioFailure& failure) {
  const auto is_topic = [&](const Variable* variable) {
    return failure.topics.contains(variable->name.text);
  };
  const auto is_entered = [&](StateId target) {
    for (std::size_t i = index_of(target); i < index_of(behaviour[target].end); ++i) {
      const State& state = behaviour.states[i];
      if (failure.topics.contains(state.name) || std::ranges::any_of(state.sets, is_topic))
        return true;
    }
    return false;
  };
  return std::ranges::any_of(transition.sets, is_topic) ||
         std::ranges::any_of(transition.targets, is_entered);
}

std::string describe_candidates(const EntityView& self, const ScenarioFailure& failure) {
  std::vector<TransitionReport> candidates = explain(self);
  // After those that bear on it come the other ways out of its states, which may lead there.
  const auto rank = [&](const TransitionReport& each) {
    const Transition& transition = *each.transition;
    if (bears_on(self.behaviour(), transition, failure)) return 0;
    return transition.targets.empty() ? 3 : transition.events.empty() ? 1 : 2;
  };
  std::ranges::stable_sort(candidates, {}, rank);
  const std::size_t likely =
      std::ranges::count_if(candidates, [&](const auto& each) { return rank(each) <= 1; });
  const std::size_t shown = std::min(likely > 0 ? likely : candidates.size(), candidates_reported);
  if (shown == 0) return {};
  std::string text = "\n  what it could do next:";
  for (const TransitionReport& candidate : std::span{candidates}.first(shown))
    text += "\n" + indented(describe(self.behaviour(), candidate), 2);
  if (shown < candidates.size())
    text += fmt::format("\n    and {} more", candidates.size() - shown);
  return text;
}

}  // namespace

std::string describe_role(const ScenarioRunner& runner, std::size_t role,
                          const ScenarioFailure& failure) {
  const std::string& name = runner.roles()[role].name;
  const EntityId id = runner.id_of(role);
  if (!id) return name + " has not been found";
  std::string history;
  for (const TakenTransition& taken : runner.recent_transitions(id))
    history += fmt::format("\n    tick {:<5} {}", taken.tick.number, to_string(taken));
  if (!history.empty()) history = "\n  its last transitions:" + history;

  const Entity* entity = runner.entity_of(role);
  if (entity == nullptr)
    return fmt::format("{} (entity {}) is not there{}", name, id.number, history);
  const EntityView self = runner.world().inspect(*entity);
  const auto [x, y, z] = entity->actor.body.segment.position_after(self.now());
  return printable(fmt::format("{} ({} {}) is in {}, at [{:.2f}, {:.2f}, {:.2f}]", name,
                               self.kind().name.text, id.number, leaves_of(self), x.to_double(),
                               y.to_double(), z.to_double())) +
         history + describe_candidates(self, failure);
}

}  // namespace statecast::scenario
