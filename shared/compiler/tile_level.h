// Puts a tile map into a level's space, as triangles, places and entities.
#pragma once

#include "compiler/tile_map.h"
#include "document/fields.h"
#include "statecast/type.h"

namespace statecast {

struct Bounds;
struct GameDraft;
struct Kind;
struct LevelEntity;

/// A level's "tiles", with the map that they name.
struct Tiles {
  const Node* node = nullptr;
  Level::View view = Level::View::Top;
  TileMap map;
};

/// Empty if the level has no "tiles", and after an error. Call it once the kinds have names.
std::optional<Tiles> read_tiles(GameDraft& draft, const Node& level, std::string_view name);

/// The map's top left is the origin. Down the map is +Z in a top view, and -Y in a side view.
class TileLevel {
 public:
  /// Call it once the game's tuning is known. It keeps both references.
  TileLevel(GameDraft& draft, const Tiles& tiles);

  /// Gives the game's level the map's size, points and routes, and adds its solids and entities to
  /// those given. `level` is the level's own keys.
  void read_map(const Fields& level, std::vector<Triangle>& triangles,
                std::vector<LevelEntity>& entities) const;
  /// `solids` bounds all of the level's. Exact geometry overflows if faces are too far apart.
  void check_solids_near_map(const Bounds& solids) const;
  /// The "with" of an object's entry in "entities", once the kinds have their variables.
  Node variables_of(const TileMap::Object& entity, const Kind& kind) const;

 private:
  const TileMap& map() const { return tiles_.map; }
  Level::View view() const { return tiles_.view; }
  Fixed to_metres(Word subpixels) const;
  Vec3 to_metres(const TileMap::Point& point) const;

  /// Whether nothing of the map is left to walk on.
  bool is_all_solid() const;
  /// Returns false, after an error, if the map is too large for a level.
  bool check_size() const;
  void refuse_keys(const Fields& level) const;
  void add_triangles(std::vector<Triangle>& triangles) const;
  void add_route(const Fields& level, const TileMap::Object& object) const;
  /// The entry of "entities" that an object stands for, without its variables.
  Node entry_of(const TileMap::Object& entity) const;
  /// The expression by which a variable of that type refers to an object.
  std::string reference_to(const TileMap::Object& object, const Type& type) const;

  GameDraft& draft_;
  const Tiles& tiles_;
  Fixed tile_size_;
};

}  // namespace statecast
