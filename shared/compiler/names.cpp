// Resolves the names in an expression.
#include <fmt/format.h>

#include "compiler/builtin_names.h"
#include "compiler/draft.h"
#include "compiler/members.h"

namespace statecast {
namespace {

std::optional<std::string_view> after_prefix(std::string_view name, std::string_view prefix) {
  return name.starts_with(prefix) ? std::optional{name.substr(prefix.size())} : std::nullopt;
}

Symbol payload_symbol(std::span<const PayloadField> fields, const PayloadField& field) {
  const auto word_of = [](const PayloadField& each) {
    return PropertyQuery{.property = static_cast<std::uint8_t>(Property::Payload),
                         .detail = static_cast<Word>(each.word)};
  };
  if (!field.type.is_collection()) return {field.type, Symbol::Queried{word_of(field)}};
  Symbol::Carried carried{word_of(field), words_of(fields)};
  for (const PayloadField& earlier : fields) {
    if (earlier.word < field.word && earlier.type.is_collection())
      carried.earlier.emplace_back(word_of(earlier), earlier.type.stride());
  }
  return {field.type, std::move(carried)};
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
  if (const auto defined = context.draft.game.find_definition(
          context.kind != nullptr ? &context.kind->kind : nullptr, name))
    refuse(fmt::format("; write it as {}({})", name, fmt::join(defined->parameters, ", ")));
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
  const std::string_view first = name.substr(0, name.find('.'));
  if (const auto local = std::ranges::find(locals.rbegin(), locals.rend(), first, &Local::first);
      local != locals.rend())
    return first == name ? std::optional{local->second} : std::nullopt;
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
  if (auto defined = definition(name)) {
    if (defined->definition->parameters.empty()) return Symbol{{}, std::move(*defined)};
  }
  if (const Table* table = draft.game.find_table(name)) {
    note_table(*table);
    return find_table_or_choice(draft.game, name);
  }
  if (const auto absent = draft.other_levels_names.find(name);
      absent != draft.other_levels_names.end()) {
    if (kind != nullptr) return Symbol::of(absent->second);
    throw NameError{fmt::format(R"("{}" is in another level, but not in this one)", name)};
  }
  if (auto symbol = kind != nullptr ? find_on_entity(name) : std::nullopt) return symbol;
  if (kind == nullptr && name.starts_with("room."))
    throw NameError{"the room can be read only in a behaviour"};
  std::optional<Symbol> choice = find_table_or_choice(draft.game, name);
  if (!choice) explain_absence(*this, name);
  return choice;
}

std::optional<Symbol::Defined> Context::definition(std::string_view name) {
  std::shared_ptr<const Definition> found =
      draft.game.find_definition(kind != nullptr ? &kind->kind : nullptr, name);
  if (!found) return std::nullopt;
  auto inside = std::make_shared<Context>(within(*found));
  return Symbol::Defined{std::move(found), std::move(inside)};
}

Context Context::within(const Definition& definition) const {
  if (constants_read != nullptr) note_activity_text(definition.body);
  Context inside = *this;
  inside.tuning = definition.tuning.get();
  inside.locals.clear();
  return inside;
}

bool Context::may_nest(const Place& place) const {
  if (enclosing_parts.size() + bindings < limits::part_depth) return true;
  diagnostics().error(
      place, R"(actions nest at most {} deep, counting each value of a "let" or a named action)",
      limits::part_depth);
  return false;
}

void Context::note_table(const Table& table) {
  if (constants_read != nullptr)
    *constants_read = combine(*constants_read, draft.table_hashes[table.index]);
}

void Context::note_use(const Definition& definition) {
  draft.used_definitions.insert(to_string(definition.body.key_place));
}

std::optional<Symbol> Context::find_on_entity(std::string_view name) {
  if (const auto field = after_prefix(name, "event.")) return find_on_event(*field);
  if (name == "room" || name.starts_with("room.")) {
    if (!draft.game.room)
      throw NameError{R"(this game has no room machine; name one as "room" in game.yaml)"};
    if (name == "room") return Symbol::of({Type::Entity, {room_entity.number}});
    const std::string_view field = name.substr(name.find('.') + 1);
    const Kind& room = draft.game[*draft.game.room];
    const Variable* known = room.behaviour.find_variable(field);
    if (known == nullptr &&
        (field.find('.') != std::string_view::npos || room.behaviour.definitions.contains(field)))
      return std::nullopt;
    return known != nullptr && &room == &kind->kind ? stored_symbol(*known)
                                                    : find_room_variable(draft.game, field);
  }
  // A variable may hide a built-in name, which "self." still reaches.
  const std::string_view own = after_prefix(name, "self.").value_or(name);
  const Builtin* builtin = find_builtin(entity_builtins, own);
  if (builtin == nullptr) builtin = find_builtin(own_builtins, own);
  const Variable* variable = behaviour().find_variable(own);
  const bool is_hidden = builtin != nullptr && builtin->property == Property::Velocity &&
                         (variable != nullptr || draft.game.choices.contains(name));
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
  std::span<const PayloadField> fields;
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
    // Where a list's elements are depends on the whole payload.
    if (field != nullptr && (field->word != found->word || !field->type.includes(found->type) ||
                             (field->type.is_collection() && !are_alike(fields, payload)))) {
      throw NameError{fmt::format("these events do not carry \"{}\" alike", name)};
    }
    field = &*found;
    fields = payload;
  }
  return payload_symbol(fields, *field);
}

Symbol Context::find_on_join(std::string_view name) const {
  const auto found = std::ranges::find(join, name, &PayloadField::name);
  if (found != join.end()) return payload_symbol(join, *found);
  const auto known = names_of(join, &PayloadField::name);
  throw NameError{fmt::format("no join parameter named \"{}\"{}", name,
                              known.empty()
                                  ? R"(; they are declared, and can be read, only under "players")"
                                  : suggest(name, known))};
}

Symbol Context::member(std::string_view name) {
  if (kind == nullptr)
    throw NameError{"here an entity can be named, but not read: it may not be there yet"};
  return find_member(draft.game, name);
}

Symbol Context::in_state(std::string_view name) {
  if (kind == nullptr) throw NameError{"in() cannot be used here, where there is no machine"};
  const auto in_room = draft.game.room ? after_prefix(name, "room.") : std::nullopt;
  const Behaviour& machine = in_room ? draft.game[*draft.game.room].behaviour : behaviour();
  const StateId id =
      resolve_state(machine, in_room.value_or(name), in_room ? StateId::Root : state);
  Symbol symbol =
      query_symbol(Type::Bool, Property::In, static_cast<Word>(id), Drift::None,
                   in_room ? reads_room : reads_states, in_room ? room_entity : EntityId{});
  symbol.state = &machine[id];
  return symbol;
}

Symbol Context::member_in_state(std::string_view name) {
  return kind == nullptr ? Scope::member_in_state(name) : find_member_in_state(draft.game, name);
}

std::optional<StateId> Context::find_state(const Node& name) const {
  return read_text(name, diagnostics()) ? find_state(name, name.text) : std::nullopt;
}

std::optional<StateId> Context::find_state(const Node& scalar, std::string_view name) const try {
  const StateId id = resolve_state(behaviour(), name, state);
  note_state({scalar, name, name, &behaviour()[id]});
  return id;
} catch (const NameError& error) {
  diagnostics().error(scalar.place, "{}", error.message);
  return std::nullopt;
}

void Context::note_state(const StateMention& mention) const {
  if (draft.index == nullptr) return;
  const std::string_view text = mention.scalar.text;
  const auto before = std::ranges::count_if(text.substr(0, mention.spelling.begin() - text.begin()),
                                            std::not_fn(is_blank));
  draft.index->mentions.push_back(
      {mention.scalar.place, static_cast<std::size_t>(before), std::string{mention.spelling},
       std::string{mention.path},
       mention.state != nullptr ? std::optional{mention.state->place} : std::nullopt});
}

std::vector<std::string> Context::names() const {
  std::vector<std::string> known{"true", "false", "nobody"};
  if (kind != nullptr) {
    for (const Variable& variable : behaviour().variables) known.push_back(variable.name.text);
    for (const auto& [name, defined] : behaviour().definitions) known.push_back(name);
    for (const Builtin& builtin : entity_builtins) known.emplace_back(builtin.name);
    for (const Builtin& builtin : own_builtins) known.emplace_back(builtin.name);
  }
  for (const Tuning* constants : {tuning, static_cast<const Tuning*>(&draft.tuning)}) {
    if (constants == nullptr) continue;
    for (const auto& [name, value] : constants->values) known.push_back(name);
  }
  for (const auto& [name, value] : draft.other_levels_names) known.push_back(name);
  for (const auto& [name, symbol] : locals) known.push_back(name);
  for (const auto& [name, defined] : draft.game.definitions) known.push_back(name);
  for (const Table& table : draft.game.tables) known.push_back(table.name);
  known.insert(known.end(), draft.game.choices.begin(), draft.game.choices.end());
  return known;
}

}  // namespace statecast
