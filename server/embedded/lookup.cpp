#include "embedded/lookup.h"

#include <fmt/format.h>

#include <charconv>

#include "compiler/draft.h"

namespace statecast {
namespace {

/// The names that a value of one type may use.
class ValueScope final : public Scope {
 public:
  ValueScope(const Type& type, EntityId self, Ticks tick_rate) : tick_rate_(tick_rate) {
    values_["self"] = {Type::Entity, {self.number}};
    if (!type.choices) return;
    for (const Name& choice : *type.choices) values_[choice.text] = {type, {choice.key}};
  }

  std::optional<Symbol> find(std::string_view name) override {
    const auto found = values_.find(name);
    return found == values_.end() ? std::nullopt : std::optional{Symbol::of(found->second)};
  }
  Symbol member(std::string_view /*name*/) override { throw NameError{"expected a plain value"}; }
  Symbol in_state(std::string_view /*name*/) override { throw NameError{"expected a plain value"}; }
  std::vector<std::string> names() const override {
    std::vector<std::string> known;
    known.reserve(values_.size());
    for (const auto& [name, value] : values_) known.push_back(name);
    return known;
  }
  Ticks tick_rate() const override { return tick_rate_; }

 private:
  std::map<std::string, Constant, std::less<>> values_ = named_literals();
  Ticks tick_rate_;
};

}  // namespace

StateId find_state(const Kind& kind, std::string_view name) {
  try {
    return resolve_state(kind.behaviour, name, StateId::Root);
  } catch (const NameError& error) {
    throw MachineError{printable(error.message)};
  }
}

const Variable& find_variable(const Kind& kind, std::string_view name) {
  if (const Variable* variable = kind.behaviour.find_variable(name)) return *variable;
  std::vector<std::string> known;
  for (const Variable& other : kind.behaviour.variables) known.push_back(other.name.text);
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
    EntityId id;
    const auto [end, error] = std::from_chars(text.begin() + 1, text.end(), id.number);
    if (error == std::errc{} && end == text.end()) return {id.number};
  }
  ValueScope scope{type, self, game.settings.tick_rate};
  Diagnostics diagnostics;
  const auto expression =
      compile_expression(Node::scalar(std::string{text}), {type}, scope, diagnostics);
  if (!expression) throw MachineError{printable(diagnostics.errors().front().message)};
  return expression->constant().value().words;
}

}  // namespace statecast
