// What the activities that move or turn an entity have in common.
#pragma once

#include "builtins/builtins.h"
#include "statecast/path_follower.h"

namespace statecast::builtins {

inline constexpr Key speed_key{"speed", "expression", "metres per second", required};
inline constexpr Key turn_rate_key{"turn_rate", "expression",
                                   "degrees per second; at once unless given"};

/// Marks an activity that moves its entity.
inline ActivityPart moving(ActivityPart part) {
  part.moves = true;
  return part;
}

/// The distance of one tick at a speed in metres per second.
inline Fixed stride(const Self& self, const Expression& speed) {
  constexpr Fixed fastest = Fixed::from_int(limits::speed_metres_per_second);
  return std::clamp(self.number(speed), Fixed{}, fastest) / self.game().settings.tick_rate;
}

/// How an activity turns its entity.
class Turning {
 public:
  explicit Turning(const Arguments& arguments) {
    const Fixed rate = arguments.constant("turn_rate", {}, Fixed::one(), Fixed::from_int(30'000));
    per_tick_ = rate / arguments.game().settings.tick_rate;
  }

  void face(const Vec3& direction, Steering& steering) const {
    if (flat(direction) == Vec3{}) return;
    steering.heading = yaw_of(direction);
    steering.turn_rate = per_tick_;
  }

  /// Faces the way that it is steered. A box, such as a raft, turns only at a rate that is given.
  void face_ahead(const Self& self, Steering& steering) const {
    if (!self.shape().is_box() || per_tick_ > Fixed{}) face(steering.velocity, steering);
  }

  /// Moves, and faces that way.
  void go(const Self& self, const Vec3& velocity, Steering::Footing footing,
          Steering& steering) const {
    steering.footing = footing;
    steering.velocity = velocity;
    steering.distance = {};
    face_ahead(self, steering);
  }

 private:
  Fixed per_tick_;
};

/// An activity that steers along a path. Its memory starts with a PathFollower's words.
class Walk : public Activity {
 public:
  explicit Walk(const Arguments& arguments) : game_(arguments.game()), turning_(arguments) {}

  std::vector<std::string> memory() const override { return PathFollower::words(game_); }
  void physics(const Self& self, Memory memory, Steering& steering) const final {
    follower(memory).steer(self, steering);
    turning_.face_ahead(self, steering);
  }
  Tick next_update(const Self& self, Memory memory) const override {
    return follower(memory).next_update(self);
  }
  bool follows_path() const final { return true; }

 protected:
  PathFollower follower(Memory memory) const { return {game_, memory}; }

 private:
  const GameDescription& game_;
  Turning turning_;
};

}  // namespace statecast::builtins
