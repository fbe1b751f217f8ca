// Boxes of a level that are solid only while they are closed, such as doors.
#pragma once

#include <vector>

#include "statecast/level_queries.h"

namespace statecast {

struct Blocker {
  Box box;
  EntityId entity;           ///< It is closed while this is in a state that `blocks`.
  std::uint32_t colour = 0;  ///< 0xRRGGBB, for clients.

  /// Where a figure's feet may be for the box to be in its way, and `margin` more on each side.
  Box footing(Fixed margin) const { return box.grown(margin, figure::height, -figure::step); }
};

/// The blockers that are closed in one world. Nothing stands on a blocker, and a figure that a
/// blocker closes on can walk out on any side.
class ClosedBlockers {
 public:
  /// Returns whether that changed anything.
  bool set(const Blocker& blocker, bool is_closed);
  bool contains(const Blocker& blocker) const;
  /// The entity's blocker if it is closed, or else null.
  const Blocker* of(EntityId entity) const;

  Hit hit(const Vec3& from, const Vec3& to, IgnoredEntities ignored = {}) const;
  /// Slides a short horizontal move along the blockers.
  Vec3 slide(const Vec3& feet, Vec3 move) const;

 private:
  std::vector<const Blocker*> closed_;  ///< In the level's order, which is that of their entities.
};

}  // namespace statecast
