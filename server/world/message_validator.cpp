#include "world/message_validator.h"

#include <fmt/format.h>

namespace statecast {

Order MessageValidator::validate(std::string_view name, const NamedArguments& arguments,
                                 EntityId sender, Ticks now,
                                 FunctionRef<bool(EntityId)> is_in_view) {
  const auto type = std::ranges::find(game_->messages, name, &MessageType::name);
  if (type == game_->messages.end())
    throw ArgumentError{fmt::format("the game has no message named {}", quoted_name(name))};
  if (!sender && !type->is_for_room) throw ArgumentError{"this client has no entity to get it"};

  std::vector<Word> words = to_words(type->fields, arguments);
  for (const PayloadField& field : type->fields) {
    const auto entities = entities_in(field.type, std::span{words}.subspan(field.word));
    if (arguments.contains(field.name) && !std::ranges::all_of(entities, is_in_view))
      throw ArgumentError{
          fmt::format("{} must be an entity that is in view", quoted_name(field.name))};
  }

  const Fixed interval = Fixed::from_int(game_->settings.tick_rate) / type->per_second;
  Fixed& busy_until = busy_until_[type - game_->messages.begin()];
  const Fixed start = std::max(busy_until, Fixed::from_int(now));
  if (start - Fixed::from_int(now) > interval * (type->burst - 1)) {
    throw ArgumentError{fmt::format("too often: at most {} a second, and {} at once",
                                    to_string(type->per_second), type->burst)};
  }
  busy_until = start + interval;
  return {Order::Type::SendEvent, type->is_for_room ? room_entity : sender, type->name,
          std::move(words), sender};
}

}  // namespace statecast
