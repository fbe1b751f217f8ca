// A level as one world has it: the pathfinders, the budget of searches, and what is closed or
// solid.
#pragma once

#include "model/game.h"
#include "physics/navmesh.h"

namespace statecast {

/// The budget counts searches and never times them. Each tick has a fixed number of turns, and a
/// caller gets the first free turn. So the queue is one number here, and a tick in each waiting
/// entity's record.
class LevelState final : public LevelQueries {
 public:
  explicit LevelState(const Game& game);

  Vec3 clamp(const Vec3& point) const override { return ground_.clamp(point); }
  Fixed floor_at(const Vec3& feet, const BodyShape& shape) const override;
  Vec3 raised(const Vec3& point, Fixed height) const override;
  bool is_clear(const Vec3& from, const Vec3& to, IgnoredEntities ignored) const override;
  Hit raycast(const Vec3& from, const Vec3& to, IgnoredEntities ignored) const override;
  /// See `Surroundings::obstacle_between`.
  EntityId obstacle_between(const Vec3& from, const Vec3& to, IgnoredEntities ignored) const;
  Hit raycast_blockers(const Vec3& from, const Vec3& to) const override;
  Probe probe(EntityId entity, const BodyShape& shape, const Vec3& feet, Fixed yaw,
              Fixed distance) const override;
  const Box* closed_blocker(EntityId entity) const override {
    const Obstacle* blocker = closed_.of(entity);
    return blocker == nullptr ? nullptr : &blocker->box;
  }
  const Path& walk_straight(KindId kind, const Vec3& from, const Vec3& to) const override {
    return pathfinder(kind).walk_straight(from, to);
  }
  std::optional<Vec3> nearest(KindId kind, const Vec3& point, Fixed reach) const override {
    return pathfinder(kind).nearest(point, reach);
  }

  /// The tick on which the caller may search once. Empty if that would be after `latest`, or if
  /// the queue is too long to join.
  std::optional<Tick> reserve_search(Tick now, Tick latest = Tick::never());
  /// Makes a reserved search. Null if long searches have already used up this tick, and the turn
  /// then holds for the next. A long search takes further turns from the end of the queue, so it
  /// cannot be repeated until those who wait have searched.
  const Path* search(KindId kind, const PathRequest& request, Tick now);

  /// The turns after `now` that are taken. This is logical state.
  Word backlog(Tick now) const {
    return std::max<Word>(next_turn_ - (now.number + Word{1}) * turns_per_tick_, 0);
  }
  void set_backlog(Tick now, Word turns) {
    next_turn_ = (now.number + Word{1}) * turns_per_tick_ + turns;
  }
  /// How many searches have ever been reserved.
  std::size_t searches() const { return searches_; }

  const ClosedBlockers& closed() const { return closed_; }
  /// Appends the closed blockers that may be within `reach` of a point.
  void add_blockers_near(const Vec3& point, Fixed reach, std::vector<Obstacle>& obstacles) const;
  /// The blockers that opened or closed as the last tick ended. This is logical state.
  std::span<const Blocker* const> switched() const { return switched_; }
  void forget_switched() { switched_.clear(); }
  void note_switched(std::size_t blocker) { switched_.push_back(&blockers_[blocker]); }
  void set_closed(std::size_t blocker, bool is_closed);

  /// The solid boxes, as the last tick left them. The world fills it.
  std::vector<Obstacle>& solid_boxes() { return solid_boxes_; }

 private:
  Pathfinder& pathfinder(KindId kind) const;

  const Level* level_;
  Area ground_;
  const Terrain* terrain_;
  /// The first finds straight lines, and each of the rest has a navmesh.
  std::vector<std::unique_ptr<Pathfinder>> pathfinders_;
  std::vector<std::uint8_t> pathfinder_of_kind_;  ///< Empty if there is no navmesh.
  Word turns_per_tick_;
  Ticks longest_wait_;
  Word next_turn_ = 0;
  std::size_t searches_ = 0;
  Tick last_search_;
  std::size_t polygons_visited_ = 0;  ///< On that tick.

  std::span<const Blocker> blockers_;
  ClosedBlockers closed_;
  std::vector<const Blocker*> switched_;
  std::vector<Obstacle> solid_boxes_;
  mutable std::vector<Obstacle> probed_;  ///< Kept for its memory.
};

}  // namespace statecast
