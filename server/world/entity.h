// An entity as a world keeps it. Its words and layers are in its kind's pool.
#pragma once

#include "behaviour/sleep.h"

namespace statecast {

/// The slot of an entity in the world: the index of its id.
using EntityIndex = std::uint32_t;

struct Entity {
  // Logical state, which is hashed.
  Actor actor;
  Tick remove_at = Tick::never();
  KindId kind{};
  bool was_spawned = false;  ///< By an action, so it counts towards `max_spawned`.

  // Bookkeeping, on which no result depends.
  bool noticeable = false;
  std::uint32_t row = 0;      ///< In its kind's pool.
  std::uint32_t mailbox = 0;  ///< Zero if no letter waits with it.
  std::uint32_t cell = 0;     ///< Of its kind's grid.
  std::uint32_t place_in_cell = 0;
  Sleep sleep;
  Hash digest = 0;  ///< Its part of the world's hash.

  /// Nobody while the slot is vacant.
  EntityId id() const { return actor.id; }
  EntityIndex index() const { return actor.id.index(); }
};

}  // namespace statecast
