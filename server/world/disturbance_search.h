// Finds the entities of a kind near which something has changed, so that a sense can skip the rest.
#pragma once

#include "world/population.h"

namespace statecast {

/// It gives up once it has cost about as much as looking at every entity would.
class DisturbanceSearch {
 public:
  /// `found` is empty, and is left empty by `finish`.
  DisturbanceSearch(const Population& population, KindId kind, Tick now, IndexSet& found)
      : population_(population), kind_(kind), now_(now), found_(found) {}

  /// Whether few enough entities have changed, of its own kind and of those that it senses.
  bool is_worthwhile(const KindSet& sensed) const {
    if (population_.motion_of(kind_).is_full()) return false;
    std::size_t others = 0;
    std::size_t cost = population_.motion_of(kind_).size();
    for (const KindId kind : sensed) {
      if (population_.motion_of(kind).is_full()) return false;
      others += population_.of_kind(kind).size();
      cost += search_cost * population_.motion_of(kind).size();
    }
    // A sense looks from whichever side has fewer entities.
    return cost <= std::min(population_.of_kind(kind_).size(), search_cost * others);
  }

  void add_own_changes() {
    each_change(kind_, [&](const MotionLog::Change& change) {
      if (population_.find(change.entity) != nullptr) found_.insert(change.entity.index());
    });
  }

  void add_near_changes(KindId kind, Fixed radius) {
    const MotionLog& log = population_.motion_of(kind);
    if (log.is_full() || search_cost * log.size() > budget_) budget_ = 0;
    if (budget_ == 0) return;
    each_change(kind, [&](const MotionLog::Change& change) { add_near(change.position, radius); });
  }

  void add_near(const Vec3& centre, Fixed radius) {
    if (budget_ == 0) return;
    std::size_t cost = search_cost;
    population_.within(kind_, centre, radius, now_, [&](EntityIndex index, const Vec3&) {
      found_.insert(index);
      ++cost;
    });
    budget_ -= std::min(cost, budget_);
  }

  /// Calls `visit(const Entity&)` for each that was added, and returns true, unless it has given
  /// up.
  template <typename Visit>
  bool finish(const Visit& visit) {
    found_.drain([&](EntityIndex index) {
      if (budget_ > 0) visit(population_[index]);
    });
    return budget_ > 0;
  }

 private:
  /// In the time that looking from one entity takes, with those of the entities that it finds.
  static constexpr std::size_t search_cost = 6;

  template <typename Visit>
  void each_change(KindId kind, const Visit& visit) const {
    const MotionLog& log = population_.motion_of(kind);
    for (const MotionLog::Change& change : log.changes()) visit(change);
    log.moving().each([&](std::uint32_t row) {
      const EntityIndex index = population_.of_kind(kind)[row];
      visit({population_[index].id(), population_.position_before(index, now_)});
    });
  }

  const Population& population_;
  KindId kind_;
  Tick now_;
  IndexSet& found_;
  std::size_t budget_ = 4 * (population_.of_kind(kind_).size() + search_cost);
};

}  // namespace statecast
