// The behaviour runs before the animator on each tick. So that the behaviour still hears of a
// clip's event or end on the right tick, the animator reports it at the end of the tick before.
#include "runtime/animator/animate.h"

#include "animation/clip_events.h"
#include "animation/root_motion.h"
#include "runtime/animator/parameters.h"
#include "runtime/animator/progress.h"
#include "runtime/animator/transition_selector.h"

namespace statecast {
namespace {

/// The triggers that this tick's transitions have used. They are cleared together at the end, so
/// that every layer sees them.
class UsedTriggers {  // Only the first `count_` are read
 public:
  void add(const CompiledExpression& condition) {
    for (const Slot slot : condition.triggers) {
      if (std::ranges::find(all(), slot) == all().end()) slots_[count_++] = slot;
    }
  }
  std::span<const Slot> all() const { return {slots_.data(), count_}; }

 private:
  std::array<Slot, limits::variables> slots_;
  std::size_t count_ = 0;
};

std::optional<StateEntry> take_play_request(EntityRef& self, const LayerRules& rules) {
  if (!rules.play_request || self.word(rules.play_request->state) == 0) return std::nullopt;
  const auto take = [&](Slot slot) {
    const Word word = self.word(slot);
    self.keep(slot, 0);
    return word;
  };
  return StateEntry{.state = static_cast<std::uint16_t>(take(rules.play_request->state) - 1),
                    .fade = Fixed::from_raw(take(rules.play_request->fade)),
                    .offset = Fixed::from_raw(take(rules.play_request->offset))};
}

/// The tick on which an output flips (on, or off for Fading), unless the layer changes first.
Tick flip_tick(const AnimatorOutput& output, const LayerState& state) {
  if (output.flag == AnimatorFlag::Fading) return state.count > 1 ? state.fade_end() : Tick{};
  if (!output.states.contains(state.current().state)) return Tick::never();
  if (output.flag == AnimatorFlag::Playing) return {};
  return Progress{state, 0}.reaches(Progress::loop);
}

void write_outputs(EntityRef& self, const LayerRules& rules, const LayerState& state) {
  for (const AnimatorOutput& output : rules.outputs) {
    const bool flipped = self.now() + 1 >= flip_tick(output, state);
    self.set(*output.variable, flipped != (output.flag == AnimatorFlag::Fading) ? 1 : 0);
  }
}

bool is_heard(const LayerRules& rules, const LayerState& state, Tick tick) {
  const auto heard = [&](const Track& track) { return rules.is_heard[track.state]; };
  return !rules.is_heard.empty() && std::ranges::any_of(state.showing(tick), heard);
}

void send_if_heard(EntityRef& self, const FiredEvent& fired) {
  if (const auto id = self.kind().animator_rules.heard[fired.clip][fired.event]) {
    self.world().send(self, self.id(), {*id, self.id()}, Fixed::one(), 0);
  }
}

/// Sends the entry events of the layer `source`, which has just entered a state, and of its synced
/// layers.
void send_entry_events(EntityRef& self, std::size_t source, const LayerState& before,
                       const LayerState& state) {
  const Animator& animator = self.kind().animator;
  const PresentParameters parameters{self};
  for (std::size_t i = 0; i < animator.layers.size(); ++i) {
    const LayerRules& rules = self.kind().animator_rules.layers[i];
    if (animator.source_of(i) != source || !is_heard(rules, state, self.now())) continue;
    const ClipEvents events{animator, animator.layers[i], state, self.now(), parameters};
    events.on_entry(&before, [&](const FiredEvent& fired) { send_if_heard(self, fired); });
  }
}

void send_coming_events(EntityRef& self, const Layer& layer, const LayerState& state) {
  const PresentParameters parameters{self};
  const ClipEvents events{self.kind().animator, layer, state, self.now(), parameters};
  events.on_next_tick([&](const FiredEvent& fired) { send_if_heard(self, fired); });
}

void advance(EntityRef& self, std::size_t index, LayerState& state, UsedConditions used) {
  const TransitionSelector selector{self, index, state};
  Playback playback{self, index, state};
  std::optional<StateEntry> entry =
      take_play_request(self, self.kind().animator_rules.layers[index]);
  if (!entry) entry = state.count == 0 ? selector.first(used) : selector.next(used);
  if (entry) {
    self.world().playing(self, index, entry->state, entry->by);
    const LayerState before = std::exchange(state, playback.started(*entry));
    send_entry_events(self, index, before, state);
  } else {
    playback.repace();
  }
}

Tick next_heard_event(const EntityView& self, const Layer& layer, const LayerState& state) {
  // A damped parameter may bring in any clip of a blend as it moves.
  if (is_any_parameter_damping(self)) return self.now() + 2;
  const PresentParameters parameters{self};
  const ClipEvents events{self.kind().animator, layer, state, self.now() + 1, parameters};
  return events.next([&](const FiredEvent& fired) {
    return self.kind().animator_rules.heard[fired.clip][fired.event].has_value();
  });
}

/// Whether a layer may move the root on the next tick other than as it did on this one.
bool may_change_root_motion(const EntityView& self, std::size_t layer, const LayerState& state) {
  const Animator& animator = self.kind().animator;
  // A layer that has just changed may have stopped a clip with a root path.
  return state.since == self.now() ||
         std::ranges::any_of(state.showing(self.now() - 1), [&](const Track& track) {
           const Fixed time = track_time(state, track, moment_of(self.now() - 1));
           const bool has_ended = track.speed.raw() < 0 ? time <= Fixed{} : time >= track.length;
           const bool may_loop = animator.layers[layer].sync ||
                                 self.kind().animator_rules.layers[layer].states[track.state].loops;
           return animator.moves_root[animator.layers[layer].states[track.state].motion] &&
                  (may_loop || !has_ended);
         });
}

/// Whether a change of pace may give a layer something to do later.
bool is_timed(const Kind& kind, std::size_t layer, const LayerState& state) {
  if (state.count == 0) return false;
  const Animator& animator = kind.animator;
  const LayerRules& rules = kind.animator_rules.layers[layer];
  const std::uint16_t current = state.current().state;
  const auto awaits_end = [&](const AnimatorOutput& output) {
    return output.flag == AnimatorFlag::Finished && output.states.contains(current);
  };
  if ((!rules.is_heard.empty() && rules.is_heard[current]) ||
      (animator.has_root_motion() &&
       animator.moves_root[animator.layers[layer].states[current].motion]) ||
      std::ranges::any_of(rules.outputs, awaits_end))
    return true;
  if (!animator.layers[layer].has_tracks()) return false;
  const auto has_exit_time = [](const AnimatorTransition& each) {
    return each.exit_time.has_value();
  };
  const StateRules& own = rules.states[current];
  return (own.varying_speed && own.varying_speed->drifts) ||
         std::ranges::any_of(own.transitions, has_exit_time) ||
         std::ranges::any_of(rules.from_any, has_exit_time);
}

}  // namespace

void add_root_motion(const EntityView& self, std::span<const LayerState> layers,
                     Steering& steering) {
  if (steering.footing == Steering::Footing::Flying) return;
  const Vec3 move = root_motion(self.kind().animator, layers, self.now(), PresentParameters{self});
  if (move == Vec3{}) return;
  // A move that starts with a turn goes the new way.
  const bool turns_at_once = steering.heading && steering.turn_rate == Fixed{};
  const Fixed yaw =
      turns_at_once ? *steering.heading : self.actor().body.segment.yaw_before(self.now());
  const Fixed fastest =
      Fixed::ratio(limits::speed_metres_per_second, self.game().settings.tick_rate);
  steering.velocity = at_most(steering.velocity + turned_to(move, heading(yaw)), fastest);
}

void animate(EntityRef& self, std::span<LayerState> layers) {
  if (layers.empty()) return;
  update_parameters(self, std::ranges::none_of(layers, &LayerState::count));
  advance_layers(self, layers);
}

void advance_layers(EntityRef& self, std::span<LayerState> layers) {
  const Animator& animator = self.kind().animator;
  const AnimatorRules& rules = self.kind().animator_rules;
  UsedTriggers triggers;
  const auto used = [&](const CompiledExpression& condition) { triggers.add(condition); };
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (animator.layers[i].has_tracks()) advance(self, i, layers[i], used);
  }
  self.consume_triggers(triggers.all());

  for (std::size_t i = 0; i < layers.size(); ++i) {
    const LayerState& state = layers[animator.source_of(i)];
    write_outputs(self, rules.layers[i], state);
    if (is_heard(rules.layers[i], state, self.now())) {
      send_coming_events(self, animator.layers[i], state);
    }
  }
}

bool plan_layer_sleep(const EntityView& self, std::span<LayerState> layers, Sleep& sleep) {
  const Tick next = self.now() + 1;
  const auto tell_before = [&](Tick tick) {
    if (tick > next && tick != Tick::never()) sleep.no_later_than(tick - 1);
  };
  const Animator& animator = self.kind().animator;
  bool are_timed = false;
  for (std::size_t i = 0; i < layers.size() && sleep.wake > next; ++i) {
    const LayerRules& rules = self.kind().animator_rules.layers[i];
    LayerState& state = layers[animator.source_of(i)];
    are_timed = are_timed || is_timed(self.kind(), i, state);
    if (animator.layers[i].has_tracks()) {
      Playback{self, i, state}.plan_sleep(sleep);
      TransitionSelector{self, i, state}.plan_sleep(sleep);
    }
    if (animator.has_root_motion() && may_change_root_motion(self, i, state))
      sleep.no_later_than(next);
    for (const AnimatorOutput& output : rules.outputs) tell_before(flip_tick(output, state));
    if (is_heard(rules, state, next))
      tell_before(next_heard_event(self, animator.layers[i], state));
  }
  return !are_timed && sleep.wake == Tick::never();
}

void request_play(EntityRef& self, std::size_t layer, std::uint16_t state, Fixed fade,
                  Fixed offset) {
  const LayerRules& rules = self.kind().animator_rules.layers[layer];
  self.keep(rules.play_request->state, state + 1);
  self.keep(rules.play_request->fade, fade.raw());
  self.keep(rules.play_request->offset,
            std::clamp(offset, {}, Fixed::from_int(limits::state_loops)).raw());
  // The behaviour may read these again before the animator's turn.
  for (const AnimatorOutput& output : rules.outputs) {
    const bool holds = output.flag == AnimatorFlag::Fading
                           ? fade > Fixed{}
                           : output.flag == AnimatorFlag::Playing && output.states.contains(state);
    self.set(*output.variable, holds ? 1 : 0);
  }
}

}  // namespace statecast
