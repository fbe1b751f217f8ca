// What a world tells its room of a player that goes: where to, and what it has saved.
#include "world/world.h"

namespace statecast {

void World::travel(const EntityRef& by, EntityId player, const TravelRequest& request) {
  const auto argument_of = [&](const Expression& value) {
    return to_argument(value.compiled().result.type, value.compiled().value(by, now()));
  };
  Changes::Travel travel{player};
  if (request.room) travel.room = std::get<std::string>(argument_of(*request.room));
  for (const auto& [name, value] : request.room_parameters)
    travel.room_parameters[name] = argument_of(value);
  for (const auto& [name, value] : request.join_parameters)
    travel.join_parameters[name] = argument_of(value);
  // Whoever is not a player, or has just left, goes nowhere.
  if (seats_.contains(player)) changes_.travels.push_back(std::move(travel));
}

void World::note_last_save(const Entity& entity) {
  const EntityView self = inspect(entity);
  if (self.behaviour().saved.empty()) return;
  auto& values =
      changes_.last_saves.emplace_back(Changes::LastSave{entity.id(), entity.kind}).values;
  for (const Variable* variable : self.behaviour().saved)
    values.emplace_back(variable, self.value(*variable));
}

}  // namespace statecast
