#include "world/translation.h"

namespace statecast {
namespace {

std::vector<Word> translate_fields(std::span<const Word> words, std::span<const PayloadField> from,
                                   std::span<const PayloadField> to) {
  const Payload given = payload_of(words);
  Payload result = default_payload(to);
  for (const PayloadField& field : to) {
    const auto old = std::ranges::find(from, field.name, &PayloadField::name);
    if (old == from.end()) continue;
    convert_value(std::span{given}.subspan(old->word, old->type.words()), old->type, field.type,
                  std::span{result}.subspan(field.word));
  }
  return {result.begin(), result.begin() + static_cast<std::ptrdiff_t>(words_of(to))};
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
  return command;
}

}  // namespace statecast
