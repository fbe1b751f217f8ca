// Compiles a game's level: its solids, its navmesh, and the names of the points, entities and
// routes on it.

#include "compiler/draft.h"

namespace statecast {
namespace {

/// How far a route's point may be from the navmesh, and be moved onto it.
constexpr Fixed route_snap = Fixed::from_int(2);
/// A character may stand nearer to a wall than the navmesh reaches.
constexpr Fixed spawn_slack = Fixed::ratio(7, 10);

constexpr std::uint32_t stone = 0x9a9488;

std::string text_of(const Vec3& point) {
  return format_value(Type::Vector, Constant::of(point).words);
}

/// Adds a closed shape between four corners below and the four above them, each counter-clockwise
/// from above.
void add_block(const std::array<Vec3, 4>& low, const std::array<Vec3, 4>& high,
               std::uint32_t colour, std::vector<Triangle>& triangles) {
  const auto add_quad = [&](const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
    if (a != b && b != c && c != a) triangles.push_back({{a, b, c}, colour, true});
    if (a != c && c != d && d != a) triangles.push_back({{a, c, d}, colour, true});
  };
  add_quad(high[0], high[1], high[2], high[3]);
  add_quad(low[3], low[2], low[1], low[0]);
  for (std::size_t i = 0; i < low.size(); ++i) {
    const std::size_t next = (i + 1) % low.size();
    add_quad(low[i], low[next], high[next], high[i]);
  }
}

class LevelReader {
 public:
  LevelReader(GameDraft& draft, const Node& node)
      : draft_(draft),
        game_(draft.game),
        context_(draft),
        node_(node),
        fields_(draft.fields(node, grammar::level)) {}

  std::span<const Node> read(EntityId first) {
    const std::size_t errors_before = draft_.diagnostics.error_count();
    std::vector<std::pair<Vec3, Place>> points;
    for (const Node& entry : fields_.entries("points")) {
      const Constant point = context_.constant(entry, Type::Vector).value_or(Constant::of({}));
      name(entry, point);
      points.emplace_back(point.vector(), entry.place);
    }
    const Node* mesh = fields_.find("mesh");
    if (mesh != nullptr && read_text(*mesh, draft_.diagnostics))
      triangles_ = draft_.baker.read_mesh(*mesh);
    for (const Node& box : fields_.list("boxes")) read_box(box);
    for (const Node& ramp : fields_.list("ramps")) read_ramp(ramp);
    const std::span<const Node> named = fields_.entries("entities");
    for (EntityId id = first; const Node& entry : named) {
      declare_entity(entry, id);
      ++id.number;
    }
    read_size();
    if (triangles_.size() > limits::level_triangles) {
      draft_.diagnostics.error(node_.place,
                               "a level may have at most {} triangles, but this has {}",
                               limits::level_triangles, triangles_.size());
    }
    if (!is_flat() && draft_.diagnostics.error_count() == errors_before) {
      BakedLevel baked = draft_.baker.bake(
          {std::move(triangles_), game_.motor.ground, has_ground(), std::move(blockers_)},
          node_.place);
      game_.motor.terrain = std::move(baked.terrain);
      game_.navmesh = std::move(baked.navmesh);
      game_.level.has_solids = game_.navmesh != nullptr;
      if (game_.navmesh) draft_.pathfinder = game_.navmesh->pathfinder();
    }
    for (const auto& [point, place] : points) check_within_level(draft_, point, place);
    read_routes();
    return named;
  }

 private:
  static constexpr Fixed furthest = Fixed::from_int(limits::solid_level_metres / 2);

  bool is_flat() const { return triangles_.empty() && blockers_.empty(); }
  bool has_ground() const { return fields_.flag("ground", fields_.find("mesh") == nullptr); }

  Vec3 vector_at(const Node* node) {
    const auto value = node == nullptr ? std::nullopt : context_.constant(*node, Type::Vector);
    if (!value) return {};
    const Vec3 v = value->vector();
    if (std::max({abs(v.x), abs(v.y), abs(v.z)}) <= furthest * 2) return v;
    draft_.diagnostics.error(node->place, "{} is too large: a level with solids spans at most {} m",
                             text_of(v), limits::solid_level_metres);
    return {};
  }

  void read_box(const Node& node) {
    const std::size_t errors_before = draft_.diagnostics.error_count();
    const Fields fields = draft_.fields(node, grammar::box);
    const Vec3 at = vector_at(fields.find("at"));
    const Vec3 size = fields.find("size") == nullptr ? Vec3{} : context_.size(*fields.find("size"));
    const Fixed yaw = context_.number(fields.find("yaw"), {}, -full_turn, full_turn);
    if (draft_.diagnostics.error_count() != errors_before) return;
    const Vec3 ahead = Vec3{sin(yaw), {}, cos(yaw)} * (size.z / 2);
    const Vec3 side = Vec3{cos(yaw), {}, -sin(yaw)} * (size.x / 2);
    const std::array low{at - side - ahead, at - side + ahead, at + side + ahead,
                         at + side - ahead};
    std::array high = low;
    for (Vec3& corner : high) corner.y += size.y;
    add_block(low, high, read_colour(draft_, fields), triangles_);
  }

  void read_ramp(const Node& node) {
    const std::size_t errors_before = draft_.diagnostics.error_count();
    const Fields fields = draft_.fields(node, grammar::ramp);
    const Vec3 from = vector_at(fields.find("from"));
    const Vec3 to = vector_at(fields.find("to"));
    const Fixed width = context_.number(fields.find("width"), {}, Fixed::ratio(1, 100), furthest);
    if (draft_.diagnostics.error_count() != errors_before) return;
    const Vec3 run = flat(to - from);
    if (from.y == to.y)
      return draft_.diagnostics.error(
          node.place, "the ends of a ramp must differ in height; for a level way, use a box");
    if (abs(to.y - from.y) > length(run)) {
      return draft_.diagnostics.error(
          node.place, "this ramp rises {} in {}; nothing climbs more than 45 degrees",
          to_string(abs(to.y - from.y)), to_string(length(run)));
    }
    if (std::min(from.y, to.y) < Fixed{} && has_ground()) {
      draft_.diagnostics.warning(
          node.place,
          R"(the ground covers what is below height 0; give the level "ground: false")");
    }
    const Vec3 side = resized({run.z, {}, -run.x}, length(run), width / 2);
    const std::array high{from - side, to - side, to + side, from + side};
    std::array low = high;
    for (Vec3& corner : low) corner.y = std::min(from.y, to.y);
    add_block(low, high, read_colour(draft_, fields), triangles_);
  }

  void name(const Node& entry, const Constant& value) {
    if (draft_.tuning.values.try_emplace("level." + entry.key, value).second) return;
    draft_.diagnostics.error(entry.key_place, R"(the level already has something named "{}")",
                             entry.key);
  }

  void declare_entity(const Node& entry, EntityId id) {
    if (draft_.check_name(entry, "an entity")) name(entry, {Type::Entity, {id.number}});
    const Fields fields = draft_.fields(entry, grammar::named_entity);
    const Node* node = fields.find("blocker");
    if (node == nullptr) return;
    if (blockers_.size() == limits::blockers) {
      return draft_.diagnostics.error(node->key_place, "a level may have at most {} blockers",
                                      limits::blockers);
    }
    const Fields blocker = draft_.fields(*node, grammar::blocker);
    if (const Node* size = blocker.find("size")) {
      const Box box{vector_at(fields.find("at")), context_.size(*size),
                    context_.number(fields.find("yaw"), {}, -full_turn, full_turn)};
      blockers_.push_back({box, id, read_colour(draft_, blocker)});
    }
  }

  /// A level with solids is as large as they need, unless it says otherwise.
  void read_size() {
    Vec3 reach;
    const auto take_in = [&](const Vec3& point, Fixed radius = {}) {
      reach = {std::max(reach.x, abs(point.x) + radius), std::max(reach.y, abs(point.y)),
               std::max(reach.z, abs(point.z) + radius)};
    };
    for (const Triangle& triangle : triangles_) std::ranges::for_each(triangle.corners, take_in);
    for (const Blocker& blocker : blockers_)
      take_in(blocker.box.at(), length(flat(blocker.box.size())) / 2);
    if (std::max({reach.x, reach.y, reach.z}) > furthest + Fixed::one()) {
      draft_.diagnostics.error(
          node_.place,
          "the level's solids reach {} from the origin, and may reach {}; are they in metres?",
          text_of(reach), to_string(furthest));
    }
    const Fixed largest = is_flat() ? Fixed::from_int(limits::world_metres) : furthest * 2;
    const Fixed margin = fields_.find("mesh") == nullptr ? Fixed::from_int(10) : Fixed{};
    const auto size_of = [&](std::string_view key, Fixed flat_size, Fixed needed) {
      const Fixed otherwise =
          is_flat() ? flat_size : std::clamp((needed + margin) * 2, Fixed::one(), largest);
      return context_.number(fields_.find(key), otherwise, Fixed::one(), largest);
    };
    Level& level = game_.level;
    level.width = size_of("width", level.width, reach.x);
    level.depth = size_of("depth", level.depth, reach.z);
    game_.motor = Motor::of(game_);
  }

  void read_routes() {
    for (const Node& entry : fields_.entries("routes")) {
      Route& route = game_.level.routes.emplace_back(Route{Name{entry.key}});
      for (const Node& point : read_list(entry)) route.points.push_back(read_waypoint(point));
      if (route.points.empty()) draft_.diagnostics.error(entry.key_place, "a route needs a point");
    }
    const auto names = names_of(game_.level.routes, [](auto& route) { return route.name.text; });
    draft_.route_type = Type::enumeration(names);
    draft_.choices.insert(names.begin(), names.end());
  }

  Vec3 read_waypoint(const Node& node) {
    const std::size_t errors_before = draft_.diagnostics.error_count();
    const auto written = context_.constant(node, Type::Vector);
    const Vec3 point = written ? written->vector() : Vec3{};
    if (written) check_within_level(draft_, point, node.place);
    if (!draft_.pathfinder || draft_.diagnostics.error_count() != errors_before) return point;
    const auto nearest = draft_.pathfinder->nearest(point, route_snap);
    if (nearest && length(*nearest - point) <= route_snap) return *nearest;
    draft_.diagnostics.error(node.place, "{} is more than {} m from anywhere to stand",
                             text_of(point), to_string(route_snap));
    return point;
  }

  GameDraft& draft_;
  Game& game_;
  Context context_;
  const Node& node_;
  Fields fields_;
  std::vector<Triangle> triangles_;
  std::vector<Blocker> blockers_;
};

}  // namespace

std::span<const Node> read_level(GameDraft& draft, const Node& node, EntityId first) {
  return LevelReader{draft, node}.read(first);
}

std::uint32_t read_colour(const GameDraft& draft, const Fields& fields) {
  const Node* node = fields.find("colour");
  if (node == nullptr) return stone;
  std::string_view digits = node->text;
  digits.remove_prefix(digits.starts_with("0x") ? 2 : digits.starts_with('#') ? 1 : 0);
  const auto colour = parse_number<std::uint32_t>(digits, 16);
  if (digits.size() != 6 || !colour) {
    draft.diagnostics.error(node->place,
                            R"(a colour is six hex digits, such as 8a7f6d or "#8a7f6d" in quotes)");
  }
  return colour.value_or(0);
}

bool check_within_level(const GameDraft& draft, const Vec3& point, const Place& place) {
  const Area& ground = draft.game.motor.ground;
  if (ground.contains(point)) return true;
  draft.diagnostics.error(place, "{} is outside the level, which reaches {} along X and {} along Z",
                          text_of(point), to_string(ground.max_x), to_string(ground.max_z));
  return false;
}

void check_spawn_point(const GameDraft& draft, const Vec3& point, const Place& place) {
  if (!check_within_level(draft, point, place) || !draft.pathfinder) return;
  const Motor& motor = draft.game.motor;
  const Vec3 start = motor.place(point, {}, {}).segment.origin;
  const Vec3 landing{start.x, motor.floor_at(start), start.z};
  const bool is_buried = motor.terrain->is_inside_solid(start + Vec3{{}, figure::step, {}});
  const auto nearest = draft.pathfinder->nearest(landing, Fixed::from_int(20));
  if (!is_buried && nearest && length(*nearest - landing) <= spawn_slack) return;

  const auto tenths = [](Fixed metres) { return Fixed::ratio((metres * 10).round(), 10); };
  const std::string remedy =
      nearest
          ? "; the nearest place to stand is " +
                text_of({tenths(nearest->x), tenths(motor.floor_at(*nearest)), tenths(nearest->z)})
          : "";
  draft.diagnostics.error(place, "{} is {}{}", text_of(point),
                          is_buried ? "inside a solid" : "off the navmesh", remedy);
}

}  // namespace statecast
