#include "world/population.h"

namespace statecast {

Population::Population(const Game& game) {
  for (const Kind& kind : game.kinds) {
    pools_.push_back({.kind = &kind,
                      .words = {kind.behaviour.record_words},
                      .layers = {kind.animator.layers.size()}});
  }
}

void Population::reserve(KindId kind, std::size_t count) {
  Pool& pool = pools_[index_of(kind)];
  const std::size_t rows = pool.members.capacity() + count;
  pool.members.reserve(rows);
  pool.words.items.reserve(rows * pool.words.width);
  pool.layers.items.reserve(rows * pool.layers.width);
  slots_.reserve(reserved_ += count);
}

Entity* Population::add(KindId kind) {
  if (vacancies_.empty()) {
    if (slots_.size() > limits::entities) return nullptr;
    vacancies_.push_back(EntityId::of(static_cast<EntityIndex>(slots_.size()), 0));
    slots_.emplace_back();
  }
  const EntityId id = vacancies_.front();
  vacancies_.pop_front();
  return &put_back(id, kind);
}

void Population::lay_out(std::size_t slots, std::span<const EntityId> vacancies) {
  slots_.resize(slots);
  vacancies_.assign(vacancies.begin(), vacancies.end());
}

Entity& Population::put_back(EntityId id, KindId kind) {
  ++size_;
  Pool& pool = pools_[index_of(kind)];
  Entity& entity = slots_[id.index()];
  entity = {
      .actor = {.id = id}, .kind = kind, .row = static_cast<std::uint32_t>(pool.members.size())};
  pool.members.push_back(id.index());
  pool.words.add_row();
  pool.layers.add_row();
  std::ranges::copy(pool.kind->behaviour.initial, record(entity).begin());
  return entity;
}

EntityId Population::upcoming(std::size_t earlier) const {
  if (earlier < vacancies_.size()) return vacancies_[earlier];
  const std::size_t index = slots_.size() + earlier - vacancies_.size();
  return index > limits::entities ? EntityId{} : EntityId::of(static_cast<EntityIndex>(index), 0);
}

void Population::put(Entity& entity, const Body& body) {
  entity.actor.body = body;
  entity.actor.home = body.segment.origin;
  file(entity, body.segment.origin);
}

void Population::remove(Entity& entity) {
  Pool& pool = pool_of(entity);
  pool.grid.erase(entity, slots_);
  pool.words.erase_row(entity.row);
  pool.layers.erase_row(entity.row);
  pool.members[entity.row] = pool.members.back();
  slots_[pool.members.back()].row = entity.row;
  pool.members.pop_back();
  --size_;

  if (const EntityId next = entity.id().successor()) vacancies_.push_back(next);
  entity = {};
}

Tick Population::refile(Entity& entity, Tick now) {
  const Segment& segment = entity.actor.body.segment;
  const Vec3 position = segment.position_after(now);
  if (!Grid::range_of(entity).contains(position)) {
    Grid& grid = pool_of(entity).grid;
    grid.erase(entity, slots_);
    grid.insert(entity, position);
  } else if (segment.since == now) {
    pool_of(entity).grid.update(entity);
  }
  return Grid::range_of(entity).exit_tick(segment, now);
}

}  // namespace statecast
