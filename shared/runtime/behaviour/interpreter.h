// Runs a behaviour for one tick, to completion: the event loop and the choice of transitions of the
// W3C SCXML algorithm, with priorities, timers and activities added. docs/behaviours.md is the
// contract.
#pragma once

#include "runtime/behaviour/microstep.h"

namespace statecast {

/// Holds no state between calls but its buffers, so one serves a whole world.
class Interpreter {
 public:
  /// The logic phase, at most once a tick for an entity. `forced` states are entered first,
  /// whatever the machine's transitions say; `StateId::None` exits every state and stops the
  /// machine. On the tick of a reload, `changed` is for `Microstep::repair_after_reload`.
  void run(EntityRef& self, std::span<const StateId> forced = {},
           const std::vector<bool>* changed = nullptr);

  /// What its activities ask of the motor, in the physics phase.
  static Steering steer(const EntityRef& self);

 private:
  /// Starts the machine if need be, and enters the forced states. Returns whether it then runs.
  bool start(EntityRef& self, std::span<const StateId> forced);
  void force(EntityRef& self, StateId target);
  static void stop(EntityRef& self);
  /// Takes transitions and events until there are none left.
  void settle(EntityRef& self);
  /// Takes the next event, and the transitions that it enables. Returns whether there was one.
  bool take_event(EntityRef& self);
  bool may_have_event(const EntityRef& self) const {
    return next_raised_ < raised_.size() || self.may_have_mail();
  }
  /// Takes the transitions that `event`, or no event, enables. Returns whether there were any.
  bool take_enabled(EntityRef& self, const Event* event);
  const Transition* first_enabled(const EntityView& self, const State& leaf,
                                  const Event* event) const;
  /// Whether the gate of a transition lets it through on this tick.
  bool is_open(const EntityView& self, const Transition& transition) const;
  /// Takes those of `enabled_` that win their conflicts. Returns whether there were any.
  bool take_winners(EntityRef& self, const Event* event);
  void add_unless_preempted(const EntityView& self, const Transition& transition);
  /// Updates the states that have not yet been updated on this tick.
  void update_states(EntityRef& self);
  void stall(EntityRef& self);

  Microstep microstep_;
  ActionScratch scratch_;
  std::vector<Event> raised_;
  std::size_t next_raised_ = 0;
  std::size_t steps_ = 0;
  std::vector<const Transition*> enabled_;
  std::vector<SelectedTransition> selected_;
  std::vector<const Transition*> taken_;  ///< On this tick.
  std::vector<StateId> updating_;
};

}  // namespace statecast
