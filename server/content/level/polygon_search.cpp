// Like Detour, this uses only operations on floats that IEEE 754 defines exactly.
#include "content/level/polygon_search.h"

#include <DetourCommon.h>

#include <algorithm>
#include <tuple>
#include <utility>

namespace statecast::level {
namespace {

/// What a link costs beyond its length, in metres, so that it is not taken to save a step or two.
constexpr float link_penalty = 2;

float metres_between(const Floats& a, const Floats& b) { return dtVdist(a.data(), b.data()); }
float level_metres_between(const Floats& a, const Floats& b) {
  return dtVdist2D(a.data(), b.data());
}

Floats part_way(const Floats& from, const Floats& to, float share) {
  Floats point{};
  dtVlerp(point.data(), from.data(), to.data(), share);
  return point;
}

struct TilePolygon {
  const dtMeshTile* tile = nullptr;
  const dtPoly* polygon = nullptr;
};

TilePolygon look_up(const dtNavMesh& mesh, dtPolyRef reference) {
  TilePolygon found;
  mesh.getTileAndPolyByRefUnsafe(reference, &found.tile, &found.polygon);
  return found;
}

Floats corner_of(const dtMeshTile& tile, const dtPoly& polygon, int corner) {
  const float* vertex = &tile.verts[3 * polygon.verts[corner % polygon.vertCount]];
  return {vertex[0], vertex[1], vertex[2]};
}

/// The point of an edge that makes the way from `from` to `to` shortest, seen from above.
Floats crossing(const Floats& a, const Floats& b, const Floats& from, const Floats& to) {
  const float x = b[0] - a[0];
  const float z = b[2] - a[2];
  const auto along = [&](const Floats& p) { return (p[0] - a[0]) * x + (p[2] - a[2]) * z; };
  const auto aside = [&](const Floats& p) {
    constexpr float least = 1e-6F;
    return std::abs((p[0] - a[0]) * z - (p[2] - a[2]) * x) + least;
  };
  const float best =
      (along(from) * aside(to) + along(to) * aside(from)) / (aside(from) + aside(to));
  const float square = x * x + z * z;
  return square > 0 ? part_way(a, b, std::clamp(best / square, 0.0F, 1.0F)) : a;
}

/// The part of a polygon's edge that it shares with a neighbour.
std::pair<Floats, Floats> portal_of(const dtMeshTile& tile, const dtPoly& polygon,
                                    const dtLink& edge) {
  const Floats a = corner_of(tile, polygon, edge.edge);
  const Floats b = corner_of(tile, polygon, edge.edge + 1);
  constexpr unsigned char within_the_tile = 0xff;
  if (edge.side == within_the_tile) return {a, b};
  return {part_way(a, b, static_cast<float>(edge.bmin) / 255),
          part_way(a, b, static_cast<float>(edge.bmax) / 255)};
}

dtPolyRef start_of(const MeshLink& link) { return link.from.polygon; }

}  // namespace

PolygonSearch::PolygonSearch(const dtNavMeshQuery& query, std::vector<MeshLink> links)
    : query_(query), mesh_(*query.getAttachedNavMesh()), links_(std::move(links)) {
  std::ranges::stable_sort(links_, {}, start_of);
  Index count = 0;
  for (int i = 0; i < mesh_.getMaxTiles(); ++i) {
    first_nodes_.push_back(count);
    if (const dtMeshHeader* header = mesh_.getTile(i)->header) count += header->polyCount;
  }
  nodes_.resize(count);
}

PolygonSearch::Index PolygonSearch::index_of(dtPolyRef polygon) const {
  return first_nodes_[mesh_.decodePolyIdTile(polygon)] + mesh_.decodePolyIdPoly(polygon);
}

template <typename IsGoal>
std::optional<PolygonSearch::Index> PolygonSearch::explore(const MeshPoint& start,
                                                           const Floats* goal, LinkTypes links,
                                                           const IsGoal& is_goal) {
  ++search_;
  open_.clear();
  settled_.clear();
  reach({.entry = start, .parent = index_of(start.polygon)}, goal);
  while (!open_.empty()) {
    std::ranges::pop_heap(open_, std::greater{});
    const Index index = open_.back().second;
    open_.pop_back();
    if (std::exchange(nodes_[index].is_settled, true)) continue;
    settled_.push_back(index);
    if (is_goal(index)) return index;
    expand(index, goal, links);
  }
  return std::nullopt;
}

void PolygonSearch::expand(Index index, const Floats* goal, LinkTypes links) {
  const auto [here, at] = nodes_[index].entry;
  const float cost = nodes_[index].cost;
  const auto [tile, polygon] = look_up(mesh_, here);
  for (unsigned i = polygon->firstLink; i != DT_NULL_LINK; i = tile->links[i].next) {
    const dtLink& edge = tile->links[i];
    if (const Node& next = nodes_[index_of(edge.ref)]; next.search == search_ && next.is_settled)
      continue;
    const auto [a, b] = portal_of(*tile, *polygon, edge);
    const Floats entry = crossing(a, b, at, goal != nullptr ? *goal : at);
    reach({{edge.ref, entry}, cost + metres_between(at, entry), index}, goal);
  }
  for (const MeshLink& link : std::ranges::equal_range(links_, here, {}, start_of)) {
    if (!links[statecast::index_of(link.type)]) continue;
    const float more = metres_between(at, link.from.at) + metres_between(link.from.at, link.to.at);
    reach({link.to, cost + more + link_penalty, index, &link}, goal);
  }
}

void PolygonSearch::reach(const Node& way, const Floats* goal) {
  const auto estimate = [&](const Node& node) {
    return node.cost + (goal != nullptr ? metres_between(node.entry.at, *goal) : 0);
  };
  const Index index = index_of(way.entry.polygon);
  Node& node = nodes_[index];
  if (node.search == search_ && (node.is_settled || estimate(node) <= estimate(way))) return;
  if (look_up(mesh_, way.entry.polygon).polygon->flags == 0) return;
  node = way;
  node.search = search_;
  open_.emplace_back(estimate(node), index);
  std::ranges::push_heap(open_, std::greater{});
}

const MeshRoute& PolygonSearch::towards(const MeshPoint& start, const MeshPoint& goal,
                                        LinkTypes links) {
  const Index last = index_of(goal.polygon);
  if (explore(start, &goal.at, links, [&](Index index) { return index == last; }))
    return trace_back(last, goal.at, true);

  // No polygon is much wider than this, so one that is entered further off cannot be the nearest.
  constexpr float widest_polygon = 30;
  const auto left_from = [&](Index index) {
    return metres_between(nodes_[index].entry.at, goal.at);
  };
  const float furthest =
      left_from(*std::ranges::min_element(settled_, {}, left_from)) + widest_polygon;
  ends_.clear();
  for (const Index index : settled_) {
    if (left_from(index) > furthest) continue;
    End& end = ends_.emplace_back(End{index});
    query_.closestPointOnPoly(nodes_[index].entry.polygon, goal.at.data(), end.at.data(), nullptr);
    end.left = metres_between(end.at, goal.at);
  }
  // It is not worth a long way round to get a hand's breadth nearer.
  constexpr float as_near = 0.3F;
  const float least = std::ranges::min_element(ends_, {}, &End::left)->left;
  const End& best = *std::ranges::min_element(ends_, {}, [&](const End& end) {
    const Node& node = nodes_[end.index];
    return std::pair{end.left > least + as_near,
                     node.cost + metres_between(node.entry.at, end.at) + 10 * end.left};
  });
  return trace_back(best.index, best.at, false);
}

const MeshRoute& PolygonSearch::away_from(const MeshPoint& start, const Floats& threat,
                                          float distance, LinkTypes links) {
  const auto safety = [&](const Floats& point) { return level_metres_between(point, threat); };
  Index best = index_of(start.polygon);
  Floats end = start.at;
  const auto is_safe = [&](Index index) {
    const auto [tile, polygon] = look_up(mesh_, nodes_[index].entry.polygon);
    for (int i = 0; i < polygon->vertCount; ++i) {
      const Floats corner = corner_of(*tile, *polygon, i);
      if (safety(corner) > safety(end)) std::tie(best, end) = std::pair{index, corner};
    }
    return safety(end) >= distance;
  };
  if (!explore(start, nullptr, links, is_safe)) return trace_back(best, end, false);

  // It stops on the way to that corner, once it is safe.
  constexpr int halvings = 8;
  Floats unsafe = nodes_[best].entry.at;
  for (int i = 0; i < halvings; ++i) {
    const Floats middle = part_way(unsafe, end, 0.5F);
    (safety(middle) >= distance ? end : unsafe) = middle;
  }
  return trace_back(best, end, true);
}

const MeshRoute& PolygonSearch::trace_back(Index last, const Floats& end, bool arrives) {
  route_.arrives = arrives;
  route_.polygons_visited = settled_.size();
  route_.corridors.clear();
  // It is filled from its end, and is large enough for any route, so the spans stay valid.
  polygons_.resize(std::max(polygons_.size(), settled_.size()));
  auto first = polygons_.end();
  auto corridor_end = first;
  Corridor corridor{.to = end};
  for (Index index = last;; index = nodes_[index].parent) {
    const Node& node = nodes_[index];
    *--first = node.entry.polygon;
    if (node.link == nullptr && node.parent != index) continue;
    corridor.polygons = {first, std::exchange(corridor_end, first)};
    corridor.from = node.entry.at;
    route_.corridors.push_back(corridor);
    if (node.link == nullptr) break;
    corridor = {.to = node.link->from.at, .link = node.link};
  }
  std::ranges::reverse(route_.corridors);
  return route_;
}

}  // namespace statecast::level
