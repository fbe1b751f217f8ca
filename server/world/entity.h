// An entity as a world stores it. Its record and animator layers are in its kind's pool.
#pragma once

#include "runtime/behaviour/sleep.h"
#include "world/grid_entry.h"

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
  bool noticeable : 1 = false;
  bool has_idle_layers : 1 = false;  ///< As `plan_layer_sleep` last found them.
  std::uint32_t row = 0;             ///< In its kind's pool.
  std::uint32_t mailbox = 0;         ///< Zero if it has no pending events.
  GridEntry grid_entry;              ///< In its kind's grid.
  Tick wake = Tick::never();         ///< `wake` and `watch` hold its `Sleep`.
  Reads watch = 0;
  Reads written = 0;   ///< By the phases so far of the tick on which it last ran.
  Hash field_sum = 0;  ///< The sum of the hashes of its fields.

  /// Id 0 while the slot is vacant.
  EntityId id() const { return actor.id; }
  EntityIndex index() const { return actor.id.index(); }
  /// Its part of the world's hash.
  Hash digest() const { return combine(field_sum, id().number); }
};

}  // namespace statecast
