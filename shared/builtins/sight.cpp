// The sense of sight: the nearest entity of certain kinds that is in range, in view and not hidden.
#include "builtins/entity_set.h"
#include "builtins/filter.h"
#include "builtins/vision.h"

namespace statecast::builtins {
namespace {

class Sight {
 public:
  explicit Sight(const Arguments& arguments)
      : game_(&arguments.game()),
        shape_(&arguments.own_shape()),
        vision_(arguments),
        entity_(arguments.output("", Constant::blank(Type::Entity))),
        visible_(arguments.output("visible", Constant::blank(Type::Bool))),
        distance_(arguments.output("distance", {Type::Float, {max_word}})),
        position_(arguments.output("position", Constant::blank(Type::Vector))) {
    if (arguments.flag("path_distance"))
      path_distance_ = arguments.output("path_distance", {Type::Float, {max_word}});
    searches_paths_ = path_distance_ != nullptr && game_->level.has_solids && !shape_->floats();
  }

  void operator()(Surroundings& world) {
    const bool is_fresh = std::exchange(is_fresh_, false);
    if (is_fresh) note_earlier_reports(world);
    const auto look = [&](const Sighting& watcher) { this->look(world, watcher); };
    // Path searches fall due although nothing has moved.
    if (!is_fresh && !searches_paths_ &&
        world.each_disturbed(vision_.notices(), vision_.range(), look))
      return;

    pairs_.clear();
    if (!look_from_targets(world)) {
      world.each(world.kind(), look);
      std::sort(pairs_.begin(), pairs_.end());
    }
    for (const Pair& pair : pairs_) report(world, pair);
  }

 private:
  using Pair = Vision::Pair;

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
      if (!vision_.sees(world, watcher, target)) return false;
      const Pair pair{watcher, target};
      // Path searches take their turns by rising id, so those reports wait to be sorted.
      searches_paths_ ? pairs_.push_back(pair) : report(world, pair);
      return true;
    };
    // The last target is seldom much further away now, so try that radius first.
    const Fixed last = Fixed::from_raw(world.read(watcher.id, *distance_, 0));
    const Fixed near = std::max(last, Fixed{}) + Fixed::one();
    if (near < vision_.range() && world.nearest(vision_.notices(), watcher, near, take)) return;
    if (!world.nearest(vision_.notices(), watcher, vision_.range(), take))
      lose_target(world, watcher.id);
  }

  /// Does nothing, and returns false, unless there are fewer targets than watchers. Otherwise it
  /// leaves a pair for each watcher that has a target, by rising id.
  bool look_from_targets(Surroundings& world) {
    const auto add = [&](const Sighting& watcher, const Sighting& target) {
      if (vision_.is_in_field(watcher, target)) pairs_.emplace_back(watcher, target);
    };
    if (!visit_pairs_if_fewer(world, vision_.notices(), vision_.range(), add)) return false;
    std::sort(pairs_.begin(), pairs_.end());
    auto kept = pairs_.begin();
    for (const Pair& pair : pairs_) {
      const bool has_nearer = kept != pairs_.begin() && std::prev(kept)->watcher == pair.watcher;
      if (!has_nearer && vision_.is_in_sight(world, pair)) *kept++ = pair;
    }
    pairs_.erase(kept, pairs_.end());

    for (const Pair& pair : pairs_) seeing_.erase(pair.watcher);
    while (!seeing_.empty()) lose_target(world, seeing_.back());
    return true;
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
  Vision vision_;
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
