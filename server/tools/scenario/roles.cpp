#include "tools/scenario/roles.h"

#include <fmt/format.h>

#include "compiler/builtin_names.h"
#include "compiler/draft.h"
#include "compiler/members.h"
#include "world/migration.h"

namespace statecast::scenario {
namespace {

Symbol query(Type type, Query query, Word detail = 0, std::size_t role = 0) {
  return query_symbol(std::move(type), static_cast<Property>(query), detail, Drift::Unknown, 0,
                      {static_cast<std::uint32_t>(role)});
}

std::map<std::string, Symbol, std::less<>> fixed_names_of(const Game& game) {
  std::map<std::string, Symbol, std::less<>> names{{"time", query(Type::Float, Query::Time)}};
  for (const auto& [name, value] : named_literals()) names.emplace(name, Symbol::of(value));
  for (const auto& [name, value] : game.constants) names.emplace(name, Symbol::of(value));
  for (const Kind& kind : game.kinds) {
    names.emplace("count." + kind.name.text,
                  query(Type::Int, Query::Count, static_cast<Word>(kind.id)));
  }
  for (Word id = 0; const EventTable::Entry& event : game.events.entries()) {
    if (id > 0) names.emplace("emitted." + event.name.text, query(Type::Int, Query::Emitted, id));
    ++id;
  }
  return names;
}

}  // namespace

ScenarioRoles::ScenarioRoles(const Game& game, Diagnostics& diagnostics)
    : game_(game), diagnostics_(diagnostics), fixed_names_(fixed_names_of(game)) {
  if (game.room) roles_.push_back({"room", {&game[*game.room]}, room_entity});
  const std::uint32_t first = room_entity.number + (game.room ? 1 : 0);
  for (const auto& [name, word] : named_entities(game)) {
    const auto id = EntityId::from_word(word);
    roles_.push_back({name, {&game[game.placements.at(id.number - first).kind]}, id});
  }
}

void ScenarioRoles::add(Role role, const Place& place) {
  const std::string& name = role.name;
  const std::array reserved{"true",    "false", "nobody", "time", "count",
                            "emitted", "level", "not",    "and",  "or"};
  if (name.empty() || !std::ranges::all_of(name, is_word_character) || is_digit(name.front())) {
    diagnostics_.error(place,
                       "a name in the cast is letters, digits and _, and starts with no digit");
  } else if (split(name) || std::ranges::count(reserved, name) > 0) {
    diagnostics_.error(place, "the name \"{}\" is taken", name);
  }
  roles_.push_back(std::move(role));
}

std::optional<std::pair<std::size_t, std::string_view>> ScenarioRoles::split(
    std::string_view name) const {
  for (std::size_t number = 0; number < roles_.size(); ++number) {
    const std::string& own = roles_[number].name;
    if (name == own) return std::pair{number, std::string_view{}};
    if (name.starts_with(own + ".")) return std::pair{number, name.substr(own.size() + 1)};
  }
  return std::nullopt;
}

std::optional<std::size_t> ScenarioRoles::role(const Node& name) const {
  return read_choice(name, "member of the cast", names_of(roles_, &Role::name), diagnostics_);
}

const Variable* ScenarioRoles::variable(std::size_t role, const Node& name) const {
  try {
    const Variable* found = find_variable(role, name.text);
    for (const Kind* kind : roles_[role].kinds) {
      if (found == nullptr) found = game_.find_settable_builtin(*kind, name.text);
    }
    if (found == nullptr) no_variable(role, name.text);
    if (found->set_by.empty()) return found;
    throw NameError{
        fmt::format("\"{}\" cannot be set here: it is set by {}", name.text, found->set_by)};
  } catch (const NameError& error) {
    diagnostics_.error(name.place, "{}", error.message);
    return nullptr;
  }
}

std::string ScenarioRoles::state(std::size_t role, const Node& name) const {
  try {
    const auto text = read_text(name, diagnostics_);
    return text ? resolve(role, *text).path.text : "";
  } catch (const NameError& error) {
    diagnostics_.error(name.place, "{}", error.message);
    return "";
  }
}

CompiledExpression ScenarioRoles::expression(const Node& node, const std::optional<Type>& type) {
  // Unquoted words are accepted as text, as in a variable's `initial`.
  Diagnostics ignored;
  if (auto compiled = compile_expression(node, {type}, *this, ignored)) return std::move(*compiled);
  return compile_expression(node, {.type = type, .is_plain = true}, *this, diagnostics_)
      .value_or(CompiledExpression{});
}

Ticks ScenarioRoles::duration(const Node& node) {
  const auto seconds = expression(node, Type::Float).constant();
  const Ticks ticks = seconds ? game_.settings.ticks(seconds->number()) : -1;
  if (ticks >= 0 && ticks <= limits::wait_ticks && seconds->number() >= Fixed{}) return ticks;
  diagnostics_.error(node.place, "expected a fixed time such as 2s, of 0 to {} ticks",
                     limits::wait_ticks);
  return 0;
}

std::optional<Symbol> ScenarioRoles::find(std::string_view name) {
  if (const auto found = split(name)) return find_on_role(found->first, found->second);
  const auto fixed = fixed_names_.find(name);
  if (fixed != fixed_names_.end()) return fixed->second;
  if (auto defined = definition(name)) return Symbol{{}, std::move(*defined)};
  if (std::optional<Symbol> symbol = find_table_or_choice(game_, name)) return symbol;
  // The first part of a dotted name is looked up last, and is where a misspelt role shows.
  if (name.find('.') == std::string_view::npos && closest_to(name, names()) != nullptr)
    throw NameError{fmt::format("nothing is named \"{}\"{}", name, suggest(name, names()))};
  return std::nullopt;
}

std::optional<Symbol> ScenarioRoles::find_on_role(std::size_t role, std::string_view part) const {
  Type entity = Type::Entity;
  const auto kinds = names_of(roles_[role].kinds, [](const Kind* kind) { return kind->name.text; });
  entity.kinds = Type::enumeration(kinds).choices;
  if (part.empty()) return query(entity, Query::Id, 0, role);
  if (constexpr std::string_view playing = "playing."; part.starts_with(playing))
    return find_playing(role, part.substr(playing.size()));
  if (const Variable* found = find_variable(role, part))
    return query(found->type, Query::Variable, found->name.key, role);
  if (part == "destination" && !game_.levels.empty())
    return query(level_type(game_), Query::Destination, 0, role);
  // Without this check, another kind's variable would read as zero, and hide a mistake in the test.
  if (part.find('.') == std::string_view::npos && find_builtin(entity_builtins, part) == nullptr &&
      !is_defined_member(game_, part, entity))
    no_variable(role, part);
  return std::nullopt;
}

Symbol ScenarioRoles::find_playing(std::size_t role, std::string_view state) const {
  std::vector<std::string> known;
  for (const Kind* kind : roles_[role].kinds) {
    for (const Layer& layer : kind->animator.layers) {
      for (const AnimatorState& one : layer.states)
        known.insert(known.end(), {one.name, layer.name.text + "." + one.name});
    }
  }
  if (std::ranges::count(known, state) > 0)
    return query(Type::Bool, Query::Playing, name_key(state), role);
  throw NameError{fmt::format("the animator of {} has no state named \"{}\"{}", roles_[role].name,
                              state, suggest(state, known))};
}

const Variable* ScenarioRoles::find_variable(std::size_t role, std::string_view name) const {
  for (const Kind* kind : roles_[role].kinds) {
    if (const Variable* found = kind->behaviour.find_variable(name)) return found;
  }
  return nullptr;
}

void ScenarioRoles::no_variable(std::size_t role, std::string_view name) const {
  std::vector<std::string> known;
  for (const Kind* kind : roles_[role].kinds) {
    for (const Variable& one : kind->behaviour.variables) known.push_back(one.name.text);
  }
  throw NameError{fmt::format("{} has no variable named \"{}\"{}", roles_[role].name, name,
                              suggest(name, known))};
}

const State& ScenarioRoles::resolve(std::size_t role, std::string_view state) const {
  std::optional<NameError> first;
  for (const Kind* kind : roles_[role].kinds) {
    try {
      return kind->behaviour[resolve_state(kind->behaviour, state, StateId::Root)];
    } catch (const NameError& error) {
      first = first.value_or(error);
    }
  }
  throw NameError{fmt::format("{} has {}", roles_[role].name, first ? first->message : "no kind")};
}

Symbol ScenarioRoles::member(std::string_view name) { return find_member(game_, name); }

std::optional<Symbol::Defined> ScenarioRoles::definition(std::string_view name) {
  std::shared_ptr<const Definition> found = game_.find_definition(nullptr, name);
  if (!found) return std::nullopt;
  // It has no roles, as the game's own files have none.
  auto scope = std::make_shared<ScenarioRoles>(game_, diagnostics_);
  return Symbol::Defined{std::move(found), std::move(scope)};
}

Symbol ScenarioRoles::in_state(std::string_view name) {
  no_such_state_.reset();
  const auto found = split(name);
  if (!found || found->second.empty())
    throw NameError{fmt::format("say whose state this is, as in in(hero.{})", name)};
  try {
    return query(Type::Bool, Query::InState, resolve(found->first, found->second).path.key,
                 found->first);
  } catch (const NameError& error) {
    if (found->second.find('.') == std::string_view::npos) no_such_state_ = error;
    throw;
  }
}

Symbol ScenarioRoles::member_in_state(std::string_view name) {
  if (no_such_state_) throw NameError{*no_such_state_};
  return find_member_in_state(game_, name);
}

std::vector<std::string> ScenarioRoles::names() const {
  std::vector<std::string> known = names_of(roles_, &Role::name);
  for (const auto& [name, symbol] : fixed_names_) known.push_back(name);
  known.insert(known.end(), game_.choices.begin(), game_.choices.end());
  return known;
}

}  // namespace statecast::scenario
