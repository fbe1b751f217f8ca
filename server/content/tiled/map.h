// A Tiled map as its files describe it, with templates applied and groups folded into their layers.
// Lengths are in pixels, with Y down.
#pragma once

#include <map>

#include "content/file_cache.h"
#include "core/text.h"

namespace statecast::tiled {

struct Pixel {
  double x = 0, y = 0;

  Pixel operator+(const Pixel& other) const { return {x + other.x, y + other.y}; }
  bool operator==(const Pixel&) const = default;
};

/// A rectangle of a map's grid, in tiles.
struct Cells {
  std::int64_t x = 0, y = 0, width = 0, height = 0;

  std::size_t count() const { return static_cast<std::size_t>(width * height); }
  /// Where a cell of the map is among these, row by row.
  std::size_t index(std::int64_t column, std::int64_t row) const {
    return static_cast<std::size_t>((row - y) * width + column - x);
  }
  /// The least that holds both.
  Cells joined(const Cells& other) const;
};

/// A global tile id, whose highest bits say how the tile is flipped. Zero is no tile.
enum class Gid : std::uint32_t {};
inline constexpr std::uint32_t flipped_horizontally = 1U << 31;
inline constexpr std::uint32_t flipped_vertically = 1U << 30;
inline constexpr std::uint32_t flipped_diagonally = 1U << 29;
inline constexpr std::uint32_t highest_tile = (1U << 28) - 1;

inline std::uint32_t tile_of(Gid gid) { return static_cast<std::uint32_t>(gid) & highest_tile; }
inline std::uint32_t flips_of(Gid gid) { return static_cast<std::uint32_t>(gid) & ~highest_tile; }

struct Property {
  std::string name, type, value;
  Place place;
};

class Properties {
 public:
  /// Replaces any property of that name.
  void set(Property property) { by_name_[lower_case(property.name)] = std::move(property); }
  /// Takes those of `base` that it lacks.
  void inherit(const Properties& base) {
    by_name_.insert(base.by_name_.begin(), base.by_name_.end());
  }
  /// Whether that property is there and is true. Letter case does not count.
  bool says(std::string_view name) const;
  const auto& all() const { return by_name_; }

 private:
  std::map<std::string, Property> by_name_;
};

struct Object {
  enum class Shape : std::uint8_t { Rectangle, Ellipse, Capsule, Polygon, Polyline, Point, Text };

  std::int64_t id = 0;
  std::string name, type;
  Shape shape = Shape::Rectangle;
  Gid gid{};       ///< Of a tile object, which is a rectangle.
  Pixel position;  ///< It turns about this.
  Pixel corner;    ///< Its top left, from `position`, before it turns.
  Pixel size;
  double rotation = 0;  ///< Degrees clockwise.
  bool is_visible = true;
  std::vector<Pixel> points;  ///< Of a polygon or a polyline, from `position`.
  Properties properties;
  Place place;

  /// Whether it is more than a point or a label.
  bool has_extent() const { return shape < Shape::Point && (size != Pixel{} || !points.empty()); }
  /// Where a point that is measured from `position`, before turning, is in the layer.
  Pixel in_layer(const Pixel& own) const;
};

struct Image {
  std::string path;  ///< From the game's folder. Empty if there is no image.
  Pixel size;
  std::string transparent_colour;
  Place place;
};

struct Tile {
  struct Frame {
    std::int64_t tile = 0, milliseconds = 0;
  };

  std::string type;
  Properties properties;
  std::vector<Object> shapes;  ///< Its collision shapes, from its top left.
  Image image;                 ///< In a collection of images.
  Pixel corner, size;          ///< Its part of that image.
  std::vector<Frame> animation;
};

struct Tileset {
  std::uint32_t first_gid = 1;
  std::string path;  ///< Empty if it is inside the map.
  std::string name;
  Pixel tile_size, offset;
  Pixel alignment;         ///< Where a tile object's position is, as a share of its size.
  bool fits_grid = false;  ///< Its tiles are drawn at the size of the map's cells.
  std::int64_t margin = 0, spacing = 0, columns = 0, count = 0;
  Image image;
  std::map<std::uint32_t, Tile> tiles;  ///< Only those of which it says something.

  /// Null if it says nothing of that tile.
  const Tile* find(Gid gid) const;
  bool has(Gid gid) const;
  Pixel size_of(Gid gid) const;
};

struct Layer {
  enum class Type : std::uint8_t { Tiles, Objects, Image };

  Type type = Type::Tiles;
  std::vector<std::string> path;  ///< The names of the groups round it, and then its own.
  bool is_visible = true;
  Pixel offset;
  Pixel parallax{1, 1};
  double opacity = 1;
  std::array<double, 4> tint{1, 1, 1, 1};  ///< Alpha, red, green and blue.
  Properties properties;
  Place place;

  Cells cells;
  std::vector<Gid> tiles;  ///< One for each of `cells`.
  std::vector<Object> objects;
  bool draws_in_order = false;  ///< If not, objects are drawn from the top of the map down.
  Image image;
  bool repeats_x = false, repeats_y = false;

  /// Calls `visit(column, row, gid)` for each cell that holds a tile.
  template <typename Visit>
  void each_tile(const Visit& visit) const {
    auto gid = tiles.begin();
    for (std::int64_t row = cells.y; row < cells.y + cells.height; ++row) {
      for (std::int64_t column = cells.x; column < cells.x + cells.width; ++column, ++gid) {
        if (tile_of(*gid) != 0) visit(column, row, *gid);
      }
    }
  }
};

struct Map {
  Pixel tile_size;
  bool is_infinite = false;
  Cells cells;  ///< They hold every tile. Of an infinite map, they are the fewest that do.
  std::string background;
  std::string render_order;
  Pixel parallax_origin;
  std::vector<Tileset> tilesets;  ///< By rising `first_gid`.
  std::vector<Layer> layers;      ///< In the order of drawing.

  /// The top left of a cell.
  Pixel corner_of(std::int64_t column, std::int64_t row) const {
    return {static_cast<double>(column) * tile_size.x, static_cast<double>(row) * tile_size.y};
  }
  /// The tileset in whose range a tile is. Every tile of the map has one.
  const Tileset& tileset_of(Gid gid) const;
};

/// Reads the map that `reference` names from disk, with its tilesets and templates. Throws
/// ContentError.
Map read_map(const Node& reference, FileCache& cache, Diagnostics& diagnostics);

}  // namespace statecast::tiled
