// Resolves the names in an expression.
#include <fmt/format.h>

#include "compiler/builtin_names.h"
#include "compiler/draft.h"

namespace statecast {
namespace {

std::optional<std::string_view> after_prefix(std::string_view name, std::string_view prefix) {
  return name.starts_with(prefix) ? std::optional{name.substr(prefix.size())} : std::nullopt;
}

/// Throws a specific NameError for common mistakes, where "did you mean" would mislead.
void explain_absence(const Context& context, std::string_view name) {
  const auto refuse = [&](std::string_view remedy) {
    throw NameError{fmt::format("nothing is named \"{}\"{}", name, remedy)};
  };
  if (name == "other")
    refuse(R"( here; it is for "where", "each" and "hit", and an event has event.sender)");
  if (name == "everyone" || name == "host") refuse(R"(; "emit" tells clients and the host)");
  if (name == "join")
    refuse(R"( here; the room reads the parameters of player_joined as event.NAME)");
  const std::string in_level = fmt::format("level.{}", name);
  if (context.draft.tuning.values.contains(in_level))
    refuse(fmt::format("; did you mean \"{}\"?", in_level));
  if (std::ranges::count(context.join, name, &PayloadField::name) > 0)
    refuse(fmt::format("; did you mean \"join.{}\"?", name));
  if (context.kind != nullptr &&
      context.behaviour().find_variable(fmt::format("{}.held", name)) != nullptr)
    refuse(fmt::format("; a button has {0}.held, {0}.pressed and {0}.released", name));
}

}  // namespace

StateId resolve_state(const Behaviour& behaviour, std::string_view name, StateId from) {
  const std::vector<StateId> found = behaviour.find_states(name, from);
  if (found.size() == 1) return found.front();
  if (!found.empty()) {
    throw NameError{fmt::format(R"("{}" could mean "{}" or "{}"; write more of its path)", name,
                                behaviour[found[0]].path.text, behaviour[found[1]].path.text)};
  }
  const auto known = names_of(std::span{behaviour.states}.subspan(1), [&](const State& state) {
    return name.find('/') == std::string_view::npos ? state.name : state.path.text;
  });
  throw NameError{fmt::format("no state named \"{}\"{}", name, suggest(name, known))};
}

std::optional<Symbol> Context::find(std::string_view name) {
  if (const auto literal = named_literals().find(name); literal != named_literals().end())
    return Symbol::of(literal->second);
  if (name == "other" && has_other) return query_symbol(Type::Entity, Property::Other, 0);
  if (const auto field = after_prefix(name, "join."); field && kind == nullptr) {
    return field->find('.') == std::string_view::npos ? std::optional{find_on_join(*field)}
                                                      : std::nullopt;
  }
  if (kind != nullptr) {
    if (name.starts_with("input.")) declare_controls(*this);
    if (kind->animator) declare_animator_output(*this, name);
    if (const Variable* variable = behaviour().find_variable(name)) return stored_symbol(*variable);
  }
  for (const Tuning* constants : {tuning, static_cast<const Tuning*>(&draft.tuning)}) {
    if (constants == nullptr) continue;
    const auto found = constants->values.find(name);
    if (found == constants->values.end()) continue;
    if (constants_read != nullptr) {
      for (const Word word : found->second.words) *constants_read = combine(*constants_read, word);
      // Two slow rates may differ by less than a word shows.
      if (const auto& exact = found->second.exact)
        *constants_read =
            combine(*constants_read, saturate((*exact * Rational{Slope::parts_per_step}).floor()));
    }
    return Symbol::of(found->second);
  }
  if (auto symbol = kind != nullptr ? find_on_entity(name) : std::nullopt) return symbol;
  if (kind == nullptr && name.starts_with("room."))
    throw NameError{"the room can be read only in a behaviour"};
  if (!draft.choices.contains(name)) {
    explain_absence(*this, name);
    return std::nullopt;
  }
  return Symbol::of(Constant::blank(Type::enumeration(std::array{std::string{name}})));
}

std::optional<Symbol> Context::find_on_entity(std::string_view name) {
  if (const auto field = after_prefix(name, "event.")) return find_on_event(*field);
  if (name == "room" || name.starts_with("room.")) {
    if (!draft.game.room)
      throw NameError{R"(this game has no room machine; name one as "room" in game.yaml)"};
    if (name == "room") return Symbol::of({Type::Entity, {room_entity.number}});
    const std::string_view field = name.substr(name.find('.') + 1);
    const bool known = draft.game[*draft.game.room].behaviour.find_variable(field) != nullptr;
    if (!known && field.find('.') != std::string_view::npos) return std::nullopt;
    return find_on_room(field);
  }
  // A variable may hide a built-in name, which "self." still reaches.
  const std::string_view own = after_prefix(name, "self.").value_or(name);
  const Builtin* builtin = find_builtin(entity_builtins, own);
  if (builtin == nullptr) builtin = find_builtin(own_builtins, own);
  const Variable* variable = behaviour().find_variable(own);
  const bool is_hidden = builtin != nullptr && builtin->property == Property::Velocity &&
                         (variable != nullptr || draft.choices.contains(name));
  if (builtin != nullptr && !is_hidden) {
    return query_symbol(builtin->type_in(draft.game), builtin->property, static_cast<Word>(state),
                        builtin->drift, builtin->reads);
  }
  return variable == nullptr ? std::nullopt : std::optional{stored_symbol(*variable)};
}

std::optional<Symbol> Context::find_on_event(std::string_view name) const {
  if (events.empty()) {
    throw NameError{R"("event." can be read only in a transition that has an event and no "for")"};
  }
  if (name == "sender") return query_symbol(Type::Entity, Property::Sender, 0);
  if (name.find('.') != std::string_view::npos) return std::nullopt;

  const PayloadField* field = nullptr;
  for (const EventId id : events) {
    const auto payload = draft.game.events.payload(id);
    const auto found = std::ranges::find(payload, name, &PayloadField::name);
    if (found == payload.end()) {
      std::vector<std::string> known{"sender"};
      for (const PayloadField& other : payload) known.push_back(other.name);
      throw NameError{
          fmt::format(R"(event "{}" carries no "{}"{})", draft.game.events[id].name.text, name,
                      payload.empty() ? R"(; declare it under "events")" : suggest(name, known))};
    }
    if (field != nullptr && (field->word != found->word || !field->type.includes(found->type))) {
      throw NameError{fmt::format("these events do not carry \"{}\" alike", name)};
    }
    field = &*found;
  }
  return query_symbol(field->type, Property::Payload, static_cast<Word>(field->word));
}

Symbol Context::find_on_join(std::string_view name) const {
  const auto found = std::ranges::find(join, name, &PayloadField::name);
  if (found != join.end())
    return query_symbol(found->type, Property::Payload, static_cast<Word>(found->word));
  const auto known = names_of(join, &PayloadField::name);
  throw NameError{fmt::format("no join parameter named \"{}\"{}", name,
                              known.empty()
                                  ? R"(; they are declared, and can be read, only under "players")"
                                  : suggest(name, known))};
}

Symbol Context::find_on_room(std::string_view name) const {
  const Kind& room = draft.game[*draft.game.room];
  const Variable* variable = room.behaviour.find_variable(name);
  if (variable == nullptr) {
    const auto known =
        names_of(room.behaviour.variables, [](auto& each) { return each.name.text; });
    throw NameError{
        fmt::format("the room has no variable named \"{}\"{}", name, suggest(name, known))};
  }
  if (&room == &kind->kind) return stored_symbol(*variable);
  return query_symbol(variable->type, Property::Variable, variable->name.key,
                      variable->has_rate ? Drift::OneWay : Drift::None, reads_room, room_entity);
}

Symbol Context::member(std::string_view name) {
  if (kind == nullptr)
    throw NameError{"here an entity can be named, but not read: it may not be there yet"};
  return find_member(draft.game, name);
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

Symbol find_member(const Game& game, std::string_view name) {
  if (const Builtin* builtin = find_entity_builtin(game, name)) {
    return query_symbol(builtin->type_in(game), builtin->property, 0, Drift::Unknown);
  }
  const Variable* found = nullptr;
  std::set<std::string> known;
  for (const Kind& other : game.kinds) {
    for (const Variable& variable : other.behaviour.variables) known.insert(variable.name.text);
    const Variable* variable = other.behaviour.find_variable(name);
    if (variable == nullptr) continue;
    if (found != nullptr && !found->type.includes(variable->type)) {
      throw NameError{
          fmt::format("\"{}\" is {} at {} but {} at {}, so it cannot be read from another entity",
                      name, describe(found->type), to_string(found->place),
                      describe(variable->type), to_string(variable->place))};
    }
    if (found == nullptr) found = variable;
  }
  if (found == nullptr) {
    for (const Builtin& builtin : entity_builtins) known.emplace(builtin.name);
    throw NameError{fmt::format("no kind has a variable named \"{}\"{}", name,
                                suggest(name, std::vector(known.begin(), known.end())))};
  }
  return query_symbol(found->type, Property::Variable, found->name.key, Drift::Unknown);
}

Symbol Context::in_state(std::string_view name) {
  if (kind == nullptr) throw NameError{"in() cannot be used here, where there is no machine"};
  const auto in_room = after_prefix(name, "room.");
  if (!in_room || !draft.game.room) {
    const StateId id = resolve_state(behaviour(), name, state);
    return query_symbol(Type::Bool, Property::In, static_cast<Word>(id), Drift::None, reads_states);
  }
  const StateId id = resolve_state(draft.game[*draft.game.room].behaviour, *in_room, StateId::Root);
  return query_symbol(Type::Bool, Property::In, static_cast<Word>(id), Drift::None, reads_room,
                      room_entity);
}

Symbol Context::member_in_state(std::string_view name) {
  return kind == nullptr ? Scope::member_in_state(name) : find_member_in_state(draft.game, name);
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

std::optional<StateId> Context::find_state(const Node& name) const {
  const auto text = read_text(name, diagnostics());
  try {
    return text ? std::optional{resolve_state(behaviour(), *text, state)} : std::nullopt;
  } catch (const NameError& error) {
    diagnostics().error(name.place, "{}", error.message);
    return std::nullopt;
  }
}

std::vector<std::string> Context::names() const {
  std::vector<std::string> known{"true", "false", "nobody"};
  if (kind != nullptr) {
    for (const Variable& variable : behaviour().variables) known.push_back(variable.name.text);
    for (const Builtin& builtin : entity_builtins) known.emplace_back(builtin.name);
    for (const Builtin& builtin : own_builtins) known.emplace_back(builtin.name);
  }
  for (const Tuning* constants : {tuning, static_cast<const Tuning*>(&draft.tuning)}) {
    if (constants == nullptr) continue;
    for (const auto& [name, value] : constants->values) known.push_back(name);
  }
  known.insert(known.end(), draft.choices.begin(), draft.choices.end());
  return known;
}

}  // namespace statecast
