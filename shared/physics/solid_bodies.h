// What solid bodies do to a body beside them: they carry it, shove it, and make it go round.
#pragma once

#include "physics/collider.h"

namespace statecast {

/// The platform that a riding body was on, or over, as the tick began. May be null.
const Obstacle* platform_under(const Collider& collider, const Vec3& feet, bool grounded);

/// The move that takes a body out of the solid body that it overlaps most. It is at most `slip`
/// longer than that body's own step.
Vec3 shove(const Collider& collider, const Vec3& feet, Fixed slip);

/// Turns a move aside, at the same speed, if it leads into a solid body that is less than
/// `distance` deep in that direction.
Vec3 sidestep(const Collider& collider, const Vec3& feet, const Vec3& move, Fixed distance);

}  // namespace statecast
