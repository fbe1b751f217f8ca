#include "compiler/query.h"

#include "compiler/builtin_names.h"
#include "compiler/draft.h"
#include "compiler/members.h"

namespace statecast {
namespace {

class QueryScope final : public Scope {
 public:
  QueryScope(const Game& game, const Kind& kind, const Tuning* tuning = nullptr)
      : game_(game), kind_(kind) {
    // The first to take a name keeps it.
    for (const Variable& variable : behaviour_.variables) {
      symbols_.emplace(variable.name.text, stored_symbol(variable));
    }
    for (const Constants* constants :
         {tuning != nullptr ? &tuning->values : &game.constants, &game.constants}) {
      for (const auto& [name, value] : *constants) symbols_.emplace(name, Symbol::of(value));
    }
    for (const Builtin& builtin : entity_builtins) add_builtin(builtin);
    for (const Builtin& builtin : own_builtins) add_builtin(builtin);
    for (const auto& [name, value] : named_literals()) symbols_.emplace(name, Symbol::of(value));
    if (game.room) symbols_.emplace("room", Symbol::of({Type::Entity, {room_entity.number}}));
  }

  std::optional<Symbol> find(std::string_view name) override {
    const auto found = symbols_.find(name);
    if (found != symbols_.end()) return found->second;
    if (auto defined = definition(name)) return Symbol{{}, std::move(*defined)};
    return find_table_or_choice(game_, name);
  }

  std::optional<Symbol::Defined> definition(std::string_view name) override {
    const std::shared_ptr<const Definition> found = game_.find_definition(&kind_, name);
    if (!found) return std::nullopt;
    return Symbol::Defined{found, std::make_shared<QueryScope>(game_, kind_, found->tuning.get())};
  }

  Symbol member(std::string_view name) override { return find_member(game_, name); }
  const Game* game_of_members() const override { return &game_; }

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
    auto known = names_of(symbols_, [](const auto& entry) { return entry.first; });
    known.insert(known.end(), game_.choices.begin(), game_.choices.end());
    return known;
  }

  Ticks tick_rate() const override { return game_.settings.tick_rate; }

 private:
  void add_builtin(const Builtin& builtin) {
    symbols_.emplace(builtin.name, query_symbol(builtin.type_in(game_), builtin.property, 0));
  }

  const Game& game_;
  const Kind& kind_;
  const Behaviour& behaviour_ = kind_.behaviour;
  std::map<std::string, Symbol, std::less<>> symbols_;
};

}  // namespace

std::optional<CompiledExpression> compile_query(const Game& game, const Kind& kind,
                                                std::string_view text, Diagnostics& diagnostics) {
  QueryScope scope{game, kind};
  return compile_expression(Node::scalar(std::string{text}), {}, scope, diagnostics);
}

}  // namespace statecast
