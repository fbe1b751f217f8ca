#include "compiler/members.h"

#include <fmt/format.h>

#include "compiler/builtin_names.h"

namespace statecast {
namespace {

Symbol of_subject(Symbol symbol) {
  std::get<Symbol::Queried>(symbol.source).is_of_subject = true;
  return symbol;
}

/// The names in a kind's named expression, when another entity reads it.
class MemberScope final : public Scope {
 public:
  MemberScope(const Game& game, const Kind& kind, const Tuning* tuning)
      : game_(game), kind_(kind), tuning_(tuning) {}

  std::optional<Symbol> find(std::string_view name) override {
    if (const auto literal = named_literals().find(name); literal != named_literals().end())
      return Symbol::of(literal->second);
    if (const Variable* variable = kind_.behaviour.find_variable(name))
      return of_subject(member_symbol(*variable));
    for (const Constants* constants :
         {tuning_ != nullptr ? &tuning_->values : &game_.constants, &game_.constants}) {
      if (const auto found = constants->find(name); found != constants->end())
        return Symbol::of(found->second);
    }
    if (auto defined = definition(name)) return Symbol{{}, std::move(*defined)};
    if (game_.room && name == "room") return Symbol::of({Type::Entity, {room_entity.number}});
    const Builtin* builtin = find_builtin(entity_builtins, name);
    if (name == "self" || name == "time") builtin = find_builtin(own_builtins, name);
    if (builtin == nullptr) return find_table_or_choice(game_, name);
    return of_subject(query_symbol(builtin->type_in(game_), builtin->property, 0, Drift::Unknown));
  }

  Symbol member(std::string_view name) override { return find_member(game_, name); }
  Symbol in_state(std::string_view name) override {
    Symbol symbol = of_subject(find_member_in_state(game_, name));
    const auto own = std::ranges::find(kind_.behaviour.states, name, &State::name);
    if (own != kind_.behaviour.states.end()) symbol.state = &*own;
    return symbol;
  }
  Symbol member_in_state(std::string_view name) override {
    return find_member_in_state(game_, name);
  }
  std::optional<Symbol::Defined> definition(std::string_view name) override {
    return member_definition(game_, kind_, name);
  }
  const Game* game_of_members() const override { return &game_; }
  std::vector<std::string> names() const override {
    return names_of(kind_.behaviour.variables, [](auto& each) { return each.name.text; });
  }
  Ticks tick_rate() const override { return game_.settings.tick_rate; }

 private:
  const Game& game_;
  const Kind& kind_;
  const Tuning* tuning_;
};

/// Whether reading `other` as a value of `type` gives the right value.
bool can_read_as(const Type& type, const Type& other) {
  return type.includes(other) ||
         (type.base == Type::Text && other.base == Type::Text && type.capacity >= other.capacity);
}

}  // namespace

std::vector<const Kind*> kinds_of(const Game& game, const Type& entity) {
  std::vector<const Kind*> kinds;
  for (const Kind& kind : game.kinds) {
    if (!entity.kinds || std::ranges::count(*entity.kinds, kind.name.key, &Name::key) > 0)
      kinds.push_back(&kind);
  }
  return kinds;
}

const Builtin* find_entity_builtin(const Game& game, std::string_view name) {
  const Builtin* builtin = find_builtin(entity_builtins, name);
  // Games have variables of this name, which must still be read.
  const auto has_variable = [&](const Kind& kind) {
    return kind.behaviour.find_variable(name) != nullptr;
  };
  const bool is_hidden = builtin != nullptr && builtin->property == Property::Velocity &&
                         std::ranges::any_of(game.kinds, has_variable);
  return is_hidden ? nullptr : builtin;
}

Symbol member_symbol(const Variable& variable) {
  Symbol symbol =
      query_symbol(variable.type, Property::Variable, variable.name.key, Drift::Unknown);
  symbol.variable = &variable;
  return symbol;
}

Symbol find_member(const Game& game, std::string_view name, const Type& entity) {
  if (const Builtin* builtin = find_entity_builtin(game, name))
    return query_symbol(builtin->type_in(game), builtin->property, 0, Drift::Unknown);
  const Variable* found = nullptr;
  std::set<std::string> known;
  for (const Kind* kind : kinds_of(game, entity)) {
    for (const Variable& variable : kind->behaviour.variables) known.insert(variable.name.text);
    for (const auto& [defined, definition] : kind->behaviour.definitions) known.insert(defined);
    const Variable* variable = kind->behaviour.find_variable(name);
    if (variable == nullptr) continue;
    // The one that holds most stands for them all.
    if (found == nullptr || (can_read_as(variable->type, found->type) &&
                             (variable->type.capacity > found->type.capacity ||
                              !can_read_as(found->type, variable->type)))) {
      found = variable;
    } else if (!can_read_as(found->type, variable->type)) {
      throw NameError{fmt::format(
          R"("{}" is {} at {} but {} at {}, so say which kind to read it from: declare the entity )"
          R"x(with "kind: {}", or write as(entity, {}).{})x",
          name, describe(found->type), to_string(found->place), describe(variable->type),
          to_string(variable->place), kind->name.text, kind->name.text, name)};
    }
  }
  if (found != nullptr) {
    Symbol symbol = member_symbol(*found);
    symbol.has_narrower_namesake =
        std::ranges::any_of(kinds_of(game, entity), [&](const Kind* kind) {
          const Variable* other = kind->behaviour.find_variable(name);
          return other != nullptr && !other->type.includes(found->type);
        });
    return symbol;
  }
  for (const Builtin& builtin : entity_builtins) known.emplace(builtin.name);
  const std::string hint = suggest(name, std::vector(known.begin(), known.end()));
  if (!entity.kinds)
    throw NameError{fmt::format("no kind has a variable named \"{}\"{}", name, hint)};
  throw NameError{fmt::format("{} has no variable named \"{}\"{}", describe(entity), name, hint)};
}

Symbol find_member_in_state(const Game& game, std::string_view name) {
  std::vector<std::string> known;
  for (const Kind& other : game.kinds) {
    for (const State& one : other.behaviour.states) known.push_back(one.name);
  }
  if (std::ranges::count(known, name) == 0)
    throw NameError{fmt::format("no kind has a state named \"{}\"{}", name, suggest(name, known))};
  return query_symbol(Type::Bool, Property::InNamed, name_key(name), Drift::Unknown);
}

Symbol find_room_variable(const Game& game, std::string_view name) {
  const Behaviour& room = game[*game.room].behaviour;
  const Variable* variable = room.find_variable(name);
  if (variable == nullptr) {
    const auto known = names_of(room.variables, [](auto& each) { return each.name.text; });
    throw NameError{
        fmt::format("the room has no variable named \"{}\"{}", name, suggest(name, known))};
  }
  Symbol symbol =
      query_symbol(variable->type, Property::Variable, variable->name.key,
                   variable->has_rate ? Drift::OneWay : Drift::None, reads_room, room_entity);
  symbol.variable = variable;
  return symbol;
}

bool is_defined_member(const Game& game, std::string_view name, const Type& entity) {
  if (find_entity_builtin(game, name) != nullptr) return false;
  bool is_variable = false;
  for (const Kind* kind : kinds_of(game, entity)) {
    if (kind->behaviour.definitions.contains(name)) return true;
    is_variable |= kind->behaviour.find_variable(name) != nullptr;
  }
  return !is_variable && game.definitions.contains(name);
}

std::optional<Symbol::Defined> member_definition(const Game& game, const Kind& kind,
                                                 std::string_view name) {
  std::shared_ptr<const Definition> definition = game.find_definition(&kind, name);
  if (!definition) return std::nullopt;
  auto scope = std::make_shared<MemberScope>(game, kind, definition->tuning.get());
  return Symbol::Defined{std::move(definition), std::move(scope)};
}

std::optional<Symbol> find_table_or_choice(const Game& game, std::string_view name) {
  if (const Table* table = game.find_table(name))
    return Symbol{Type::list(Type::row(*table), table->keys.size()), table};
  if (!game.choices.contains(name) && name != none) return std::nullopt;
  return Symbol::of(Constant::blank(Type::enumeration(std::array{std::string{name}})));
}

}  // namespace statecast
