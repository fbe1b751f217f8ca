// The sense of sight: the nearest entity of certain kinds that is in range, in view and not hidden.
#include "builtins/filter.h"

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
    arguments.show_view_cone(range_, field_);
  }

  void operator()(Surroundings& world) {
    if (std::exchange(is_fresh_, false))
      world.each(world.kind(), [&](const Sighting& watcher) { seeing_.push_back(watcher.id); });
    pairs_.clear();
    gather(world);
    keep_nearest_in_sight(world, 0);

    for (const EntityId watcher : seeing_) {
      if (std::ranges::binary_search(pairs_, watcher, {}, &Pair::watcher)) continue;
      world.write(watcher, *visible_, std::array{Word{0}});
      world.write(watcher, *distance_, std::array{max_word});
      if (path_distance_ != nullptr) world.write(watcher, *path_distance_, std::array{max_word});
    }
    seeing_.clear();
    if (seeing_.capacity() > 2 * pairs_.capacity()) seeing_.shrink_to_fit();
    for (const Pair& pair : pairs_) {
      report(world, pair);
      seeing_.push_back(pair.watcher);
    }
  }

 private:
  struct Pair {
    EntityId watcher;
    EntityId target;
    Word square = 0;  ///< The squared distance. The world is small enough for it to fit.
    Vec3Packed from, to;
    Fixed32 target_eye_height;
    bool is_in_sight = false;  ///< Line of sight has been checked already.

    bool operator<(const Pair& other) const {
      if (watcher != other.watcher) return watcher < other.watcher;
      return square != other.square ? square < other.square : target < other.target;
    }
  };

  void consider(const Sighting& watcher, const Sighting& target) {
    const Vec3 offset = target.position - watcher.position;
    const Wide square = raw_square(offset);
    const bool is_anywhere =
        field_ == full_turn || square <= raw_square(all_round_) || flat(offset) == Vec3{};
    if (is_anywhere || abs(shortest_turn(yaw_of(offset) - watcher.yaw)) <= field_ / 2) {
      pairs_.push_back({watcher.id, target.id, saturate(square), watcher.position, target.position,
                        target.shape->eye_height()});
    }
  }

  void gather(Surroundings& world) {
    const auto add = [&](const Sighting& watcher, const Sighting& target) {
      consider(watcher, target);
    };
    if (visit_pairs_if_fewer(world, notices_, range_, add)) return;
    world.each(world.kind(), [&](const Sighting& watcher) {
      // The last target is seldom much further away now, so try that radius first.
      const Fixed last = Fixed::from_raw(world.read(watcher.id, *distance_, 0));
      const Fixed near = std::max(last, Fixed{}) + Fixed::one();
      if (near >= range_ || !look(world, watcher, near)) look(world, watcher, range_);
    });
  }

  /// Adds a pair for the nearest target in line of sight, and returns whether there is one.
  bool look(Surroundings& world, const Sighting& watcher, Fixed radius) {
    const std::size_t first = pairs_.size();
    world.within(notices_, watcher.position, radius, [&](const Sighting& target) {
      if (target.noticeable && target.id != watcher.id) consider(watcher, target);
    });
    keep_nearest_in_sight(world, first);
    return pairs_.size() > first;
  }

  /// Reduces the pairs from `first` on to the nearest visible one for each watcher, by rising id.
  void keep_nearest_in_sight(Surroundings& world, std::size_t first) {
    const std::span candidates = std::span{pairs_}.subspan(first);
    std::sort(candidates.begin(), candidates.end());
    std::size_t kept = 0;
    for (Pair& pair : candidates) {
      if (kept > 0 && candidates[kept - 1].watcher == pair.watcher) continue;
      pair.is_in_sight = pair.is_in_sight || is_in_sight(world, pair);
      if (pair.is_in_sight) candidates[kept++] = pair;
    }
    pairs_.resize(first + kept);
  }

  bool is_in_sight(const Surroundings& world, const Pair& pair) const {
    if (sees_through_walls_ || !game_->level.has_paths) return true;
    const LevelQueries& level = world.level();
    return level.is_clear(level.raised(pair.from, shape_->eye_height()),
                          level.raised(pair.to, pair.target_eye_height),
                          {pair.watcher, pair.target});
  }

  void report(Surroundings& world, const Pair& pair) const {
    const Vec3 at = pair.to;
    if (path_distance_ != nullptr)
      world.write(pair.watcher, *path_distance_, std::array{path_distance(world, pair).raw()});
    world.write(pair.watcher, *entity_, std::array{Word{pair.target.number}});
    world.write(pair.watcher, *visible_, std::array{Word{1}});
    world.write(pair.watcher, *distance_, std::array{length(at - pair.from).raw()});
    world.write(pair.watcher, *position_, vector_words(at));
  }

  /// A straight path is measured on every tick. Any other path is searched for when the target is
  /// new, and then three times a second, if the tick's search budget allows.
  Fixed path_distance(Surroundings& world, const Pair& pair) const {
    const Fixed direct = length(pair.to - pair.from);
    if (!game_->level.has_solids || shape_->floats()) return direct;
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

  std::vector<Pair> pairs_;
  std::vector<EntityId> seeing_;  ///< The watchers that saw a target on the last tick.
  bool is_fresh_ = true;          ///< Before the first run, any watcher may have a target.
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
