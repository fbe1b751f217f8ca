// A level as one world has it: the pathfinder, the budget of searches, and the closed blockers.
#pragma once

#include "model/game.h"
#include "physics/navmesh.h"

namespace statecast {

/// The budget counts searches and never times them. Each tick has a fixed number of turns, and a
/// caller gets the first free turn. So the queue is one number here, and a tick in each waiting
/// entity's record.
class LevelState final : public LevelQueries {
 public:
  explicit LevelState(const Game& game)
      : motor_(&game.motor),
        pathfinder_(game.navmesh ? game.navmesh->pathfinder() : nullptr),
        turns_per_tick_(game.settings.paths_per_tick),
        longest_wait_(longest_wait_seconds * game.settings.tick_rate),
        blockers_(game.blockers()) {}

  Vec3 clamp(const Vec3& point) const override { return motor_->ground.clamp(point); }
  Fixed floor_at(const Vec3& feet) const override { return motor_->floor_at(feet); }
  bool is_clear(const Vec3& from, const Vec3& to, IgnoredEntities ignored) const override {
    return !motor_->terrain ||
           (motor_->terrain->is_clear(from, to) && !closed_.hit(from, to, ignored));
  }
  Hit raycast(const Vec3& from, const Vec3& to, IgnoredEntities ignored) const override {
    return motor_->hit(from, to, closed_, ignored);
  }
  Hit raycast_blockers(const Vec3& from, const Vec3& to) const override {
    return closed_.hit(from, to);
  }
  const Box* closed_blocker(EntityId entity) const override {
    const Blocker* blocker = closed_.of(entity);
    return blocker == nullptr ? nullptr : &blocker->box;
  }
  const Path& walk_straight(const Vec3& from, const Vec3& to) const override {
    return pathfinder_->walk_straight(from, to);
  }

  /// Only in a game that has a navmesh.
  Pathfinder& pathfinder() const { return *pathfinder_; }

  /// The tick on which the caller may search once. Empty if that would be after `latest`, or if
  /// the queue is too long to join.
  std::optional<Tick> reserve_search(Tick now, Tick latest = Tick::never()) {
    const Word turn = std::max(next_turn_, now.number * turns_per_tick_);
    const Tick tick = Tick::from_word(turn / turns_per_tick_);
    if (tick > std::min(latest, now + longest_wait_)) return std::nullopt;
    next_turn_ = turn + 1;
    ++searches_;
    return tick;
  }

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
  /// The blockers that opened or closed as the last tick ended. This is logical state.
  std::span<const Blocker* const> switched() const { return switched_; }
  void forget_switched() { switched_.clear(); }
  void note_switched(std::size_t blocker) { switched_.push_back(&blockers_[blocker]); }
  void set_closed(std::size_t blocker, bool is_closed) {
    if (!closed_.set(blockers_[blocker], is_closed)) return;
    pathfinder_->set_closed(blocker, is_closed);
    note_switched(blocker);
  }

 private:
  static constexpr Ticks longest_wait_seconds = 10;

  const Motor* motor_;
  std::unique_ptr<Pathfinder> pathfinder_;
  Word turns_per_tick_;
  Ticks longest_wait_;
  Word next_turn_ = 0;
  std::size_t searches_ = 0;

  std::span<const Blocker> blockers_;
  ClosedBlockers closed_;
  std::vector<const Blocker*> switched_;
};

}  // namespace statecast
