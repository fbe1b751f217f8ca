// The sense of sight: the nearest entity of certain kinds that is in range, in view and not hidden.
#include <fmt/format.h>

#include "builtins/entity_set.h"
#include "builtins/filter.h"
#include "builtins/sense_verdicts.h"

namespace statecast::builtins {
namespace {

class Sight {
 public:
  explicit Sight(const Arguments& arguments)
      : game_(&arguments.game()),
        shape_(&arguments.own_shape()),
        notices_(arguments.kinds("notices")),
        range_(arguments.constant("range", {}, {}, Fixed::from_int(2 * limits::world_metres))),
        field_(arguments.constant("field_of_view", full_turn, {}, full_turn)),
        all_round_(arguments.constant("all_round_within", {}, {}, range_)),
        sees_through_walls_(arguments.flag("through_walls")),
        entity_(arguments.output("", Constant::blank(Type::Entity))),
        visible_(arguments.output("visible", Constant::blank(Type::Bool))),
        distance_(arguments.output("distance", {Type::Float, {max_word}})),
        position_(arguments.output("position", Constant::blank(Type::Vector))) {
    if (arguments.flag("path_distance"))
      path_distance_ = arguments.output("path_distance", {Type::Float, {max_word}});
    searches_paths_ = path_distance_ != nullptr && game_->level.has_solids && !shape_->floats();
    arguments.show_view_cone(range_, field_);
    arguments.explain_with(std::bind_front(&Sight::explain, *this));
  }

  void operator()(Surroundings& world) {
    const bool is_fresh = std::exchange(is_fresh_, false);
    if (is_fresh) note_earlier_reports(world);
    const auto look = [&](const Sighting& watcher) { this->look(world, watcher); };
    // Path searches fall due although nothing has moved.
    if (!is_fresh && !searches_paths_ && world.each_disturbed(notices_, range_, look)) return;

    pairs_.clear();
    if (!look_from_targets(world)) {
      world.each(world.kind(), look);
      std::sort(pairs_.begin(), pairs_.end());
    }
    for (const Pair& pair : pairs_) report(world, pair);
  }

 private:
  struct Pair {
    EntityId watcher;
    EntityId target;
    Word square = 0;  ///< The squared distance. The world is small enough for it to fit.
    Vec3Packed from, to;
    const BodyShape* target_shape = nullptr;

    Pair(const Sighting& own, const Sighting& other)
        : watcher(own.id),
          target(other.id),
          square(saturate(raw_square(other.position - own.position))),
          from(own.position),
          to(other.position),
          target_shape(other.shape) {}

    bool operator<(const Pair& other) const {
      if (watcher != other.watcher) return watcher < other.watcher;
      return square != other.square ? square < other.square : target < other.target;
    }
  };

  std::vector<SenseVerdict> explain(const Surroundings& world, const Sighting& watcher) const {
    std::optional<Sighting> seen;
    world.nearest(notices_, watcher, range_, [&](const Sighting& target) {
      if (sees(world, watcher, target)) seen = target;
      return seen.has_value();
    });
    std::vector<Sighting> subjects = nearest_subjects(world, notices_, watcher, range_);
    if (seen && std::ranges::count(subjects, seen->id, &Sighting::id) == 0)
      subjects.push_back(*seen);

    std::vector<SenseVerdict> verdicts;
    for (const Sighting& target : subjects)
      verdicts.push_back(verdict_on(world, watcher, target, seen ? seen->id : EntityId{}));
    return verdicts;
  }

  SenseVerdict verdict_on(const Surroundings& world, const Sighting& watcher,
                          const Sighting& target, EntityId seen) const {
    const Vec3 offset = target.position - watcher.position;
    const std::string distance = in_metres(length(offset));
    if (target.id == seen) return {target.id, true, "seen, at " + distance};
    if (!target.noticeable) return not_noticeable(target);
    if (raw_square(offset) > raw_square(range_)) {
      return {
          target.id, false,
          fmt::format("out of range: {}, and it sees {}", in_metres(length(offset), Rounding::Up),
                      in_metres(range_, Rounding::Down))};
    }
    if (!is_in_field(watcher, target)) {
      return {
          target.id, false,
          fmt::format("outside its field of view: {} degrees to the side, and it sees {} each way",
                      angle_to(watcher, offset).ceil(), to_string(field_ / 2))};
    }
    const Pair pair{watcher, target};
    if (is_in_sight(world, pair))
      return {target.id, false, fmt::format("in sight at {}, but it takes the nearest:", distance),
              seen};

    const auto [from, to] = eyes_of(world, pair);
    const IgnoredEntities both{watcher.id, target.id};
    const EntityId obstacle = world.obstacle_between(from, to, both);
    const Fixed share = world.level().raycast(from, to, both).value_or(Fixed::one());
    return {target.id, false,
            fmt::format("hidden at {}: after {}, the line of sight meets{}", distance,
                        in_metres(length(to - from) * share), obstacle ? "" : " a wall"),
            obstacle};
  }

  /// A restored world's watchers may have targets already.
  void note_earlier_reports(const Surroundings& world) {
    world.each(world.kind(), [&](const Sighting& watcher) {
      const auto is_finite = [&](const Variable* distance) {
        return distance != nullptr && world.read(watcher.id, *distance, 0) != max_word;
      };
      if (world.read(watcher.id, *visible_, 0) != 0 || is_finite(distance_) ||
          is_finite(path_distance_))
        seeing_.insert(watcher.id);
    });
  }

  void look(Surroundings& world, const Sighting& watcher) {
    const auto take = [&](const Sighting& target) {
      if (!sees(world, watcher, target)) return false;
      const Pair pair{watcher, target};
      // Path searches take their turns by rising id, so those reports wait to be sorted.
      searches_paths_ ? pairs_.push_back(pair) : report(world, pair);
      return true;
    };
    // The last target is seldom much further away now, so try that radius first.
    const Fixed last = Fixed::from_raw(world.read(watcher.id, *distance_, 0));
    const Fixed near = std::max(last, Fixed{}) + Fixed::one();
    if (near < range_ && world.nearest(notices_, watcher, near, take)) return;
    if (!world.nearest(notices_, watcher, range_, take)) lose_target(world, watcher.id);
  }

  /// Does nothing, and returns false, unless there are fewer targets than watchers. Otherwise it
  /// leaves a pair for each watcher that has a target, by rising id.
  bool look_from_targets(Surroundings& world) {
    const auto add = [&](const Sighting& watcher, const Sighting& target) {
      if (is_in_field(watcher, target)) pairs_.emplace_back(watcher, target);
    };
    if (!visit_pairs_if_fewer(world, notices_, range_, add)) return false;
    std::sort(pairs_.begin(), pairs_.end());
    auto kept = pairs_.begin();
    for (const Pair& pair : pairs_) {
      const bool has_nearer = kept != pairs_.begin() && std::prev(kept)->watcher == pair.watcher;
      if (!has_nearer && is_in_sight(world, pair)) *kept++ = pair;
    }
    pairs_.erase(kept, pairs_.end());

    for (const Pair& pair : pairs_) seeing_.erase(pair.watcher);
    while (!seeing_.empty()) lose_target(world, seeing_.back());
    return true;
  }

  /// `target` is noticeable, and in range.
  bool sees(const Surroundings& world, const Sighting& watcher, const Sighting& target) const {
    return is_in_field(watcher, target) && is_in_sight(world, {watcher, target});
  }

  static Fixed angle_to(const Sighting& watcher, const Vec3& offset) {
    return abs(shortest_turn(yaw_of(offset) - watcher.yaw));
  }

  bool is_in_field(const Sighting& watcher, const Sighting& target) const {
    if (field_ == full_turn) return true;
    const Vec3 offset = target.position - watcher.position;
    return raw_square(offset) <= raw_square(all_round_) || flat(offset) == Vec3{} ||
           angle_to(watcher, offset) <= field_ / 2;
  }

  bool is_in_sight(const Surroundings& world, const Pair& pair) const {
    if (sees_through_walls_ || !game_->level.has_paths) return true;
    const auto [from, to] = eyes_of(world, pair);
    return world.level().is_clear(from, to, {pair.watcher, pair.target});
  }

  std::pair<Vec3, Vec3> eyes_of(const Surroundings& world, const Pair& pair) const {
    const LevelQueries& level = world.level();
    return {level.raised(pair.from, shape_->eye_height()),
            level.raised(pair.to, Fixed32{pair.target_shape->eye_height()})};
  }

  void report(Surroundings& world, const Pair& pair) {
    seeing_.insert(pair.watcher);
    const Fixed distance = length(pair.to - pair.from);
    if (path_distance_ != nullptr) {
      const Fixed walk = searches_paths_ ? path_distance(world, pair, distance) : distance;
      world.write(pair.watcher, *path_distance_, std::array{walk.raw()});
    }
    world.write(pair.watcher,
                std::array{VariableValue{entity_, std::array{Word{pair.target.number}}},
                           VariableValue{visible_, std::array{Word{1}}},
                           VariableValue{distance_, std::array{distance.raw()}},
                           VariableValue{position_, vector_words(pair.to)}});
  }

  void lose_target(Surroundings& world, EntityId watcher) {
    if (!seeing_.erase(watcher)) return;
    world.write(watcher, *visible_, std::array{Word{0}});
    world.write(watcher, *distance_, std::array{max_word});
    if (path_distance_ != nullptr) world.write(watcher, *path_distance_, std::array{max_word});
  }

  /// A straight path is measured on every tick. Any other path is searched for when the target is
  /// new, and then three times a second, if the tick's search budget allows.
  Fixed path_distance(Surroundings& world, const Pair& pair, Fixed direct) const {
    const auto under = [&](const Vec3& feet) {
      return Vec3{feet.x, world.level().floor_at(feet, *shape_), feet.z};
    };
    if (world.level().walk_straight(world.kind(), under(pair.from), under(pair.to)).arrives)
      return direct;

    const bool is_new = world.read(pair.watcher, *visible_, 0) == 0 ||
                        world.read(pair.watcher, *entity_, 0) != pair.target.number;
    const Ticks period = std::max<Ticks>(game_->settings.tick_rate / 3, 1);
    const bool is_due = is_new || (Ticks{world.now().number} + pair.watcher.index()) % period == 0;
    const Path* path = is_due ? world.find_path(under(pair.from), under(pair.to)) : nullptr;
    if (path == nullptr) {
      return is_new
                 ? Fixed::max()
                 : std::max(direct, Fixed::from_raw(world.read(pair.watcher, *path_distance_, 0)));
    }
    if (!path->arrives || !path->starts_on_mesh) return Fixed::max();
    return std::max(direct, path->length + length(flat(pair.to - path->end)));
  }

  const GameDescription* game_;
  const BodyShape* shape_;
  KindSet notices_;
  Fixed range_;
  Fixed field_;
  Fixed all_round_;
  bool sees_through_walls_;
  const Variable* entity_;
  const Variable* visible_;
  const Variable* distance_;
  const Variable* position_;
  const Variable* path_distance_ = nullptr;
  bool searches_paths_ = false;

  std::vector<Pair> pairs_;
  EntitySet seeing_;  ///< The watchers whose outputs show a target.
  bool is_fresh_ = true;
};

}  // namespace

void add_sight(Vocabulary& vocabulary) {
  vocabulary.add(SensePart{
      "sight",
      "Notices the nearest entity that it can see. NAME and NAME.position keep the last one seen "
      "and where; NAME.visible and NAME.distance say how things are now.",
      {{"notices", "[text]", "the kinds that it notices", required},
       {"range", "expression", "metres", required},
       {"field_of_view", "expression", "degrees from edge to edge; 360 unless given"},
       {"all_round_within", "expression", "metres within which it also notices what is behind it"},
       {"through_walls", "flag", "the level hides nothing from it, as with hearing"},
       {"path_distance", "flag", "it also gives NAME.path_distance: how far it is to walk"}},
      [](Arguments& arguments) { return Sight{arguments}; }});
}

}  // namespace statecast::builtins
