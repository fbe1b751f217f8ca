#include "content/tiled/shapes.h"

#include <cmath>
#include <numbers>

namespace statecast::tiled {
namespace {

/// A rectangle whose corners are quarters of an ellipse.
std::vector<Pixel> rounded_rectangle(const Pixel& size, const Pixel& radii) {
  constexpr int sides_of_a_corner = 4;
  std::vector<Pixel> points;
  for (int corner = 0; corner < 4; ++corner) {
    const Pixel centre{corner == 0 || corner == 3 ? size.x - radii.x : radii.x,
                       corner < 2 ? size.y - radii.y : radii.y};
    for (int side = 0; side <= sides_of_a_corner; ++side) {
      const double angle =
          (corner + static_cast<double>(side) / sides_of_a_corner) * std::numbers::pi / 2;
      points.push_back(centre + Pixel{radii.x * std::cos(angle), radii.y * std::sin(angle)});
    }
  }
  return points;
}

/// From the object's top left, before it turns.
std::vector<Pixel> own_points(const Object& object) {
  const auto [width, height] = object.size;
  const double least = std::min(width, height);
  switch (object.shape) {
    case Object::Shape::Rectangle: return {{0, 0}, {width, 0}, {width, height}, {0, height}};
    case Object::Shape::Ellipse: return rounded_rectangle(object.size, {width / 2, height / 2});
    case Object::Shape::Capsule: return rounded_rectangle(object.size, {least / 2, least / 2});
    default: return object.points;
  }
}

Shape own_shape(const Object& object) {
  Shape shape{own_points(object), object.shape != Object::Shape::Polyline,
              object.properties.says("one_way"), object.place};
  for (Pixel& point : shape.points) point = object.in_layer(object.corner + point);
  return shape;
}

/// Shapes are drawn by hand, and one that misses its tile's edge by a hair would leave a crack.
double snapped(double at, double side) {
  const double near = side / 50;
  return std::abs(at) <= near ? 0 : std::abs(at - side) <= near ? side : std::round(at);
}

/// The tile's shapes, flipped and stretched to `size`, from the bottom left of the tile as drawn.
std::vector<Shape> drawn_shapes(const Tileset& tileset, Gid gid, Pixel size) {
  std::vector<Shape> shapes;
  const Tile* tile = tileset.find(gid);
  if (tile == nullptr) return shapes;
  const Pixel own = tileset.size_of(gid);
  const Pixel offset{tileset.offset.x * size.x / own.x, tileset.offset.y * size.y / own.y};
  const auto is = [&](std::uint32_t flip) { return (flips_of(gid) & flip) != 0; };
  if (is(flipped_diagonally)) std::swap(size.x, size.y);
  for (const Object& object : tile->shapes) {
    if (!object.has_extent()) continue;
    Shape shape = own_shape(object);
    for (Pixel& point : shape.points) {
      Pixel share{snapped(point.x, own.x) / own.x, snapped(point.y, own.y) / own.y};
      if (is(flipped_diagonally)) std::swap(share.x, share.y);
      if (is(flipped_horizontally)) share.x = 1 - share.x;
      if (is(flipped_vertically)) share.y = 1 - share.y;
      point = offset + Pixel{share.x * size.x, (share.y - 1) * size.y};
    }
    shapes.push_back(std::move(shape));
  }
  return shapes;
}

}  // namespace

std::vector<Shape> shapes_in_cell(const Map& map, Gid gid) {
  const Tileset& tileset = map.tileset_of(gid);
  std::vector<Shape> shapes =
      drawn_shapes(tileset, gid, tileset.fits_grid ? map.tile_size : tileset.size_of(gid));
  for (Shape& shape : shapes) {
    for (Pixel& point : shape.points) point.y += map.tile_size.y;
  }
  return shapes;
}

std::vector<Shape> shapes_of(const Map& map, const Object& object) {
  std::vector<Shape> shapes;
  if (tile_of(object.gid) != 0)
    shapes = drawn_shapes(map.tileset_of(object.gid), object.gid, object.size);
  if (shapes.empty()) return {own_shape(object)};
  for (Shape& shape : shapes) {
    for (Pixel& point : shape.points)
      point = object.in_layer(object.corner + Pixel{point.x, point.y + object.size.y});
  }
  return shapes;
}

}  // namespace statecast::tiled
