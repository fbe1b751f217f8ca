#include "recording/command_mapper.h"

#include "recording/blocks.h"
#include "world/migration.h"
#include "world/translation.h"

namespace statecast {

void require_reloadable(const Game& recorded, const Game& today) {
  const std::string obstacle = obstacle_to_reload(recorded, today);
  if (!obstacle.empty())
    throw RecordingError{"today's files cannot take over its world: " + obstacle};
}

CommandMapper::CommandMapper(const Seats& seats) {
  for (const auto& [player, seat] : seats) ids_[player] = player;
}

void CommandMapper::infer_joins(std::span<const Command> commands, const World& world) {
  const auto match = [&](const auto& command) {
    if constexpr (requires { command.player; }) {
      if (ids_.contains(command.player) || unmatched_joins_.empty()) return;
      ids_[command.player] = unmatched_joins_.front();
      unmatched_joins_.pop_front();
    }
  };
  for (std::size_t i = 0; i < commands.size(); ++i) {
    if (std::holds_alternative<Join>(commands[i]))
      unmatched_joins_.push_back(world.upcoming(commands.first(i)));
    std::visit(match, commands[i]);
  }
}

EntityId CommandMapper::id_of(EntityId recorded) const {
  const auto found = ids_.find(recorded);
  return found == ids_.end() ? recorded : found->second;
}

void CommandMapper::remap_ids(Command& command) const {
  std::visit(
      [&](auto& alternative) {
        if constexpr (requires { alternative.player; })
          alternative.player = id_of(alternative.player);
        if constexpr (requires { alternative.sender; }) {
          alternative.entity = id_of(alternative.entity);
          alternative.sender = id_of(alternative.sender);
        }
      },
      command);
}

void CommandMapper::forward(std::span<const Command> commands, const Game& recorded,
                            const Game& today, std::vector<Command>& into) const {
  for (const Command& command : commands) {
    if (!std::holds_alternative<Reload>(command))
      remap_ids(into.emplace_back(translate(command, recorded, today)));
  }
}

void CommandMapper::note_joins(const World& recorded, const World& today) {
  const std::vector<EntityId>& before = recorded.changes().joined;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i] && before[i] != today.changes().joined.at(i))
      ids_[before[i]] = today.changes().joined[i];
  }
}

}  // namespace statecast
