// What entities did lately, and why. It only reads a world, so it serves a replay as it does a
// room.
#pragma once

#include <unordered_map>

#include "world/world.h"

namespace statecast::admin {

/// One thing that an entity did, or that was done to it.
struct HistoryEntry {
  Tick tick;
  std::optional<Order> order;
  std::string event;                  ///< What it was handling, if anything.
  std::vector<Candidate> candidates;  ///< Empty unless the world explained the choice.
  std::vector<StateId> entered;
  std::size_t times = 1;  ///< It has chosen the same so often in a row, and this was the last.
  Tick first_tick{};      ///< Of those times.
};

class History {
 public:
  /// Call it after each step. It starts on an entity that `is_wanted` picks or that is given an
  /// order, and then misses none of that entity's states until it forgets it.
  void observe(const World& world, std::span<const Command> commands,
               FunctionRef<bool(EntityId)> is_wanted);

  /// Oldest first, until the next `observe`.
  std::span<const HistoryEntry> of(EntityId id) const;

 private:
  void add(EntityId id, HistoryEntry entry);
  void add_entered_state(const Changes::Entry& entered, Tick tick);
  void evict_least_active();

  std::unordered_map<std::uint32_t, std::vector<HistoryEntry>> entries_;
};

}  // namespace statecast::admin
