// A snapshot: a world's logical state at the end of a tick, which is enough to resume the world.
#pragma once

#include <deque>
#include <map>

#include "world/lag_history.h"

namespace statecast {

/// A player, from its Join until its Leave, even if the game has removed its entity.
struct Seat {
  std::string user;
  std::string key_hash;
  bool is_connected = true;
  std::string parameters;  ///< See `Identify`.

  bool operator==(const Seat&) const = default;
};
using Seats = std::map<EntityId, Seat>;

struct SavedEntity {
  Entity entity;  ///< Without its bookkeeping.
  std::vector<Word> record;
  std::vector<LayerState> layers;
  std::vector<PendingEvent> pending_events;
  std::vector<LagHistory::Sample> past;
  std::vector<Collection> collections;
};

struct Snapshot {
  Tick tick;
  Hash hash = 0;
  std::size_t slots = 1;
  std::deque<SavedEntity> entities;  ///< A vector would move them all as it grew.
  std::vector<EntityId> vacancies;
  Word searches_booked = 0;
  std::vector<EntityId> switched_blockers;
  Seats seats;
};

}  // namespace statecast
