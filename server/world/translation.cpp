#include "world/translation.h"

#include "world/renames.h"

namespace statecast {
namespace {

std::vector<Word> translate_fields(std::span<const Word> words, std::span<const PayloadField> from,
                                   std::span<const PayloadField> to) {
  return pack_payload(to, [&](const PayloadField& field) {
    const auto old = std::ranges::find(from, field.name, &PayloadField::name);
    if (old == from.end()) return field.initial;
    return convert_value(field_value(from, *old, words), old->type, field.type)
        .value_or(field.initial);
  });
}

/// An order does not say of which kind its entity is, but a saved variable is a player's.
void translate_saved_value(Order& order, const Game& from, const Game& to) {
  for (const Kind& kind : from.kinds) {
    const Variable* old = kind.behaviour.find_variable(order.name);
    const Kind* next = to.find_kind(kind.name.text);
    const Variable* variable =
        next != nullptr ? next->behaviour.find_variable(order.name) : nullptr;
    if (old == nullptr || variable == nullptr || !old->is_saved ||
        !old->type.fits(order.words.size()))
      continue;
    order.words = convert_value(order.words, old->type, variable->type)
                      .value_or(next->behaviour.initial_value(*variable));
    return;
  }
}

/// An order does not say of which kind its entity is, so the first kind that has the state decides.
void translate_state(Order& order, const Game& from, const Game& to) {
  for (const Kind& kind : from.kinds) {
    if (auto path = path_after_reload(from, to, kind.name.text, order.name)) {
      order.name = std::move(*path);
      return;
    }
  }
}

std::span<const PayloadField> fields_of_event(const Game& game, std::string_view name) {
  return game.events.payload(game.events.closest(name));
}

}  // namespace

Event translate(const Event& event, const Game& from, const Game& to) {
  const EventId id = to.events.closest(from.events[event.id].name.text);
  return {id, event.sender,
          payload_of(translate_fields(event.payload, from.events.payload(event.id),
                                      to.events.payload(id)))};
}

Command translate(Command command, const Game& from, const Game& to) {
  if (auto* input = std::get_if<Input>(&command))
    input->state = translate(input->state, from.controls, to.controls);
  if (auto* join = std::get_if<Join>(&command); join != nullptr && !join->parameters.empty())
    join->parameters =
        translate_fields(join->parameters, from.join_parameters(), to.join_parameters());
  if (auto* order = std::get_if<Order>(&command);
      order != nullptr && order->type == Order::Type::SendEvent) {
    order->words = translate_fields(order->words, fields_of_event(from, order->name),
                                    fields_of_event(to, order->name));
  }
  if (auto* order = std::get_if<Order>(&command);
      order != nullptr && order->type == Order::Type::SetVariable)
    translate_saved_value(*order, from, to);
  if (auto* order = std::get_if<Order>(&command);
      order != nullptr && order->type == Order::Type::ForceState)
    translate_state(*order, from, to);
  return command;
}

}  // namespace statecast
