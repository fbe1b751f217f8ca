#include "compiler/query.h"

#include "compiler/builtin_names.h"
#include "compiler/draft.h"

namespace statecast {
namespace {

class QueryScope final : public Scope {
 public:
  QueryScope(const Game& game, const Kind& kind) : game_(game), behaviour_(kind.behaviour) {
    // The first to take a name keeps it.
    for (const Variable& variable : behaviour_.variables) {
      symbols_.emplace(variable.name.text, stored_symbol(variable));
    }
    for (const Builtin& builtin : entity_builtins) add_builtin(builtin);
    for (const Builtin& builtin : own_builtins) add_builtin(builtin);
    for (const auto& [name, value] : named_literals()) symbols_.emplace(name, Symbol::of(value));
    if (game.room) symbols_.emplace("room", Symbol::of({Type::Entity, {room_entity.number}}));
    add_choices(symbols_, game.kind_type);
    for (const Variable& variable : behaviour_.variables) add_choices(symbols_, variable.type);
  }

  std::optional<Symbol> find(std::string_view name) override {
    const auto found = symbols_.find(name);
    return found == symbols_.end() ? std::nullopt : std::optional{found->second};
  }

  Symbol member(std::string_view name) override {
    if (const Builtin* builtin = find_entity_builtin(game_, name)) {
      return query_symbol(builtin->type_in(game_), builtin->property, 0, Drift::Unknown);
    }
    for (const Kind& kind : game_.kinds) {
      if (const Variable* variable = kind.behaviour.find_variable(name)) {
        return query_symbol(variable->type, Property::Variable, variable->name.key, Drift::Unknown);
      }
    }
    throw NameError{fmt::format("no kind has a variable named \"{}\"", name)};
  }

  Symbol in_state(std::string_view name) override {
    constexpr std::string_view of_room = "room.";
    const bool is_rooms = game_.room && name.starts_with(of_room);
    const StateId id = is_rooms ? resolve_state(game_[*game_.room].behaviour,
                                                name.substr(of_room.size()), StateId::Root)
                                : resolve_state(behaviour_, name, StateId::Root);
    return query_symbol(Type::Bool, Property::In, static_cast<Word>(id), Drift::None, 0,
                        is_rooms ? room_entity : EntityId{});
  }

  std::vector<std::string> names() const override {
    return names_of(symbols_, [](const auto& entry) { return entry.first; });
  }

  Ticks tick_rate() const override { return game_.settings.tick_rate; }

 private:
  void add_builtin(const Builtin& builtin) {
    symbols_.emplace(builtin.name, query_symbol(builtin.type_in(game_), builtin.property, 0));
  }

  const Game& game_;
  const Behaviour& behaviour_;
  std::map<std::string, Symbol, std::less<>> symbols_;
};

}  // namespace

std::optional<CompiledExpression> compile_query(const Game& game, const Kind& kind,
                                                std::string_view text, Diagnostics& diagnostics) {
  QueryScope scope{game, kind};
  return compile_expression(Node::scalar(std::string{text}), {}, scope, diagnostics);
}

}  // namespace statecast
