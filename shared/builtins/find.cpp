// find: counts the entities in a shape, picks the nearest, and acts on each.
#include <fmt/format.h>

#include "builtins/filter.h"

namespace statecast::builtins {
namespace {

constexpr auto shape_keys = std::to_array<std::string_view>({"sphere", "box", "cone", "ray"});
constexpr Fixed longest_reach = Fixed::from_int(limits::solid_level_metres);

class Find {
 public:
  explicit Find(const Arguments& arguments)
      : search_(arguments, "each"),
        through_walls_(arguments.flag("through_walls")),
        limit_(arguments.integer("limit", limits::found_entities, 1, limits::found_entities)),
        count_(result(arguments, "count", Type::Int)),
        nearest_(result(arguments, "nearest", Type::Entity)) {
    const auto is_given = [&](std::string_view key) { return arguments.has(key); };
    // Each level of nesting would multiply the work of a tick.
    if (arguments.is_inside("find") && is_given("each"))
      arguments.error("each", "a search inside another can only count, and pick the nearest");
    if (std::ranges::count_if(shape_keys, is_given) != 1) {
      arguments.error("sphere", R"("find" needs one of "sphere", "box", "cone" and "ray")");
      return;
    }
    const auto key = std::ranges::find_if(shape_keys, is_given);
    shape_ = static_cast<Shape>(key - shape_keys.begin());
    size_ = arguments.value(*key, shape_ == Shape::Box ? Type::Vector : Type::Float);
    at_ = arguments.value(
        "at", Type::Vector,
        fmt::format(
            "self.position + [0, {}, 0]",
            to_string(shape_ == Shape::Ray ? arguments.own_shape().eye_height() : Fixed{})));
    direction_ = arguments.value("direction", Type::Vector, "direction(self.yaw)");
    angle_ = arguments.value("angle", Type::Float, "90");
    if (arguments.has("angle") && shape_ != Shape::Cone)
      arguments.error("angle", "only a cone has an angle");
    if (!is_given("each") && !is_given("count") && !is_given("nearest"))
      arguments.error("each", R"("find" does nothing without "each", "count" or "nearest")");
    if (!is_given("count")) wanted_ = is_given("each") ? limit_ : 1;
  }

  void operator()(Self& self) const {
    std::vector<Found> found = shape_ == Shape::Ray ? along_ray(self) : in_volume(self);
    std::ranges::sort(found);
    if (count_ != nullptr) self.set(*count_, std::ssize(found));
    if (nearest_ != nullptr)
      self.set(*nearest_, found.empty() ? 0 : Word{found.front().second.number});
    found.resize(std::min(found.size(), index_of(limit_)));
    for (const auto& [distance, id] : found) search_.act(self, id);
  }

 private:
  enum class Shape : std::uint8_t { Sphere, Box, Cone, Ray };
  /// Ordered by a measure of distance, and then by id.
  using Found = std::pair<Wide, EntityId>;
  struct Match {
    Found found;
    Vec3 feet;
    const BodyShape* shape;
  };

  static const Variable* result(const Arguments& arguments, std::string_view key, Type::Base type) {
    const Variable* variable = arguments.variable(key);
    if (variable != nullptr && type_of(*variable).base != type) {
      arguments.error(key, fmt::format(R"("{}" is {}, but must be {})", arguments.text(key),
                                       describe(type_of(*variable)), describe(type)));
    }
    return variable;
  }

  static Fixed bounded(Fixed metres) { return std::clamp(metres, {}, longest_reach); }

  Vec3 unit_direction(const Self& self) const {
    const Vec3 direction = self.vector(direction_);
    return resized(direction, length(direction), Fixed::one());
  }

  /// Clamped to the level, since terrain queries are valid only inside it.
  Vec3 origin(const Self& self) const {
    constexpr Fixed furthest =
        Fixed::from_int(limits::level_reach_metres + limits::solid_level_metres);
    const Vec3 at = self.level().clamp(self.vector(at_));
    return {at.x, std::clamp(at.y, -furthest, furthest), at.z};
  }

  /// What a shape sees from. It is raised to eye height, so that a kerb hides nobody, but never
  /// through a ceiling.
  static Vec3 viewpoint(const Self& self, Vec3 at) {
    const LevelQueries& level = self.level();
    Fixed floor = level.floor_at(at, self.shape());
    if (floor > at.y) {
      // The point is either a little way into this floor, or just under it in the room below.
      const Fixed lower = level.floor_at(at - up(self.shape().step), self.shape());
      const Vec3 on_top{at.x, floor + Fixed::ratio(1, 100), at.z};
      const bool is_sunk = floor - lower <= Fixed::one() ||
                           level.is_clear(level.raised(self.position(), self.shape().eye_height()),
                                          on_top, {self.id()});
      if (!is_sunk) floor = lower;
      at.y = std::max(at.y, floor);
    }
    return level.raised(at, std::max(floor + self.shape().eye_height() - at.y, Fixed{}));
  }

  /// Calls `search(metres)` with a growing radius up to `reach`, and stops once it has enough. So
  /// finding the nearest in a crowd costs the same however wide the shape is.
  template <typename Searching>
  std::vector<Found> outwards(Fixed reach, const Searching& search) const {
    if (wanted_) {
      // The first circle has about three square metres for each wanted entity.
      for (Fixed metres = sqrt(Fixed::from_int(*wanted_)); metres * 2 < reach;
           metres = metres * 3) {
        if (std::vector<Found> found = search(metres); std::ssize(found) >= *wanted_) return found;
      }
    }
    return search(reach);
  }

  std::vector<Found> in_volume(const Self& self) const {
    const Vec3 at = origin(self);
    const Vec3 ahead = unit_direction(self);
    const Fixed half_angle = std::clamp(self.number(angle_), {}, full_turn) / 2;
    std::optional<Box> box;
    if (shape_ == Shape::Box) {
      const Vec3 size = self.vector(size_);
      box = Box{at, {bounded(size.x), bounded(size.y), bounded(size.z)}, yaw_of(ahead)};
    }
    const Fixed reach = box ? length(box->size()) + zone_sill : bounded(self.number(size_));
    const auto contains = [&](const Vec3& feet) {
      if (shape_ != Shape::Cone) return !box || with_sill(*box).contains(feet);
      return half_angle == full_turn / 2 ||
             dot(feet - at, ahead) >= length(feet - at) * cos(half_angle);
    };

    const Vec3 eyes = through_walls_ ? at : viewpoint(self, at);
    const auto passes = [&](const Match& other) {
      return search_.accepts(self, other.found.second) &&
             (through_walls_ ||
              self.level().is_clear(eyes,
                                    self.level().raised(other.feet, other.shape->eye_height()),
                                    {self.id(), other.found.second}));
    };
    std::vector<Match> inside;
    return outwards(reach, [&](Fixed radius) {
      inside.clear();
      search_.each_near(self, at, radius, [&](const Sighting& other) {
        if (contains(other.position))
          inside.push_back(
              {{raw_square(other.position - at), other.id}, other.position, other.shape});
      });
      return nearest_that(passes, inside);
    });
  }

  /// Tests candidates nearest first, and stops once enough have passed.
  std::vector<Found> nearest_that(FunctionRef<bool(const Match&)> passes,
                                  std::vector<Match>& candidates) const {
    const bool may_stop = std::ssize(candidates) > wanted_.value_or(max_word);
    if (may_stop) std::ranges::make_heap(candidates, std::greater{}, &Match::found);
    std::vector<Found> found;
    for (; !candidates.empty() && std::ssize(found) != wanted_; candidates.pop_back()) {
      if (may_stop) std::ranges::pop_heap(candidates, std::greater{}, &Match::found);
      if (passes(candidates.back())) found.push_back(candidates.back().found);
    }
    return found;
  }

  std::vector<Found> along_ray(const Self& self) const {
    const Vec3 from = origin(self);
    const Vec3 ahead = unit_direction(self);
    const Vec3 line = ahead * bounded(self.number(size_));
    const Hit wall = through_walls_ ? Hit{} : self.level().raycast(from, from + line, {self.id()});
    // A blocker's entity may be far from where the ray hits the blocker, so only a search of the
    // whole ray is sure to find it.
    const Hit blocker = self.level().raycast_blockers(from, from + line);
    const Fixed reach = length(line);
    return outwards(reach, [&](Fixed metres) {
      std::vector<Found> found;
      const bool is_whole = metres == reach;
      const Fixed share = is_whole ? Fixed::one() : metres / reach;
      if (!is_whole && blocker && *blocker <= share) return found;
      search_.each_near(self, from + line * (share / 2), metres / 2 + self.game().longest_extent,
                        [&](const Sighting& other) {
                          const Hit hit = hit_body(self, from, from + line, {}, other);
                          if (hit && (is_whole || *hit <= share) &&
                              is_before_walls(self, from, from + line, wall, other, hit) &&
                              search_.accepts(self, other.id))
                            found.emplace_back(hit->raw(), other.id);
                        });
      return found;
    });
  }

  Search search_;
  bool through_walls_;
  Word limit_;
  const Variable* count_;
  const Variable* nearest_;
  std::optional<Word> wanted_;  ///< How many nearest entities it needs; empty for all.
  Shape shape_{};
  Expression size_, at_, direction_, angle_;
};

}  // namespace

void add_find(Vocabulary& vocabulary) {
  vocabulary.add(Choices{"allegiance", {"same", "other"}});
  vocabulary.add(ActionPart{
      "find",
      "Counts the entities in a shape, picks the nearest, and runs actions for each.",
      {sphere_key,
       box_key,
       {"cone", "expression", "its range, in metres"},
       {"angle", "expression", "a cone's degrees from edge to edge; 90 unless given"},
       {"ray", "expression", "its length, in metres"},
       {"at", "expression",
        "where the shape is; this entity's feet unless given, or its eyes for a ray"},
       {"direction", "expression", "a vector; the way that this entity faces unless given"},
       kinds_key,
       team_key,
       where_key,
       rewind_key,
       {"through_walls", "flag", "the level hides nothing from it"},
       {"count", "text", "an int to set to how many there are"},
       {"nearest", "text", "an entity variable to set to the nearest, or to nobody"},
       {"each", "[action]", "actions for each, nearest first, which name it \"other\""},
       {"limit", "expression", "the most to run them for"}},
      [](Arguments& arguments) { return Find{arguments}; }});
}

}  // namespace statecast::builtins
