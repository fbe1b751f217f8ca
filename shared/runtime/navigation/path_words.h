// What the files that implement PathFollower have in common.
#pragma once

#include "runtime/navigation/level_state.h"
#include "runtime/world_interface.h"
#include "statecast/path_follower.h"

namespace statecast::path_words {

/// The engine's own side of the entity.
inline const EntityRef& ref(const Self& self) { return static_cast<const EntityRef&>(self); }
inline LevelState& level_of(const Self& self) { return ref(self).world().level(); }
inline const Body& body_of(const Self& self) { return ref(self).actor().body; }
inline const Motor& motor_of(const Self& self) { return ref(self).kind().motor; }
inline Vec3 floor_of(const Self& self) {
  return body_of(self).riding ? self.position() : motor_of(self).landing(self.position());
}

/// How long a walk may be held up near its goal, and a link may overrun.
inline Ticks patience(const Self& self) { return 2 * self.game().settings.tick_rate; }

inline constexpr Word packing_offset = Word{1} << 30;

/// A place's X and Z in one word, which is never zero.
inline Word pack(const Vec3& place) {
  return (place.x.raw() + packing_offset) << 31 | (place.z.raw() + packing_offset);
}

inline Vec3 unpack(Word word, Word height = 0) {
  return {Fixed::from_raw((word >> 31) - packing_offset), Fixed::from_raw(height),
          Fixed::from_raw((word & INT32_MAX) - packing_offset)};
}

}  // namespace statecast::path_words
