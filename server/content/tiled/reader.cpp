// Reads a map's layers, and the tiles and objects in them.
#include "content/tiled/tile_data.h"
#include "content/tiled/tilesets.h"

namespace statecast::tiled {
namespace {

/// Alpha, red, green and blue, from "#rrggbb" or "#aarrggbb".
std::array<double, 4> read_tint(const Element& layer) {
  const std::string written = layer.text("tintcolor");
  if (written.empty()) return {1, 1, 1, 1};
  const std::string_view digits = trimmed(written, "#");
  const auto colour = parse_number<std::uint32_t>(digits, 16);
  if (!colour) fail(layer.place(), R"("{}" is not a colour)", abbreviated(written, 40));
  const auto channel = [&](int shift) { return (*colour >> shift & 0xff) / 255.0; };
  return {digits.size() > 6 ? channel(24) : 1, channel(16), channel(8), channel(0)};
}

class MapReader {
 public:
  MapReader(FileCache& cache, Diagnostics& diagnostics)
      : files_(cache), diagnostics_(diagnostics) {}

  Map read(const Node& reference) && {
    const Element source{files_.open(reference, "map")};
    if (const std::string orientation = source.text("orientation");
        lower_case(orientation) != "orthogonal") {
      if (orientation.empty())
        fail(source.place(), R"(this is not a Tiled map: it has no "orientation")");
      fail(source.find("orientation")->place,
           "the map is {}{}, and only orthogonal maps are supported", abbreviated(orientation, 40),
           orientation == "staggered" ? " isometric" : "");
    }
    const auto side = [&](std::string_view key) {
      return static_cast<double>(source.integer(key, 1, limits::map_tile_pixels));
    };
    map_ = {
        .tile_size = {side("tilewidth"), side("tileheight")},
        .is_infinite = source.flag("infinite"),
        .background = source.text("backgroundcolor"),
        .render_order = source.has("renderorder") ? source.text("renderorder") : "right-down",
        .parallax_origin = {source.number("parallaxoriginx"), source.number("parallaxoriginy")}};
    if (!map_.is_infinite) map_.cells = size_of(source);
    check_cells(map_.cells.count(), source.place());
    for (const Node& entry : source.items("tilesets"))
      map_.tilesets.push_back(read_tileset(entry, files_));
    std::ranges::stable_sort(map_.tilesets, {}, &Tileset::first_gid);
    read_layers(source, {});
    return std::move(map_);
  }

 private:
  static Cells size_of(const Element& source) {
    return {.width = source.integer("width", 0, limits::map_tiles),
            .height = source.integer("height", 0, limits::map_tiles)};
  }

  static void check_cells(std::size_t cells, const Place& place) {
    if (cells <= limits::map_cells) return;
    fail(place, "a map may have at most {} cells, counting each layer, but this makes {}",
         limits::map_cells, cells);
  }

  void read_layers(const Element& parent, const Layer& group) {
    for (const Node& node : parent.items("layers")) {
      if (++layers_ > limits::map_layers)
        fail(node.place, "a map may have at most {} layers", limits::map_layers);
      const Element source{node};
      Layer layer = within(group, source);
      const std::string type = source.text("type");
      if (type == "group") {
        read_layers(source, layer);
        continue;
      }
      if (type == "tilelayer") {
        read_tiles(source, layer);
      } else if (type == "objectgroup") {
        layer.type = Layer::Type::Objects;
        layer.draws_in_order = source.text("draworder") == "index";
        for (const Node& object : source.items("objects"))
          layer.objects.push_back(read_placed(object));
      } else if (type == "imagelayer") {
        layer.type = Layer::Type::Image;
        layer.image = read_image(source, files_);
        layer.repeats_x = source.flag("repeatx");
        layer.repeats_y = source.flag("repeaty");
      } else {
        fail(node.place, R"(a layer of the type "{}" is not one of Tiled's)",
             abbreviated(type, 40));
      }
      map_.layers.push_back(std::move(layer));
    }
  }

  /// An empty layer that looks as `source` does in its group.
  static Layer within(const Layer& group, const Element& source) {
    Layer layer{.path = group.path,
                .is_visible = group.is_visible && source.flag("visible", true),
                .offset = group.offset + Pixel{source.number("offsetx"), source.number("offsety")},
                .parallax = {group.parallax.x * source.number("parallaxx", 1),
                             group.parallax.y * source.number("parallaxy", 1)},
                .opacity = group.opacity * source.number("opacity", 1),
                .properties = read_properties(source.find("properties")),
                .place = source.place()};
    layer.path.push_back(abbreviated(source.text("name"), limits::name_bytes));
    layer.properties.inherit(group.properties);
    std::ranges::transform(group.tint, read_tint(source), layer.tint.begin(), std::multiplies{});
    return layer;
  }

  void read_tiles(const Element& source, Layer& layer) {
    std::vector<std::pair<Cells, const Node*>> chunks;
    for (const Node& node : source.items("chunks")) {
      const Element chunk{node};
      Cells cells = size_of(chunk);
      cells.x = chunk.integer("x", -limits::map_tiles, limits::map_tiles);
      cells.y = chunk.integer("y", -limits::map_tiles, limits::map_tiles);
      chunks.emplace_back(cells, &node);
    }
    // An empty layer of an infinite map has no chunk.
    const Node* data = source.find("data");
    const bool is_whole =
        chunks.empty() &&
        (!map_.is_infinite || (data != nullptr && !trimmed(data->text, " \t\n").empty()));
    if (is_whole) chunks.emplace_back(size_of(source), nullptr);

    std::size_t decoded = 0;
    for (const auto& [cells, node] : chunks) {
      layer.cells = layer.cells.joined(cells);
      decoded += cells.count();
    }
    check_cells(cells_ += std::max(layer.cells.count(), decoded), source.place());
    layer.tiles.resize(layer.cells.count());
    for (const auto& [cells, node] : chunks) {
      const Node* text = node != nullptr ? node->find("data") : data;
      if (text == nullptr)
        fail(source.place(), R"(the layer "{}" has no "data")", layer.path.back());
      const std::vector<Gid> tiles = decode_tiles(*text, cells, source);
      for (std::int64_t row = 0; row < cells.height && cells.width > 0; ++row) {
        std::copy_n(tiles.begin() + row * cells.width, cells.width,
                    &layer.tiles[layer.cells.index(cells.x, cells.y + row)]);
      }
    }
    check_tiles(layer);
  }

  /// Also grows the map round them.
  void check_tiles(const Layer& layer) {
    Gid last{};
    bool has_warned = false;
    layer.each_tile([&](std::int64_t column, std::int64_t row, Gid gid) {
      map_.cells = map_.cells.joined({column, row, 1, 1});
      if (std::exchange(last, gid) == gid) return;
      const auto where = [&] {
        return fmt::format(R"(in column {}, row {} of the layer "{}")", column, row,
                           layer.path.back());
      };
      if (!has_tileset(gid)) fail(layer.place, "no tileset has tile {}, {}", tile_of(gid), where());
      // Tiled keeps the tiles of an image that has shrunk, and so opens such a map too.
      const Tileset& tileset = map_.tileset_of(gid);
      if (tileset.has(gid) || std::exchange(has_warned, true)) return;
      diagnostics_.warning(layer.place,
                           R"(the tileset "{}" has no tile {}, so nothing is drawn {})",
                           tileset.name, tile_of(gid) - tileset.first_gid, where());
    });
    // The solids of all the layers are merged on one grid.
    check_cells((grid_ = grid_.joined(layer.cells).joined(map_.cells)).count(), layer.place);
  }

  bool has_tileset(Gid gid) const {
    return !map_.tilesets.empty() && map_.tilesets.front().first_gid <= tile_of(gid);
  }

  Object read_placed(const Node& node) {
    const Node* defaults = find_template_object(node, files_);
    Object object = read_object(node, defaults);
    object.gid = Gid{static_cast<std::uint32_t>(
        Element{node, defaults}.integer("gid", 0, std::numeric_limits<std::uint32_t>::max(), 0))};
    if (tile_of(object.gid) != 0) {
      if (node.find("gid") == nullptr)
        object.gid = from_template(object.gid, files_.open(*node.find("template"), "template"));
      apply_tile(object);
    }
    if (++objects_ > limits::map_objects)
      fail(node.place, "a map may have at most {} objects", limits::map_objects);
    // One template or tile can give its points and properties to many objects.
    object_bytes_ += object.name.size() + object.type.size() + object.points.size() * sizeof(Pixel);
    for (const auto& [key, property] : object.properties.all())
      object_bytes_ +=
          sizeof property + 2 * key.size() + property.type.size() + property.value.size();
    if (object_bytes_ > 2 * limits::map_bytes)
      fail(node.place, "a map's objects may take {} MiB in all", 2 * limits::map_bytes >> 20);
    return object;
  }

  void apply_tile(Object& object) const {
    if (!has_tileset(object.gid)) fail(object.place, "no tileset has tile {}", tile_of(object.gid));
    const Tileset& tileset = map_.tileset_of(object.gid);
    if (object.size == Pixel{}) object.size = tileset.size_of(object.gid);
    object.corner = {-tileset.alignment.x * object.size.x, -tileset.alignment.y * object.size.y};
    const Tile* tile = tileset.find(object.gid);
    if (tile == nullptr) return;
    if (object.type.empty()) object.type = tile->type;
    object.properties.inherit(tile->properties);
  }

  /// A template numbers the tiles of its tileset in its own way, and the map may lack that tileset.
  Gid from_template(Gid gid, const Node& file) {
    const Node* entry = file.find("tileset");
    if (entry == nullptr || entry->find("source") == nullptr)
      fail(file.place, "the template has a tile, but names no tileset");
    std::vector<Tileset>& tilesets = map_.tilesets;
    auto tileset =
        std::ranges::find(tilesets, files_.path_of(*entry->find("source")), &Tileset::path);
    if (tileset == tilesets.end()) {
      const std::uint32_t first_free = tilesets.empty() ? 1 : end_of(tilesets.back());
      tileset = tilesets.insert(tileset, read_tileset(*entry, files_));
      tileset->first_gid = first_free;
    }
    const std::int64_t id = tile_of(gid) - Element{*entry}.integer("firstgid", 1, highest_tile);
    if (id < 0 || tileset->first_gid + id > highest_tile)
      fail(file.place, "the template's tileset has no tile {}", tile_of(gid));
    return Gid{flips_of(gid) | static_cast<std::uint32_t>(tileset->first_gid + id)};
  }

  static std::uint32_t end_of(const Tileset& tileset) {
    const std::int64_t listed = tileset.tiles.empty() ? 0 : tileset.tiles.rbegin()->first;
    return static_cast<std::uint32_t>(std::min<std::int64_t>(
        tileset.first_gid + std::max(tileset.count, listed + 1), highest_tile + 1));
  }

  MapFiles files_;
  Diagnostics& diagnostics_;
  Map map_;
  Cells grid_;
  std::size_t layers_ = 0;
  std::size_t cells_ = 0;
  std::size_t objects_ = 0;
  std::size_t object_bytes_ = 0;
};

}  // namespace

Map read_map(const Node& reference, FileCache& cache, Diagnostics& diagnostics) {
  return MapReader{cache, diagnostics}.read(reference);
}

}  // namespace statecast::tiled
