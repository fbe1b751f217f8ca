#include "world/lag_history.h"

#include "world/world.h"

namespace statecast {

LagHistory::LagHistory(const Game& game)
    : game_(&game), rewound_kinds_(game.kinds_that(&Kind::is_lag_compensated)) {
  if (game.players && rewound_kinds_.size() > 0)
    depth_ = game.settings.ticks(game.settings.max_rewind);
}

void LagHistory::note(const Population& population, const Changes& changes) {
  if (depth_ == 0) return;
  for (const EntityId id : changes.removed) histories_.erase(id);
  for (const EntityId id : changes.touched) {
    if (const auto past = histories_.find(id); past != histories_.end())
      remember(past->second, *population.find(id), population, changes.tick);
  }
  // As often as a client's view is refreshed.
  if (changes.tick.number % std::max<Ticks>(game_->settings.tick_rate / 5, 1) == 0)
    choose_tracked_entities(population, changes.tick);
}

void LagHistory::choose_tracked_entities(const Population& population, Tick now) {
  decltype(histories_) tracked;
  const auto track = [&](EntityIndex index, const Vec3& /*position*/) {
    const Entity& entity = population[index];
    if (tracked.contains(entity.id())) return;
    tracked.insert(histories_.extract(entity.id()));
    remember(tracked[entity.id()], entity, population, now);
  };
  for (const Placement& players : game_->players->placements) {
    for (const EntityIndex player : population.of_kind(players.kind)) {
      const Vec3 centre = population[player].actor.body.segment.position_after(now);
      population.within(rewound_kinds_, centre, game_->settings.view_radius, now + 1, track);
    }
  }
  histories_ = std::move(tracked);
}

void LagHistory::remember(std::vector<Sample>& past, const Entity& entity,
                          const Population& population, Tick now) const {
  if (!past.empty() && past.back().digest == entity.digest()) return;
  // Reuse the oldest sample's memory once the second oldest covers the furthest rewind.
  if (past.size() > 1 && past[1].tick + depth_ <= now) {
    std::ranges::rotate(past, past.begin() + 1);
  } else {
    past.emplace_back();
  }
  Sample& sample = past.back();
  sample = {now, entity.actor, std::move(sample.record), entity.noticeable, entity.digest()};
  sample.record.assign(population.record(entity).begin(), population.record(entity).end());
}

const LagHistory::Sample* LagHistory::at(EntityId id, Tick tick) const {
  const std::span<const Sample> past = samples(id);
  if (past.empty()) return nullptr;
  const auto later = std::ranges::upper_bound(past, tick, {}, &Sample::tick);
  return &*(later == past.begin() ? later : later - 1);
}

std::span<const LagHistory::Sample> LagHistory::samples(EntityId id) const {
  const auto past = histories_.find(id);
  return past == histories_.end() ? std::span<const Sample>{} : past->second;
}

/// How far an entity may have moved since the rewound tick, and still be found.
constexpr Fixed furthest_escape = Fixed::from_int(16);

std::optional<Tick> World::tick_seen_by(const EntityView& self) const {
  const Entity* player = population_.find(self.kind().lag ? self.id() : self.actor().owner);
  const std::optional<Slot> slot =
      player == nullptr ? std::nullopt : population_.kind_of(*player).lag;
  const Ticks lag = slot ? population_.record(*player)[*slot] : 0;
  return lag == 0 ? std::nullopt : std::optional{now() - 1 - lag};
}

std::optional<EntityView> World::find_as_seen(const EntityView& by, EntityId id) const {
  const std::optional<Tick> seen = tick_seen_by(by);
  const LagHistory::Sample* sample = seen ? lag_history_.at(id, *seen) : nullptr;
  return sample == nullptr ? find(id) : inspect(population_[id.index()], *sample, *seen);
}

void World::within(const EntityView& by, const KindSet& kinds, const Vec3& centre, Fixed radius,
                   Rewind rewind, VisitSighting visit) const {
  const std::optional<Tick> seen = rewind == Rewind::On ? tick_seen_by(by) : std::nullopt;
  const auto consider = [&](EntityIndex index, const Vec3& position) {
    Sighting sighting = sighting_of(population_[index], now());
    sighting.position = position;  // It may have teleported on this tick.
    if (const LagHistory::Sample* sample = seen ? lag_history_.at(sighting.id, *seen) : nullptr) {
      // An entity that has since died or been picked up is not found a second time.
      const Segment& segment = sample->actor.body.segment;
      const Tick tick = std::max(*seen, sample->tick);
      sighting = {sighting.id,
                  segment.position_after(tick),
                  segment.yaw_after(tick),
                  sample->noticeable && sighting.noticeable,
                  segment.velocity,
                  sighting.shape};
    }
    if (raw_square(sighting.position - centre) <= raw_square(radius)) visit(sighting);
  };
  population_.within(kinds, centre, seen ? radius + furthest_escape : radius, now(), consider);
}

}  // namespace statecast
