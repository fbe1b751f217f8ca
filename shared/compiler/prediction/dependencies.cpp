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
    : game_(game), behaviour_(kind.kind.behaviour), variables_(kind.kind.behaviour.initial.size()) {
  for (const Variable& variable : behaviour_.variables)
    std::fill_n(variables_.begin() + variable.slot, variable.type.words(), &variable);

  const auto traced = [&] { return derived_.size() + derived_payloads_.size(); };
  for (std::size_t before = SIZE_MAX; std::exchange(before, traced()) != traced();) {
    each_call_list(kind, [&](const PartCalls& calls, const Transition* by) {
      trace_secrets(calls, events_of(by));
    });
    for (const State& state : behaviour_.states) {
      for (const Rate& rate : state.rates)
        trace_secret(secret_in(rate.per_second, {}), *rate.variable);
    }
    for (const Latch& latch : behaviour_.latches) {
      for (const auto* value : {&latch.on, &latch.off})
        trace_secret(secret_in(*value, {}), *latch.variable);
    }
  }
}

void DependencyFinder::trace_secrets(const PartCalls& calls, Events events, const Variable* bound) {
  using Role = PartArgument::Role;
  for (const PartCall& call : calls) {
    const PartArgument* event = find_argument(call, Role::Event);
    const Variable* bound_inside = bound;
    for (const PartArgument& argument : call.arguments) {
      trace_secrets(argument.calls, events, bound_inside);
      const auto trace = [&](const Expression& value, Word word, const Variable* into) {
        const Variable* secret = secret_in(value.compiled(), events);
        if (secret == nullptr) secret = bound;
        if (secret == nullptr) return;
        if (call.name == "for") bound_inside = secret;
        if (into != nullptr) trace_secret(secret, *into);
        if (argument.role == Role::Payload && event != nullptr)
          derived_payloads_.try_emplace({static_cast<EventId>(event->words[0]), word}, secret);
      };
      const bool assigns = argument.role == Role::Assignments;
      for (std::size_t i = 0; i < argument.expressions.size(); ++i) {
        const Word word = i < argument.words.size() ? argument.words[i] : 0;
        trace(argument.expressions[i], word, assigns ? &variable_at(word) : nullptr);
      }
      // The other entity may be this player, or another of its kind.
      for (const auto& [word, value] : argument.unsent)
        trace(value, word, assigns ? behaviour_.find_variable(word) : nullptr);
    }
  }
}

void DependencyFinder::trace_secret(const Variable* secret, const Variable& into) {
  if (secret != nullptr && into.visible_to == Visibility::Nobody)
    derived_.try_emplace(&into, secret);
}

const Variable* DependencyFinder::secret_in(const CompiledExpression& value, Events events) const {
  const Dependencies read = of(value);
  for (const auto& [place, secret] : derived_payloads_) {
    const bool may_read =
        read.reads_long_payload ||
        (index_of(place.second) < Payload::usual_words && (read.payload >> place.second & 1) != 0);
    if (may_read && hears(game_.events, events, place.first)) return secret;
  }
  return read.secret;
}

Dependencies DependencyFinder::of(const CompiledExpression& expression) const {
  Dependencies found;
  for (const Slot trigger : expression.triggers) add_variable(trigger, found);
  for (const StepIndex index : expression.live_steps()) {
    const ExpressionStep& step = expression.steps[index];
    if (step.op == Op::Load || step.op == Op::LoadRamp) add_variable(step.value, found);
    if (step.op == Op::Random || step.op == Op::Pick) found.obstacle = "draws a random number";
    if (step.op == Op::Format) found.obstacle = "puts values into text";
    if (step.op == Op::Collection)
      add_collection(expression.collections[index_of(step.value)], found);
    if (step.op == Op::Cell) {
      const auto& [table, index_in_table] = expression.columns[index_of(step.value)];
      if (const Column& column = table->columns[index_in_table]; !column.is_visible) {
        found.obstacle =
            fmt::format(R"(reads "{}" of {}, which is not among its "visible" columns)",
                        column.name, table->name);
      }
    }
    if (step.op != Op::Ask) continue;

    const PropertyQuery& query = expression.queries[step.value];
    const auto property = static_cast<Property>(query.property);
    if (expression.asks_another(step)) {
      const ExpressionStep& subject = expression.steps[step.a];
      const bool is_of_room =
          game_.room && subject.op == Op::Constant && subject.value == room_entity.number;
      add_query_of_another(query, is_of_room, found);
    } else if (property == Property::Payload) {
      const std::size_t word = index_of(query.detail + query.part);
      found.reads_long_payload |= word >= Payload::usual_words;
      if (word < Payload::usual_words) found.payload |= PayloadMask{1} << word;
    } else {
      found.properties.emplace(property, query.detail);
    }
  }
  if (found.reads_long_payload) found.obstacle = "reads a list or a long value of its event";
  if (expression.use == CompiledExpression::Use::Bind && expression.result.type.is_collection())
    found.obstacle = "copies a list";
  if (expression.use == CompiledExpression::Use::Shuffle) found.obstacle = "draws a random number";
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

void DependencyFinder::add_collection(const CollectionSource& source, Dependencies& into) const {
  using From = CollectionSource::From;
  into.reads_long_payload |= source.from == From::Payload;
  if (source.from == From::Query) {
    add_query_of_another(source.query, false, into);
    into.obstacle = "reads a list or a map of another entity";
  }
  if (source.from == From::Local) into.obstacle = "reads a copy of a list";
  if (source.from != From::Own) return;
  // A client's copy of a collection is the one that it is sent as a viewer.
  const Variable& variable = variable_at(source.slot);
  if (variable.visible_to == Visibility::Nobody)
    into.obstacle = fmt::format(R"(reads "{}", a list or a map that is not visible to its owner)",
                                variable.name.text);
  add_variable(source.slot, into);
}

void DependencyFinder::add_query_of_another(const PropertyQuery& query, bool is_of_room,
                                            Dependencies& into) const {
  const auto property = static_cast<Property>(query.property);
  if (property == Property::Home || property == Property::Speed || property == Property::Grounded ||
      property == Property::Velocity)
    into.obstacle = R"(reads another entity's "home", "speed", "velocity" or "grounded")";
  for (const Kind& kind : game_.kinds) {
    for (std::size_t id = 0; const State& state : kind.behaviour.states) {
      const bool is_asked =
          property == Property::In
              ? kind.id == game_.room && id == index_of(query.detail)
              : property == Property::InNamed && name_key(state.name) == query.detail;
      if (is_asked && state.visible_to != Visibility::All)
        into.obstacle = fmt::format(R"(asks about "{}" of {}, which is not visible to all)",
                                    state.name, kind.name.text);
      ++id;
    }
    if (property != Property::Variable) continue;
    const Variable* variable = kind.behaviour.find_variable(query.detail);
    const bool may_be_read = variable != nullptr && (!is_of_room || kind.id == game_.room);
    if (!may_be_read || variable->visible_to == Visibility::All) continue;
    if (variable->is_secret) into.secret = variable;
    into.obstacle = fmt::format(R"(reads "{}" of {}, which is not visible to all)",
                                variable->name.text, kind.name.text);
  }
}

}  // namespace statecast
