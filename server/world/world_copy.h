// A read-only copy of a world's logical state, which another thread may read while the world runs.
#pragma once

#include "world/world.h"

namespace statecast {

/// It copies whole arrays, so it is far cheaper to make than a `Snapshot`. Its accessors are those
/// of `World`. It keeps a reloaded game alive; the game that the world started with must outlive
/// it.
class WorldCopy {
 public:
  WorldCopy(const World& world, CopyBuffers buffers)
      : game_(world.game_),
        reloaded_game_(world.reloaded_game_),
        now_(world.now()),
        hash_(world.hash()),
        digest_(world.digest()),
        searches_booked_(world.searches_booked()),
        switched_blockers_(world.switched_blockers()),
        seats_(world.seats_),
        population_(world.population_.copy_entities(world.game(), std::move(buffers))),
        mailboxes_(world.mailboxes_),
        lag_history_(world.lag_history_) {}

  const Game& game() const { return *game_; }
  Tick now() const { return now_; }
  Hash hash() const { return hash_; }
  Hash digest() const { return digest_; }
  Word searches_booked() const { return searches_booked_; }
  const std::vector<EntityId>& switched_blockers() const { return switched_blockers_; }
  const Seats& seats() const { return seats_; }
  const Population& population() const { return population_; }
  std::span<const PendingEvent> pending_events(const Entity& entity) const {
    return mailboxes_.pending_events(entity);
  }
  std::span<const LagHistory::Sample> lag_samples(const Entity& entity) const {
    return lag_history_.samples(entity.id());
  }

 private:
  const Game* game_;
  std::shared_ptr<const Game> reloaded_game_;
  Tick now_;
  Hash hash_;
  Hash digest_;
  Word searches_booked_;
  std::vector<EntityId> switched_blockers_;
  Seats seats_;
  Population population_;
  Mailboxes mailboxes_;
  LagHistory lag_history_;
};

}  // namespace statecast
