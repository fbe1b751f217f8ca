// What a spatial search finds.
#pragma once

#include "world/entity.h"

namespace statecast {

/// An entity, and where searches find it.
struct Located {
  EntityIndex index = 0;
  Vec3Packed position;
};

/// In raw units. `from` must be within 2^62 of the origin.
inline Wide squared_distance(const Vec3Packed& to, const Vec3& from) {
  const auto along = [](Fixed32 a, Fixed b) {
    return raw_square(Fixed::from_raw(a.raw() - b.raw()));
  };
  return along(to.x, from.x) + along(to.y, from.y) + along(to.z, from.z);
}

}  // namespace statecast
