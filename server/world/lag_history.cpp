#include "world/lag_history.h"

namespace statecast {

LagHistory::LagHistory(const Game& game)
    : game_(&game), sought_(game.kinds_that(&Kind::is_sought)) {
  if (game.players && sought_.size() > 0) depth_ = game.settings.ticks(game.settings.max_rewind);
}

void LagHistory::note(const Population& population, const Changes& changes) {
  if (depth_ == 0) return;
  for (const EntityId id : changes.removed) pasts_.erase(id);
  for (const EntityId id : changes.touched) {
    if (const auto past = pasts_.find(id); past != pasts_.end())
      remember(past->second, *population.find(id), population, changes.tick);
  }
  // As often as a client's view is refreshed.
  if (changes.tick.number % std::max<Ticks>(game_->settings.tick_rate / 5, 1) == 0)
    choose_whom_to_follow(population, changes.tick);
}

void LagHistory::choose_whom_to_follow(const Population& population, Tick now) {
  decltype(pasts_) followed;
  const auto follow = [&](EntityIndex index, const Vec3& /*position*/) {
    const Entity& entity = population[index];
    if (followed.contains(entity.id())) return;
    followed.insert(pasts_.extract(entity.id()));
    remember(followed[entity.id()], entity, population, now);
  };
  for (const Placement& players : game_->players->placements) {
    for (const EntityIndex player : population.of_kind(players.kind)) {
      const Vec3 centre = population[player].actor.body.segment.position_after(now);
      population.within(sought_, centre, game_->settings.view_radius, now + 1, follow);
    }
  }
  pasts_ = std::move(followed);
}

void LagHistory::remember(std::vector<Moment>& past, const Entity& entity,
                          const Population& population, Tick now) const {
  if (!past.empty() && past.back().digest == entity.digest) return;
  // Reuse the oldest sample's memory once the second oldest covers the furthest rewind.
  if (past.size() > 1 && past[1].tick + depth_ <= now) {
    std::ranges::rotate(past, past.begin() + 1);
  } else {
    past.emplace_back();
  }
  Moment& moment = past.back();
  moment = {now, entity.actor, std::move(moment.record), entity.noticeable, entity.digest};
  moment.record.assign(population.record(entity).begin(), population.record(entity).end());
}

const LagHistory::Moment* LagHistory::at(EntityId id, Tick tick) const {
  const auto past = pasts_.find(id);
  if (past == pasts_.end()) return nullptr;
  const auto later = std::ranges::upper_bound(past->second, tick, {}, &Moment::tick);
  return &*(later == past->second.begin() ? later : later - 1);
}

std::span<const LagHistory::Moment> LagHistory::moments(EntityId id) const {
  const auto past = pasts_.find(id);
  return past == pasts_.end() ? std::span<const Moment>{} : past->second;
}

}  // namespace statecast
