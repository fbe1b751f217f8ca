#include "content/tiled/selection.h"

#include <fmt/format.h>

#include <cmath>

#include "content/error.h"

namespace statecast::tiled {
namespace {

/// The property that gives each `Surface`.
constexpr std::array<std::string_view, surface_count> surface_properties{"solid", "see_through",
                                                                         "one_way"};

/// The name of the layer and of each group round it, alone and as a path: "Floor 2/walls".
std::vector<std::string> names_for(const Layer& layer) {
  std::vector<std::string> names = layer.path;
  std::string path = layer.path.front();
  for (const std::string& name : std::span{layer.path}.subspan(1))
    names.push_back((path += '/') += name);
  return names;
}

bool has_property(const Map& map, const std::string& name) {
  const auto says = [&](const auto& thing) { return thing.properties.says(name); };
  return std::ranges::any_of(map.tilesets,
                             [&](const Tileset& tileset) {
                               return std::ranges::any_of(tileset.tiles, [&](const auto& tile) {
                                 return says(tile.second);
                               });
                             }) ||
         std::ranges::any_of(map.layers, [&](const Layer& layer) {
           return says(layer) || std::ranges::any_of(layer.objects, says);
         });
}

}  // namespace

Selection::Selection(const Map& map, const TileMapRequest& request, Diagnostics& diagnostics)
    : map_(map), request_(request), named_(map.layers.size()) {
  for (std::size_t surface = 0; surface < surface_count; ++surface) {
    for (const Node& name : request.layers.at(surface)) select_layers(name, surface);
  }
  for (const std::string& kind : request.kinds) kinds_.emplace(lower_case(kind), kind);
  if (const auto& property = request.solid_property;
      property && !has_property(map, property->text)) {
    diagnostics.warning(property->place, R"(nothing in the map has a property "{}" that is true)",
                        property->text);
  }
}

void Selection::select_layers(const Node& name, std::size_t surface) {
  const auto select = [&](const auto& spelling) {
    bool is_found = false;
    for (const Layer& layer : map_.layers) {
      if (std::ranges::count(names_for(layer), spelling(name.text), spelling) == 0) continue;
      named_[index_of(layer)].at(surface) = is_found = true;
    }
    return is_found;
  };
  if (select(std::identity{}) || select(lower_case)) return;
  fail(name.place, R"(the map has no layer named "{}"{})", name.text,
       suggest(name.text,
               names_of(map_.layers, [](const Layer& layer) { return layer.path.back(); })));
}

std::optional<Surface> Selection::surface_of(const Layer& layer, const Properties& own,
                                             bool has_collision_shapes) const {
  const auto says = [&](std::string_view name) {
    return own.says(name) || layer.properties.says(name);
  };
  const auto& named = named_[index_of(layer)];
  // A tile's own "one_way" or "see_through" only says how it is solid, where it is.
  const auto is_whole_layer = [&](std::size_t surface) {
    return named.at(surface) || layer.properties.says(surface_properties.at(surface));
  };
  if (std::ranges::none_of(std::array{0U, 1U, 2U}, is_whole_layer) &&
      !(request_.solid_property && says(request_.solid_property->text)) &&
      !(request_.has_solid_shapes && has_collision_shapes))
    return std::nullopt;
  for (const Surface surface : {Surface::OneWay, Surface::SeeThrough}) {
    const std::size_t index = statecast::index_of(surface);
    if (named.at(index) || says(surface_properties.at(index))) return surface;
  }
  return Surface::Solid;
}

std::string Selection::kind_of(const Object& object) const {
  const auto kind = kinds_.find(lower_case(object.type));
  if (kind == kinds_.end()) return "";
  return kind->second == object.type || std::ranges::count(request_.kinds, object.type) == 0
             ? kind->second
             : object.type;
}

std::optional<Surface> Selection::surface_of(const Layer& layer, const Object& object) const {
  if (!object.has_extent() || !kind_of(object).empty()) return std::nullopt;
  const Tile* tile =
      tile_of(object.gid) == 0 ? nullptr : map_.tileset_of(object.gid).find(object.gid);
  return surface_of(layer, object.properties, tile != nullptr && !tile->shapes.empty());
}

TileMap::Point to_point(const Pixel& pixel, const Place& place) {
  if (!(std::max(std::abs(pixel.x), std::abs(pixel.y)) <= limits::map_pixels))
    fail(place, "this is more than {} pixels from the map's origin", limits::map_pixels);
  const auto round = [](double pixels) {
    return static_cast<std::int32_t>(std::lround(pixels * TileMap::Point::per_pixel));
  };
  return {round(pixel.x), round(pixel.y)};
}

}  // namespace statecast::tiled
