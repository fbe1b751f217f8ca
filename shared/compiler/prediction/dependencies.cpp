#include "compiler/prediction/dependencies.h"

#include <fmt/format.h>

namespace statecast {

const PartArgument* find_argument(const PartCall& call, PartArgument::Role role) {
  const auto found = std::ranges::find(call.arguments, role, &PartArgument::role);
  return found == call.arguments.end() ? nullptr : &*found;
}

void each_call_list(const KindDraft& kind,
                    FunctionRef<void(const PartCalls&, const Transition*)> visit) {
  for (auto draft = kind.states.begin(); const State& state : kind.kind.behaviour.states) {
    for (const PartCalls* calls :
         {&draft->enter, &draft->update, &draft->exit, &draft->initial_run, &draft->activity})
      visit(*calls, nullptr);
    for (auto each = (draft++)->transitions.begin();
         const Transition& transition : state.transitions)
      visit((each++)->run, &transition);
  }
}

DependencyFinder::DependencyFinder(const Game& game, const KindDraft& kind)
    : game_(game), variables_(kind.kind.behaviour.initial.size()) {
  const Behaviour& behaviour = kind.kind.behaviour;
  for (const Variable& variable : behaviour.variables)
    std::fill_n(variables_.begin() + variable.slot, variable.type.words(), &variable);

  const auto traced = [&] { return derived_.size() + derived_payloads_.size(); };
  for (std::size_t before = SIZE_MAX; std::exchange(before, traced()) != traced();) {
    each_call_list(kind, [&](const PartCalls& calls, const Transition* by) {
      trace_secrets(calls, events_of(by));
    });
    for (const State& state : behaviour.states) {
      for (const Rate& rate : state.rates) trace_secret(rate.per_second, {}, *rate.variable);
    }
    for (const Latch& latch : behaviour.latches) {
      for (const auto* value : {&latch.on, &latch.off}) trace_secret(*value, {}, *latch.variable);
    }
  }
}

void DependencyFinder::trace_secrets(const PartCalls& calls, Events events) {
  using Role = PartArgument::Role;
  for (const PartCall& call : calls) {
    const PartArgument* event = find_argument(call, Role::Event);
    for (const PartArgument& argument : call.arguments) {
      trace_secrets(argument.calls, events);
      for (std::size_t i = 0; i < argument.expressions.size(); ++i) {
        const CompiledExpression& value = argument.expressions[i].compiled();
        if (argument.role == Role::Assignments)
          trace_secret(value, events, variable_at(argument.words[i]));
        if (argument.role != Role::Payload || event == nullptr) continue;
        if (const Variable* secret = secret_in(value, events))
          derived_payloads_.try_emplace({static_cast<EventId>(event->words[0]), argument.words[i]},
                                        secret);
      }
    }
  }
}

void DependencyFinder::trace_secret(const CompiledExpression& value, Events events,
                                    const Variable& into) {
  if (into.visible_to != Visibility::Nobody) return;
  if (const Variable* secret = secret_in(value, events)) derived_.try_emplace(&into, secret);
}

const Variable* DependencyFinder::secret_in(const CompiledExpression& value, Events events) const {
  const Dependencies read = of(value);
  for (const auto& [place, secret] : derived_payloads_) {
    if ((read.payload >> place.second & 1) != 0 && hears(game_.events, events, place.first))
      return secret;
  }
  return read.secret;
}

Dependencies DependencyFinder::of(const CompiledExpression& expression) const {
  Dependencies found;
  for (const Slot trigger : expression.triggers) add_variable(trigger, found);
  for (const StepIndex index : expression.live_steps()) {
    const ExpressionStep& step = expression.steps[index];
    if (step.op == Op::Load || step.op == Op::LoadRamp) add_variable(step.value, found);
    if (step.op == Op::Random) found.obstacle = "draws a random number";
    if (step.op != Op::Ask) continue;

    const PropertyQuery& query = expression.queries[step.value];
    const auto property = static_cast<Property>(query.property);
    if (expression.asks_another(step)) {
      const ExpressionStep& subject = expression.steps[step.a];
      const bool is_of_room =
          game_.room && subject.op == Op::Constant && subject.value == room_entity.number;
      add_query_of_another(query, is_of_room, found);
    } else if (property == Property::Payload) {
      found.payload |= PayloadMask{1} << (query.detail + query.part);
    } else {
      found.properties.emplace(property, query.detail);
    }
  }
  return found;
}

void DependencyFinder::add_variable(Word slot, Dependencies& into) const {
  const Variable& variable = variable_at(slot);
  into.variables.insert(&variable);
  const std::string& name = variable.name.text;
  if (variable.is_secret) {
    into.secret = &variable;
    into.obstacle = fmt::format(R"(reads "{}", which is visible to nobody)", name);
  } else if (const auto found = derived_.find(&variable); found != derived_.end()) {
    into.secret = found->second;
    into.obstacle =
        fmt::format(R"(reads "{}", which would give "{}" away)", name, into.secret->name.text);
  }
}

void DependencyFinder::add_query_of_another(const PropertyQuery& query, bool is_of_room,
                                            Dependencies& into) const {
  const auto property = static_cast<Property>(query.property);
  if (property == Property::Home || property == Property::Speed || property == Property::Grounded ||
      property == Property::Velocity)
    into.obstacle = R"(reads another entity's "home", "speed", "velocity" or "grounded")";
  if (property != Property::Variable) return;
  for (const Kind& kind : game_.kinds) {
    const Variable* variable = kind.behaviour.find_variable(query.detail);
    const bool may_be_read = variable != nullptr && (!is_of_room || kind.id == game_.room);
    if (!may_be_read || variable->visible_to == Visibility::All) continue;
    if (variable->is_secret) into.secret = variable;
    into.obstacle = fmt::format(R"(reads "{}" of {}, which is not visible to all)",
                                variable->name.text, kind.name.text);
  }
}

}  // namespace statecast
