// Decides which cells of a tile's floors go into its navmesh. Recast finds the floors, and the
// character motor's own queries say where a body fits, so that paths and collision agree.
#pragma once

#include <Recast.h>

#include "content/level/tiling.h"

namespace statecast::level {

/// The cells of floor that a tile needs round it for its own cells to be judged.
inline constexpr int border_cells = 5;

/// A tile's floors, with their border.
struct TileFloors {
  rcCompactHeightfield& field;
  const Tiling& tiling;
  int column = 0;
  int row = 0;

  /// Calls `visit(x, z, span)` for each cell of floor that has an area.
  template <typename Visit>
  void each_cell(const Visit& visit) const {
    for (int z = 0; z < field.height; ++z) {
      for (int x = 0; x < field.width; ++x) {
        const rcCompactCell& cell = field.cells[x + z * field.width];
        const int first = cell.index;
        for (int span = first; span < first + cell.count; ++span) {
          if (field.areas[span] != RC_NULL_AREA) visit(x, z, span);
        }
      }
    }
  }
  /// At the height that Recast found, which is no lower than the true floor.
  Vec3 middle(int x, int z, int span) const {
    return tiling.cell_middle(column * tile_cells + x - border_cells, field.spans[span].y,
                              row * tile_cells + z - border_cells);
  }
};

/// Takes the area from each cell that a path should not cross. What remains are the cells that are
/// well clear of walls and ledges, and the middle of each passage that is too narrow for those.
/// Returns false if Recast is out of memory.
bool keep_walkable_cells(const TileFloors& floors, const Terrain& terrain, const BodyShape& shape);

}  // namespace statecast::level
