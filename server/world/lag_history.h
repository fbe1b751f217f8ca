// Lag compensation: keeps the recent past of the entities near players, so that a hit is judged by
// what its player saw.
#pragma once

#include <map>

#include "world/changes.h"
#include "world/population.h"

namespace statecast {

/// An entity is copied only when its digest changes, so whether it sleeps makes no difference. The
/// history is logical state.
class LagHistory {
 public:
  /// An entity's state from the end of `tick` until the next sample.
  struct Sample {
    Tick tick;
    Actor actor;
    std::vector<Word> record;
    bool noticeable = false;
    Hash digest = 0;
  };

  explicit LagHistory(const Game& game);

  /// How many ticks it can rewind. Zero in a game that needs no lag compensation.
  Ticks depth() const { return depth_; }
  /// Call it as each tick ends.
  void note(const Population& population, const Changes& changes);

  /// The entity at the end of `tick`, or else its oldest sample. Null if it is near no player.
  const Sample* at(EntityId id, Tick tick) const;
  /// Oldest first.
  std::span<const Sample> samples(EntityId id) const;
  void set_samples(EntityId id, std::vector<Sample> samples) {
    if (depth_ > 0 && !samples.empty()) histories_[id] = std::move(samples);
  }

 private:
  void choose_tracked_entities(const Population& population, Tick now);
  void remember(std::vector<Sample>& past, const Entity& entity, const Population& population,
                Tick now) const;

  const Game* game_;
  KindSet rewound_kinds_;
  Ticks depth_ = 0;
  std::map<EntityId, std::vector<Sample>> histories_;
};

}  // namespace statecast
