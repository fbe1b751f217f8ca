// Remembers what entities did lately, and why, in a live room or a replay.
#pragma once

#include <unordered_map>

#include "world/world.h"

namespace statecast::admin {

/// One thing that an entity did, or that was done to it.
struct HistoryEntry {
  Tick tick;
  std::optional<Order> order;
  std::string event;                         ///< The event being handled, if any.
  std::vector<TransitionReport> candidates;  ///< Empty unless the world explained the choice.
  std::vector<StateId> entered;
  std::size_t times = 1;  ///< How often in a row it made this choice. `tick` is the last time.
  Tick first_tick{};      ///< The first time.
};

class History {
 public:
  /// Call it after each step. An entity is tracked from when `is_wanted` picks it or it is given an
  /// order, until it is removed or evicted.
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
