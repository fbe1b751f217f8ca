#include "physics/floor_paths.h"

#include "physics/mover.h"

namespace statecast {
namespace {

/// A longer walk is taken on trust, and fails when it is held up.
constexpr Fixed furthest_trial = Fixed::from_int(30);

class FloorPathfinder final : public Pathfinder {
 public:
  FloorPathfinder(const Terrain& terrain, const BodyShape& shape, const Area& bounds)
      : collider_(&terrain, shape), mover_(collider_, bounds) {}

  std::optional<Vec3> nearest(const Vec3& point, Fixed /*reach*/) override { return point; }

  const Path& walk_straight(const Vec3& from, const Vec3& to) override {
    const BodyShape& shape = collider_.shape();
    const Vec3 trial = at_most(flat(to - from), furthest_trial);
    Stance stance{from, true};
    mover_.slide(stance, trial, Ledges::Stop);
    const Fixed short_by = length(flat(from + trial - stance.feet));
    // A goal may be nearer to a wall or a ledge than the body can stand.
    const bool is_clear = short_by <= shape.radius;
    const bool is_trusted = is_clear && trial != flat(to - from);
    Path& path = result_.path;
    path.end = is_trusted ? to : stance.feet;
    path.corners.assign(1, path.end);
    path.length = length(flat(path.end - from));
    path.arrives = is_clear && abs(to.y - path.end.y) <= shape.step + shape.radius * shape.gradient;
    path.starts_on_mesh = true;
    return path;
  }

  const SearchResult& search(const PathRequest& request) override {
    // There is no way out but those that a straight walk has tried.
    walk_straight(request.from, request.safe_distance ? request.from : request.to);
    result_.path.arrives &= !request.safe_distance;
    return result_;
  }

  void set_closed(std::size_t /*blocker*/, bool /*is_closed*/) override {}

 private:
  Collider collider_;
  Mover mover_;
  SearchResult result_;
};

class FloorPaths final : public Navmesh {
 public:
  FloorPaths(std::shared_ptr<const Terrain> terrain, const BodyShape& shape, const Area& bounds)
      : terrain_(std::move(terrain)), shape_(shape), bounds_(bounds) {}

  std::unique_ptr<Pathfinder> pathfinder() const override {
    return std::make_unique<FloorPathfinder>(*terrain_, shape_, bounds_);
  }
  std::vector<Vec3> triangles() const override { return {}; }

 private:
  std::shared_ptr<const Terrain> terrain_;
  BodyShape shape_;
  Area bounds_;
};

}  // namespace

std::shared_ptr<const Navmesh> floor_paths(std::shared_ptr<const Terrain> terrain,
                                           const BodyShape& shape, const Area& bounds) {
  return std::make_shared<const FloorPaths>(std::move(terrain), shape, bounds);
}

}  // namespace statecast
