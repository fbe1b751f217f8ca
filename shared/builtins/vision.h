// What one watcher can see: the tests of range, angle and walls, and why an entity fails them.
#pragma once

#include <utility>
#include <vector>

#include "builtins/builtins.h"

namespace statecast::builtins {

class Vision {
 public:
  struct Pair {
    EntityId watcher;
    EntityId target;
    Word square = 0;  ///< The squared distance. The world is small enough for it to fit.
    Vec3Packed from, to;
    const BodyShape* target_shape = nullptr;

    Pair(const Sighting& own, const Sighting& other)
        : watcher(own.id),
          target(other.id),
          square(saturate(raw_square(other.position - own.position))),
          from(own.position),
          to(other.position),
          target_shape(other.shape) {}

    bool operator<(const Pair& other) const {
      if (watcher != other.watcher) return watcher < other.watcher;
      return square != other.square ? square < other.square : target < other.target;
    }
  };

  /// Reads the keys of a `sight`, and gives the workbench its view cone and its explanations.
  explicit Vision(const Arguments& arguments);

  const KindSet& notices() const { return notices_; }
  Fixed range() const { return range_; }

  /// `target` is noticeable, and in range.
  bool sees(const Surroundings& world, const Sighting& watcher, const Sighting& target) const {
    return is_in_field(watcher, target) && is_in_sight(world, {watcher, target});
  }

  bool is_in_field(const Sighting& watcher, const Sighting& target) const {
    if (field_ == full_turn) return true;
    const Vec3 offset = target.position - watcher.position;
    return raw_square(offset) <= raw_square(all_round_) || flat(offset) == Vec3{} ||
           angle_to(watcher, offset) <= field_ / 2;
  }

  bool is_in_sight(const Surroundings& world, const Pair& pair) const {
    if (sees_through_walls_ || !game_->level.has_paths) return true;
    const auto [from, to] = eyes_of(world, pair);
    return world.level().is_clear(from, to, {pair.watcher, pair.target});
  }

 private:
  static Fixed angle_to(const Sighting& watcher, const Vec3& offset) {
    return abs(shortest_turn(yaw_of(offset) - watcher.yaw));
  }

  std::pair<Vec3, Vec3> eyes_of(const Surroundings& world, const Pair& pair) const {
    const LevelQueries& level = world.level();
    return {level.raised(pair.from, shape_->eye_height()),
            level.raised(pair.to, Fixed32{pair.target_shape->eye_height()})};
  }

  std::vector<SenseVerdict> explain(const Surroundings& world, const Sighting& watcher) const;
  SenseVerdict verdict_on(const Surroundings& world, const Sighting& watcher,
                          const Sighting& target, EntityId seen) const;

  const GameDescription* game_;
  const BodyShape* shape_;
  KindSet notices_;
  Fixed range_;
  Fixed field_;
  Fixed all_round_;
  bool sees_through_walls_;
};

}  // namespace statecast::builtins
