// Implements a world's pathfinding queries with Detour.
#pragma once

#include <DetourNavMesh.h>

#include <memory>

#include "physics/navmesh.h"
#include "physics/terrain.h"

namespace statecast::level {

struct DetourMesh {
  dtNavMesh mesh;
  std::vector<std::vector<dtPolyRef>> blocker_polygons;  ///< The polygons under each blocker.
};

/// Closing a blocker changes the mesh. So if the level has blockers, no other pathfinder may share
/// `mesh`.
std::unique_ptr<Pathfinder> make_pathfinder(std::shared_ptr<DetourMesh> mesh,
                                            const Terrain& terrain, const BodyShape& shape);

}  // namespace statecast::level
