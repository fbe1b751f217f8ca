// Builds a use of a named expression, by building its body in that place. So the result knows all
// that the body reads, and calls cost nothing as the game runs.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/expression/builder.h"
#include "compiler/members.h"

namespace statecast {

CompiledExpression::Term ExpressionBuilder::expand(const Symbol::Defined& defined,
                                                   std::span<const Term> arguments,
                                                   std::optional<StepIndex> subject) {
  const Definition& definition = *defined.definition;
  if (arguments.size() != definition.parameters.size()) {
    throw NameError{fmt::format("write it as {}{}", definition.name,
                                definition.parameters.empty()
                                    ? ", with no values"
                                    : fmt::format("({})", fmt::join(definition.parameters, ", ")))};
  }
  if (const auto again = std::ranges::find(expanding_, &definition); again != expanding_.end()) {
    throw NameError{fmt::format(
        "a named expression cannot use itself: {} -> {}",
        fmt::join(names_of(std::span{again, expanding_.end()}, &Definition::name), " -> "),
        definition.name)};
  }
  if (expanding_.size() == limits::definition_depth)
    throw NameError{
        fmt::format("named expressions nest at most {} deep", limits::definition_depth)};
  root_.note_use(definition);

  std::vector<Term> parameters;
  for (const Term& argument : arguments) {
    parameters.push_back(once(argument));
    parameters.back().name = definition.parameters[parameters.size() - 1];
  }
  const auto outer = std::tuple{scope_, bound_, subject_, is_plain_, may_draw_, loops_, expanding_};
  const auto restore = [&] {
    std::tie(scope_, bound_, subject_, is_plain_, may_draw_, loops_, expanding_) = outer;
  };
  std::tie(scope_, bound_, subject_, is_plain_) =
      std::tuple{defined.scope.get(), std::move(parameters), subject, false};
  expanding_.push_back(&definition);
  try {
    Term result = read(definition.body, {});
    restore();
    result.name.clear();
    return result;
  } catch (PlacedError& error) {
    restore();
    error.within = definition.name;
    throw;
  }
}

std::optional<CompiledExpression::Term> ExpressionBuilder::defined_member(
    const Term& entity, std::string_view name, std::span<const Term> arguments) {
  const Game* game = scope_->game_of_members();
  if (game == nullptr || !is_defined_member(*game, name, entity.type)) return std::nullopt;
  const StepIndex id = once(entity.parts[0]);
  std::vector<Term> values(arguments.begin(), arguments.end());
  for (Term& value : values) value = once(value);

  // Each kind has its own tuning, and may have a variable in place of the expression.
  std::optional<Term> result;
  std::optional<PlacedError> first_error;
  for (const Kind* kind : kinds_of(*game, entity.type)) {
    const Variable* variable = values.empty() ? kind->behaviour.find_variable(name) : nullptr;
    const std::optional<Symbol::Defined> defined = member_definition(*game, *kind, name);
    if (variable == nullptr && !defined) continue;
    const std::size_t first = facts_.size();
    try {
      Term own =
          variable != nullptr ? load(member_symbol(*variable), id) : expand(*defined, values, id);
      // A list cannot be chosen, and one that its entity lacks is empty anyway.
      if (own.type.is_collection()) return own;
      const Term nothing = literal({own.type, std::vector<Word>(own.type.words())});
      result = select(has_kind(id, kind->name), own, result.value_or(nothing));
    } catch (const PlacedError& error) {
      // One of the whole game may read variables that only some kinds have.
      if (kind->behaviour.definitions.contains(name)) throw;
      first_error = first_error.value_or(error);
      drop_steps(first);
    }
  }
  if (!result && first_error) throw PlacedError{*first_error};
  return result;
}

}  // namespace statecast
