// What solid bodies do to a body beside them: they carry it, shove it, and make it go round.
#pragma once

#include "physics/collider.h"

namespace statecast {

/// The platform that a riding body was on, or over, as the tick began. May be null.
const Obstacle* platform_under(const Collider& collider, const Vec3& feet, bool grounded);

/// The move that takes a body out of the solid body that it overlaps most. It is at most `slip`
/// longer than that body's own step. A body that `is_steered` finds its own way out of a box.
Vec3 shove(const Collider& collider, const Vec3& feet, Fixed slip, bool is_steered);

/// Turns a move aside, at the same speed, if it leads into a solid body and is meant to go on past
/// that for `distance` in all. It prefers a side on which the level leaves room.
Vec3 sidestep(const Collider& collider, const Area& bounds, const Vec3& feet, const Vec3& move,
              Fixed distance, const Vec3& last_step);

}  // namespace statecast
