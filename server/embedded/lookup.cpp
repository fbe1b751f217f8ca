#include "embedded/lookup.h"

#include <fmt/format.h>

#include "compiler/draft.h"
#include "compiler/members.h"
#include "content/yaml/yaml.h"

namespace statecast {

std::optional<Symbol> ConstantScope::find(std::string_view name) {
  if (const auto found = constants_.find(name); found != constants_.end())
    return Symbol::of(found->second);
  return game_ != nullptr ? find_table_or_choice(*game_, name) : std::nullopt;
}

std::vector<std::string> ConstantScope::names() const {
  std::vector<std::string> known = names_of(constants_, &Constants::value_type::first);
  if (game_ != nullptr) known.insert(known.end(), game_->choices.begin(), game_->choices.end());
  return known;
}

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
  Constants constants = named_literals();
  constants["self"] = {Type::Entity, {self.number}};
  ConstantScope scope{game.settings.tick_rate, std::move(constants), "expected a plain value",
                      &game};
  Diagnostics diagnostics;
  // A list, a map or a record is written as in a game's file, or as JSON.
  const std::optional<Node> node =
      type.fields().empty() ? Node::scalar(std::string{text}) : read_yaml(text, "", diagnostics);
  const auto expression =
      node ? compile_expression(*node, {.type = type, .is_plain = true}, scope, diagnostics)
           : std::nullopt;
  if (!expression) throw MachineError{printable(diagnostics.errors().front().message)};
  return expression->constant().value().words;
}

}  // namespace statecast
