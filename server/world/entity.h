// An entity as a world stores it. Its record and animator layers are in its kind's pool.
#pragma once

#include "runtime/behaviour/sleep.h"

namespace statecast {

/// The slot of an entity in the world: the index of its id.
using EntityIndex = std::uint32_t;

/// An entity's position in a `Grid`.
struct GridEntry {
  struct Cell {
    std::uint16_t column = 0, row = 0;

    bool is_between(Cell low, Cell high) const {
      return column >= low.column && column <= high.column && row >= low.row && row <= high.row;
    }
  };

  /// Bounds, in grid steps from the corner of the cell's range. Both ends are included.
  struct Box {
    std::uint8_t min_x = 0, min_z = 0, max_x = 0, max_z = 0;

    Box joined(Box other) const {
      return {std::min(min_x, other.min_x), std::min(min_z, other.min_z),
              std::max(max_x, other.max_x), std::max(max_z, other.max_z)};
    }
    bool operator==(const Box&) const = default;
  };

  Cell cell;
  Box box;
  std::uint32_t place = 0;  ///< The index among the cell's members.
};

struct Entity {
  // Logical state, which is hashed.
  Actor actor;
  Tick remove_at = Tick::never();
  KindId kind{};
  bool was_spawned = false;  ///< By an action, so it counts towards `max_spawned`.

  // Bookkeeping, on which no result depends.
  bool noticeable = false;
  std::uint32_t row = 0;      ///< In its kind's pool.
  std::uint32_t mailbox = 0;  ///< Zero if it has no pending events.
  GridEntry grid_entry;       ///< In its kind's grid.
  Tick wake = Tick::never();  ///< `wake` and `watch` hold its `Sleep`.
  Reads watch = 0;
  Reads written = 0;  ///< By the phases so far of the tick on which it last ran.
  Hash digest = 0;    ///< Its part of the world's hash.

  /// Id 0 while the slot is vacant.
  EntityId id() const { return actor.id; }
  EntityIndex index() const { return actor.id.index(); }
};

}  // namespace statecast
