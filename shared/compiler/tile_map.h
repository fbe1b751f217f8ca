// What a level takes from a tile map: the outlines of what is solid, and its objects.
#pragma once

#include <array>
#include <optional>

#include "document/node.h"
#include "physics/face.h"
#include "statecast/game_settings.h"

namespace statecast {

inline constexpr std::size_t surface_count = 3;

/// A game's "tiles", apart from their size.
struct TileMapRequest {
  Node file;
  Level::View view = Level::View::Top;
  std::array<std::vector<Node>, surface_count> layers;  ///< Their names, for each `Surface`.
  std::optional<Node> solid_property;
  bool has_solid_shapes = false;   ///< A tile's collision shapes count in any layer.
  std::vector<std::string> kinds;  ///< An object whose class is one of these is an entity.
};

struct TileMap {
  /// In sixteenths of a pixel, from the map's top left, with Y down.
  struct Point {
    static constexpr std::int32_t per_pixel = 16;

    std::int32_t x = 0, y = 0;

    auto operator<=>(const Point&) const = default;
  };
  /// It goes clockwise round what is solid.
  using Edge = std::array<Point, 2>;

  struct Solids {
    std::vector<Edge> edges;
    std::vector<std::array<Point, 3>> insides;  ///< Clockwise triangles, in a top view.
  };

  struct Property {
    std::string name, value;
    std::optional<std::size_t> object;  ///< The index of the object that it refers to.
    Place place;
  };

  struct Object {
    enum class Role : std::uint8_t { Point, Route, Entity };

    Role role = Role::Point;
    std::string name;  ///< Unique. Only an entity that is no blocker may have none.
    std::string kind;
    bool is_blocker = false;  ///< Its rectangle is its entity's blocker.
    Point position;
    Point size;
    Fixed rotation;  ///< Degrees clockwise.
    std::vector<Point> route;
    std::vector<Property> properties;
    Place place;
  };

  std::int32_t tile_width = 1;  ///< In pixels.
  Point low, high;
  std::size_t solid_tiles = 0;
  std::string url;  ///< Where clients get what they draw.
  std::array<Solids, surface_count> solids;
  std::vector<Object> objects;
};

}  // namespace statecast
