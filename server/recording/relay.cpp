#include "recording/relay.h"

#include "world/migration.h"
#include "world/translation.h"

namespace statecast {

void require_reloadable(const Game& recorded, const Game& today) {
  const std::string obstacle = obstacle_to_reload(recorded, today);
  if (!obstacle.empty())
    throw RecordingError{"today's files cannot take over its world: " + obstacle};
}

void Relay::pass_on(const Replayer& recorded, const Game& today,
                    std::vector<Command>& commands) const {
  const auto rename = [&](auto& command) {
    if constexpr (requires { command.player; }) command.player = id_of(command.player);
    if constexpr (requires { command.sender; }) {
      command.entity = id_of(command.entity);
      command.sender = id_of(command.sender);
    }
  };
  for (const Command& command : recorded.commands()) {
    if (std::holds_alternative<Reload>(command)) continue;
    std::visit(rename, commands.emplace_back(translate(command, recorded.world().game(), today)));
  }
}

void Relay::note_joins(const World& recorded, const World& today) {
  const std::vector<EntityId>& before = recorded.changes().joined;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i] && before[i] != today.changes().joined.at(i))
      players_[before[i]] = today.changes().joined[i];
  }
}

EntityId Relay::id_of(EntityId recorded) const {
  const auto found = players_.find(recorded);
  return found == players_.end() ? recorded : found->second;
}

}  // namespace statecast
