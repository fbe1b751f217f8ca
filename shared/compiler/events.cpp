// Declares the payloads of the game's events, of clients' messages, and of room and join
// parameters.
#include "compiler/draft.h"

namespace statecast {
namespace {

/// Only values from clients can be given bounds and defaults.
enum class Origin : std::uint8_t { Game, Message, Parameter };

/// The bounds of text are on its characters.
PayloadField read_text_field(Context& context, const Node& node, const Fields& fields,
                             const Type& type) {
  const Word most =
      context.integer(fields.find("max"), limits::text_bytes, 1, limits::client_text_bytes);
  const Range characters{context.integer(fields.find("min"), 0, 0, most), most};
  const Constant initial = read_initial(context, fields, type, {});
  const Word size = count_characters(unpack_text(initial.words));
  if (characters.clamp(size) != size) {
    context.diagnostics().error(node.place, R"("{}" needs an "initial" of {} to {} characters)",
                                node.key, characters.low, characters.high);
  }
  return {.name = node.key,
          .type = type,
          .initial = initial.words,
          .bounds = characters,
          .is_trusted = fields.flag("trusted")};
}

PayloadField read_field(GameDraft& draft, const Node& node, Origin origin) {
  Context context{draft};
  if (!node.is_map() || origin == Origin::Game) {
    const Type type = read_value_type(context, node);
    return {.name = node.key, .type = type, .initial = Constant::blank(type).words};
  }
  const Fields fields = draft.fields(node, grammar::field);
  const Type type = read_type(context, fields);
  if (const Node* trusted = fields.find("trusted");
      trusted != nullptr && origin != Origin::Parameter)
    draft.diagnostics.error(trusted->key_place, "only a parameter can be trusted");
  if (type.base == Type::Text) return read_text_field(context, node, fields, type);
  const Range bounds = read_bounds(context, fields, type);
  return {.name = node.key,
          .type = type,
          .initial = read_initial(context, fields, type, bounds).words,
          .bounds = bounds,
          .is_trusted = fields.flag("trusted")};
}

std::vector<PayloadField> read_payload(GameDraft& draft, std::span<const Node> entries,
                                       Origin origin, const Place& place) {
  std::vector<PayloadField> payload;
  for (const Node& entry : entries) {
    draft.check_name(entry, "a value");
    PayloadField field = read_field(draft, entry, origin);
    if (origin != Origin::Game && !field.type.fields().empty()) {
      draft.diagnostics.error(entry.place,
                              "a client cannot give a list, a map or a record; have it send one "
                              "message for each element");
    }
    field.word = words_of(payload);
    payload.push_back(std::move(field));
  }
  if (words_of(payload) > limits::payload_words) {
    draft.diagnostics.error(
        place,
        "an event carries at most {} words: a vector takes 3, text 1 for every 7 bytes, a record "
        "what its fields take, and the rest 1",
        limits::payload_words);
  }
  return payload;
}

EventId declare_event(GameDraft& draft, const Node& name, std::vector<PayloadField> payload) {
  EventTable& events = draft.game.events;
  const EventId id = Context{draft}.event(name);
  if (id == EventId::Any) return id;
  // Whoever listens for "hurt" reads the payload of "hurt.fire" as that of "hurt".
  for (std::size_t i = 1; i < events.entries().size(); ++i) {
    const auto other = static_cast<EventId>(i);
    const auto& declared = events[other].declared;
    if (!declared || (!events.matches(id, other) && !events.matches(other, id))) continue;
    const bool inherits =
        events.matches(other, id) ? payload.empty() : events[other].payload.empty();
    if ((other != id && inherits) || are_alike(payload, events[other].payload)) continue;
    draft.diagnostics.error(name.place, R"("{}" must carry the same as "{}" does at {})", name.text,
                            events[other].name.text, to_string(*declared));
  }
  events[id].payload = std::move(payload);
  events[id].declared = name.place;
  return id;
}

}  // namespace

bool are_alike(std::span<const PayloadField> a, std::span<const PayloadField> b) {
  return std::ranges::equal(a, b, [](const PayloadField& one, const PayloadField& other) {
    return one.name == other.name && one.type.includes(other.type) &&
           other.type.includes(one.type) && one.type.capacity == other.type.capacity;
  });
}

void declare_events(GameDraft& draft, std::span<const Node> entries) {
  for (const Node& entry : entries) {
    declare_event(
        draft, entry.key_node(),
        read_payload(draft, read_entries(entry, draft.diagnostics), Origin::Game, entry.key_place));
  }
}

void declare_message(GameDraft& draft, const Node& entry) {
  const Fields fields = draft.fields(entry, grammar::message);
  MessageType message{
      entry.key, read_payload(draft, fields.entries("with"), Origin::Message, entry.key_place)};
  const EventId id = declare_event(draft, entry.key_node(), message.fields);
  if (draft.game.events[id].offered) {
    draft.diagnostics.error(entry.key_place, R"("{}" is the engine's to send)", entry.key);
  }
  draft.game.events[id].sent = entry.key_place;
  if (message.fields.empty()) {
    const auto inherited = draft.game.events.payload(id);
    message.fields.assign(inherited.begin(), inherited.end());
    if (std::ranges::any_of(inherited, [](auto& field) { return !field.type.fields().empty(); }))
      draft.diagnostics.error(entry.key_place, "a client cannot give a list, a map or a record");
  }

  if (const Node* to = fields.find("to")) {
    message.is_for_room = draft.choice(*to, grammar::receiver) && to->text == "room";
  }
  if (message.is_for_room ? !draft.game.room : !draft.game.players) {
    draft.diagnostics.error(entry.key_place, R"(nobody can get "{}": the game has no "{}")",
                            entry.key, message.is_for_room ? "room" : "players");
  }
  Context context{draft};
  constexpr Word most = limits::messages_per_tick;
  message.per_second = context.number(fields.find("per_second"), Fixed::from_int(5),
                                      Fixed::ratio(1, 1000), Fixed::from_int(most));
  message.burst = context.integer(fields.find("burst"), message.per_second.ceil(), 1, most);
  draft.game.messages.push_back(std::move(message));
}

void declare_room_parameters(GameDraft& draft, std::span<const Node> entries) {
  for (const Node& entry : entries) {
    if (!check_value_name(draft, entry, "a parameter")) continue;
    PayloadField field = read_field(draft, entry, Origin::Parameter);
    const Type& type = field.type;
    if (!type.is_number() && type.base != Type::Bool && type.base != Type::Text &&
        !type.has_choices()) {
      draft.diagnostics.error(entry.place,
                              "a room's parameter is a number, a bool, text or one of a list");
    }
    field.word = words_of(draft.game.parameters);
    draft.tuning.values[field.name] = {type, field.initial};
    draft.game.parameters.push_back(std::move(field));
  }
}

void declare_join_parameters(GameDraft& draft, const Fields& players) {
  Players& declared = draft.game.players.emplace();
  const Node* node = players.find("parameters");
  if (node == nullptr) return;
  declared.parameters =
      read_payload(draft, players.entries("parameters"), Origin::Parameter, node->key_place);
  for (const PayloadField& field : declared.parameters) {
    if (field.type.base != Type::Entity) continue;
    draft.diagnostics.error(node->find(field.name)->place,
                            "a client sees nothing before it joins, so it cannot name an entity");
  }
  declare_event(draft, Node::scalar(std::string{player_joined}, node->key_place),
                declared.parameters);
}

EventId offer_event(GameDraft& draft, std::string_view name, const Place& place) {
  const EventId id = Context{draft}.event(Node::scalar(std::string{name}, place));
  draft.game.events[id].sent = place;
  draft.game.events[id].offered = true;
  return id;
}

}  // namespace statecast
