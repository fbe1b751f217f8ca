// Decides which of a map's layers, tiles and objects are solid, and which objects are entities.
#pragma once

#include "compiler/tile_map.h"
#include "content/tiled/map.h"

namespace statecast::tiled {

/// Tiled's own names for things match the game's in any letter case.
class Selection {
 public:
  /// Throws ContentError if the request names a layer that the map lacks. It keeps both references.
  Selection(const Map& map, const TileMapRequest& request, Diagnostics& diagnostics);

  /// Whether "solid" names the layer.
  bool is_named_solid(const Layer& layer) const { return named_[index_of(layer)][0]; }
  /// What a tile or an object with these properties stops in that layer. Empty if nothing.
  std::optional<Surface> surface_of(const Layer& layer, const Properties& own,
                                    bool has_collision_shapes) const;
  /// Empty unless the object is an entity.
  std::string kind_of(const Object& object) const;
  /// Empty if the object stops nothing, as an entity never does.
  std::optional<Surface> surface_of(const Layer& layer, const Object& object) const;

 private:
  std::size_t index_of(const Layer& layer) const { return &layer - map_.layers.data(); }
  void select_layers(const Node& name, std::size_t surface);

  const Map& map_;
  const TileMapRequest& request_;
  std::vector<std::array<bool, surface_count>> named_;  ///< By layer.
  std::map<std::string, std::string> kinds_;            ///< By their names in lower case.
};

/// To the nearest sixteenth of a pixel. Throws ContentError if it is too far from the origin.
TileMap::Point to_point(const Pixel& pixel, const Place& place);

}  // namespace statecast::tiled
