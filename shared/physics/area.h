// An axis-aligned rectangle on the ground plane, with no bounds on height.
#pragma once

#include "physics/body.h"

namespace statecast {

struct Area {
  Fixed min_x, min_z, max_x, max_z;

  Vec3 clamp(const Vec3& point) const {
    return {std::clamp(point.x, min_x, max_x), point.y, std::clamp(point.z, min_z, max_z)};
  }
  bool contains(const Vec3& point) const { return clamp(point) == point; }

  /// The first tick after `now` whose step takes `segment` outside.
  Tick exit_tick(const Segment& segment, Tick now) const {
    const Vec3 at = segment.position_after(now);
    return now + 1 +
           std::min(steps_within(at.x, segment.velocity.x, min_x, max_x),
                    steps_within(at.z, segment.velocity.z, min_z, max_z));
  }

 private:
  static Ticks steps_within(Fixed at, Fixed rate, Fixed low, Fixed high) {
    if (rate == Fixed{}) return max_word;
    return (rate > Fixed{} ? high - at : low - at).raw() / rate.raw();
  }
};

}  // namespace statecast
