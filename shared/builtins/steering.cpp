// Activities that keep up with a target or a direction: move, follow and face.
#include "builtins/locomotion.h"

namespace statecast::builtins {
namespace {

bool is_moving(const Self& self) { return flat(self.velocity()) != Vec3{}; }

class Move final : public Activity {
 public:
  explicit Move(const Arguments& arguments)
      : direction_(arguments.watched("direction", Type::Vector)),
        speed_(arguments.watched("speed", Type::Float)),
        turning_(arguments) {}

  void physics(const Self& self, Memory /*memory*/, Steering& steering) const override {
    Vec3 direction = self.vector(direction_);
    if (!self.shape().floats()) direction.y = {};
    if (self.game().level.view == Level::View::Side) direction.z = {};
    turning_.go(self, resized(direction, length(direction), stride(self, speed_)),
                Steering::Footing::Free, steering);
  }
  Tick next_update(const Self& /*self*/, Memory /*memory*/) const override { return Tick::never(); }
  Endings endings() const override { return {false, false}; }

 private:
  Expression direction_;
  Expression speed_;
  Turning turning_;
};

struct Pursuit {
  explicit Pursuit(const Arguments& arguments)
      : target(arguments.watched("target", Type::Vector)),
        speed(arguments.watched("speed", Type::Float)),
        stop_at(arguments.watched("stop_at", Type::Float, "0")),
        once(arguments.flag("once")) {}

  Fixed stopping_distance(const Self& self) const {
    return std::max(self.number(stop_at), Fixed{});
  }

  Expression target;
  Expression speed;
  Expression stop_at;
  bool once;
};

/// On flat ground it steers afresh on each tick.
class FollowStraight final : public Activity {
 public:
  explicit FollowStraight(const Arguments& arguments) : pursuit_(arguments), turning_(arguments) {}

  Status update(Self& self, Memory /*memory*/) const override {
    if (self.is_gone(pursuit_.target)) return Status::Failed;
    return pursuit_.once && !step_of(self) ? Status::Succeeded : Status::Running;
  }
  void physics(const Self& self, Memory /*memory*/, Steering& steering) const override {
    if (const auto step = step_of(self))
      turning_.go(self, *step, Steering::Footing::Careful, steering);
  }
  Tick next_update(const Self& self, Memory /*memory*/) const override {
    return is_moving(self) ? self.now() + 1 : Tick::never();
  }
  Endings endings() const override { return {pursuit_.once, true}; }

 private:
  /// This tick's step; empty once the entity has arrived.
  std::optional<Vec3> step_of(const Self& self) const {
    // Without some slack, rounding would leave it creeping for ever.
    constexpr Fixed slack = Fixed::ratio(1, 1000);
    const Vec3 offset = flat(self.vector(pursuit_.target) - self.position());
    const Fixed distance = length(offset);
    const Fixed to_go = distance - pursuit_.stopping_distance(self);
    if (to_go <= slack) return std::nullopt;
    return resized(offset, distance, std::min(to_go, stride(self, pursuit_.speed)));
  }

  Pursuit pursuit_;
  Turning turning_;
};

/// Otherwise it walks a path, and plans again when the target has strayed from the path's end.
class FollowPath final : public Walk {
 public:
  explicit FollowPath(const Arguments& arguments) : Walk(arguments), pursuit_(arguments) {}

  Status update(Self& self, Memory memory) const override {
    if (self.is_gone(pursuit_.target)) return Status::Failed;
    PathFollower path = follower(memory);
    const Fixed step = stride(self, pursuit_.speed);
    if (step == Fixed{}) {
      path.drift({}, {});
      return Status::Running;
    }
    const Vec3 target = self.level().clamp(self.vector(pursuit_.target));
    const Fixed stop_at = pursuit_.stopping_distance(self);
    if (!path.has_goal() || is_stale(path, target, stop_at, self)) {
      path.redirect(target, step, self, stop_at);
    } else if (step != path.stride()) {
      path.set_stride(step, self);
    }
    const Status status = path.advance(self);
    if (pursuit_.once || status == Status::Running) return status;
    if (status == Status::Succeeded) return Status::Running;
    // A crowd round the target is no reason to give up on it.
    if (!path.is_on_last_leg()) return Status::Failed;
    path.drift({}, {});
    return Status::Running;
  }

  Tick next_update(const Self& self, Memory /*memory*/) const override { return self.now() + 1; }
  Endings endings() const override { return {pursuit_.once, true}; }

 private:
  static bool is_stale(const PathFollower& path, const Vec3& target, Fixed stop_at,
                       const Self& self) {
    constexpr Fixed least_stray = Fixed::ratio(2, 10);
    constexpr Fixed most_lag = Fixed::ratio(6, 10);
    const BodyShape& shape = self.shape();
    // A distant target may move further before the path needs planning again.
    const Fixed stray = std::max(least_stray, length(flat(target - self.position())) / 8);
    if (length(flat(target - path.goal())) > stray) return true;
    // A target that jumps is still over the same floor.
    const Fixed climb = shape.floats() ? stray : std::max(stray, shape.step);
    const auto is_off_level = [&](const Vec3& point) {
      return abs(point.y - path.goal().y) > climb;
    };
    if (is_off_level(target) && is_off_level(PathFollower::place_of(target, self))) return true;
    const bool stands = path.velocity() == Vec3{} && !path.is_waiting();
    const Vec3 left = path.goal() - self.position();
    const Fixed furthest = stop_at + most_lag + shape.radius;
    return stands && (length(flat(left)) > furthest || abs(left.y) > furthest + shape.step);
  }

  Pursuit pursuit_;
};

std::unique_ptr<const Activity> make_follow(Arguments& arguments) {
  return arguments.game().level.has_paths ? make<FollowPath>(arguments)
                                          : make<FollowStraight>(arguments);
}

class Face final : public Activity {
 public:
  explicit Face(const Arguments& arguments)
      : target_(arguments.watched("target", Type::Vector)),
        turning_(arguments),
        once_(arguments.flag("once")) {}

  Status update(Self& self, Memory /*memory*/) const override {
    if (self.is_gone(target_)) return Status::Failed;
    if (!once_) return Status::Running;
    const Vec3 offset = flat(self.vector(target_) - self.position());
    const Fixed yaw = self.yaw();
    return offset == Vec3{} || abs(shortest_turn(yaw_of(offset) - yaw)) <= Fixed::one()
               ? Status::Succeeded
               : Status::Running;
  }
  void physics(const Self& self, Memory /*memory*/, Steering& steering) const override {
    turning_.face(self.vector(target_) - self.position(), steering);
  }
  Tick next_update(const Self& self, Memory /*memory*/) const override {
    return once_ || is_moving(self) ? self.now() + 1 : Tick::never();
  }
  Endings endings() const override { return {once_, true}; }

 private:
  Expression target_;
  Turning turning_;
  bool once_;
};

}  // namespace

void add_steering(Vocabulary& vocabulary) {
  const Key target{"target", "expression", "an entity or a point", required};
  const Key once{"once", "flag", "it succeeds on getting there instead of keeping up"};
  vocabulary.add(predicted(
      moving({"move",
              "Moves in a direction, such as that of a stick, and faces that way.",
              {{"direction", "expression", "a vector, whose length does not matter", required},
               speed_key,
               turn_rate_key},
              make<Move>})));
  vocabulary.add(predicted(moving(
      {"follow",
       "Keeps heading for a target. Fails as near as it can get to one that it cannot reach.",
       {target,
        speed_key,
        {"stop_at", "expression", "how near to come, in metres; 0 unless given"},
        once,
        turn_rate_key},
       make_follow})));
  vocabulary.add(predicted(ActivityPart{
      "face", "Keeps turning to a target.", {target, once, turn_rate_key}, make<Face>}));
}

}  // namespace statecast::builtins
