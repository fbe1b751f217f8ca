#include "content/level/detour_pathfinder.h"

#include <map>

#include "content/level/polygon_search.h"
#include "physics/mover.h"

namespace statecast::level {
namespace {

/// The most polygons that a straight walk crosses, or that are compared to find a point's own.
constexpr int max_polygons = 4096;
/// How far from a start or a goal to search for the navmesh.
constexpr Fixed search_reach = Fixed::from_int(16);
/// An entity takes a path a few corners at a time, so only the first are moved clear of walls.
constexpr std::size_t adjusted_corners = 8;

class DetourPathfinder final : public Pathfinder {
 public:
  DetourPathfinder(std::shared_ptr<DetourMesh> mesh, const Terrain& terrain, const BodyShape& shape)
      : mesh_(std::move(mesh)), terrain_(terrain), shape_(shape) {
    // Detour's own search is not used, so it needs few nodes.
    constexpr int nodes = 64;
    if (dtStatusFailed(query_.init(&mesh_->mesh, nodes))) throw std::bad_alloc{};
    std::vector<MeshLink> links;
    for (const OffMeshLink& link : terrain.links()) {
      const MeshLink ends{link.type, locate_link_end(link.from), locate_link_end(link.to)};
      if (ends.from.polygon != 0 && ends.to.polygon != 0) links.push_back(ends);
    }
    search_.emplace(query_, std::move(links));
  }

  std::optional<Vec3> nearest(const Vec3& point, Fixed reach) override {
    const MeshPoint found = locate(point, reach);
    return found.polygon == 0 ? std::nullopt : std::optional{clear_of_walls(rounded(found.at))};
  }

  const Path& walk_straight(const Vec3& from, const Vec3& to) override {
    const MeshPoint start = begin_path(from);
    if (start.polygon == 0) return path_;
    MeshPoint goal = locate(to, slack_);
    if (goal.polygon == 0 || !is_at(rounded(goal.at), to)) goal = {0, tiling_.to_floats(to)};

    float part = 0;
    Floats normal{};
    int count = 0;
    query_.raycast(start.polygon, start.at.data(), goal.at.data(), &filter_, &part, normal.data(),
                   polygons_.data(), &count, max_polygons);
    const Fixed share = Fixed::from_raw(std::llround(double{std::min(part, 1.0F)} * Fixed::scale));
    Vec3& end = path_.end;
    end = rounded(start.at) + (rounded(goal.at) - rounded(start.at)) * share;
    if (count > 0) {
      // A ray runs along one floor, and the goal may be on another.
      Floats on_floor{};
      query_.closestPointOnPoly(polygons_[count - 1], tiling_.to_floats(end).data(),
                                on_floor.data(), nullptr);
      end.y = rounded(on_floor).y;
      path_.arrives = part > 1 && goal.polygon != 0 && path_.starts_on_mesh && is_at(end, to);
    }
    if (path_.arrives) end = clear_of_walls(end);
    path_.corners.push_back(end);
    path_.length = length(flat(end - from));
    return path_;
  }

  const SearchResult& search(const PathRequest& request) override {
    const MeshPoint start = begin_path(request.from);
    result_.polygons_visited = 0;
    if (start.polygon == 0) return result_;
    if (request.safe_distance) {
      take(search_->away_from(start, tiling_.to_floats(request.to),
                              to_metres(*request.safe_distance), request.links));
    } else if (const MeshPoint goal = locate(request.to, search_reach); goal.polygon != 0) {
      take(search_->towards(start, goal, request.links));
      path_.arrives &= is_at(rounded(goal.at), request.to);
    }
    return result_;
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
  Vec3 rounded(const Floats& at) const { return tiling_.from_floats(at.data()); }

  /// The navmesh of a narrow passage reaches a little nearer to its walls than a body can.
  Vec3 clear_of_walls(const Vec3& point) const {
    const Collider collider{&terrain_, shape_};
    if (collider.is_open(point, point)) return point;
    return Mover{collider, terrain_.bounds()}.make_room(point, slack_).value_or(point);
  }

  MeshPoint begin_path(const Vec3& from) {
    const MeshPoint start = locate(from, search_reach);
    path_.corners.clear();
    path_ = {.corners = std::move(path_.corners),
             .end = from,
             .starts_on_mesh = start.polygon != 0 && is_at(rounded(start.at), from)};
    return start;
  }

  /// Pulls each of the route's corridors straight, from `path_.end` on.
  void take(const MeshRoute& route) {
    result_.polygons_visited = route.polygons_visited;
    path_.arrives = route.arrives;
    // An entity that stands off the navmesh walks to the navmesh first.
    const bool is_on_mesh =
        length(flat(rounded(route.corridors[0].from) - path_.end)) < shape_.sole();
    for (const auto& [polygons, from, to, link] : route.corridors) {
      const int most = static_cast<int>(polygons.size()) + 2;
      corners_.resize(std::max<std::size_t>(corners_.size(), most));
      int count = 0;
      query_.findStraightPath(from.data(), to.data(), polygons.data(), most - 2, corners_[0].data(),
                              nullptr, nullptr, &count, most);
      for (int i = is_on_mesh && !path_.link ? 1 : 0; i < count; ++i) {
        Vec3 corner = rounded(corners_[i]);
        if (!path_.link && path_.corners.size() < adjusted_corners) corner = clear_of_walls(corner);
        if (!path_.link) path_.corners.push_back(corner);
        path_.length += length(flat(corner - std::exchange(path_.end, corner)));
      }
      if (link != nullptr && !path_.link)
        path_.link = {link->type, rounded(to), clear_of_walls(rounded(link->to.at))};
    }
  }

  /// Whether nothing is between two places that are near each other, for a body's waist.
  bool is_in_sight(const Vec3& a, const Vec3& b) const {
    const Vec3 waist = up((shape_.step + shape_.height) / 2);
    // A place inside a closed blocker can be reached from any side of it.
    return terrain_.is_clear(a + waist, b + waist) &&
           (!hit(closed_.all(), a + waist, b + waist) || hit(closed_.all(), b + waist, b + waist));
  }

  /// Whether standing at `foot` counts as being at `place`, which may be nearer to a wall than the
  /// mesh goes.
  bool is_at(const Vec3& foot, const Vec3& place) const {
    const Wide square = raw_square(flat(foot - place));
    if (square > raw_square(slack_) || abs(foot.y - place.y) > height_slack_) return false;
    return square < raw_square(Fixed::ratio(1, 100)) || is_in_sight(foot, place);
  }

  MeshPoint locate_link_end(const Vec3& end) {
    const MeshPoint found = locate(end, slack_ * 2);
    const Vec3 offset = rounded(found.at) - end;
    return length(flat(offset)) <= slack_ * 2 && abs(offset.y) <= height_slack_ ? found
                                                                                : MeshPoint{};
  }

  /// The nearest point of the navmesh. Searches close by first, which is cheap, and prefers the
  /// point's own floor and its own side of a wall.
  MeshPoint locate(const Vec3& point, Fixed reach) {
    const Floats centre = tiling_.to_floats(point);
    MeshPoint found;
    Floats extents{};
    for (Fixed across = slack_; found.polygon == 0; across = across * 3) {
      const Fixed half = std::min(across, reach);
      extents = {to_metres(half), to_metres(std::max(height_slack_, half / 3)), to_metres(half)};
      query_.findNearestPoly(centre.data(), extents.data(), &filter_, &found.polygon,
                             found.at.data());
      if (half == reach) break;
    }
    return found.polygon == 0 || is_at(rounded(found.at), point)
               ? found
               : nearest_in_sight(point, extents).value_or(found);
  }

  std::optional<MeshPoint> nearest_in_sight(const Vec3& point, const Floats& extents) {
    const Floats centre = tiling_.to_floats(point);
    int count = 0;
    query_.queryPolygons(centre.data(), extents.data(), &filter_, polygons_.data(), &count,
                         max_polygons);
    std::optional<MeshPoint> nearest;
    Wide least = 0;
    for (const dtPolyRef polygon : std::span{polygons_}.first(count)) {
      MeshPoint candidate{polygon};
      query_.closestPointOnPoly(polygon, centre.data(), candidate.at.data(), nullptr);
      const Vec3 at = rounded(candidate.at);
      const Wide square = raw_square(at - point);
      if ((nearest && square >= least) || !is_at(at, point)) continue;
      nearest = candidate;
      least = square;
    }
    return nearest;
  }

  std::shared_ptr<DetourMesh> mesh_;
  const Terrain& terrain_;
  BodyShape shape_;
  Tiling tiling_{terrain_, shape_};
  /// How far the navmesh may be from a wall, and from the true floor.
  Fixed slack_ = shape_.radius + tiling_.cell() * 3;
  Fixed height_slack_ = shape_.step + tiling_.cell() * 2;
  ClosedBlockers closed_;
  std::map<dtPolyRef, int> closed_blocker_counts_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::optional<PolygonSearch> search_;
  std::vector<dtPolyRef> polygons_ = std::vector<dtPolyRef>(max_polygons);
  std::vector<Floats> corners_;
  SearchResult result_;
  Path& path_ = result_.path;
};

}  // namespace

std::unique_ptr<Pathfinder> make_pathfinder(std::shared_ptr<DetourMesh> mesh,
                                            const Terrain& terrain, const BodyShape& shape) {
  return std::make_unique<DetourPathfinder>(std::move(mesh), terrain, shape);
}

}  // namespace statecast::level
