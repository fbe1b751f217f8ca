#include "content/tiled/tilesets.h"

namespace statecast::tiled {
namespace {

/// Tiled 1.9 alone wrote "class" for "type".
std::string class_of(const Element& element) {
  return std::string{trimmed(element.text(element.text("type").empty() ? "class" : "type"), " ")};
}

std::optional<Object::Shape> stated_shape(const Element& object) {
  using enum Object::Shape;
  if (object.has("polygon")) return Polygon;
  if (object.has("polyline")) return Polyline;
  if (object.has("text")) return Text;
  if (object.flag("ellipse")) return Ellipse;
  if (object.flag("capsule")) return Capsule;
  return object.flag("point") ? std::optional{Point} : std::nullopt;
}

Pixel read_alignment(const std::string& name) {
  if (name.empty() || name == "unspecified") return {0, 1};
  return {name.ends_with("left")    ? 0
          : name.ends_with("right") ? 1
                                    : 0.5,
          name.starts_with("top")      ? 0
          : name.starts_with("bottom") ? 1
                                       : 0.5};
}

Tile read_tile(const Element& source, MapFiles& files) {
  Tile tile{.type = class_of(source),
            .properties = read_properties(source.find("properties")),
            .image = read_image(source, files),
            .corner = {source.number("x"), source.number("y")}};
  tile.size = {source.number("width", tile.image.size.x),
               source.number("height", tile.image.size.y)};
  if (const Node* group = source.find("objectgroup")) {
    for (const Node& shape : Element{*group}.items("objects"))
      tile.shapes.push_back(read_object(shape, find_template_object(shape, files)));
  }
  for (const Node& node : source.items("animation")) {
    const Element frame{node};
    tile.animation.push_back({frame.integer("tileid", 0, highest_tile),
                              frame.integer("duration", 0, std::numeric_limits<int>::max())});
  }
  return tile;
}

/// Before version 1.2, Tiled's JSON had a tile's id as its key.
std::uint32_t id_of(const Node& tile) {
  const auto key = parse_number<std::uint32_t>(tile.key);
  return static_cast<std::uint32_t>(Element{tile}.integer("id", 0, highest_tile, key));
}

/// How many tiles fit along one side of the tileset's image.
std::int64_t tiles_along(double image, double tile, const Tileset& tileset) {
  const auto gap = static_cast<double>(tileset.spacing);
  const double usable = image - static_cast<double>(tileset.margin) + gap;
  return std::max<std::int64_t>(static_cast<std::int64_t>(usable / (tile + gap)), 0);
}

}  // namespace

Properties read_properties(const Node* list) {
  Properties properties;
  if (list == nullptr) return properties;
  for (const Node& node : list->items) {
    // Before version 1.2, Tiled's JSON had them as keys and values.
    if (list->is_map()) {
      properties.set({node.key, "", node.text, node.place});
      continue;
    }
    const Element property{node};
    const Node* value = property.find("value");
    properties.set({property.text("name"), property.text("type"),
                    value != nullptr ? value->text : "", node.place});
  }
  return properties;
}

Image read_image(const Element& owner, const MapFiles& files) {
  if (owner.text("image").empty()) return {};
  return {files.path_of(*owner.find("image")),
          {owner.number("imagewidth"), owner.number("imageheight")},
          owner.text("transparentcolor"),
          owner.place()};
}

const Node* find_template_object(const Node& node, MapFiles& files) {
  const Node* reference = node.find("template");
  if (reference == nullptr) return nullptr;
  const Node& file = files.open(*reference, "template");
  if (file.find("object") == nullptr) fail(file.place, "the template has no object");
  return file.find("object");
}

Object read_object(const Node& node, const Node* defaults) {
  const Element source{node, defaults};
  Object object{.id = source.integer("id", 0, std::numeric_limits<int>::max(), 0),
                .name = source.text("name"),
                .type = class_of(source),
                .shape = stated_shape(Element{node})
                             .value_or(stated_shape(source).value_or(Object::Shape::Rectangle)),
                .position = {source.number("x"), source.number("y")},
                .size = {source.number("width"), source.number("height")},
                .rotation = source.number("rotation"),
                .is_visible = source.flag("visible", true),
                .properties = read_properties(node.find("properties")),
                .place = node.place};
  if (defaults != nullptr) object.properties.inherit(read_properties(defaults->find("properties")));
  if (object.shape != Object::Shape::Polygon && object.shape != Object::Shape::Polyline)
    return object;

  const auto points = source.items(object.shape == Object::Shape::Polygon ? "polygon" : "polyline");
  if (points.empty() || points.size() > limits::map_shape_points)
    fail(node.place, "a shape needs from 1 to {} points", limits::map_shape_points);
  for (const Node& point : points)
    object.points.push_back({Element{point}.number("x"), Element{point}.number("y")});
  return object;
}

Tileset read_tileset(const Node& entry, MapFiles& files) {
  const Node* file = entry.find("source");
  const Element source{file != nullptr ? files.open(*file, "tileset") : entry};
  const auto pixels = [&](std::string_view key) {
    return source.integer(key, 0, limits::map_pixels, 0);
  };
  Tileset tileset{
      .first_gid = static_cast<std::uint32_t>(Element{entry}.integer("firstgid", 1, highest_tile)),
      .path = file != nullptr ? files.path_of(*file) : "",
      .name = source.text("name"),
      // A collection with no images has a size of 0.
      .tile_size = {std::max(source.number("tilewidth"), 1.0),
                    std::max(source.number("tileheight"), 1.0)},
      .alignment = read_alignment(source.text("objectalignment")),
      .fits_grid = source.text("tilerendersize") == "grid",
      .margin = pixels("margin"),
      .spacing = pixels("spacing"),
      .image = read_image(source, files)};
  if (const Node* offset = source.find("tileoffset"))
    tileset.offset = {Element{*offset}.number("x"), Element{*offset}.number("y")};
  const Pixel& image = tileset.image.size;
  tileset.columns = source.integer("columns", 0, highest_tile,
                                   tiles_along(image.x, tileset.tile_size.x, tileset));
  const std::int64_t rows = tiles_along(image.y, tileset.tile_size.y, tileset);
  tileset.count = source.integer("tilecount", 0, highest_tile,
                                 std::min<std::int64_t>(tileset.columns * rows, highest_tile));
  for (const Node& tile : source.items("tiles"))
    tileset.tiles[id_of(tile)] = read_tile(Element{tile}, files);
  for (const Node& tile : source.items("tileproperties")) {
    if (const auto id = parse_number<std::uint32_t>(tile.key))
      tileset.tiles[*id].properties = read_properties(&tile);
  }
  return tileset;
}

}  // namespace statecast::tiled
