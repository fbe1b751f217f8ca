// The character motor: moves a kind's bodies as they are steered, pushed and carried, within what
// floors, walls and gravity allow.
#pragma once

#include "core/limits.h"
#include "physics/mover.h"
#include "statecast/game_settings.h"
#include "statecast/steering.h"

namespace statecast {

/// Where a body's feet may be. The ends of a side view are walls to it, so all of it stays in
/// sight.
Area bounds_for(const BodyShape& shape, const Level& level);

class Motor {
 public:
  Motor() = default;
  /// `terrain` is null on flat ground, and must outlive the motor.
  Motor(const GameDescription& game, const Terrain* terrain, const BodyShape& shape);

  const BodyShape& shape() const { return shape_; }
  /// Whether solid bodies shove its bodies out of their way.
  bool yields() const { return yields_; }
  void set_yielding(bool yields) { yields_ = yields; }
  /// The queries of one of its bodies against the terrain alone.
  Collider collider() const { return {terrain_, shape_}; }

  /// How far from its feet to look for what the body may meet in its next step. It has a margin for
  /// the steps of solid bodies.
  Fixed reach(const Body& body, const Steering& steering) const;
  /// Takes the step of tick `now`. Changes the body, and returns true, only if its segment would
  /// not have taken the same step by itself.
  bool step(Body& body, const Steering& steering, std::span<const Obstacle> obstacles,
            Tick now) const;
  /// Whether the body's next step may differ from its last, under the same steering.
  bool is_restless(const Body& body) const {
    return !body.is_steady || !(body.grounded || shape_.floats()) || body.riding ||
           (body.segment.velocity.y.raw() | body.segment.yaw_rate.raw()) != 0;
  }
  /// The next tick whose step may differ under the same steering, or `limit` if that is sooner.
  Tick next_step(const Body& body, const ClosedBlockers& blockers, Tick now, Tick limit) const;

  /// Leaves the ground so as to peak at `height`. Does nothing in the air.
  void jump(Body& body, Fixed height) const;
  /// Adds a velocity in metres per second, whatever steers the body.
  void push(Body& body, const Vec3& velocity) const;
  /// In metres per second, relative to any platform that carries the body.
  Vec3 velocity(const Body& body) const;
  /// Makes `velocity` that of the next step. Friction and gravity then act as they do on a push.
  void set_velocity(Body& body, const Vec3& velocity) const;
  /// The same along one axis, from 0 for X to 2 for Z.
  void set_velocity(Body& body, std::size_t axis, Fixed metres_per_second) const;

  /// A body at rest at the nearest allowed place to `position`.
  Body place(const Vec3& position, Fixed yaw, Tick now) const;
  /// Where a body that is put at `position` comes down on the terrain.
  Vec3 landing(const Vec3& position) const;

 private:
  /// What a body asks of one step.
  struct Intent {
    Vec3 move;
    Ledges ledges = Ledges::Fall;
    bool hovers = false;  ///< Gravity does not act on it.
    bool rises = false;   ///< It is on the way up as the step begins.
  };

  /// Whether nothing but its steering and the level's edge acts on the body.
  bool walks_freely(const Body& body, const Steering& steering) const;
  /// `step`, for any body.
  bool step_among(Body& body, const Steering& steering, std::span<const Obstacle> obstacles,
                  Tick now) const;
  /// `next_step`, for a steady walk on terrain.
  Tick look_ahead(const Body& body, const ClosedBlockers& blockers, Tick now, Tick limit) const;
  /// Turns a velocity that was set into a push, or else wears the push down.
  void apply_change(Body& body, const Steering& steering) const;
  /// Adds the push and gravity to the steering.
  Intent intend(Body& body, const Steering& steering) const;
  /// Where a step among walls and obstacles ends.
  Vec3 travel(Body& body, const Vec3& from, Intent intent, const Steering& steering,
              std::span<const Obstacle> obstacles, const Obstacle* platform) const;
  void fall(Body& body, Stance& stance, Intent& intent, const Mover& mover) const;
  /// Decides whether the body still rides, and gives one that leaves a platform its momentum.
  void update_riding(Body& body, const Stance& stance, const Obstacle* platform) const;

  Vec3 clamp(const Vec3& position) const;
  void set_rise(Body& body, Fixed metres_per_second) const;
  Fixed to_rise(Fixed metres_per_second) const;

  Area ground_;    ///< Nothing leaves it,
  Area airspace_;  ///< except what flies, which finds the level's own edge by itself.
  Fixed base_, sky_;
  const Terrain* terrain_ = nullptr;
  BodyShape shape_;
  bool yields_ = false;
  Fixed gravity_;   ///< Per tick squared, times `Settings::gravity_scale`.
  Fixed friction_;  ///< The metres per second that a push loses on each tick on the ground.
  Fixed slip_;      ///< How far a body slides off an edge, or out of another body, in a tick.
  Ticks tick_rate_ = 1;
};

}  // namespace statecast
