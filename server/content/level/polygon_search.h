// Searches the graph of a navmesh's polygons and links. Detour's own search has at most 65,535
// nodes, knows no goal but a point, and cannot link polygons that are more than a tile apart.
#pragma once

#include <DetourNavMeshQuery.h>

#include <optional>
#include <span>
#include <vector>

#include "content/level/tiling.h"

namespace statecast::level {

struct MeshPoint {
  dtPolyRef polygon = 0;  ///< Zero if there is no such point.
  Floats at{};
};

/// One of a level's links, with its ends on a navmesh.
struct MeshLink {
  OffMeshLink::Type type = OffMeshLink::Type::Jump;
  MeshPoint from, to;
};

/// Polygons that are walked through, in order, from one point to another.
struct Corridor {
  std::span<const dtPolyRef> polygons;
  Floats from, to;
  const MeshLink* link = nullptr;  ///< It leads to the next corridor.
};

struct MeshRoute {
  std::vector<Corridor> corridors;
  bool arrives = false;
  std::size_t polygons_visited = 0;
};

/// A* to a point, or Dijkstra's search away from one. A polygon with no flags is closed.
class PolygonSearch {
 public:
  /// It keeps the reference.
  PolygonSearch(const dtNavMeshQuery& query, std::vector<MeshLink> links);

  /// If there is no way to the goal, the route leads as near to it as possible. Each route lasts
  /// until the next search.
  const MeshRoute& towards(const MeshPoint& start, const MeshPoint& goal, LinkTypes links);
  /// To the nearest place that is `distance` from the threat, or else to the furthest from it.
  const MeshRoute& away_from(const MeshPoint& start, const Floats& threat, float distance,
                             LinkTypes links);

 private:
  using Index = std::uint32_t;

  struct Node {
    MeshPoint entry;  ///< Where the best way so far comes into the polygon.
    float cost = 0;
    Index parent = 0;  ///< The start is its own parent.
    const MeshLink* link = nullptr;
    std::uint64_t search = 0;  ///< The rest is stale unless this is the current search.
    bool is_settled = false;
  };

  /// The nearest point of a polygon to a goal that cannot be reached.
  struct End {
    Index index = 0;
    Floats at{};
    float left = 0;
  };

  Index index_of(dtPolyRef polygon) const;
  /// Settles polygons in order of cost, until `is_goal(index)` holds or none is left.
  template <typename IsGoal>
  std::optional<Index> explore(const MeshPoint& start, const Floats* goal, LinkTypes links,
                               const IsGoal& is_goal);
  void expand(Index index, const Floats* goal, LinkTypes links);
  void reach(const Node& way, const Floats* goal);
  const MeshRoute& trace_back(Index last, const Floats& end, bool arrives);

  const dtNavMeshQuery& query_;
  const dtNavMesh& mesh_;
  std::vector<MeshLink> links_;     ///< By the polygon that each starts on.
  std::vector<Index> first_nodes_;  ///< By tile.
  std::vector<Node> nodes_;
  std::uint64_t search_ = 0;
  std::vector<std::pair<float, Index>> open_;  ///< A heap, with the least estimate on top.
  std::vector<Index> settled_;
  std::vector<End> ends_;
  std::vector<dtPolyRef> polygons_;
  MeshRoute route_;
};

}  // namespace statecast::level
