// Queries about a world's level: floors, line of sight, raycasts and straight walks.
#pragma once

#include <array>
#include <vector>

#include "statecast/ids.h"
#include "statecast/shapes.h"

namespace statecast {

/// Entities whose own blockers are not in the way, such as an observer and its target.
using IgnoredEntities = std::array<EntityId, 2>;

struct Path {
  std::vector<Vec3> corners;    ///< After the start.
  bool arrives = false;         ///< If not, it leads as near to the goal as possible.
  bool starts_on_mesh = false;  ///< If not, its first leg leads to the navmesh, and may be blocked.
};

class LevelQueries {
 public:
  /// The nearest point within the level's width and depth.
  virtual Vec3 clamp(const Vec3& point) const = 0;
  virtual Fixed floor_at(const Vec3& feet) const = 0;
  /// Line of sight: whether no solid or closed blocker is between two points.
  virtual bool is_clear(const Vec3& from, const Vec3& to, IgnoredEntities ignored) const = 0;
  /// Against solids, closed blockers, the ground and the level's edge. `from` is within the level.
  virtual Hit raycast(const Vec3& from, const Vec3& to, IgnoredEntities ignored) const = 0;
  virtual Hit raycast_blockers(const Vec3& from, const Vec3& to) const = 0;
  /// The box of an entity's blocker while that is closed, or else null.
  virtual const Box* closed_blocker(EntityId entity) const = 0;
  /// Only in a level with solids. The path lasts until the next query.
  virtual const Path& walk_straight(const Vec3& from, const Vec3& to) const = 0;

 protected:
  ~LevelQueries() = default;
};

}  // namespace statecast
