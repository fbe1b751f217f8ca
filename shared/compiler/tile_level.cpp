#include "compiler/tile_level.h"

#include "compiler/draft.h"

namespace statecast {
namespace {

/// Of the walls of a top view. Nothing jumps over them.
constexpr Fixed wall_height = Fixed::from_int(20);
/// How far below a side view's map a fall ends, which is out of sight.
constexpr Fixed pit_depth = Fixed::from_int(20);
/// For clients that draw the solids themselves. By `Surface`.
constexpr std::array<std::uint32_t, surface_count> surface_colours{0x9a9488, 0x5b8fb9, 0xc9a66b};

std::vector<Node> read_layer_names(const GameDraft& draft, const Fields& fields,
                                   std::string_view key) {
  std::vector<Node> names;
  for (const Node& name : fields.list(key)) {
    if (read_text(name, draft.diagnostics)) names.push_back(name);
  }
  return names;
}

const TileMap::Property* find_property(const TileMap::Object& object, std::string_view name) {
  const auto found = std::ranges::find(object.properties, name,
                                       [](const auto& each) { return lower_case(each.name); });
  return found == object.properties.end() ? nullptr : &*found;
}

}  // namespace

std::optional<Tiles> read_tiles(GameDraft& draft, const Node& level, std::string_view name) {
  const Node* node = level.is_map() ? level.find("tiles") : nullptr;
  if (node == nullptr) return std::nullopt;
  const std::size_t errors_before = draft.diagnostics.error_count();
  const Fields fields = draft.fields(*node, grammar::tiles);
  TileMapRequest request{.layers = {read_layer_names(draft, fields, "solid"),
                                    read_layer_names(draft, fields, "see_through"),
                                    read_layer_names(draft, fields, "one_way")},
                         .kinds = draft.kinds_of_objects};
  if (const Node* file = fields.find("file");
      file != nullptr && read_text(*file, draft.diagnostics))
    request.file = *file;
  if (const Node* view = fields.find("view");
      view != nullptr && draft.choice(*view, grammar::view) == 1U)
    request.view = Level::View::Side;
  if (!fields.text("solid_property").empty())
    request.solid_property = *fields.find("solid_property");
  request.has_solid_shapes =
      fields.flag("solid_shapes", fields.find("solid") == nullptr && !request.solid_property);
  if (const Node* one_way = fields.find("one_way");
      one_way != nullptr && request.view != Level::View::Side)
    draft.diagnostics.error(one_way->key_place,
                            R"("one_way" is for platforms, so it needs "view: side")");

  auto map = draft.diagnostics.error_count() == errors_before
                 ? draft.baker.read_tile_map(request, name)
                 : std::nullopt;
  draft.is_incomplete |= !map;
  return map ? std::optional{Tiles{node, request.view, std::move(*map)}} : std::nullopt;
}

TileLevel::TileLevel(GameDraft& draft, const Tiles& tiles)
    : draft_(draft),
      tiles_(tiles),
      tile_size_(Context{draft}.number(tiles.node->find("tile_size"), Fixed::one(),
                                       Fixed::ratio(1, 100), Fixed::from_int(100))) {}

void TileLevel::read_map(const Fields& level, std::vector<Triangle>& triangles,
                         std::vector<LevelEntity>& entities) const {
  refuse_keys(level);
  if (!check_size()) {
    draft_.is_incomplete = true;
    return;
  }
  if (is_all_solid()) {
    draft_.diagnostics.warning(tiles_.node->place,
                               "the whole map is solid, so nothing can move; is a floor or a "
                               "background among its solid layers?");
  }
  draft_.has_navmeshes = !is_all_solid();
  const Vec3 low = flat(to_metres(map().low));
  const Vec3 high = flat(to_metres(map().high));
  Game& game = draft_.game;
  game.level.view = view();
  game.level.width = high.x - low.x;
  game.level.depth = high.z - low.z;
  game.level.centre = low + Vec3{game.level.width / 2, {}, game.level.depth / 2};
  game.tile_map = {map().url, Fixed::from_int(map().tile_width) / tile_size_, map().solid_tiles};
  add_triangles(triangles);
  for (const TileMap::Object& object : map().objects) {
    if (object.role == TileMap::Object::Role::Entity) {
      entities.push_back({entry_of(object), &object});
    } else if (object.role == TileMap::Object::Role::Point) {
      name_in_level(draft_, {.key = object.name, .key_place = object.place},
                    Constant::of(to_metres(object.position)));
    } else if (!object.route.empty()) {
      add_route(level, object);
    }
  }
}

void TileLevel::refuse_keys(const Fields& level) const {
  for (const char* key : {"width", "depth", "centre", "ground"}) {
    if (const Node* node = level.find(key))
      draft_.diagnostics.error(node->key_place, R"(the map decides the level's "{}"; remove it)",
                               key);
  }
  if (const Node* links = level.find("links"); links != nullptr && view() == Level::View::Side)
    draft_.diagnostics.error(links->key_place,
                             "a side view has no navmesh, so it cannot have links");
}

void TileLevel::add_route(const Fields& level, const TileMap::Object& object) const {
  if (const Node* routes = level.find("routes");
      routes != nullptr && routes->find(object.name) != nullptr)
    draft_.diagnostics.error(object.place, R"(the level already has a route named "{}")",
                             object.name);
  Route& route = draft_.game.level.routes.emplace_back(Route{Name{object.name}});
  for (const TileMap::Point& point : object.route) {
    route.points.push_back(draft_.game.ground().clamp(to_metres(point)));
    draft_.standing_places.push_back(
        {route.points.back(), object.place, GameDraft::StandingPlace::Use::MapRoute});
  }
}

void TileLevel::check_solids_near_map(const Bounds& solids) const {
  const Vec3 low = solids.low;
  const Vec3 high = solids.high;
  const Area ground = draft_.game.ground();
  const Fixed overhang = std::max({ground.min_x - low.x, high.x - ground.max_x,
                                   ground.min_z - low.z, high.z - ground.max_z,
                                   high.y - low.y - Fixed::from_int(limits::solid_level_metres)});
  if (overhang > Fixed::from_int(limits::map_overhang_metres)) {
    draft_.diagnostics.error(draft_.level_place,
                             "a solid reaches {} m outside the map, and may reach {} m",
                             overhang.round(), limits::map_overhang_metres);
  }
}

Fixed TileLevel::to_metres(Word subpixels) const {
  return Fixed::from_raw(multiply_divide(subpixels, tile_size_.raw(),
                                         Word{map().tile_width} * TileMap::Point::per_pixel));
}

Vec3 TileLevel::to_metres(const TileMap::Point& point) const {
  const Fixed down = to_metres(point.y);
  return view() == Level::View::Side ? Vec3{to_metres(point.x), -down, {}}
                                     : Vec3{to_metres(point.x), {}, down};
}

bool TileLevel::is_all_solid() const {
  const auto& [low, high] = std::pair{map().low, map().high};
  const std::array<TileMap::Point, 4> corners{low, {high.x, low.y}, high, {low.x, high.y}};
  const auto is_at_corner = [&](const TileMap::Edge& edge) {
    return std::ranges::count(corners, edge[0]) > 0;
  };
  const std::vector<TileMap::Edge>& edges = map().solids.front().edges;
  return edges.size() == corners.size() && std::ranges::all_of(edges, is_at_corner);
}

bool TileLevel::check_size() const {
  const auto& [low, high] = std::pair{map().low, map().high};
  const Fixed width = to_metres(Word{high.x} - low.x);
  const Fixed height = to_metres(Word{high.y} - low.y);
  const Place& place = tiles_.node->place;
  if (width <= Fixed{} || height <= Fixed{}) {
    draft_.diagnostics.error(place, "the map is empty; paint some tiles");
    return false;
  }
  if (std::max(width, height) > Fixed::from_int(limits::solid_level_metres)) {
    draft_.diagnostics.error(
        place, R"(the map is {} m by {} m, and may span {} m; give a smaller "tile_size")",
        to_string(width), to_string(height), limits::solid_level_metres);
    return false;
  }
  if (std::max({to_metres(high.x), to_metres(high.y), -to_metres(low.x), -to_metres(low.y)}) >
      Fixed::from_int(limits::level_reach_metres)) {
    draft_.diagnostics.error(place, "the map is too far: a level may reach {} m from the origin",
                             limits::level_reach_metres);
    return false;
  }
  return true;
}

void TileLevel::add_triangles(std::vector<Triangle>& triangles) const {
  const bool is_side = view() == Level::View::Side;
  // Each edge is swept from `near` to `far`, at right angles to the map.
  const Vec3 near = is_side ? Vec3{{}, {}, -Fixed::one()} : Vec3{};
  const Vec3 far = is_side ? Vec3{{}, {}, Fixed::one()} : up(wall_height);
  const auto add_wall = [&](const Vec3& from, const Vec3& to, Triangle triangle) {
    if (from == to) return;
    triangle.corners = {from + near, from + far, to + far};
    triangles.push_back(triangle);
    triangle.corners = {from + near, to + far, to + near};
    triangles.push_back(triangle);
  };
  for (const Surface surface : {Surface::Solid, Surface::SeeThrough, Surface::OneWay}) {
    const TileMap::Solids& solids = map().solids.at(index_of(surface));
    Triangle triangle{.colour = surface_colours.at(index_of(surface)),
                      .is_of_solid = surface != Surface::OneWay,
                      .surface = surface};
    for (const auto& [from, to] : solids.edges) add_wall(to_metres(from), to_metres(to), triangle);
    triangle.is_roof = true;
    for (const auto& [a, b, c] : solids.insides) {
      triangle.corners = {to_metres(c) + far, to_metres(b) + far, to_metres(a) + far};
      triangles.push_back(triangle);
    }
  }
  if (!is_side) return;
  const Vec3 below = up(-pit_depth);
  add_wall(to_metres({map().low.x, map().high.y}) + below, to_metres(map().high) + below,
           {.colour = surface_colours.front()});
}

Node TileLevel::entry_of(const TileMap::Object& entity) const {
  Node entry = Node::map(entity.place);
  entry.key = entity.name;
  entry.key_place = entity.place;
  const auto set = [&](Node& map, const char* key, std::string text, const Place& place) {
    map.set(key, Node::scalar(std::move(text), place)).key_place = place;
  };
  set(entry, "kind", entity.kind, entity.place);
  set(entry, "at", text_of(to_metres(entity.position)), entity.place);
  if (const TileMap::Property* yaw = find_property(entity, "yaw")) {
    set(entry, "yaw", yaw->value, yaw->place);
  } else if (view() == Level::View::Top && entity.rotation != Fixed{}) {
    set(entry, "yaw", to_string(-entity.rotation), entity.place);
  }
  if (entity.is_blocker) {
    const Fixed down = to_metres(entity.size.y);
    const Vec3 size = view() == Level::View::Side
                          ? Vec3{to_metres(entity.size.x), down, Fixed::from_int(2)}
                          : Vec3{to_metres(entity.size.x), wall_height, down};
    Node& blocker = entry.set("blocker", Node::map(entity.place));
    blocker.key_place = entity.place;
    set(blocker, "size", text_of(size), entity.place);
  }
  return entry;
}

std::string TileLevel::reference_to(const TileMap::Object& object, const Type& type) const {
  if (type.base == Type::Vector) return text_of(to_metres(object.position));
  return fmt::format("`{}{}`", object.role == TileMap::Object::Role::Route ? "" : "level.",
                     object.name);
}

Node TileLevel::variables_of(const TileMap::Object& entity, const Kind& kind) const {
  const auto names =
      names_of(kind.behaviour.variables, [](const Variable& each) { return each.name.text; });
  Node with = Node::map(entity.place);
  for (const auto& [name, value, object, place] : entity.properties) {
    auto match = std::ranges::find(names, name);
    if (match == names.end()) match = std::ranges::find(names, lower_case(name), lower_case);
    const Variable* variable = match != names.end() ? kind.behaviour.find_variable(*match)
                                                    : draft_.game.find_settable_builtin(kind, name);
    if (variable == nullptr) {
      // Other tools have their own uses for properties.
      if (lower_case(name) != "yaw") {
        draft_.diagnostics.warning(
            place, R"({} has no variable named "{}", so this property sets nothing{})",
            kind.name.text, name, suggest(name, names));
      }
      continue;
    }
    const bool is_choice = std::ranges::count(choice_names(variable->type), value) > 0;
    const std::string text = object      ? reference_to(map().objects[*object], variable->type)
                             : is_choice ? fmt::format("`{}`", value)
                                         : value;
    with.set(variable->name.text, Node::scalar(text, place)).key_place = place;
  }
  return with;
}

}  // namespace statecast
