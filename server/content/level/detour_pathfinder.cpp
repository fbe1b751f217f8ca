#include "content/level/detour_pathfinder.h"

#include <DetourCommon.h>

#include <map>
#include <utility>

#include "content/level/local_search.h"
#include "content/level/polygon_search.h"

namespace statecast::level {
namespace {

/// The most polygons that a straight walk crosses, or that are compared to find a point's own.
constexpr int max_polygons = 4096;
/// How far from a start or a goal to search for the navmesh.
constexpr Fixed search_reach = Fixed::from_int(16);
/// An entity takes a path a few corners at a time, so only the first are moved clear of walls.
constexpr std::size_t adjusted_corners = 8;
/// What a place of a local search costs, against the budget of searches.
constexpr std::size_t polygons_per_place = 8;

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
    Vec3& end = path_.end;
    bool is_whole = cast(start, to, end);
    if (!is_whole && length(flat(to - end)) <= slack_ * 2) {
      // The goal may be nearer to a wall than the mesh goes.
      const MeshPoint goal = locate(to, slack_);
      if (goal.polygon != 0 && is_at(rounded(goal.at), to)) {
        cast(start, rounded(goal.at), end);
        is_whole = length(flat(rounded(goal.at) - end)) <= Fixed::ratio(1, 100);
      }
    }
    // A ray runs along one floor, and the goal may be on another.
    path_.arrives = is_whole && path_.starts_on_mesh && is_at(end, to);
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
    // A shorter stretch is searched in finer steps.
    if (request.is_cautious && !walk_first_stretch(request.from, slack_ * 2))
      walk_first_stretch(request.from, slack_ * 2 / 3);
    return result_;
  }

  void set_closed(std::size_t blocker, bool is_closed) override {
    last_start_.reset();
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

  /// Raycasts along the mesh. Returns whether the ray gets all the way.
  bool cast(const MeshPoint& start, const Vec3& to, Vec3& end) {
    const Floats goal = tiling_.to_floats(to);
    float part = 0;
    Floats normal{};
    int count = 0;
    query_.raycast(start.polygon, start.at.data(), goal.data(), &filter_, &part, normal.data(),
                   polygons_.data(), &count, max_polygons);
    Floats stop = start.at;
    if (count > 0) {
      Floats along{};
      dtVlerp(along.data(), start.at.data(), goal.data(), std::min(part, 1.0F));
      query_.closestPointOnPoly(polygons_[count - 1], along.data(), stop.data(), nullptr);
    }
    end = rounded(stop);
    return part > 1;
  }

  MeshPoint begin_path(const Vec3& from) {
    // An entity often tries several ways from one place.
    if (!last_start_ || last_start_->first != from)
      last_start_ = {from, locate(from, search_reach)};
    const MeshPoint start = last_start_->second;
    path_.corners.clear();
    path_ = {.corners = std::move(path_.corners),
             .end = from,
             .starts_on_mesh = start.polygon != 0 && is_at(rounded(start.at), from)};
    return start;
  }

  /// Makes the path of a route, from `path_.end` on.
  void take(const MeshRoute& route) {
    result_.polygons_visited = route.polygons_visited;
    path_.arrives = route.arrives;
    // An entity that stands off the navmesh walks to the navmesh first.
    const Floats& start = route.corridors.front().from;
    if (length(flat(rounded(start) - path_.end)) >= shape_.sole()) add_corner(start);
    for (const Corridor& corridor : route.corridors) {
      pull_straight(corridor);
      if (const MeshLink* link = corridor.link) {
        if (!path_.link) path_.link = {link->type, path_.end, clear_of_walls(rounded(link->to.at))};
        add_corner(link->to.at);
      }
    }
  }

  /// Replaces the first `range` of the path with a way that the motor has walked. Returns whether
  /// there is one.
  bool walk_first_stretch(const Vec3& from, Fixed range) {
    Vec3 end = from;
    auto kept = path_.corners.begin();
    for (Fixed left = range; kept != path_.corners.end(); ++kept) {
      const Vec3 leg = flat(*kept - end);
      end = end + at_most(leg, left);
      left -= length(leg);
      if (left <= Fixed{} || kept + 1 == path_.corners.end()) break;
    }
    const Collider collider{&terrain_, shape_, closed_.all()};
    const auto way = local_search_.find({collider, terrain_.bounds()}, from, end, range);
    result_.polygons_visited += local_search_.places() * polygons_per_place;
    if (way.empty()) return false;
    path_.corners.insert(path_.corners.erase(path_.corners.begin(), kept), way.begin(), way.end());
    return true;
  }

  void pull_straight(const Corridor& corridor) {
    const int polygons = static_cast<int>(corridor.polygons.size());
    corners_.resize(std::max<std::size_t>(corners_.size(), polygons + 2));
    int count = 0;
    query_.findStraightPath(corridor.from.data(), corridor.to.data(), corridor.polygons.data(),
                            polygons, corners_[0].data(), nullptr, nullptr, &count, polygons + 2);
    for (int i = 1; i < count; ++i) add_corner(corners_[i]);
  }

  /// Past the first link, a corner only adds to the length.
  void add_corner(const Floats& at) {
    Vec3 corner = rounded(at);
    if (!path_.link) {
      if (path_.corners.size() < adjusted_corners) corner = clear_of_walls(corner);
      path_.corners.push_back(corner);
    }
    path_.length += length(flat(corner - std::exchange(path_.end, corner)));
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
    const std::optional<Vec3> place = snap_to_navmesh(end, *this, {&terrain_, shape_});
    return place ? locate(*place, slack_) : MeshPoint{};
  }

  /// The nearest point of the navmesh. Searches close by first, which is cheap, and prefers the
  /// point's own floor and its own side of a wall.
  MeshPoint locate(const Vec3& point, Fixed reach) {
    const Floats centre = tiling_.to_floats(point);
    MeshPoint found;
    Floats extents{};
    for (Fixed across = slack_;; across = across * 3) {
      const Fixed half = std::min(across, reach);
      extents = {to_metres(half), to_metres(std::max(height_slack_, half / 3)), to_metres(half)};
      query_.findNearestPoly(centre.data(), extents.data(), &filter_, &found.polygon,
                             found.at.data());
      // A polygon that is found by a far corner of its bounds need not be the nearest.
      const bool is_nearest =
          found.polygon != 0 && dtVdist2D(found.at.data(), centre.data()) <= extents[0];
      if (is_nearest || half == reach) break;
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
  LocalSearch local_search_;
  std::vector<dtPolyRef> polygons_ = std::vector<dtPolyRef>(max_polygons);
  std::vector<Floats> corners_;
  std::optional<std::pair<Vec3, MeshPoint>> last_start_;
  SearchResult result_;
  Path& path_ = result_.path;
};

}  // namespace

std::unique_ptr<Pathfinder> make_pathfinder(std::shared_ptr<DetourMesh> mesh,
                                            const Terrain& terrain, const BodyShape& shape) {
  return std::make_unique<DetourPathfinder>(std::move(mesh), terrain, shape);
}

}  // namespace statecast::level
