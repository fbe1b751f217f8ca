#include "runtime/animator/transition_selector.h"

#include "runtime/animator/progress.h"

namespace statecast {
namespace {

constexpr std::size_t current_track = 0;
constexpr std::size_t source_track = 1;

constexpr auto unobserved = [](const CompiledExpression& /*condition*/, bool /*holds*/) {};

}  // namespace

template <typename Visit>
void TransitionSelector::each_candidate(Tick tick, const Visit& visit) const {
  const bool fading = state_.is_fading(tick);
  // Until a fade is over, its source is the state that transitions leave.
  const std::size_t leaving = fading ? source_track : current_track;

  // Each of these returns whether the search is over.
  const auto offer = [&](const OpenTransition& candidate) {
    const bool is_active =
        fading && candidate.rank == state_.rank && candidate.rank != LayerState::unranked;
    // Only an any-state transition can interrupt itself.
    if ((!is_active || candidate.from_any) && visit(candidate)) return true;
    return is_active && state_.ordered;
  };
  const auto offer_own = [&](std::size_t track) {
    std::size_t rank = rules_.from_any.size();
    for (const auto& transition : rules_.states[state_.storage[track].state].transitions) {
      const auto own = track == leaving ? static_cast<std::uint16_t>(rank++) : LayerState::unranked;
      if (offer({transition, track, own})) return true;
    }
    return false;
  };

  for (std::size_t rank = 0; rank < rules_.from_any.size(); ++rank) {
    const AnimatorTransition& transition = rules_.from_any[rank];
    const StateRange scope = rules_.machines[transition.machine].states;
    const bool applies = scope.contains(state_.current().state);
    if (applies && offer({transition, leaving, static_cast<std::uint16_t>(rank), true})) return;
    if (fading && state_.ordered && rank == state_.rank) return;
  }
  switch (fading ? state_.interruption : Interruption::Destination) {
    case Interruption::None: break;
    case Interruption::Source: offer_own(source_track); break;
    case Interruption::Destination: offer_own(current_track); break;
    case Interruption::SourceThenDestination:
      if (!offer_own(source_track)) offer_own(current_track);
      break;
    case Interruption::DestinationThenSource:
      if (!offer_own(current_track)) offer_own(source_track);
      break;
  }
}

bool TransitionSelector::leaves_at_once(const OpenTransition& candidate, Tick tick) const {
  return candidate.transition.exit_time == Fixed{} && candidate.track == current_track &&
         tick == state_.entered + 1;
}

bool TransitionSelector::is_overdue(const OpenTransition& candidate, Tick tick) const {
  const Tick last = tick - 1;
  const bool ends_fade = state_.is_fading(last) && !state_.is_fading(tick);
  if (!ends_fade || last == state_.entered || candidate.from_any) return false;

  // A change of speed or length forgets the offset at which the state began.
  const Word start = state_.since == state_.entered ? state_.progress[current_track] : 0;
  const Fixed exit_time = *candidate.transition.exit_time;
  const auto mark = Progress::mark_after(exit_time, start);
  const bool has_come =
      exit_time == Fixed{} || (mark && *mark <= Progress{state_, current_track}.at(last));
  if (!has_come) return false;

  bool was_open = false;
  each_candidate(last, [&](const OpenTransition& other) {
    was_open = &other.transition == &candidate.transition && other.track == current_track;
    return was_open;
  });
  return !was_open;
}

Tick TransitionSelector::exit_time_tick(const OpenTransition& candidate, Tick tick) const {
  const auto& exit_time = candidate.transition.exit_time;
  if (!exit_time || leaves_at_once(candidate, tick) || is_overdue(candidate, tick)) return tick;
  const Progress progress{state_, candidate.track};
  const auto mark = Progress::mark_after(*exit_time, progress.at(tick - 1));
  return mark ? progress.reaches(*mark) : Tick::never();
}

template <typename Tested>
std::uint16_t TransitionSelector::route(Destination to, Tick tick, const Tested& tested) const {
  for (std::size_t hops = 0; to.type != Destination::Type::State; ++hops) {
    if (hops == limits::junctions_per_transition) return rules_.initial;
    const AnimatorMachine& machine = rules_.machines[to.index];
    const Junction& junction = to.type == Destination::Type::Entry ? machine.entry : machine.exit;
    const auto branch = std::ranges::find_if(junction.branches, [&](const Junction::Branch& each) {
      if (!each.when) return true;
      const bool holds = each.when->evaluate(self_, tick) != 0;
      tested(*each.when, holds);
      return holds;
    });
    to = branch == junction.branches.end() ? junction.otherwise : branch->to;
  }
  return to.index;
}

std::uint16_t TransitionSelector::take_route(Destination to, UsedConditions used) const {
  return route(to, now_, [&](const CompiledExpression& condition, bool holds) {
    if (holds) used(condition);
  });
}

template <typename Tested>
bool TransitionSelector::is_redundant(const OpenTransition& candidate, Tick tick,
                                      const Tested& tested) const {
  if (!candidate.from_any || candidate.transition.reenter) return false;
  const std::uint16_t to = route(candidate.transition.to, tick, tested);
  return to == state_.current().state || to == state_.storage[candidate.track].state;
}

[[gnu::always_inline]] inline TransitionSelector::Hindrance TransitionSelector::hindrance_to(
    const OpenTransition& candidate, Tick tick) const {
  const auto& when = candidate.transition.when;
  if (when && when->evaluate(self_, tick) == 0) return Hindrance::Condition;
  if (exit_time_tick(candidate, tick) != tick) return Hindrance::ExitTime;
  return is_redundant(candidate, tick, unobserved) ? Hindrance::Redundant : Hindrance::None;
}

StateEntry TransitionSelector::first(UsedConditions used) const {
  return {.state = take_route({Destination::Type::Entry, 0}, used)};
}

std::optional<StateEntry> TransitionSelector::next(UsedConditions used) const {
  std::optional<StateEntry> entry;
  each_candidate(now_, [&](const OpenTransition& candidate) {
    if (hindrance_to(candidate, now_) != Hindrance::None) return false;
    if (const auto& when = candidate.transition.when) used(*when);
    entry = entry_for(candidate, used);
    return true;
  });
  return entry;
}

StateEntry TransitionSelector::entry_for(const OpenTransition& candidate,
                                         UsedConditions used) const {
  const AnimatorTransition& transition = candidate.transition;
  StateEntry entry{.state = take_route(transition.to, used),
                   .fade = transition.fade,
                   .offset = transition.offset,
                   .rank = candidate.rank,
                   .by = &transition};
  if (transition.fade_is_relative) {
    entry.fade = transition.fade * Playback::loop_ticks(state_.storage[candidate.track]);
  }
  // An exit time falls between ticks. Passing on the rest of the tick keeps a chain of states from
  // drifting. It is not passed on after an offset: clients could not tell which events it skipped.
  if (transition.exit_time && transition.offset == Fixed{} && !leaves_at_once(candidate, now_) &&
      !is_overdue(candidate, now_)) {
    const Progress progress{state_, candidate.track};
    const Word mark = *Progress::mark_after(*transition.exit_time, progress.at(now_ - 1));
    entry.lead = std::min(progress.ticks_past(mark, now_), Fixed::ratio(999, 1000));
  }
  return entry;
}

void TransitionSelector::plan_sleep(Sleep& sleep) const {
  const Tick next = now_ + 1;
  // Other transitions open once the fade is over.
  if (state_.is_fading(next)) sleep.no_later_than(state_.fade_end());
  const auto watch = [&](const CompiledExpression& condition, bool /*holds*/) {
    sleep.watch_for_change(self_, condition, next);
  };
  each_candidate(next, [&](const OpenTransition& candidate) {
    const auto& when = candidate.transition.when;
    if (!is_redundant(candidate, next, watch)) {
      sleep.await(self_, when ? &*when : nullptr, next, exit_time_tick(candidate, next));
    }
    return sleep.wake <= next;
  });
}

std::vector<TransitionSelector::Judgement> TransitionSelector::judge(Tick tick) const {
  std::vector<Judgement> judgements;
  each_candidate(tick, [&](const OpenTransition& candidate) {
    const Track& track = state_.storage[candidate.track];
    judgements.push_back(
        {&candidate.transition, candidate.from_any ? std::nullopt : std::optional{track.state},
         route(candidate.transition.to, tick, unobserved), hindrance_to(candidate, tick),
         exit_time_tick(candidate, tick), track.speed.raw() == 0});
    return false;
  });
  return judgements;
}

}  // namespace statecast
