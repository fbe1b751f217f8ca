// Explains a machine's decisions: each transition that it could take, and what prevents it.
#pragma once

#include "runtime/entity_ref.h"

namespace statecast {

struct TransitionReport {
  struct Reading {
    std::string name;
    std::string value;
  };

  const Transition* transition = nullptr;
  std::string verdict;            ///< "taken", "condition is false", "waits for event hurt"...
  std::vector<Reading> readings;  ///< Each name in its condition.
  bool taken = false;
};

/// The value on `tick` of each name in a condition. Without an event, its fields are left out.
std::vector<TransitionReport::Reading> readings_of(const EntityView& self,
                                                   const CompiledExpression& condition, Tick tick,
                                                   bool has_event);
/// A title with its place, and below it a verdict with its readings. It is safe to print.
std::string two_lines(std::string_view title, const Place& where, std::string verdict,
                      std::span<const TransitionReport::Reading> readings);

/// The transitions of the active states, those of each leaf in the order in which they are tried.
/// While the machine is deciding, `event` is what it is handling and `taken` is what it chose.
std::vector<TransitionReport> explain(const EntityView& self, const Event* event = nullptr,
                                      std::span<const Transition* const> taken = {});

/// The status of an active state's activity.
struct ActivityReport {
  StateId state{};
  const ActivityOrigin* origin = nullptr;
  Status status = Status::Running;
  std::vector<const ActivityOrigin*> running;       ///< The innermost, in a composite.
  std::vector<TransitionReport::Reading> readings;  ///< The values that they watch.
};

std::vector<ActivityReport> explain_activities(const EntityView& self);

/// What one of an entity's senses makes of its surroundings.
struct SenseReport {
  std::string name;
  std::vector<SenseVerdict> verdicts;
};

/// Why the machine as a whole is not running, if it is held after a tick that did not settle.
std::optional<std::string> explain_hold(const EntityView& self);

/// "Alive/Fight#2" is the third transition of that state, and "#0" is the machine's first. It stays
/// the same through a reload that only changes other states.
std::string transition_id(const Behaviour& behaviour, const Transition& transition);

/// "Chase -> Attack, when target.distance <= reach"
std::string describe(const Behaviour& behaviour, const Transition& transition);

/// The description in quotes, with its place, to go in a sentence.
std::string cite(const Behaviour& behaviour, const Transition& transition);

/// Two lines: the transition and its place, then its verdict and readings.
std::string describe(const Behaviour& behaviour, const TransitionReport& candidate);

/// Two lines: the activity and its place, then its status and readings.
std::string describe(const Behaviour& behaviour, const ActivityReport& report);

/// The sense's name, and then a line for each verdict.
std::string describe(const SenseReport& report);

/// "running", "succeeded" or "failed"
std::string_view to_string(Status status);

}  // namespace statecast
