// Lag compensation: searches and projectiles find other entities where their player saw them.
#include "world/world.h"

namespace statecast {
namespace {

/// How far an entity may have moved since the rewound tick, and still be found.
constexpr Fixed furthest_escape = Fixed::from_int(16);

}  // namespace

std::optional<Tick> World::tick_seen_by(const EntityView& self) const {
  const Entity* player = population_.find(self.kind().lag ? self.id() : self.actor().owner);
  const std::optional<Slot> slot =
      player == nullptr ? std::nullopt : population_.kind_of(*player).lag;
  const Ticks lag = slot ? population_.record(*player)[*slot] : 0;
  return lag == 0 ? std::nullopt : std::optional{now() - 1 - lag};
}

std::optional<EntityView> World::find_as_seen(const EntityView& by, EntityId id) const {
  const std::optional<Tick> seen = tick_seen_by(by);
  const LagHistory::Moment* moment = seen ? lag_history_.at(id, *seen) : nullptr;
  return moment == nullptr ? find(id) : inspect(population_[id.index()], *moment, *seen);
}

void World::within(const EntityView& by, const KindSet& kinds, const Vec3& centre, Fixed radius,
                   Rewind rewind, VisitSighting visit) const {
  const std::optional<Tick> seen = rewind == Rewind::On ? tick_seen_by(by) : std::nullopt;
  const auto consider = [&](EntityIndex index, const Vec3& position) {
    Sighting sighting = sighting_of(population_[index]);
    sighting.position = position;  // It may have teleported on this tick.
    if (const LagHistory::Moment* moment = seen ? lag_history_.at(sighting.id, *seen) : nullptr) {
      // An entity that has since died or been picked up is not found a second time.
      const Segment& segment = moment->actor.body.segment;
      const Tick tick = std::max(*seen, moment->tick);
      sighting = {sighting.id, segment.position_after(tick), segment.yaw_after(tick),
                  moment->noticeable && sighting.noticeable, segment.velocity};
    }
    if (raw_square(sighting.position - centre) <= raw_square(radius)) visit(sighting);
  };
  population_.within(kinds, centre, seen ? radius + furthest_escape : radius, now(), consider);
}

}  // namespace statecast
