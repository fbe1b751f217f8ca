#include "compiler/prediction/dependencies.h"

#include <fmt/format.h>

namespace statecast {

DependencyFinder::DependencyFinder(const Game& game, const Kind& kind)
    : game_(game), variables_(kind.behaviour.initial.size()) {
  for (const Variable& variable : kind.behaviour.variables)
    std::fill_n(variables_.begin() + variable.slot, variable.type.words(), &variable);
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
      if (std::string why = obstacle_to(query, is_of_room); !why.empty()) found.obstacle = why;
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
  if (variable.is_secret)
    into.obstacle = fmt::format(R"(reads "{}", which is visible to nobody)", variable.name.text);
}

std::string DependencyFinder::obstacle_to(const PropertyQuery& query, bool is_of_room) const {
  const auto property = static_cast<Property>(query.property);
  if (property == Property::Home || property == Property::Speed || property == Property::Grounded)
    return R"(reads another entity's "home", "speed" or "grounded")";
  if (property != Property::Variable) return {};
  for (const Kind& kind : game_.kinds) {
    const Variable* variable = kind.behaviour.find_variable(query.detail);
    const bool may_be_read = variable != nullptr && (!is_of_room || kind.id == game_.room);
    if (may_be_read && variable->visible_to != Visibility::All) {
      return fmt::format(R"(reads "{}" of {}, which is not visible to all)", variable->name.text,
                         kind.name.text);
    }
  }
  return {};
}

}  // namespace statecast
