#include "builtins/vision.h"

#include <fmt/format.h>

#include "builtins/sense_verdicts.h"

namespace statecast::builtins {

Vision::Vision(const Arguments& arguments)
    : game_(&arguments.game()),
      shape_(&arguments.own_shape()),
      notices_(arguments.kinds("notices")),
      range_(arguments.constant("range", {}, {}, Fixed::from_int(2 * limits::world_metres))),
      field_(arguments.constant("field_of_view", full_turn, {}, full_turn)),
      all_round_(arguments.constant("all_round_within", {}, {}, range_)),
      sees_through_walls_(arguments.flag("through_walls")) {
  arguments.show_view_cone(range_, field_);
  arguments.explain_with(std::bind_front(&Vision::explain, *this));
}

std::vector<SenseVerdict> Vision::explain(const Surroundings& world,
                                          const Sighting& watcher) const {
  std::optional<Sighting> seen;
  world.nearest(notices_, watcher, range_, [&](const Sighting& target) {
    if (sees(world, watcher, target)) seen = target;
    return seen.has_value();
  });
  std::vector<Sighting> subjects = nearest_subjects(world, notices_, watcher, range_);
  if (seen && std::ranges::count(subjects, seen->id, &Sighting::id) == 0) subjects.push_back(*seen);

  std::vector<SenseVerdict> verdicts;
  for (const Sighting& target : subjects)
    verdicts.push_back(verdict_on(world, watcher, target, seen ? seen->id : EntityId{}));
  return verdicts;
}

SenseVerdict Vision::verdict_on(const Surroundings& world, const Sighting& watcher,
                                const Sighting& target, EntityId seen) const {
  const Vec3 offset = target.position - watcher.position;
  const std::string distance = in_metres(length(offset));
  if (target.id == seen) return {target.id, true, "seen, at " + distance};
  if (!target.noticeable) return not_noticeable(target);
  if (raw_square(offset) > raw_square(range_)) {
    return {target.id, false,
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

}  // namespace statecast::builtins
