#include "physics/navmesh.h"

namespace statecast {
namespace {

class StraightLinePathfinder final : public Pathfinder {
 public:
  std::optional<Vec3> nearest(const Vec3& point, Fixed /*reach*/) override { return point; }

  const Path& walk_straight(const Vec3& from, const Vec3& to) override {
    Path& path = result_.path;
    path.corners.assign(1, to);
    path.end = to;
    path.length = length(flat(to - from));
    path.arrives = path.starts_on_mesh = true;
    return path;
  }

  const SearchResult& search(const PathRequest& request) override {
    // With no walls, there is no way out but those that a straight walk has tried.
    walk_straight(request.from, request.safe_distance ? request.from : request.to);
    result_.path.arrives = !request.safe_distance;
    return result_;
  }

  void set_closed(std::size_t /*blocker*/, bool /*is_closed*/) override {}

 private:
  SearchResult result_;
};

}  // namespace

std::optional<Vec3> snap_to_navmesh(const Vec3& point, Pathfinder& pathfinder,
                                    const Collider& collider) {
  // The navmesh keeps a radius from walls, so a wide body may be that much further off.
  const Fixed reach =
      furthest_snap + std::max(collider.shape().radius - BodyShape{}.radius, Fixed{});
  for (const Fixed height : {collider.support(point).height, point.y}) {
    const auto nearest = pathfinder.nearest({point.x, height, point.z}, reach);
    if (nearest && length(*nearest - point) <= reach) return nearest;
  }
  return std::nullopt;
}

std::unique_ptr<Pathfinder> straight_line_pathfinder() {
  return std::make_unique<StraightLinePathfinder>();
}

}  // namespace statecast
