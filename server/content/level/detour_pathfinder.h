// The questions that a world asks of a navmesh, put to Detour.
#pragma once

#include <DetourNavMesh.h>

#include <memory>

#include "physics/navmesh.h"
#include "physics/terrain.h"

namespace statecast::level {

struct DetourMesh {
  dtNavMesh mesh;
  std::vector<std::vector<dtPolyRef>> blocker_polygons;  ///< The polygons that each blocker shuts.
};

/// Closing a blocker changes the mesh, so one that has any must be the pathfinder's own.
std::unique_ptr<Pathfinder> make_pathfinder(std::shared_ptr<DetourMesh> mesh,
                                            const Terrain& terrain);

}  // namespace statecast::level
