#include "content/level/detour_pathfinder.h"

#include <DetourNavMeshQuery.h>

#include <map>

#include "content/level/tiling.h"

namespace statecast::level {
namespace {

/// The limits of one search. A search that runs out of nodes returns its best partial path.
constexpr int max_nodes = 16'384;
constexpr int max_polygons = 4096;
constexpr int max_corners = 256;

/// How far from a start or a goal to search for the navmesh.
constexpr Fixed search_reach = Fixed::from_int(16);

class DetourPathfinder final : public Pathfinder {
 public:
  DetourPathfinder(std::shared_ptr<DetourMesh> mesh, const Terrain& terrain)
      : mesh_(std::move(mesh)), terrain_(terrain) {
    if (dtStatusFailed(query_.init(&mesh_->mesh, max_nodes))) throw std::bad_alloc{};
  }

  std::optional<Vec3> nearest(const Vec3& point, Fixed reach) override {
    const MeshPoint found = locate(point, reach);
    return found.polygon == 0 ? std::nullopt : std::optional{found.rounded()};
  }

  const Path& walk_straight(const Vec3& from, const Vec3& to) override {
    clear();
    const MeshPoint start = locate(from, search_reach);
    if (start.polygon == 0) return path_;
    path_.starts_on_mesh = is_at(start.rounded(), from);
    MeshPoint goal = locate(to, Fixed::one());
    if (goal.polygon == 0 || !is_at(goal.rounded(), to)) goal = {0, to_floats(to)};

    float part = 0;
    Floats normal{};
    int count = 0;
    query_.raycast(start.polygon, start.at.data(), goal.at.data(), &filter_, &part, normal.data(),
                   polygons_.data(), &count, max_polygons);
    if (part > 1 && count > 0 && goal.polygon != 0) {
      // A ray runs along one floor, and the goal may be on another.
      Floats end{};
      query_.closestPointOnPoly(polygons_[count - 1], goal.at.data(), end.data(), nullptr);
      path_.arrives = path_.starts_on_mesh && is_at(from_floats(end.data()), to);
    }
    const Fixed share = Fixed::from_raw(std::llround(double{std::min(part, 1.0F)} * Fixed::scale));
    path_.corners.push_back(start.rounded() + (goal.rounded() - start.rounded()) * share);
    return path_;
  }

  const Path& search(const Vec3& from, const Vec3& to) override {
    clear();
    const MeshPoint start = locate(from, search_reach);
    const MeshPoint goal = locate(to, search_reach);
    if (start.polygon == 0 || goal.polygon == 0) return path_;
    path_.starts_on_mesh = is_at(start.rounded(), from);
    int count = 0;
    const dtStatus status =
        query_.findPath(start.polygon, goal.polygon, start.at.data(), goal.at.data(), &filter_,
                        polygons_.data(), &count, max_polygons);
    if (dtStatusFailed(status) || count == 0) return path_;
    path_.arrives = !dtStatusDetail(status, DT_PARTIAL_RESULT) && is_at(goal.rounded(), to);

    Floats end{};
    query_.closestPointOnPoly(polygons_[count - 1], goal.at.data(), end.data(), nullptr);
    int corners = 0;
    query_.findStraightPath(start.at.data(), end.data(), polygons_.data(), count, corners_.data(),
                            nullptr, nullptr, &corners, max_corners);
    // An entity that stands off the navmesh walks to the navmesh first.
    const bool is_on_mesh =
        raw_square(flat(start.rounded() - from)) < raw_square(figure::radius / 2);
    for (int i = is_on_mesh ? 1 : 0; i < corners; ++i)
      path_.corners.push_back(from_floats(&corners_[3 * i]));
    return path_;
  }

  void set_closed(std::size_t blocker, bool is_closed) override {
    closed_.set(terrain_.blockers()[blocker], is_closed);
    for (const dtPolyRef polygon : mesh_->blocker_polygons[blocker]) {
      const int blockers = closed_blocker_counts_[polygon] += is_closed ? 1 : -1;
      // The filter lets through any polygon that has a flag.
      mesh_->mesh.setPolyFlags(polygon, blockers == 0 ? 1 : 0);
    }
  }

 private:
  struct MeshPoint {
    dtPolyRef polygon = 0;
    Floats at{};

    Vec3 rounded() const { return from_floats(at.data()); }
  };

  /// Whether standing at `foot` counts as being at `place`, which may be nearer to a wall than the
  /// mesh goes.
  bool is_at(const Vec3& foot, const Vec3& place) const {
    constexpr Fixed slack = Fixed::ratio(8, 10);
    constexpr Vec3 waist{{}, figure::height / 2, {}};
    const Wide square = raw_square(flat(foot - place));
    if (square > raw_square(slack) || abs(foot.y - place.y) > slack) return false;
    return square < raw_square(Fixed::ratio(1, 100)) ||
           (terrain_.is_clear(foot + waist, place + waist) &&
            !is_cut_off(foot + waist, place + waist));
  }

  /// A place inside a closed blocker can be reached from any side of it.
  bool is_cut_off(const Vec3& foot, const Vec3& place) const {
    return closed_.hit(foot, place) && !closed_.hit(place, place);
  }

  void clear() {
    path_.corners.clear();
    path_.arrives = path_.starts_on_mesh = false;
  }

  /// The nearest point of the navmesh. Searches close by first, which is cheap, and prefers the
  /// point's own floor.
  MeshPoint locate(const Vec3& point, Fixed reach) const {
    const Floats centre = to_floats(point);
    MeshPoint found;
    for (Word times = 1; found.polygon == 0; times *= 3) {
      const float across = 0.7F * static_cast<float>(times);
      const float half = std::min(across, to_metres(reach));
      const Floats extents{half, std::max(0.7F, half / 3), half};
      query_.findNearestPoly(centre.data(), extents.data(), &filter_, &found.polygon,
                             found.at.data());
      if (half < across) break;
    }
    return found;
  }

  std::shared_ptr<DetourMesh> mesh_;
  ClosedBlockers closed_;
  std::map<dtPolyRef, int> closed_blocker_counts_;
  const Terrain& terrain_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> polygons_ = std::vector<dtPolyRef>(max_polygons);
  std::vector<float> corners_ = std::vector<float>(3 * max_corners);
  Path path_;
};

}  // namespace

std::unique_ptr<Pathfinder> make_pathfinder(std::shared_ptr<DetourMesh> mesh,
                                            const Terrain& terrain) {
  return std::make_unique<DetourPathfinder>(std::move(mesh), terrain);
}

}  // namespace statecast::level
