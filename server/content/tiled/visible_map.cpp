// Writes what clients draw of a map, as Tiled's JSON with nothing left to resolve. Anyone may fetch
// it, so it has no hidden layer, no marker and none of the designer's properties.
#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "content/tiled/conversion.h"

namespace statecast::tiled {
namespace {

using Json = nlohmann::json;

/// Some readers take only integers where Tiled writes them.
Json json_number(double value) {
  return std::trunc(value) == value ? Json(std::llround(value)) : Json(value);
}

std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

class VisibleMapWriter {
 public:
  VisibleMapWriter(const Map& map, const Selection& selection, FileCache& cache)
      : map_(map), selection_(selection), cache_(cache) {}

  std::string write() {
    std::vector<std::string> layers;
    for (const Layer& layer : map_.layers) {
      if (layer.is_visible) layers.push_back(write_layer(layer, layers.size() + 1));
    }
    Json json{{"type", "map"},
              {"version", "1.10"},
              {"orientation", "orthogonal"},
              {"renderorder", map_.render_order},
              {"infinite", false},
              {"width", map_.cells.width},
              {"height", map_.cells.height},
              {"tilewidth", json_number(map_.tile_size.x)},
              {"tileheight", json_number(map_.tile_size.y)},
              {"parallaxoriginx", json_number(map_.parallax_origin.x)},
              {"parallaxoriginy", json_number(map_.parallax_origin.y)},
              {"tilesets", Json::array()}};
    if (!map_.background.empty()) json["backgroundcolor"] = map_.background;
    for (const Tileset& tileset : map_.tilesets) {
      if (drawn_.contains(&tileset)) json["tilesets"].push_back(tileset_json(tileset));
    }
    return with_list(json, "layers", layers);
  }

 private:
  /// A JSON value for each tile would take several times the memory of the map itself.
  static std::string with_list(const Json& object, std::string_view key, const auto& items) {
    return fmt::format(R"({{"{}":[{}],{})", key, fmt::join(items, ","), text_of(object).substr(1));
  }

  void add_image(const Image& image, Json& owner) {
    if (image.path.empty()) return;
    const auto [url, is_new] = images_.try_emplace(image.path);
    if (is_new) url->second = cache_.publish_image(image.path, image.place);
    if (url->second) owner["image"] = *url->second;
    owner["imagewidth"] = json_number(image.size.x);
    owner["imageheight"] = json_number(image.size.y);
    if (!image.transparent_colour.empty())
      owner["transparentcolor"] = fmt::format("#{}", trimmed(image.transparent_colour, "#"));
  }

  Json tileset_json(const Tileset& tileset) {
    Json json{{"firstgid", tileset.first_gid},
              {"name", tileset.name},
              {"tilewidth", json_number(tileset.tile_size.x)},
              {"tileheight", json_number(tileset.tile_size.y)},
              {"margin", tileset.margin},
              {"spacing", tileset.spacing},
              {"columns", tileset.columns},
              {"tilecount", tileset.count},
              {"tileoffset",
               {{"x", json_number(tileset.offset.x)}, {"y", json_number(tileset.offset.y)}}},
              {"tiles", Json::array()}};
    if (tileset.fits_grid) json["tilerendersize"] = "grid";
    add_image(tileset.image, json);
    for (const auto& [id, tile] : tileset.tiles) {
      Json entry = Json::object();
      add_image(tile.image, entry);
      if (!tile.image.path.empty()) {
        entry.update({{"x", json_number(tile.corner.x)},
                      {"y", json_number(tile.corner.y)},
                      {"width", json_number(tile.size.x)},
                      {"height", json_number(tile.size.y)}});
      }
      for (const auto& [shown, milliseconds] : tile.animation)
        entry["animation"].push_back({{"tileid", shown}, {"duration", milliseconds}});
      if (entry.empty()) continue;
      entry["id"] = id;
      json["tiles"].push_back(std::move(entry));
    }
    return json;
  }

  /// Notes the tile's tileset, if there is anything to draw.
  bool draw(Gid gid) {
    const Tileset* tileset = tile_of(gid) == 0 ? nullptr : &map_.tileset_of(gid);
    if (tileset == nullptr || !tileset->has(gid)) return false;
    drawn_.insert(tileset);
    return true;
  }

  std::string write_layer(const Layer& layer, std::size_t id) {
    const Pixel offset = layer.offset + map_.corner_of(layer.cells.x, layer.cells.y);
    Json json{{"id", id},
              {"name", layer.path.back()},
              {"x", 0},
              {"y", 0},
              {"visible", true},
              {"opacity", json_number(layer.opacity)},
              {"offsetx", json_number(offset.x)},
              {"offsety", json_number(offset.y)},
              {"parallaxx", json_number(layer.parallax.x)},
              {"parallaxy", json_number(layer.parallax.y)}};
    if (layer.tint != Layer{}.tint) {
      std::string colour = "#";
      for (const double channel : layer.tint)
        colour += fmt::format("{:02x}", std::lround(channel * 255));
      json["tintcolor"] = colour;
    }
    if (layer.properties.says("foreground"))
      json["properties"].push_back({{"name", "foreground"}, {"type", "bool"}, {"value", true}});

    if (layer.type == Layer::Type::Image) {
      json.update(
          {{"type", "imagelayer"}, {"repeatx", layer.repeats_x}, {"repeaty", layer.repeats_y}});
      add_image(layer.image, json);
    } else if (layer.type == Layer::Type::Objects) {
      json.update({{"type", "objectgroup"},
                   {"draworder", layer.draws_in_order ? "index" : "topdown"},
                   {"objects", objects_json(layer)}});
    } else {
      json.update(
          {{"type", "tilelayer"}, {"width", layer.cells.width}, {"height", layer.cells.height}});
      std::vector<std::uint32_t> tiles;
      tiles.reserve(layer.tiles.size());
      for (const Gid gid : layer.tiles) tiles.push_back(draw(gid) ? number_of(gid) : 0);
      return with_list(json, "data", tiles);
    }
    return text_of(json);
  }

  /// The fourth flag is for hexagons, and Tiled may leave it set in other maps.
  static std::uint32_t number_of(Gid gid) {
    return static_cast<std::uint32_t>(gid) & ~(highest_tile + 1);
  }

  Json objects_json(const Layer& layer) {
    Json objects = Json::array();
    for (const Object& object : layer.objects) {
      if (!object.is_visible || !selection_.kind_of(object).empty() || !draw(object.gid)) continue;
      const Pixel bottom_left = object.in_layer(object.corner + Pixel{0, object.size.y});
      objects.push_back({{"id", object.id},
                         {"gid", number_of(object.gid)},
                         {"x", json_number(bottom_left.x)},
                         {"y", json_number(bottom_left.y)},
                         {"width", json_number(object.size.x)},
                         {"height", json_number(object.size.y)},
                         {"rotation", json_number(object.rotation)},
                         {"visible", true}});
    }
    return objects;
  }

  const Map& map_;
  const Selection& selection_;
  FileCache& cache_;
  std::set<const Tileset*> drawn_;
  std::map<std::string, std::optional<std::string>> images_;  ///< Their URLs, by path.
};

}  // namespace

std::string publish_visible_map(const Map& map, const Selection& selection, FileCache& cache) {
  return cache.publish(VisibleMapWriter{map, selection, cache}.write(), ".json");
}

}  // namespace statecast::tiled
