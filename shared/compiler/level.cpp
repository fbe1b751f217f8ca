// Compiles a game's level: its solids and links, and the names of the points, entities and
// routes on it.

#include "compiler/draft.h"

namespace statecast {
namespace {

using StandingUse = GameDraft::StandingPlace::Use;

constexpr std::uint32_t stone = 0x9a9488;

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

  std::vector<LevelEntity> read(EntityId first) {
    const std::size_t errors_before = draft_.diagnostics.error_count();
    draft_.level_place = node_.place;
    std::vector<std::pair<Vec3, Place>> points;
    for (const Node& entry : fields_.entries("points")) {
      const Constant point = context_.constant(entry, Type::Vector).value_or(Constant::of({}));
      name_in_level(draft_, entry, point);
      points.emplace_back(point.vector(), entry.place);
    }
    const Node* mesh = fields_.find("mesh");
    if (mesh != nullptr && read_text(*mesh, draft_.diagnostics))
      triangles_ = draft_.baker.read_mesh(*mesh, draft_.level_name);
    for (const Node& box : fields_.list("boxes")) read_box(box);
    for (const Node& ramp : fields_.list("ramps")) read_ramp(ramp);
    std::vector<LevelEntity> entities;
    for (const Node& entry : fields_.entries("entities")) entities.push_back({entry});
    if (const auto tiles = draft_.tiles.find(draft_.level_name); tiles != draft_.tiles.end())
      draft_.tile_level.emplace(draft_, tiles->second).read_map(fields_, triangles_, entities);
    for (EntityId id = first; const LevelEntity& entity : entities) {
      if (!entity.is_named()) continue;
      declare_entity(entity.entry, id);
      ++id.number;
    }
    if (!draft_.tile_level) {
      read_size();
    } else if (const std::optional<Bounds> solids = bounds_of_solids()) {
      draft_.tile_level->check_solids_near_map(*solids);
    }
    std::vector<OffMeshLink> links = read_links();
    if (triangles_.size() > limits::level_triangles) {
      draft_.diagnostics.error(node_.place,
                               "a level may have at most {} triangles, but this has {}",
                               limits::level_triangles, triangles_.size());
    }
    if (!is_flat() && draft_.diagnostics.error_count() == errors_before) {
      game_.terrain = draft_.baker.share({std::move(triangles_), game_.ground(), has_ground(),
                                          std::move(blockers_), std::move(links)});
      game_.level.has_solids = game_.level.has_paths = true;
    }
    for (const auto& [point, place] : points) check_within_level(draft_, point, place);
    read_routes();
    return entities;
  }

 private:
  static constexpr Fixed largest = Fixed::from_int(limits::solid_level_metres);

  bool is_flat() const { return triangles_.empty() && blockers_.empty(); }
  bool has_ground() const {
    return draft_.tile_level ? game_.level.view == Level::View::Top
                             : fields_.flag("ground", fields_.find("mesh") == nullptr);
  }

  Vec3 vector_at(const Node* node) {
    const auto value = node == nullptr ? std::nullopt : context_.constant(*node, Type::Vector);
    if (!value) return {};
    const Vec3 v = value->vector();
    if (std::max({abs(v.x), abs(v.y), abs(v.z)}) <= Fixed::from_int(limits::level_reach_metres))
      return v;
    draft_.diagnostics.error(node->place, "{} is too far: a level may reach {} m from the origin",
                             text_of(v), limits::level_reach_metres);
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
    const Fixed width =
        context_.number(fields.find("width"), {}, Fixed::ratio(1, 100), largest / 2);
    if (draft_.diagnostics.error_count() != errors_before) return;
    const Vec3 run = flat(to - from);
    if (from.y == to.y)
      return draft_.diagnostics.error(
          node.place, "the ends of a ramp must differ in height; for a level way, use a box");
    if (run == Vec3{})
      return draft_.diagnostics.error(node.place,
                                      "a ramp cannot be upright; for a wall, use a box");
    if (length(run) > largest) return refuse_span(run);
    if (std::min(from.y, to.y) < Fixed{} && has_ground()) {
      draft_.diagnostics.warning(
          node.place,
          R"(the ground covers what is below height 0; give the level "ground: false")");
    }
    const Vec3 side = resized({run.z, {}, -run.x}, length(run), width / 2);
    const std::array high{from - side, to - side, to + side, from + side};
    std::array low = high;
    for (Vec3& corner : low) corner.y = std::min(from.y, to.y);
    draft_.ramps.emplace_back(Face{{{high[0], high[1], high[2]}}}, node.place);
    add_block(low, high, read_colour(draft_, fields), triangles_);
  }

  void declare_entity(const Node& entry, EntityId id) {
    if (draft_.check_name(entry, "an entity"))
      name_in_level(draft_, entry, {Type::Entity, {id.number}});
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

  void refuse_span(const Vec3& span) const {
    draft_.diagnostics.error(node_.place,
                             "the level's solids span {}, and may span {} m; are they in metres?",
                             text_of(span), limits::solid_level_metres);
  }

  /// Empty if the level is flat.
  std::optional<Bounds> bounds_of_solids() const {
    std::optional<Bounds> all;
    const auto take_in = [&](const Bounds& more) { all = all ? all->joined(more) : more; };
    for (const Triangle& triangle : triangles_) {
      for (const Vec3Packed& corner : triangle.corners) take_in({corner, corner});
    }
    for (const auto& [box, entity, colour] : blockers_)
      take_in(Bounds::around(box.at(), length(flat(box.size())) / 2, box.at().y, box.at().y));
    return all;
  }

  /// A level with solids is as large as they need, and as near the origin as they allow, unless it
  /// says otherwise.
  void read_size() {
    const Bounds solids = bounds_of_solids().value_or(Bounds{});
    const Vec3 low = solids.low;
    const Vec3 high = solids.high;
    Vec3 span = high - low;
    if (has_ground()) span.y = std::max(high.y, Fixed{}) - std::min(low.y, Fixed{});
    if (std::max({span.x, span.y, span.z}) > largest + Fixed::from_int(2)) refuse_span(span);

    Level& level = game_.level;
    if (fields_.find("centre") != nullptr) {
      level.centre = flat(vector_at(fields_.find("centre")));
    } else if (std::max({high.x, high.z, -low.x, -low.z}) > largest / 2 + Fixed::one()) {
      level.centre = {Fixed::from_int(((low.x + high.x) / 2).round()),
                      {},
                      Fixed::from_int(((low.z + high.z) / 2).round())};
    }
    const Vec3 reach{std::max(high.x - level.centre.x, level.centre.x - low.x),
                     {},
                     std::max(high.z - level.centre.z, level.centre.z - low.z)};
    if (const Node* centre = fields_.find("centre");
        centre != nullptr && (is_flat() || std::max(reach.x, reach.z) > largest)) {
      draft_.diagnostics.error(centre->key_place, R"("centre" needs solids, all within {} m of it)",
                               limits::solid_level_metres);
    }
    const Fixed most = is_flat() ? Fixed::from_int(limits::world_metres) : largest;
    const Fixed margin = fields_.find("mesh") == nullptr ? Fixed::from_int(10) : Fixed{};
    const auto size_of = [&](std::string_view key, Fixed flat_size, Fixed needed) {
      const Fixed otherwise =
          is_flat() ? flat_size : std::clamp((needed + margin) * 2, Fixed::one(), most);
      return context_.number(fields_.find(key), otherwise, Fixed::one(), most);
    };
    level.width = size_of("width", level.width, reach.x);
    level.depth = size_of("depth", level.depth, reach.z);
  }

  std::vector<OffMeshLink> read_links() {
    std::vector<OffMeshLink> links;
    const std::span<const Node> nodes = fields_.list("links");
    if (nodes.size() > limits::links || (is_flat() && !nodes.empty())) {
      draft_.diagnostics.error(fields_.find("links")->key_place,
                               "a level may have up to {} links, and only if it has solids",
                               limits::links);
      return links;
    }
    for (const Node& node : nodes) {
      const Fields fields = draft_.fields(node, grammar::link);
      const auto [type_name, from, to] =
          std::array{fields.find("type"), fields.find("from"), fields.find("to")};
      const auto type =
          type_name != nullptr ? draft_.choice(*type_name, grammar::link_type) : std::nullopt;
      if (!type || from == nullptr || to == nullptr) continue;
      const OffMeshLink link{static_cast<OffMeshLink::Type>(*type),
                             read_standing_place(*from, StandingUse::Link),
                             read_standing_place(*to, StandingUse::Link)};
      const bool is_drop = link.type == OffMeshLink::Type::Drop;
      const bool both_ways = fields.flag("both_ways", !is_drop);
      if (is_drop && (both_ways || link.to.y >= link.from.y))
        draft_.diagnostics.error(node.place, "a drop leads only down; use a jump or a ladder");
      links.push_back(link);
      if (both_ways) links.push_back({link.type, link.to, link.from});
    }
    return links;
  }

  void read_routes() {
    for (const Node& entry : fields_.entries("routes")) {
      Route& route = game_.level.routes.emplace_back(Route{Name{entry.key}});
      for (const Node& point : read_list(entry))
        route.points.push_back(read_standing_place(point, StandingUse::Route));
      if (route.points.empty()) draft_.diagnostics.error(entry.key_place, "a route needs a point");
    }
  }

  Vec3 read_standing_place(const Node& node, StandingUse use) {
    const auto written = context_.constant(node, Type::Vector);
    if (written && check_within_level(draft_, written->vector(), node.place))
      draft_.standing_places.push_back({written->vector(), node.place, use});
    return written ? written->vector() : Vec3{};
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

std::vector<LevelEntity> read_level(GameDraft& draft, const Node& node, EntityId first) {
  return LevelReader{draft, node}.read(first);
}

void name_in_level(GameDraft& draft, const Node& entry, const Constant& value) {
  if (draft.tuning.values.try_emplace("level." + entry.key, value).second) return;
  draft.diagnostics.error(entry.key_place, R"(the level already has something named "{}")",
                          entry.key);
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

}  // namespace statecast
