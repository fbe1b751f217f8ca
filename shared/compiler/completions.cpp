#include "compiler/completions.h"

#include <fmt/format.h>

#include "compiler/builtin_names.h"
#include "compiler/expression/builder.h"

namespace statecast {
namespace {

/// Names are added in the order in which the compiler looks for them, and the first one stays.
class CompletionList {
 public:
  using enum Completion::Role;

  void add(const std::string& name, Completion::Role role, std::string detail) {
    by_name_.try_emplace({name, role == Function}, Completion{name, role, std::move(detail)});
  }

  void add_variables(const Behaviour& behaviour, const std::string& prefix) {
    for (const auto& variable : behaviour.variables)
      add(prefix + variable.name.text, Variable, describe(variable.type));
  }

  void add_constants(const Constants& constants) {
    for (const auto& [name, value] : constants)
      add(name, Constant, show_value(value.type, value.words));
  }

  void add_definitions(const Definitions& definitions) {
    for (const auto& [name, definition] : definitions) {
      if (definition->parameters.empty()) {
        add(name, Variable, "a named expression");
      } else {
        add(name, Function, fmt::format("({})", fmt::join(definition->parameters, ", ")));
      }
    }
  }

  void add_builtins(const Game& game, std::span<const statecast::Builtin> builtins) {
    for (const auto& builtin : builtins)
      add(std::string{builtin.name}, Builtin, describe(builtin.type_in(game)));
  }

  std::vector<Completion> take() && {
    std::vector<Completion> list;
    list.reserve(by_name_.size());
    for (auto& [name, completion] : by_name_) list.push_back(std::move(completion));
    return list;
  }

 private:
  /// A value does not hide a function of the same name.
  std::map<std::pair<std::string, bool>, Completion> by_name_;
};

}  // namespace

std::vector<Completion> list_completions(const Game& game, const Kind& kind,
                                         const Constants& tuning) {
  using Role = Completion::Role;
  CompletionList list;
  for (const auto& [name, value] : named_literals())
    list.add(name, Role::Builtin, describe(value.type));
  list.add_variables(kind.behaviour, "");
  list.add_constants(tuning);
  list.add_constants(game.constants);
  list.add_definitions(kind.behaviour.definitions);
  list.add_definitions(game.definitions);
  for (const Table& table : game.tables) list.add(table.name, Role::Constant, "a table");
  if (game.room) {
    list.add("room", Role::Builtin, describe(Type::Entity));
    list.add_variables(game[*game.room].behaviour, "room.");
  }
  list.add_builtins(game, entity_builtins);
  list.add_builtins(game, own_builtins);
  for (const std::string& choice : game.choices) list.add(choice, Role::Constant, "a choice");
  for (const auto& [name, parameters] : ExpressionBuilder::signatures())
    list.add(std::string{name}, Role::Function, fmt::format("({})", parameters));
  return std::move(list).take();
}

}  // namespace statecast
