// What an activity asks of the character motor.
#pragma once

#include <optional>

#include "statecast/maths.h"

namespace statecast {

/// What an entity's activities ask of the motor for one tick. Rates are per tick.
struct Steering {
  enum class Footing : std::uint8_t {
    Free,      ///< It slides along walls, and falls off ledges.
    Careful,   ///< It slides along walls, and stops at ledges.
    Climbing,  ///< It slides along walls, and does not fall.
    Flying,    ///< Its step is known to be clear, and gravity is its own affair.
  };

  Vec3 velocity;                 ///< Its height counts only if it climbs, flies or floats.
  std::optional<Fixed> heading;  ///< The yaw to turn to.
  Fixed turn_rate;               ///< Zero turns at once.
  Footing footing = Footing::Free;
  /// How far it means to go this way. It goes round a solid body that is in between.
  Fixed distance;
};

/// Shortens a velocity, in metres per second, to the greatest speed that the motor allows.
Vec3 within_speed_limit(const Vec3& velocity);

}  // namespace statecast
