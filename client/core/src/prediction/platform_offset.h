// Keeps a predicted player on the platform that it rides. The player is drawn ahead of the server
// and the platform behind it, so the player is moved to the same spot of the drawn platform.
#pragma once

#include "physics/obstacle.h"
#include "replica.h"

namespace statecast::client {

class PlatformOffset {
 public:
  /// Where the prediction has the player and its platform, at the moment that is drawn.
  struct Ride {
    EntityId platform;
    Vec3 feet;
    Vec3 platform_position;
    Fixed platform_yaw;
  };

  /// `ride` is empty if the player rides nothing. The change of getting on or off is smoothed, and
  /// `kept` is the fraction of it that is still left since the last call.
  void update(const std::optional<Ride>& ride, const Replica& replica, double view_time,
              Fixed kept);

  Vec3 position() const { return offset_.position + fading_.position; }
  Fixed yaw() const { return offset_.yaw + fading_.yaw; }

 private:
  struct Offset {
    Vec3 position;
    Fixed yaw;
  };

  EntityId platform_;
  Offset offset_, fading_;
  Sample drawn_;
};

}  // namespace statecast::client
