#include "runtime/behaviour/explain.h"

#include <fmt/format.h>

#include <set>

#include "runtime/behaviour/gates.h"

namespace statecast {
namespace {

std::string describe_gate(const EntityView& self, const Gate& gate) {
  const std::string left = to_string(self.game().settings.seconds(gate.opens - self.now()));
  switch (gate.cause) {
    case Gate::Cause::TargetActive: return "its target is already active";
    case Gate::Cause::Spent: return "already taken since the state was entered";
    case Gate::Cause::After: return fmt::format("too soon: {}s to go", left);
    case Gate::Cause::HeldFor:
      if (gate.opens == Tick::never()) return "condition has only just become true";
      return fmt::format("condition has not held long enough: {}s to go", left);
    case Gate::Cause::Cooldown: return fmt::format("cooling down: {}s to go", left);
    case Gate::Cause::MinTime:
      return fmt::format("a state that it leaves has not had its min_time: {}s to go", left);
    case Gate::Cause::Interval: return fmt::format("next looked at in {}s", left);
    case Gate::Cause::Open: break;
  }
  return {};
}

std::string verdict_on(const EntityView& self, const Transition& transition, const Event* event,
                       std::span<const Transition* const> taken) {
  if (self.states().has_ended()) return "the machine has ended";
  const bool heard = event != nullptr && is_listening(self, transition, *event);
  const bool waiting = !transition.events.empty() && !heard;
  if (!waiting && transition.when && !self.holds(*transition.when)) return "condition is false";
  const Gate gate = gate_of(self, transition, self.now());
  if (waiting && (gate.cause == Gate::Cause::Open || gate.cause == Gate::Cause::HeldFor)) {
    return "waits for its event";
  }
  if (gate.cause != Gate::Cause::Open) {
    const bool is_missed = !transition.events.empty() && gate.opens != Tick::never();
    return describe_gate(self, gate) + (is_missed ? "; until then its event is dropped" : "");
  }
  if (const Transition* holder = holding_transition(self, transition, self.now())) {
    return fmt::format("{} comes first, and still holds", cite(self.behaviour(), *holder));
  }
  if (self.now() < self.actor().stalled_until) return "ready, but the machine is held";
  return taken.empty() ? "ready" : "ready, but another comes first";
}

const ActivityOrigin& origin_of(const State& state, const Activity& activity) {
  return *std::ranges::find(state.activity_origins, &activity, &ActivityOrigin::activity);
}

void read_inputs(const EntityView& self, const ActivityOrigin& origin, ActivityReport& report) {
  for (std::size_t i = origin.first_input; i < origin.end_input; ++i) {
    for (auto& reading :
         readings_of(self, self.behaviour()[report.state].activity_inputs[i], self.now(), false)) {
      if (std::ranges::count(report.readings, reading.name, &TransitionReport::Reading::name) ==
          0) {
        report.readings.push_back(std::move(reading));
      }
    }
  }
}

void note_running(const EntityView& self, const Activity& activity, ConstMemory memory,
                  ActivityReport& report) {
  bool is_innermost = true;
  activity.each_running(memory, [&](const Activity& child, ConstMemory its_memory) {
    is_innermost = false;
    note_running(self, child, its_memory, report);
  });
  if (!is_innermost) return;
  const ActivityOrigin& origin = origin_of(self.behaviour()[report.state], activity);
  if (&origin != report.origin) report.running.push_back(&origin);
  read_inputs(self, origin, report);
}

}  // namespace

std::vector<TransitionReport::Reading> readings_of(const EntityView& self,
                                                   const CompiledExpression& condition, Tick tick,
                                                   bool has_event) {
  std::vector<TransitionReport::Reading> readings;
  for (const CompiledExpression::Term& term : condition.named) {
    if (!has_event && term.name.starts_with("event.")) continue;
    if (named_literals().contains(term.name)) continue;
    readings.push_back({term.name, show_value(term.type, condition.value(term, self, tick))});
  }
  return readings;
}

std::string two_lines(std::string_view title, const Place& where, std::string verdict,
                      std::span<const TransitionReport::Reading> readings) {
  const char* separator = ": ";
  for (const auto& [name, value] : readings) {
    verdict += fmt::format("{}{} = {}", std::exchange(separator, ", "), name, value);
  }
  const std::string place = to_string(where);
  return fmt::format("  {}{}\n      {}", printable(title),
                     place.empty() ? "" : printable("  (" + place + ")"), printable(verdict));
}

std::vector<TransitionReport> explain(const EntityView& self, const Event* event,
                                      std::span<const Transition* const> taken) {
  std::vector<TransitionReport> candidates;
  std::set<const Transition*> listed;
  self.states().each([&](StateId, const State& state) {
    if (!state.is_leaf()) return;
    for (const Transition* transition : state.candidates) {
      if (!listed.insert(transition).second) continue;
      TransitionReport candidate{.transition = transition,
                                 .taken = std::ranges::count(taken, transition) > 0};
      candidate.verdict = candidate.taken ? "taken" : verdict_on(self, *transition, event, taken);
      if (transition->when) {
        candidate.readings = readings_of(self, *transition->when, self.now(), event != nullptr);
      }
      candidates.push_back(std::move(candidate));
    }
  });
  return candidates;
}

std::vector<ActivityReport> explain_activities(const EntityView& self) {
  std::vector<ActivityReport> reports;
  self.states().each([&](StateId id, const State& state) {
    if (!state.activity) return;
    ActivityReport report{id, &origin_of(state, *state.activity), self.states().status(state)};
    if (report.status == Status::Running) {
      note_running(self, *state.activity, self.states().memory(state), report);
    } else {
      read_inputs(self, *report.origin, report);
    }
    reports.push_back(std::move(report));
  });
  return reports;
}

std::optional<std::string> explain_hold(const EntityView& self) {
  const Tick until = self.actor().stalled_until;
  if (until <= self.now() || until == Tick::never()) return std::nullopt;
  return fmt::format("the machine is held for {}s more, because it did not settle within one tick",
                     to_string(self.game().settings.seconds(until - self.now())));
}

std::string transition_id(const Behaviour& behaviour, const Transition& transition) {
  const State& source = behaviour[transition.source];
  return fmt::format("{}#{}", source.path.text, &transition - source.transitions.data());
}

std::string describe(const Behaviour& behaviour, const Transition& transition) {
  std::vector<std::string_view> targets;
  for (const StateId id : transition.targets) targets.emplace_back(behaviour[id].name);
  std::string text =
      transition.source == StateId::Root ? "any state" : behaviour[transition.source].name;
  text += targets.empty()
              ? " stays"
              : fmt::format(" -> {}",
                            fmt::join(targets, transition.weights.empty() ? " and " : " or "));
  return transition.label.empty() ? text : text + ", " + transition.label;
}

std::string cite(const Behaviour& behaviour, const Transition& transition) {
  return fmt::format(R"("{}" at {})", describe(behaviour, transition), to_string(transition.place));
}

std::string describe(const Behaviour& behaviour, const TransitionReport& candidate) {
  const Transition& transition = *candidate.transition;
  return two_lines(describe(behaviour, transition), transition.place, candidate.verdict,
                   candidate.readings);
}

std::string describe(const Behaviour& behaviour, const ActivityReport& report) {
  std::string verdict{to_string(report.status)};
  const char* separator = " ";
  for (const ActivityOrigin* part : report.running) {
    verdict += fmt::format("{}{} at {}", std::exchange(separator, " and "), part->name,
                           to_string(part->place));
  }
  if (report.status != Status::Running)
    verdict += ", and runs again only if the state is entered again";
  return two_lines(fmt::format("{} does {}", behaviour[report.state].name, report.origin->name),
                   report.origin->place, std::move(verdict), report.readings);
}

std::string describe(const SenseReport& report) {
  std::string text = fmt::format("  the sense {}", printable(report.name));
  for (const SenseVerdict& verdict : report.verdicts) text += "\n      " + printable(verdict.text);
  return text;
}

std::string_view to_string(Status status) {
  if (status == Status::Running) return "running";
  return status == Status::Succeeded ? "succeeded" : "failed";
}

}  // namespace statecast
