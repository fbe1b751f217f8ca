#include "embedded/lookup.h"

#include <fmt/format.h>

#include "compiler/draft.h"

namespace statecast {

std::string error_lines(const Diagnostics& diagnostics) {
  std::vector<std::string> lines;
  for (const Diagnostic& error : diagnostics.errors()) lines.push_back(to_string(error));
  return fmt::format("{}", fmt::join(lines, "\n"));
}

StateId find_state(const Kind& kind, std::string_view name) {
  try {
    return resolve_state(kind.behaviour, name, StateId::Root);
  } catch (const NameError& error) {
    throw MachineError{printable(error.message)};
  }
}

const Variable& find_variable(const Kind& kind, std::string_view name) {
  if (const Variable* variable = kind.behaviour.find_variable(name)) return *variable;
  const auto known = names_of(kind.behaviour.variables, [](auto& each) { return each.name.text; });
  throw MachineError{
      printable(fmt::format("no variable named \"{}\"{}", name, suggest(name, known)))};
}

std::vector<Word> parse_value(std::string_view text, const Type& type, const Game& game,
                              EntityId self) {
  try {
    if (is_written_plainly(type)) return parse_plain_value(type, text);
  } catch (const ArgumentError& error) {
    throw MachineError{error.what()};
  }
  if (type.base == Type::Entity && text.starts_with('#')) {
    if (const auto id = parse_number<std::uint32_t>(text.substr(1))) return {*id};
  }
  ConstantScope::Constants constants = named_literals();
  constants["self"] = {Type::Entity, {self.number}};
  for (const Name& choice : type.choices ? *type.choices : std::vector<Name>{})
    constants[choice.text] = {type, {choice.key}};
  ConstantScope scope{game.settings.tick_rate, std::move(constants), "expected a plain value"};
  Diagnostics diagnostics;
  const auto expression =
      compile_expression(Node::scalar(std::string{text}), {type}, scope, diagnostics);
  if (!expression) throw MachineError{printable(diagnostics.errors().front().message)};
  return expression->constant().value().words;
}

}  // namespace statecast
