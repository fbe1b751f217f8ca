#include "content/level/stored_tile_map.h"

#include "core/limits.h"
#include "stored/level_generated.h"

namespace statecast::level {
namespace {

stored::MapPoint pack_point(const TileMap::Point& point) { return {point.x, point.y}; }
TileMap::Point unpack_point(const stored::MapPoint* point) { return {point->x(), point->y()}; }

template <std::size_t Corners>
std::vector<stored::MapPoint> pack_corners(
    const std::vector<std::array<TileMap::Point, Corners>>& shapes) {
  std::vector<stored::MapPoint> points;
  for (const auto& shape : shapes)
    std::ranges::transform(shape, std::back_inserter(points), pack_point);
  return points;
}

template <std::size_t Corners>
auto unpack_corners(const flatbuffers::Vector<const stored::MapPoint*>& points) {
  std::vector<std::array<TileMap::Point, Corners>> shapes(points.size() / Corners);
  flatbuffers::uoffset_t next = 0;
  for (auto& shape : shapes)
    std::ranges::generate(shape, [&] { return unpack_point(points.Get(next++)); });
  return shapes;
}

auto pack_object(flatbuffers::FlatBufferBuilder& builder, const TileMap::Object& object) {
  std::vector<flatbuffers::Offset<stored::MapProperty>> properties;
  for (const auto& [name, value, target, place] : object.properties) {
    properties.push_back(stored::CreateMapPropertyDirect(builder, name.c_str(), value.c_str(),
                                                         target ? static_cast<int>(*target) : -1,
                                                         place.line, place.column));
  }
  std::vector<stored::MapPoint> route;
  std::ranges::transform(object.route, std::back_inserter(route), pack_point);
  const stored::MapPoint position = pack_point(object.position);
  const stored::MapPoint size = pack_point(object.size);
  return stored::CreateMapObjectDirect(builder, static_cast<stored::MapRole>(object.role),
                                       object.name.c_str(), object.kind.c_str(), object.is_blocker,
                                       &position, &size, static_cast<int>(object.rotation.raw()),
                                       &route, &properties, object.place.line, object.place.column);
}

TileMap::Object unpack_object(const stored::MapObject& source, std::size_t objects,
                              const Place& file) {
  TileMap::Object object{.role = static_cast<TileMap::Object::Role>(source.role()),
                         .name = source.name()->str(),
                         .kind = source.kind()->str(),
                         .is_blocker = source.is_blocker(),
                         .position = unpack_point(source.position()),
                         .size = unpack_point(source.size()),
                         .rotation = Fixed::from_raw(source.rotation()),
                         .place = {file.file, source.line(), source.column()}};
  for (const stored::MapPoint* point : *source.route()) object.route.push_back(unpack_point(point));
  for (const stored::MapProperty* property : *source.properties()) {
    const auto target = static_cast<std::size_t>(property->object());
    object.properties.push_back({property->name()->str(),
                                 property->value()->str(),
                                 target < objects ? std::optional{target} : std::nullopt,
                                 {file.file, property->line(), property->column()}});
  }
  return object;
}

}  // namespace

std::string store_tile_map(const TileMap& map) {
  flatbuffers::FlatBufferBuilder builder;
  std::vector<flatbuffers::Offset<stored::MapSolids>> solids;
  for (const TileMap::Solids& each : map.solids) {
    const std::vector edges = pack_corners(each.edges);
    const std::vector insides = pack_corners(each.insides);
    solids.push_back(stored::CreateMapSolidsDirect(builder, &edges, &insides));
  }
  std::vector<flatbuffers::Offset<stored::MapObject>> objects;
  for (const TileMap::Object& object : map.objects) objects.push_back(pack_object(builder, object));
  const stored::MapPoint low = pack_point(map.low);
  const stored::MapPoint high = pack_point(map.high);
  builder.Finish(stored::CreateTileMapDirect(builder, map.tile_width, &low, &high, map.solid_tiles,
                                             map.url.c_str(), &solids, &objects));
  return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

std::optional<TileMap> load_stored_tile_map(const std::string& bytes, const Place& file) {
  flatbuffers::Verifier verifier{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(),
                                 /*max_depth=*/8, /*max_tables=*/limits::map_values};
  if (!verifier.VerifyBuffer<stored::TileMap>(nullptr)) return std::nullopt;
  const stored::TileMap& source = *flatbuffers::GetRoot<stored::TileMap>(bytes.data());
  if (source.tile_width() < 1 || source.solids()->size() != surface_count) return std::nullopt;
  TileMap map{source.tile_width(), unpack_point(source.low()), unpack_point(source.high()),
              source.solid_tiles(), source.url()->str()};
  std::ranges::transform(std::array{0U, 1U, 2U}, map.solids.begin(), [&](flatbuffers::uoffset_t i) {
    const stored::MapSolids& solids = *source.solids()->Get(i);
    return TileMap::Solids{unpack_corners<2>(*solids.edges()),
                           unpack_corners<3>(*solids.insides())};
  });
  for (const stored::MapObject* object : *source.objects())
    map.objects.push_back(unpack_object(*object, source.objects()->size(), file));
  return map;
}

}  // namespace statecast::level
