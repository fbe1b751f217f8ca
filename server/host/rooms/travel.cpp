#include "host/rooms/travel.h"

#include <fcntl.h>

#include "host/rooms/game_variants.h"
#include "host/rooms/room_spec.h"
#include "net/auth/room_request.h"
#include "net/auth/travel_pass.h"
#include "recording/disk.h"
#include "system/entropy.h"

namespace statecast::rooms {

LiveRoom::Pass issue_pass(const access::Secret& key, const Game& game, const RoomClient& client,
                          bool is_stored) {
  const Changes::Travel& travel = client.travel.value();
  const std::string room = travel.room.empty() ? std::string{access::any_room} : travel.room;
  if (room != access::any_room && !is_room_name(room))
    throw ArgumentError{fmt::format("{} is not a name that a room can have", quoted_name(room))};
  // The player is better off staying than being turned away at the other end.
  to_words(game.parameters, travel.room_parameters);
  to_words(game.join_parameters(), travel.join_parameters);
  // Otherwise a room's name, which a player may have typed, would lead to any level.
  const NamedArguments origin = parameters_of(game);
  NamedArguments required = travel.room_parameters;
  if (!game.levels.empty()) required.try_emplace("level", origin.at("level"));

  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
  const access::TravelPass pass{.id = access::random_key(),
                                .expiry = now + std::chrono::seconds{limits::pass_seconds},
                                .is_stored = is_stored,
                                .user = client.user,
                                .token_parameters = client.token_parameters,
                                .join_parameters = travel.join_parameters,
                                .room = room,
                                .room_parameters = required,
                                .origin_parameters = origin};
  return {pass.id, access::write_pass(key, pass, game.name)};
}

access::Secret shared_travel_key(const DataFolder& data) {
  const File file = open_locked(data.travel_key());
  if (file.size() < limits::least_secret_bytes) {
    file.write(0, access::random_key());
    file.sync();
  }
  return access::Secret{file.read_all()};
}

}  // namespace statecast::rooms
