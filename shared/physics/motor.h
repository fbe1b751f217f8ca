// The character motor: moves a body as it is steered, within what floors, walls and gravity allow.
#pragma once

#include <memory>

#include "core/limits.h"
#include "physics/terrain.h"
#include "statecast/game_settings.h"
#include "statecast/steering.h"

namespace statecast {

struct Motor {
  Area ground;     ///< Nothing leaves it.
  Fixed gravity;   ///< Per tick squared, times `Settings::gravity_scale`.
  Fixed friction;  ///< The metres per second that a push loses on each tick on the ground.
  Ticks tick_rate = 1;
  std::shared_ptr<const Terrain> terrain;  ///< Null on flat ground, which is at height 0.

  /// For a game's settings and the size of its level, with no terrain yet.
  static Motor of(const GameDescription& game);

  /// Takes the step of tick `now`. Changes the body, and returns true, only if its segment would
  /// not have taken the same step by itself.
  bool step(Body& body, const Steering& steering, const ClosedBlockers& blockers, Tick now) const;
  /// The next tick whose step may differ under the same steering, or `limit` if that is sooner.
  Tick next_step(const Body& body, Tick now, Tick limit) const;
  /// Leaves the ground so as to peak at `height`. Does nothing in the air.
  void jump(Body& body, Fixed height) const;
  /// Adds a velocity in metres per second, whatever steers the body.
  void push(Body& body, const Vec3& velocity) const;
  /// A body at rest at the nearest allowed place to `position`.
  Body place(const Vec3& position, Fixed yaw, Tick now) const;

  Fixed floor_at(const Vec3& feet) const { return terrain ? terrain->floor_at(feet) : Fixed{}; }
  /// Raycasts against solids, closed blockers, the ground and the level's edge, from inside it.
  Hit hit(const Vec3& from, const Vec3& to, const ClosedBlockers& blockers,
          IgnoredEntities ignored) const;

 private:
  /// Where a step on foot, or falling, ends.
  Vec3 walk(Body& body, const Vec3& from, const Steering& steering,
            const ClosedBlockers& blockers) const;
  /// Slides a short horizontal move along both walls and blockers.
  Vec3 slide(const Vec3& feet, const Vec3& move, const ClosedBlockers& blockers) const;
  /// The horizontal part of a step over terrain. Clears `grounded` if it goes off a ledge.
  Vec3 travel(Vec3 at, const Vec3& move, Steering::Footing footing, const ClosedBlockers& blockers,
              bool& grounded) const;
  /// The vertical part of a step in the air. Returns the new height.
  Fixed fly(Body& body, const Vec3& at) const;
};

}  // namespace statecast
