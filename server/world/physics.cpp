// The physics phase of a tick. Solid bodies move first, so that every other body meets them where
// the tick leaves them.
#include "world/blocking.h"
#include "world/world.h"

namespace statecast {
namespace {

/// In a game with solid bodies, nothing sleeps that moves further than this in a tick.
constexpr Fixed longest_sleeping_step = Fixed::ratio(1, 2);
/// A predicting client gets the solid bodies that are this near its player.
constexpr Fixed predicted_range = Fixed::from_int(6);

Fixed sleeping_reach(const Kind& kind) { return kind.motor.reach({}, {}) + longest_sleeping_step; }

bool is_solid_now(const EntityView& self) { return !self.behaviour().blocks || is_blocking(self); }

SolidBody solid_body_of(const EntityView& self) {
  return SolidBody::of(self.id(), self.kind().shape(), self.actor().body.segment);
}

}  // namespace

World::SolidKinds::SolidKinds(const Game& game)
    : solid(game.kinds_that([](const Kind& kind) { return kind.shape().is_solid; })),
      blocked(game.kinds_that(
          [&](const Kind& kind) { return !kind.shape().is_kinematic() && kind.id != game.room; })) {
  for (const KindId kind : blocked)
    longest_sleeping_reach = std::max(longest_sleeping_reach, sleeping_reach(game[kind]));
}

void World::run_physics() {
  separation_.clear();
  for (const EntityIndex index : separating_) {
    const EntityView self = inspect(population_[index]);
    if (const Fixed spacing = Separation::spacing_of(self); spacing > Fixed{})
      separation_.add(self, spacing);
  }
  separating_.clear();
  separation_.sort();

  if (solid_kinds_.solid.size() == 0)
    return population_.each_again(running_, [&](Entity& entity) { move(entity); });
  wake_near_solids();
  move_solids();
  population_.each_again(running_, [&](Entity& entity) {
    if (!solid_kinds_.solid.contains(entity.kind)) move(entity);
  });
}

/// Logic has had its turn, but an entity that was asleep had nothing to decide.
void World::wake_near_solids() {
  for (const EntityIndex index : running_) unmoved_.insert(index);
  for (const KindId kind : solid_kinds_.solid) {
    const Fixed extent = game()[kind].shape().extent();
    for (const EntityIndex solid : population_.of_kind(kind)) {
      const Vec3 centre = population_.position_before(solid, now());
      const auto wake_if_near = [&](EntityIndex index, const Vec3& position) {
        Entity& entity = population_[index];
        if (index == solid || unmoved_.contains(index) ||
            raw_square(position - centre) >
                raw_square(extent + sleeping_reach(game()[entity.kind])))
          return;
        unmoved_.insert(index);
        running_.push_back(index);
        entity.written = 0;
      };
      population_.within(solid_kinds_.blocked, centre, extent + solid_kinds_.longest_sleeping_reach,
                         now(), wake_if_near);
    }
  }
}

void World::move_solids() {
  moving_solids_.clear();
  std::ranges::copy_if(running_, std::back_inserter(moving_solids_), [&](EntityIndex index) {
    return solid_kinds_.solid.contains(population_[index].kind);
  });
  // What nothing can stop goes first, and then the lowest, so each platform is before its riders.
  std::ranges::sort(moving_solids_, {}, [&](EntityIndex index) {
    const Entity& entity = population_[index];
    return std::tuple{!game()[entity.kind].shape().is_kinematic(),
                      entity.actor.body.segment.position_before(now()).y, index};
  });
  for (const EntityIndex index : moving_solids_) move(population_[index]);
}

void World::move(Entity& entity) {
  EntityRef self = self_of(entity);
  const Kind& kind = self.kind();
  Steering steering = Interpreter::steer(self);
  if (const Fixed spacing = Separation::spacing_of(self); spacing > Fixed{})
    separation_.adjust(self, spacing, level_, steering);
  if (kind.animator.has_root_motion())
    add_root_motion(self, population_.layers(entity, layers_), steering);

  obstacles_.clear();
  const bool has_solids = solid_kinds_.solid.size() > 0;
  if (has_solids || !game().blockers().empty()) {
    const Fixed reach = kind.motor.reach(entity.actor.body, steering);
    level_.add_blockers_near(self.position(), reach, obstacles_);
    if (steering.velocity != Vec3{} || entity.actor.body.is_pushed())
      blocker_watchers_.insert(entity.index());
    if (has_solids && solid_kinds_.blocked.contains(kind.id)) meet_solids(self, reach, steering);
    unmoved_.erase(entity.index());
  }
  self.move(steering, obstacles_);
  entity.written |= self.written();
  if (self.written() != 0) note_step(entity);
}

void World::meet_solids(const EntityView& self, Fixed reach, const Steering& steering) {
  const std::size_t blockers = obstacles_.size();
  each_solid_near(self, reach, now(), [&](SolidBody solid) {
    if (unmoved_.contains(solid.entity.index())) solid.stop(now());
    obstacles_.push_back(solid.at(now()));
  });
  std::ranges::sort(std::span{obstacles_}.subspan(blockers), {}, &Obstacle::entity);

  // These are the entities that `wake_near_solids` could not be relied on to wake in time.
  const bool is_moving_solid = self.kind().shape().is_solid &&
                               (steering.velocity != Vec3{} || self.actor().body.is_pushed());
  if (obstacles_.size() > blockers || is_moving_solid || reach > sleeping_reach(self.kind()))
    sleepless_.insert(self.id().index());
}

void World::each_solid_near(const EntityView& self, Fixed reach, Tick tick,
                            FunctionRef<void(const SolidBody&)> visit) const {
  const Vec3 centre = self.actor().body.segment.position_before(tick);
  const BodyShape& shape = self.kind().shape();
  // A box that rises carries its riders, so they are no ceiling to it.
  const auto is_rider = [&](const EntityView& other, const Vec3& position) {
    return shape.is_solid && shape.is_box() && other.actor().body.riding &&
           position.y >= centre.y + shape.height;
  };
  for (const KindId kind : solid_kinds_.solid) {
    population_.within(
        kind, centre, game()[kind].shape().extent() + reach, tick,
        [&](EntityIndex index, const Vec3& position) {
          const EntityView other = inspect(population_[index]);
          if (other.id() != self.id() && is_solid_now(other) && !is_rider(other, position))
            visit(solid_body_of(other));
        });
  }
}

void World::solids_near(const Entity& player, std::vector<SolidBody>& solids) const {
  solids.clear();
  const Fixed range = std::min(predicted_range, game().settings.view_radius);
  each_solid_near(inspect(player), game()[player.kind].shape().extent() + range, now() + 1,
                  [&](const SolidBody& solid) { solids.push_back(solid); });
  if (solids.size() > limits::predicted_solids) {
    const Vec3 feet = player.actor.body.segment.position_after(now());
    const auto nearness = [&](const SolidBody& solid) {
      const Obstacle obstacle = solid.at(now());
      const Fixed height = std::clamp(feet.y, obstacle.box.at().y, obstacle.box.top());
      return std::pair{obstacle.contact_with(feet).gap + abs(height - feet.y), solid.entity};
    };
    std::ranges::nth_element(solids, solids.begin() + limits::predicted_solids, {}, nearness);
    solids.resize(limits::predicted_solids);
  }
  std::ranges::sort(solids, {}, &SolidBody::entity);
}

void World::note_step(const Entity& entity) {
  const Vec3 step = entity.actor.body.segment.velocity;
  Fixed& longest = longest_steps_[index_of(entity.kind)];
  longest =
      std::max(longest, Fixed::from_raw(abs(step.x).raw() + abs(step.y).raw() + abs(step.z).raw()));
}

void World::list_solid_boxes() {
  std::vector<Obstacle>& boxes = level_.solid_boxes();
  boxes.clear();
  for (const KindId kind : solid_kinds_.solid) {
    if (!game()[kind].shape().is_box()) continue;
    for (const EntityIndex index : population_.of_kind(kind)) {
      const EntityView self = inspect(population_[index]);
      if (is_solid_now(self)) boxes.push_back(solid_body_of(self).at(now()));
    }
  }
}

}  // namespace statecast
