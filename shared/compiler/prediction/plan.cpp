// The backward pass of planning: of what a client can run, keeps only what changes its player's
// states, body, animator or visible variables. This is program slicing.
#include "compiler/prediction/plan.h"

#include <bit>

#include "compiler/prediction/reach.h"
#include "runtime/behaviour/explain.h"

namespace statecast {
namespace {

/// Whether a client would have shown something of these calls. What one does to others never shows.
bool has_own_effect(const PartCalls& calls);

bool has_own_effect(const PartCall& call) {
  if (call.is_activity || (call.is_predicted && !is_sent_to_another(call))) return true;
  return std::ranges::any_of(call.arguments,
                             [](const PartArgument& each) { return has_own_effect(each.calls); });
}

bool has_own_effect(const PartCalls& calls) {
  return std::ranges::any_of(calls, [](const PartCall& call) { return has_own_effect(call); });
}

class Slicer {
 public:
  Slicer(const Game& game, const KindDraft& kind) : game_(game), draft_(kind) {}

  /// Each round keeps what the last one was found to need.
  KindProgram slice() && {
    for (const Variable& variable : behaviour_.variables) {
      if (variable.visible_to != Visibility::Nobody) need(&variable);
    }
    for (const Variable& velocity : velocity_variables()) need(&velocity);
    for (const auto& [value, pressed, released] : kind_.controls) {
      for (const Variable* variable : {value, pressed, released}) need(variable);
    }
    for (std::size_t before = SIZE_MAX; std::exchange(before, needs()) != needs();) {
      program_ = {.kind = kind_.id};
      slice_animator();
      slice_latches();
      for (std::size_t i = 0; i < behaviour_.states.size(); ++i)
        slice_state(static_cast<StateId>(i));
    }
    list_variables_and_events();
    return std::move(program_);
  }

 private:
  using Role = PartArgument::Role;

  std::size_t needs() const {
    std::size_t count = needed_.size();
    for (const auto& [event, words] : heard_) count += 1 + std::popcount(words);
    return count;
  }

  void need(const Variable* variable) {
    for (; variable != nullptr; variable = variable->goal) needed_.insert(variable);
  }
  bool is_needed(Word slot) const {
    return needed_.contains(&reach_.dependencies().variable_at(slot));
  }

  /// The words that the program reads of an event's payload. Empty if it does not hear the event.
  std::optional<PayloadMask> needed_payload(EventId event) const {
    std::optional<PayloadMask> needed;
    for (const auto& [listened_for, words] : heard_) {
      if (game_.events.matches(listened_for, event)) needed = needed.value_or(0) | words;
    }
    return needed;
  }

  void use(const CompiledExpression& expression, Events events = {}) {
    const Dependencies read = reach_.dependencies().of(expression);
    for (const Variable* variable : read.variables) need(variable);
    for (const EventId event : events) heard_[event] |= read.payload;
    note_constants(expression);
  }

  void note_constants(const CompiledExpression& expression) {
    for (const CompiledExpression::Term& term : expression.named) note_constant(term.name);
  }

  void note_constant(const std::string& name) {
    const auto has_it = [&](const StateSource& source) {
      return source.tuning != nullptr && source.tuning->values.contains(name);
    };
    const bool is_tuning = std::ranges::any_of(
        draft_.sources, [&](const auto& sources) { return std::ranges::any_of(sources, has_it); });
    const bool is_cell = game_.find_table(name.substr(0, name.find('.'))) != nullptr;
    if (is_tuning || is_cell || game_.constants.contains(name)) program_.constants.insert(name);
  }
  void note_constants(const std::set<std::string>& names) {
    for (const std::string& name : names) note_constant(name);
  }

  /// Returns whether there is an obstacle.
  bool leave_to_server(const Place& place, std::string what, std::string obstacle) {
    if (obstacle.empty()) return false;
    program_.left_to_server.push_back({place, std::move(what), std::move(obstacle)});
    return true;
  }

  void use_or_withhold(const CompiledExpression& expression, const Place& place, std::string what) {
    if (leave_to_server(place, std::move(what), reach_.obstacle_to(expression))) {
      program_.withheld.insert(&expression);
    } else {
      use(expression);
    }
  }

  void slice_animator() {
    const AnimatorRules& rules = kind_.animator_rules;
    note_constants(draft_.constants_of_animator);
    for (const auto& [variable, value] : rules.bindings)
      use_or_withhold(value.compiled(), variable->place,
                      fmt::format("\"{}\"", variable->name.text));
    const auto slice_transitions = [&](const std::vector<AnimatorTransition>& transitions) {
      for (const AnimatorTransition& each : transitions) {
        if (each.when) use_or_withhold(*each.when, each.place, "this transition");
      }
    };
    for (const LayerRules& layer : rules.layers) {
      for (const AnimatorOutput& output : layer.outputs) need(output.variable);
      slice_transitions(layer.from_any);
      for (const StateRules& state : layer.states) {
        slice_transitions(state.transitions);
        if (state.varying_speed) use_or_withhold(*state.varying_speed, state.place, "its speed");
      }
      for (const AnimatorMachine& machine : layer.machines) {
        const Place& place = layer.states.empty() ? Place{} : layer.states[layer.initial].place;
        for (const Junction* junction : {&machine.entry, &machine.exit}) {
          for (const Junction::Branch& branch : junction->branches) {
            if (branch.when) use_or_withhold(*branch.when, place, "a branch of this layer");
          }
        }
      }
    }
  }

  void slice_latches() {
    for (const Latch& latch : behaviour_.latches) {
      const Variable& variable = *latch.variable;
      if (!needed_.contains(&variable)) continue;
      std::string obstacle = reach_.obstacle_to(latch.on);
      if (obstacle.empty()) obstacle = reach_.obstacle_to(latch.off);
      if (leave_to_server(variable.place, fmt::format("\"{}\"", variable.name.text), obstacle))
        continue;
      use(latch.on);
      use(latch.off);
      program_.latches.push_back(&latch);
    }
  }

  void slice_state(StateId id) {
    const State& state = behaviour_[id];
    const StateDraft& calls = draft_.states[index_of(id)];
    PredictedState& kept = program_.states.emplace_back();
    note_constants(calls.constants);
    kept.update = slice_actions(calls.update);
    if (reach_.is_entered(id)) kept.enter = slice_actions(calls.enter);
    if (reach_.is_entered(id)) kept.initial_run = slice_actions(calls.initial_run);
    if (reach_.is_exited(id)) kept.exit = slice_actions(calls.exit);
    kept.activity = slice_activities(calls.activity);
    for (Slot word = 0; !kept.activity.empty() && word < state.activity_words; ++word)
      kept.sent_words.push_back(word);

    for (const Rate& rate : state.rates) {
      if (!needed_.contains(rate.variable)) continue;
      kept.rates.push_back(&rate);
      kept.sent_words.push_back(rate.word);
      note_constants(rate.per_second);
      if (!reach_.is_entered(id)) {
        program_.withheld.insert(&rate.per_second);
        continue;
      }
      use_or_withhold(rate.per_second, state.place,
                      fmt::format("the rate of \"{}\"", rate.variable->name.text));
    }
    for (Slot word = 0; word < state.history_words; ++word)
      program_.sent_words.push_back(state.history_slot + word);
    for (auto draft = calls.transitions.begin(); const Transition& transition : state.transitions)
      slice_transition(transition, *draft++, kept);
  }

  void slice_transition(const Transition& transition, const TransitionDraft& draft,
                        PredictedState& state) {
    if (!reach_.is_taken(transition)) {
      if (reach_.may_hear(transition) &&
          (!transition.targets.empty() || has_own_effect(draft.run))) {
        leave_to_server(transition.place, fmt::format("\"{}\"", describe(behaviour_, transition)),
                        reach_.obstacle_to(transition));
      }
      // If the client can enter the target by itself, being there says nothing of the condition.
      if (transition.holds_target && !reach_.is_entered(transition.targets.front()))
        state.transitions.push_back({&transition, {}, true});
      return;
    }
    PartCalls run = slice_actions(draft.run, transition.events);
    if (run.empty() && !matters_without_actions(transition)) return;

    for (const EventId event : transition.events) heard_.try_emplace(event);
    if (transition.when) use(*transition.when, transition.events);
    for (const VaryingTime& time : transition.varying_times) {
      use(time.seconds, transition.events);
      if (time.is_kept()) state.sent_words.push_back(time.word);
    }
    note_constants(draft.constants);
    if (transition.held_for > 0) state.sent_words.push_back(transition.held_word);
    if (transition.spent_word) state.sent_words.push_back(*transition.spent_word);
    if (transition.cooldown > 0) program_.sent_words.push_back(transition.cooldown_slot);
    state.transitions.push_back({&transition, std::move(run)});
  }

  /// Even with no target, it may use up a trigger, or keep another transition from being tried.
  bool matters_without_actions(const Transition& transition) const {
    if (!transition.targets.empty() || (transition.events.empty() && !transition.once_per_tick))
      return true;
    const auto is_heard_elsewhere = [&](EventId event) {
      return std::ranges::any_of(heard_, [&](const auto& other) {
        return game_.events.matches(other.first, event) || game_.events.matches(event, other.first);
      });
    };
    return std::ranges::any_of(transition.events, is_heard_elsewhere) ||
           (transition.when && std::ranges::any_of(transition.when->triggers,
                                                   [&](Slot slot) { return is_needed(slot); }));
  }

  PartCalls slice_actions(const PartCalls& calls, Events events = {}) {
    PartCalls kept;
    for (const PartCall& call : calls) {
      if (auto sliced = slice_call(call, events)) kept.push_back(std::move(*sliced));
    }
    return kept;
  }

  /// An action that is left out still succeeds in its turn, so a call with no name takes its place.
  PartCalls slice_activities(const PartCalls& calls) {
    PartCalls kept;
    for (const PartCall& call : calls) {
      std::optional<PartCall> sliced = slice_call(call, {});
      if (sliced || !call.is_activity) kept.push_back(std::move(sliced).value_or(PartCall{}));
    }
    return kept;
  }

  std::optional<PartCall> slice_call(const PartCall& call, Events events) {
    if (const std::string obstacle = reach_.obstacle_to(call, events); !obstacle.empty()) {
      if (has_own_effect(call))
        leave_to_server(
            call.place,
            fmt::format("\"{}\"", call.written_as.empty() ? call.name : call.written_as), obstacle);
      return std::nullopt;
    }
    const PartArgument* event = find_argument(call, Role::Event);
    const std::optional<PayloadMask> payload =
        event == nullptr ? PayloadMask{} : needed_payload(static_cast<EventId>(event->words[0]));
    if (!payload) return std::nullopt;

    PartCall kept{.name = call.name};
    bool has_outputs = false;
    bool keeps_an_output = false;
    for (const PartArgument& argument : call.arguments) {
      PartArgument sliced = slice_argument(call, argument, *payload, events);
      if (is_output(argument.role)) {
        has_outputs = true;
        keeps_an_output |= !sliced.words.empty() || !sliced.calls.empty();
      }
      kept.arguments.push_back(std::move(sliced));
    }
    if (has_outputs && !keeps_an_output && !call.is_activity) return std::nullopt;

    note_constants(call.constants);
    for (const PartArgument& argument : kept.arguments) {
      for (const Expression& value : argument.expressions) use(value.compiled(), events);
    }
    return kept;
  }

  /// An action that has such arguments does nothing but through them.
  static bool is_output(Role role) {
    return role == Role::Variable || role == Role::Assignments || role == Role::Actions ||
           role == Role::Items;
  }

  PartArgument slice_argument(const PartCall& call, const PartArgument& argument,
                              PayloadMask payload, Events events) {
    PartArgument kept{argument.role, argument.key};
    const auto keep_expression = [&](std::size_t i) {
      kept.words.push_back(argument.words[i]);
      kept.expressions.push_back(argument.expressions[i]);
    };
    switch (argument.role) {
      case Role::Variable:
        if (is_needed(argument.words[0])) kept.words = argument.words;
        return kept;
      case Role::Assignments:
        for (std::size_t i = 0; i < argument.words.size(); ++i) {
          if (!is_needed(argument.words[i])) continue;
          const std::string& name = reach_.dependencies().variable_at(argument.words[i]).name.text;
          if (!leave_to_server(call.place, fmt::format("setting \"{}\"", name),
                               reach_.obstacle_to(argument.expressions[i].compiled(), events)))
            keep_expression(i);
        }
        return kept;
      case Role::Payload:
        for (std::size_t i = 0; i < argument.words.size(); ++i) {
          if ((payload_mask(argument.words[i], argument.expressions[i]) & payload) != 0 &&
              fits_payload_mask(argument.words[i], argument.expressions[i]) &&
              reach_.obstacle_to(argument.expressions[i].compiled(), events).empty())
            keep_expression(i);
        }
        return kept;
      case Role::Items:
        // A composite reads its items only for their places.
        if (call.is_activity) return kept;
        [[fallthrough]];
      case Role::Actions: kept.calls = slice_actions(argument.calls, events); return kept;
      case Role::Activities: kept.calls = slice_activities(argument.calls); return kept;
      default: return argument;
    }
  }

  void list_variables_and_events() {
    for (const Variable& variable : behaviour_.variables) {
      if (!needed_.contains(&variable)) continue;
      program_.variables.push_back(&variable);
      if (const auto bounds = draft_.constants_of_bounds.find(variable.name.key);
          bounds != draft_.constants_of_bounds.end())
        note_constants(bounds->second);
      if (variable.type.is_collection()) continue;
      for (Slot part = 0; part < variable.record_words(); ++part)
        program_.sent_words.push_back(variable.slot + part);
    }
    for (const EventId event : reach_.mailed_events()) {
      if (const auto words = needed_payload(event))
        program_.sent_events[event] = *words & ~reach_.stale_payload(event);
    }
  }

  const Game& game_;
  const KindDraft& draft_;
  const Kind& kind_ = draft_.kind;
  const Behaviour& behaviour_ = kind_.behaviour;
  Reach reach_{game_, draft_};

  std::set<const Variable*> needed_;
  /// The events that the program listens for, each with the words of its payload that it reads.
  std::map<EventId, PayloadMask> heard_;
  KindProgram program_;
};

}  // namespace

std::shared_ptr<const Program> plan_program(const GameDraft& draft) {
  auto program = std::make_shared<Program>();
  for (const Placement& placement : draft.game.players->placements) {
    for (const State& state : draft.game[placement.kind].behaviour.states) {
      if (state.visible_to != Visibility::Nobody) continue;
      draft.diagnostics.error(state.place,
                              "a client that predicts runs its player's states, so one cannot be "
                              "hidden from it; use visible_to: owner");
    }
    program->kinds.push_back(Slicer{draft.game, draft.kinds[index_of(placement.kind)]}.slice());
  }
  return program;
}

}  // namespace statecast
