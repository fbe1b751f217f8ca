#include "compiler/prediction/reach.h"

#include <bit>

namespace statecast {
namespace {

using ArgumentRole = PartArgument::Role;

bool is_own_id(const CompiledExpression& value) {
  const ExpressionStep& step = value.steps[value.result.parts.front()];
  return step.op == Op::Ask && !value.asks_another(step) &&
         static_cast<Property>(value.queries[step.value].property) == Property::Id;
}

/// Null unless the call is a `send`.
const CompiledExpression* argument_of_send(const PartCall& call, std::string_view key) {
  for (const PartArgument& each : call.arguments) {
    if (call.name == "send" && each.role == ArgumentRole::Expression && each.key == key)
      return &each.expressions.front().compiled();
  }
  return nullptr;
}

/// The event that a call may leave waiting in its own entity's mailbox.
std::optional<EventId> mailed_by(const PartCall& call) {
  const CompiledExpression* delay = argument_of_send(call, "delay");
  if (delay == nullptr || is_sent_to_another(call)) return std::nullopt;
  if (const auto constant = delay->constant(); constant && constant->words[0] <= 0)
    return std::nullopt;
  return static_cast<EventId>(find_argument(call, ArgumentRole::Event)->words.front());
}

bool have_any_in_common(const auto& a, const auto& b) {
  return std::ranges::any_of(a, [&](const auto& item) { return b.contains(item); });
}

}  // namespace

bool is_sent_to_another(const PartCall& call) {
  const CompiledExpression* to = argument_of_send(call, "to");
  return to != nullptr && !is_own_id(*to);
}

Reach::Reach(const Game& game, const KindDraft& kind) : game_(game), kind_(kind) {
  for (std::size_t before = SIZE_MAX; std::exchange(before, exclusions()) != exclusions();)
    explore();
}

std::size_t Reach::exclusions() const {
  std::size_t count = stale_reads_.size() + withheld_events_.size();
  for (const auto& [state, variables] : stale_on_entry_) count += variables.size();
  for (const auto& [event, words] : stale_payloads_) count += std::popcount(words);
  return count;
}

std::string Reach::obstacle_to(const CompiledExpression& expression, Events events) const {
  const Dependencies read = dependencies_.of(expression);
  if (!read.obstacle.empty()) return read.obstacle;
  if (const auto found = stale_reads_.find(&expression); found != stale_reads_.end())
    return fmt::format(R"(reads "{}" just after the server has set it)", found->second->name.text);
  for (const auto& [event, words] : stale_payloads_) {
    if ((words & read.payload) != 0 && hears(game_.events, events, event))
      return "reads a value of its event that only the server can work out";
  }
  return {};
}

std::string Reach::obstacle_to(const PartCall& call, Events events) const {
  if (!call.is_predicted || is_sent_to_another(call)) return "runs only on the server";
  for (const PartArgument& argument : call.arguments) {
    if (argument.role == ArgumentRole::Expression) {
      std::string why = obstacle_to(argument.expressions.front().compiled(), events);
      if (!why.empty()) return why;
    }
    // An action can be skipped, but nothing can stand in for an activity's timing.
    for (const PartCall& inner : argument.calls) {
      const std::string why = inner.is_activity ? obstacle_to(inner, events) : "";
      if (!why.empty()) return fmt::format(R"(has "{}" in it, which {})", inner.name, why);
    }
  }
  if (const auto event = mailed_by(call); event && withheld_events_.contains(*event))
    return fmt::format(R"(delays "{}", as the server may do in secret)",
                       game_.events[*event].name.text);
  return {};
}

std::string Reach::obstacle_to(const Transition& transition) const {
  const auto found = undecided_.find(&transition);
  return found == undecided_.end() ? "" : found->second;
}

bool Reach::may_hear(const Transition& transition) const {
  return transition.events.empty() || std::ranges::any_of(caused_, [&](EventId event) {
           return hears(game_.events, transition.events, event);
         });
}

void Reach::explore() {
  find_mailed_events();
  caused_ = mailed_;
  undecided_.clear();
  for (const State& state : behaviour_.states) {
    if (state.done_event) caused_.insert(*state.done_event);
    find_undecided(state);
  }
  taken_.clear();
  is_entered_ = is_exited_ = std::vector<bool>(behaviour_.states.size());

  const auto progress = [&] { return taken_.size() + caused_.size(); };
  for (std::size_t before = SIZE_MAX; std::exchange(before, progress()) != progress();) {
    for (std::size_t i = 0; i < behaviour_.states.size(); ++i)
      explore_state(static_cast<StateId>(i));
  }
}

/// The server may put the player in any state, so each is explored whether or not it is entered.
void Reach::explore_state(StateId id) {
  const State& state = behaviour_[id];
  const StateDraft& calls = kind_.states[index_of(id)];
  const auto run_alone = [&](const PartCalls& list, Events events = {}) {
    Variables stale;
    run(list, events, stale);
    return stale;
  };
  run_alone(calls.update);
  run_alone(calls.activity);
  if (is_exited(id)) run_alone(calls.exit);

  Variables stale = stale_on_entry_[id];
  if (is_entered(id)) {
    run(calls.enter, {}, stale);
    run(calls.initial_run, {}, stale);
    for (const StateId inner : state.type == State::Type::Parallel ? state.children : state.initial)
      stale_on_entry_[inner].insert(stale.begin(), stale.end());
  }
  for (auto draft = calls.transitions.begin(); const Transition& transition : state.transitions) {
    const PartCalls& actions = (draft++)->run;
    if (transition.when && transition.after == 0) note_stale_read(*transition.when, stale);
    for (const VaryingTime& time : transition.varying_times) note_stale_read(time.seconds, stale);
    if (undecided_.contains(&transition) || !may_hear(transition)) continue;
    if (taken_.insert(&transition).second) take(transition);
    const Variables skipped = run_alone(actions, transition.events);
    for (const StateId target : transition.targets)
      stale_on_entry_[target].insert(skipped.begin(), skipped.end());
  }
}

/// An event that the player sent itself may still be waiting, even if another's event prompted it.
void Reach::find_mailed_events() {
  mailed_.clear();
  for (const auto& clip : kind_.kind.animator_rules.heard) {
    for (const std::optional<EventId>& event : clip) {
      if (event) mailed_.insert(*event);
    }
  }
  each_call_list(kind_, [&](const PartCalls& calls, const Transition* by) {
    const bool is_secret = by != nullptr && by->when && !obstacle_to(*by->when, by->events).empty();
    note_sends(calls, events_of(by), is_secret);
  });
  std::erase_if(mailed_, [&](EventId event) { return withheld_events_.contains(event); });
}

void Reach::note_sends(const PartCalls& calls, Events events, bool is_skipped) {
  for (const PartCall& call : calls) {
    const bool skips = is_skipped || !obstacle_to(call, events).empty();
    for (const PartArgument& argument : call.arguments) note_sends(argument.calls, events, skips);
    if (const auto event = mailed_by(call)) (skips ? withheld_events_ : mailed_).insert(*event);
    if (argument_of_send(call, "to") != nullptr) note_stale_payload(call, events);
  }
}

void Reach::find_undecided(const State& state) {
  std::vector<const Transition*> ranked;
  for (const Transition& transition : state.transitions) ranked.push_back(&transition);
  std::ranges::stable_sort(ranked, std::greater{}, &Transition::priority);

  std::vector<const Transition*> earlier;
  for (const Transition* transition : ranked) {
    std::string why = transition->when ? obstacle_to(*transition->when, transition->events) : "";
    for (const VaryingTime& time : transition->varying_times) {
      if (why.empty()) why = obstacle_to(time.seconds, transition->events);
    }
    if (!transition->weights.empty()) why = "draws a random number";
    const auto rival = std::ranges::find_if(
        earlier, [&](const Transition* other) { return is_alternative(*transition, *other); });
    if (why.empty() && rival != earlier.end())
      why = fmt::format("is the alternative to the one at {}", to_string((*rival)->place));
    if (why.empty()) continue;
    undecided_[transition] = std::move(why);
    if (!transition->targets.empty() || !transition->events.empty()) earlier.push_back(transition);
  }
}

/// Whether `later` is the "else" of `undecided`: the same moment prompts both. If the client took
/// it, the player would show the wrong outcome for a round trip.
bool Reach::is_alternative(const Transition& later, const Transition& undecided) const {
  if (!later.events.empty() || !undecided.events.empty()) {
    return std::ranges::any_of(later.events, [&](EventId a) {
      return std::ranges::any_of(undecided.events, [&](EventId b) {
        return game_.events.matches(a, b) || game_.events.matches(b, a);
      });
    });
  }
  const auto timer_of = [](const Transition& each) { return std::pair{each.after, each.every}; };
  const bool is_timed = later.after + later.every > 0;
  if (!later.when && !is_timed) return true;
  if (is_timed && timer_of(later) == timer_of(undecided)) return true;
  if (!later.when || !undecided.when) return false;
  const Dependencies a = dependencies_.of(*later.when);
  const Dependencies b = dependencies_.of(*undecided.when);
  return have_any_in_common(a.variables, b.variables) ||
         have_any_in_common(a.properties, b.properties);
}

/// Marks what `Microstep::take` may exit and enter, whichever other states are active.
void Reach::take(const Transition& transition) {
  if (transition.targets.empty()) return;
  StateId above = behaviour_[transition.targets.front()].parent;
  for (const StateId target : transition.targets)
    above = behaviour_.common_ancestor(above, behaviour_[target].parent);

  const StateId source = transition.source;
  const bool source_stays = source == StateId::Root ||
                            (transition.leaves_least() && behaviour_.can_outlast(source, above));
  StateId domain =
      behaviour_.common_ancestor(source_stays ? source : behaviour_[source].parent, above);
  const auto is_parallel = [&](StateId id) { return behaviour_[id].type == State::Type::Parallel; };
  // While the source stays, so do the regions of a parallel state around it.
  while (source_stays && is_parallel(domain) && domain != above) {
    domain = *std::ranges::find_if(behaviour_[domain].children, [&](StateId region) {
      return behaviour_.is_within(above, region);
    });
  }
  while (domain != StateId::Root && is_parallel(domain)) domain = behaviour_[domain].parent;

  for (std::size_t i = index_of(domain) + 1; i < index_of(behaviour_[domain].end); ++i)
    is_exited_[i] = is_exited_[i] || behaviour_.coexist(source, static_cast<StateId>(i));
  for (const StateId target : transition.targets) {
    enter_by_default(target);
    for (StateId id = target; id != domain;) {
      is_entered_[index_of(id)] = true;
      const StateId child = std::exchange(id, behaviour_[id].parent);
      for (const StateId region : behaviour_[id].children) {
        if (is_parallel(id) && region != child) enter_by_default(region);
      }
    }
  }
}

void Reach::enter_by_default(StateId id) {
  const State& state = behaviour_[id];
  is_entered_[index_of(id)] = true;
  if (state.type == State::Type::Parallel) {
    for (const StateId region : state.children) enter_by_default(region);
  } else if (state.initial.size() == 1 && behaviour_[state.initial.front()].parent == id) {
    enter_by_default(state.initial.front());
  } else {
    // A history, or a deep "initial", may lead anywhere inside.
    const StateId scope = state.is_history() ? state.parent : id;
    for (std::size_t i = index_of(scope) + 1; i < index_of(behaviour_[scope].end); ++i)
      is_entered_[i] = true;
  }
}

void Reach::run(const PartCalls& calls, Events events, Variables& stale) {
  for (const PartCall& call : calls) {
    for (const PartArgument& argument : call.arguments) {
      if (argument.role == ArgumentRole::Assignments || call.is_activity) continue;
      for (const Expression& value : argument.expressions) note_stale_read(value.compiled(), stale);
    }
    if (!obstacle_to(call, events).empty()) {
      skip(call, stale);
      continue;
    }
    note_stale_payload(call, events);
    for (const PartArgument& argument : call.arguments) {
      run(argument.calls, events, stale);
      if (argument.role == ArgumentRole::Event)
        caused_.insert(static_cast<EventId>(argument.words.front()));
      if (argument.role != ArgumentRole::Assignments) continue;
      for (auto slot = argument.words.begin(); const Expression& value : argument.expressions) {
        note_stale_read(value.compiled(), stale);
        const Variable& variable = dependencies_.variable_at(*slot++);
        if (!obstacle_to(value.compiled(), events).empty()) stale.insert(&variable);
      }
    }
  }
}

void Reach::note_stale_read(const CompiledExpression& expression, const Variables& stale) {
  if (stale.empty()) return;
  const Dependencies read = dependencies_.of(expression);
  for (const Variable& variable : behaviour_.variables) {
    if (stale.contains(&variable) && read.variables.contains(&variable))
      stale_reads_.try_emplace(&expression, &variable);
  }
}

void Reach::note_stale_payload(const PartCall& call, Events events) {
  const PartArgument* event = find_argument(call, ArgumentRole::Event);
  const PartArgument* payload = find_argument(call, ArgumentRole::Payload);
  for (std::size_t i = 0; event != nullptr && payload != nullptr && i < payload->words.size();
       ++i) {
    if (obstacle_to(payload->expressions[i].compiled(), events).empty() &&
        fits_payload_mask(payload->words[i], payload->expressions[i]))
      continue;
    stale_payloads_[static_cast<EventId>(event->words.front())] |=
        payload_mask(payload->words[i], payload->expressions[i]);
  }
}

void Reach::skip(const PartCall& call, Variables& stale) const {
  for (const PartArgument& argument : call.arguments) {
    for (const PartCall& inner : argument.calls) skip(inner, stale);
    if (argument.role != ArgumentRole::Variable && argument.role != ArgumentRole::Assignments)
      continue;
    for (const Word slot : argument.words) stale.insert(&dependencies_.variable_at(slot));
  }
}

}  // namespace statecast
