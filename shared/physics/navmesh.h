// The interfaces for a navmesh and for pathfinding on it. The server implements them, and rounds
// their results to fixed point.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "physics/collider.h"
#include "statecast/level_queries.h"

namespace statecast {

struct PathRequest {
  Vec3 from;
  Vec3 to;
  LinkTypes links;  ///< Those that it may take.
  /// If given, `to` is a threat, and the goal is the nearest place that is this far from it.
  std::optional<Fixed> safe_distance;
  /// The body is caught on something, so the start of the path is tried with the motor.
  bool is_cautious = false;
};

struct SearchResult {
  Path path;
  std::size_t polygons_visited = 0;
};

/// It knows which blockers are closed, so each world needs its own. No result depends on an earlier
/// query.
class Pathfinder {
 public:
  virtual ~Pathfinder() = default;

  /// The nearest place to stand, if there is one within about `reach`.
  virtual std::optional<Vec3> nearest(const Vec3& point, Fixed reach) = 0;
  /// Where a straight walk from one towards the other ends. It costs far less than a search.
  virtual const Path& walk_straight(const Vec3& from, const Vec3& to) = 0;
  /// It has no limit, so it finds a path if there is one.
  virtual const SearchResult& search(const PathRequest& request) = 0;

  /// Closes or opens one of the terrain's blockers, by its index. They start open.
  virtual void set_closed(std::size_t blocker, bool is_closed) = 0;
};

/// How far a route's point, or the end of a link, may be from the navmesh.
inline constexpr Fixed furthest_snap = Fixed::from_int(2);

/// Where the collider's body stands for such a point. Empty if that is too far from it.
std::optional<Vec3> snap_to_navmesh(const Vec3& point, Pathfinder& pathfinder,
                                    const Collider& collider);

/// Where bodies of one size can walk.
class Navmesh {
 public:
  virtual ~Navmesh() = default;

  /// It must not outlive the navmesh. Each path that it gives lasts until its next call.
  virtual std::unique_ptr<Pathfinder> pathfinder() const = 0;
  /// Three corners for each triangle, for drawing.
  virtual std::vector<Vec3> triangles() const = 0;
};

/// Finds paths where there is no navmesh, each of them a straight line: on flat ground, for bodies
/// that float, and on a client until the server's path arrives.
std::unique_ptr<Pathfinder> straight_line_pathfinder();

}  // namespace statecast
