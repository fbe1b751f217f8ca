// Adapts a recording's commands to a world that has diverged from the recorded one. A Join does not
// say which id it gave the player, and one spawn more or less before it changes that id.
#pragma once

#include <map>

#include "world/world.h"

namespace statecast {

/// Throws RecordingError if a recorded world cannot be reloaded with today's files.
void require_reloadable(const Game& recorded, const Game& today);

class CommandMapper {
 public:
  CommandMapper() = default;
  /// The players in `seats` keep their recorded ids.
  explicit CommandMapper(const Seats& seats);

  /// Learns the ids of new players. Call it after both worlds have stepped.
  void note_joins(const World& recorded, const World& today);
  /// The same without a recorded world, from the commands for `world`'s next tick. It assumes that
  /// players are first named in the order in which they joined, as a server's Identify commands do.
  void infer_joins(std::span<const Command> commands, const World& world);

  /// Today's id for a recorded id. Only players' ids are changed.
  EntityId id_of(EntityId recorded) const;
  void remap_ids(Command& command) const;
  /// Appends all but a Reload to `into`, translated and remapped. They must precede any other Join.
  void forward(std::span<const Command> commands, const Game& recorded, const Game& today,
               std::vector<Command>& into) const;

 private:
  std::map<EntityId, EntityId> ids_;
  std::deque<EntityId> unmatched_joins_;
};

}  // namespace statecast
