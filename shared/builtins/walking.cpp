// Activities that plan a path and sleep between its corners: move_to, patrol, wander and flee.
#include "builtins/locomotion.h"

namespace statecast::builtins {
namespace {

class MoveTo final : public Walk {
 public:
  explicit MoveTo(const Arguments& arguments)
      : Walk(arguments),
        target_(arguments.value("target", Type::Vector)),
        speed_(arguments.value("speed", Type::Float)) {}

  void enter(Self& self, Memory memory) const override {
    const Vec3 goal = self.vector(target_);
    follower(memory).head_for(goal, self.is_gone(target_) ? Fixed{} : stride(self, speed_), self);
  }
  Status update(Self& self, Memory memory) const override { return follower(memory).advance(self); }

 private:
  Expression target_;
  Expression speed_;
};

class Flee final : public Walk {
 public:
  explicit Flee(const Arguments& arguments)
      : Walk(arguments),
        threat_(arguments.value("from", Type::Vector)),
        speed_(arguments.value("speed", Type::Float)) {
    if (arguments.has("distance"))
      safe_ = arguments.constant("distance", {}, {}, Fixed::from_int(limits::world_metres));
  }

  void enter(Self& self, Memory memory) const override {
    // With no goal the activity is due at once, and `update` picks the first goal.
    if (self.game().level.has_paths || safe_) return;
    const Vec3 away = away_from(self.vector(threat_), self);
    follower(memory).drift(resized(away, length(away), stride(self, speed_)), Tick::never());
  }

  Status update(Self& self, Memory memory) const override {
    PathFollower path = follower(memory);
    const bool was_escaping = self.game().level.has_paths && path.is_escaping();
    const Status status = path.advance(self);
    if (status == Status::Running) return status;
    const Vec3 threat = self.vector(threat_);
    const Fixed distance = length(flat(self.position() - threat));
    if (safe_ && distance >= *safe_) return Status::Succeeded;

    // It runs in dashes, and looks back at the threat after each.
    constexpr Fixed least_gain = Fixed::ratio(1, 2);
    constexpr Fixed longest_dash = Fixed::from_int(10);
    const Fixed step = stride(self, speed_);
    const Fixed dash =
        (safe_ ? std::min(*safe_ - distance, longest_dash) : longest_dash) + least_gain + step;
    if (step == Fixed{} || (status == Status::Failed && was_escaping)) return Status::Failed;
    const Vec3 refuge = furthest_from(threat, dash, self);
    if (status != Status::Failed && length(flat(refuge - threat)) >= distance + least_gain) {
      path.head_for(refuge, step, self);
    } else if (self.game().level.has_solids && !self.shape().floats()) {
      // The way out is not straight ahead, if there is one.
      path.escape(threat, safe_ ? *safe_ + least_gain : distance + longest_dash, step, self);
    } else {
      return Status::Failed;
    }
    return Status::Running;
  }
  Endings endings() const override { return {safe_.has_value(), true}; }

 private:
  static Vec3 away_from(const Vec3& threat, const Self& self) {
    const Vec3 away = flat(self.position() - self.level().clamp(threat));
    const Fixed yaw = self.yaw();
    return away == Vec3{} ? Vec3{-sin(yaw), {}, -cos(yaw)} : away;
  }

  static Vec3 furthest_from(const Vec3& threat, Fixed dash, const Self& self) {
    const Fixed away = yaw_of(away_from(threat, self));
    Vec3 best = self.position();
    for (const Word turn : {0, 40, -40, 80, -80, 120, -120}) {
      const Fixed yaw = away + Fixed::from_int(turn);
      Vec3 end = self.level().clamp(self.position() + heading(yaw) * dash);
      if (self.game().level.has_solids)
        end = self.level().walk_straight(self.kind_id(), self.position(), end).end;
      if (length(flat(end - threat)) > length(flat(best - threat))) best = end;
      // Nothing beats a whole dash straight away.
      if (turn == 0 && length(flat(end - self.position())) >= dash - Fixed::ratio(1, 100)) break;
    }
    return best;
  }

  Expression threat_;
  Expression speed_;
  std::optional<Fixed> safe_;
};

/// Walks to one point after another, and waits at each.
class WaypointWalk : public Walk {
 public:
  explicit WaypointWalk(const Arguments& arguments)
      : Walk(arguments),
        speed_(arguments.value("speed", Type::Float)),
        wait_(arguments.value("wait", Type::Float, "0")),
        once_(arguments.flag("once")) {}

  std::vector<std::string> memory() const final {
    std::vector<std::string> words = Walk::memory();
    words.emplace_back("waiting");
    return words;
  }

  void enter(Self& self, Memory memory) const final { start_walk(self, memory); }

  Status update(Self& self, Memory memory) const final {
    Word& waiting = memory.back();
    const Status status = follower(memory).advance(self);
    if (status == Status::Running) return status;
    if (waiting == 0) {
      if (!arrive(self, status)) return Status::Failed;
      const Ticks wait = self.game().settings.ticks(self.number(wait_));
      follower(memory).drift({}, self.now() + wait);
      waiting = 1;
      if (wait > 0) return Status::Running;
    }
    if (once_) return Status::Succeeded;
    start_walk(self, memory);
    return Status::Running;
  }
  Endings endings() const final { return {once_, true}; }

 protected:
  bool is_once() const { return once_; }
  virtual Vec3 next_point(Self& self) const = 0;
  /// Called when a walk ends, at its point or short of it. Returns whether to continue.
  virtual bool arrive(Self& self, Status status) const = 0;

 private:
  void start_walk(Self& self, Memory memory) const {
    memory.back() = 0;
    const Vec3 point = next_point(self);
    follower(memory).head_for(point, stride(self, speed_), self);
  }

  Expression speed_;
  Expression wait_;
  bool once_;
};

class Patrol final : public WaypointWalk {
 public:
  explicit Patrol(const Arguments& arguments)
      : WaypointWalk(arguments), next_(arguments.remember("next point")) {
    if (arguments.has("route") == arguments.has("within")) {
      arguments.error("route", R"("patrol" needs either a "route" or a distance to stay "within")");
    } else if (arguments.has("route")) {
      route_ = arguments.route("route");
    } else {
      radius_ = arguments.constant("within", {}, {}, Fixed::from_int(limits::world_metres));
      points_ = arguments.integer("points", 4, 1, 1000);
      seed_ = arguments.remember("seed of points");
    }
  }

 private:
  Vec3 next_point(Self& self) const override {
    const Word number = self.word(next_);
    if (route_) {
      const Route* route = find_route(self);
      if (route == nullptr) return self.position();
      const Vec3& point = route->points[index_of(wrap(number, std::ssize(route->points)))];
      if (!self.game().level.has_solids) return point;
      const Fixed reach = Fixed::from_int(2) + self.shape().radius;
      return self.level().nearest(self.kind_id(), point, reach).value_or(point);
    }
    // Generated points follow from one seed, so they need no storage.
    if (self.word(seed_) == 0) self.keep(seed_, self.random().between(1, max_word));
    Random random{combine(self.word(seed_), number % points_)};
    return self.home() + random.in_disc(radius_);
  }

  bool arrive(Self& self, Status status) const override {
    self.keep(next_, self.word(next_) + 1);
    // A generated point may be inside a wall, so getting as near as possible counts.
    return !route_ || (status == Status::Succeeded && find_route(self) != nullptr);
  }

  const Route* find_route(const Self& self) const {
    const auto& routes = self.game().level.routes;
    const auto route =
        std::ranges::find(routes, self.integer(*route_), [](const Route& r) { return r.name.key; });
    return route == routes.end() ? nullptr : &*route;
  }

  Slot next_;
  std::optional<Expression> route_;
  Fixed radius_;
  Word points_ = 1;
  Slot seed_ = 0;
};

class Wander final : public WaypointWalk {
 public:
  explicit Wander(const Arguments& arguments)
      : WaypointWalk(arguments),
        radius_(arguments.constant("within", {}, {}, Fixed::from_int(limits::world_metres))) {}

 private:
  Vec3 next_point(Self& self) const override {
    return self.home() + self.random().in_disc(radius_);
  }
  bool arrive(Self& /*self*/, Status status) const override {
    return status == Status::Succeeded || !is_once();
  }

  Fixed radius_;
};

}  // namespace

void add_walking(Vocabulary& vocabulary) {
  const Key wait{"wait", "expression", "how long it stands at each point"};
  const Key once{"once", "flag", "it ends after the next point instead of going on"};
  vocabulary.add(predicted(moving(
      {"move_to",
       "Goes to where a target is now. Succeeds there, or fails as near as it can get.",
       {{"target", "expression", "an entity or a point", required}, speed_key, turn_rate_key},
       make<MoveTo>})));
  vocabulary.add(
      predicted(moving({"flee",
                        "Runs away from a threat. Fails when it is cornered.",
                        {{"from", "expression", "an entity or a point", required},
                         speed_key,
                         {"distance", "expression", "it succeeds this far from the threat"},
                         turn_rate_key},
                        make<Flee>})));
  vocabulary.add(
      moving({"patrol",
              "Walks round a list of points, and takes up where it left off.",
              {{"route", "expression", "one of the level's routes"},
               {"within", "expression", "instead of a route, points of its own this near its home"},
               {"points", "expression", "how many points of its own; 4 unless given"},
               speed_key,
               wait,
               once,
               turn_rate_key},
              make<Patrol>}));
  vocabulary.add(moving({"wander",
                         "Walks to one random point near its home after another.",
                         {{"within", "expression", "how near its home, in metres", required},
                          speed_key,
                          wait,
                          once,
                          turn_rate_key},
                         make<Wander>}));
}

}  // namespace statecast::builtins
