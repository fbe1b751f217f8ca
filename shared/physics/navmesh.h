// The interfaces for a navmesh and for pathfinding on it. The server implements them, and rounds
// their results to fixed point.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "statecast/level_queries.h"

namespace statecast {

/// It knows which blockers are closed, so each world needs its own. No result depends on an earlier
/// query.
class Pathfinder {
 public:
  virtual ~Pathfinder() = default;

  /// The nearest place to stand, if there is one within about `reach`.
  virtual std::optional<Vec3> nearest(const Vec3& point, Fixed reach) = 0;
  /// Where a straight walk from one towards the other ends. It costs far less than a search.
  virtual const Path& walk_straight(const Vec3& from, const Vec3& to) = 0;
  virtual const Path& search(const Vec3& from, const Vec3& to) = 0;

  /// Closes or opens one of the terrain's blockers, by its index. They start open.
  virtual void set_closed(std::size_t blocker, bool is_closed) = 0;
};

class Navmesh {
 public:
  virtual ~Navmesh() = default;

  /// It must not outlive the navmesh. Each path that it gives lasts until its next call.
  virtual std::unique_ptr<Pathfinder> pathfinder() const = 0;
  /// Three corners for each triangle, for drawing.
  virtual std::vector<Vec3> triangles() const = 0;
};

}  // namespace statecast
