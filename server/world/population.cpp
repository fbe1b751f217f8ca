#include "world/population.h"

namespace statecast {

Population::Population(const Game& game) {
  if (game.kinds.size() > few_kinds) common_ = {SpatialIndex{game.ground()}};
  for (const Kind& kind : game.kinds) {
    pools_.push_back({.kind = &kind,
                      .words = {kind.behaviour.record_words},
                      .layers = {kind.animator.layers.size()},
                      .collections = {kind.behaviour.collections.size()},
                      .index = SpatialIndex{game.ground()}});
  }
}

std::size_t Population::bytes_per_entity(const Kind& kind) {
  std::size_t bytes = sizeof(Entity) + sizeof(EntityIndex) +
                      kind.behaviour.record_words * sizeof(Word) +
                      kind.animator.layers.size() * sizeof(StoredLayer);
  for (const Collection& initial : kind.behaviour.initial_collections)
    bytes += sizeof(Collection) + std::span{initial}.size_bytes();
  return bytes;
}

std::size_t Population::bytes() const {
  std::size_t sum = 0;
  for (const Pool& pool : pools_) sum += pool.members.size() * bytes_per_entity(*pool.kind);
  return sum;
}

CopyBuffers Population::reserve_copy() const {
  CopyBuffers buffers;
  reserve_large(buffers.slots, with_headroom(slots_.size()));
  for (const Pool& pool : pools_) {
    reserve_large(buffers.records.emplace_back(), with_headroom(pool.words.items.size()));
    reserve_large(buffers.layers.emplace_back(), with_headroom(pool.layers.items.size()));
  }
  reserve_large(buffers.fades, with_headroom(fades_.size()));
  return buffers;
}

Population Population::copy_entities(const Game& game, CopyBuffers buffers) const {
  Population copy{game};
  copy.slots_ = copy_large(slots_, std::move(buffers.slots));
  copy.vacancies_ = vacancies_;
  buffers.records.resize(pools_.size());
  buffers.layers.resize(pools_.size());
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    copy.pools_[i].words.items = copy_large(pools_[i].words.items, std::move(buffers.records[i]));
    copy.pools_[i].layers.items = copy_large(pools_[i].layers.items, std::move(buffers.layers[i]));
    copy.pools_[i].collections.items = pools_[i].collections.items;
  }
  copy.fades_ = fades_.copy(std::move(buffers.fades));
  copy.size_ = size_;
  return copy;
}

void Population::reserve(KindId kind, std::size_t count) {
  Pool& pool = pools_[index_of(kind)];
  const std::size_t rows = pool.members.capacity() + count;
  pool.members.reserve(rows);
  pool.words.reserve_rows(rows);
  pool.layers.reserve_rows(rows);
  reserve_large(slots_, reserved_ += count);
}

Entity* Population::add(KindId kind) {
  if (vacancies_.empty()) {
    if (slots_.size() > limits::entities) return nullptr;
    vacancies_.push_back(EntityId::of(static_cast<EntityIndex>(slots_.size()), 0));
    slots_.emplace_back();
  }
  const EntityId id = vacancies_.front();
  vacancies_.pop_front();
  return &restore(id, kind);
}

void Population::restore_slots(std::size_t slots, std::span<const EntityId> vacancies) {
  reserve_large(slots_, with_headroom(slots));
  slots_.resize(slots);
  vacancies_.assign(vacancies.begin(), vacancies.end());
}

Entity& Population::restore(EntityId id, KindId kind) {
  ++size_;
  Pool& pool = pools_[index_of(kind)];
  Entity& entity = slots_[id.index()];
  entity = {
      .actor = {.id = id}, .kind = kind, .row = static_cast<std::uint32_t>(pool.members.size())};
  pool.members.push_back(id.index());
  pool.words.add_row();
  pool.layers.add_row();
  pool.collections.add_row();
  std::ranges::copy(pool.kind->behaviour.initial_collections, collections(entity).begin());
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
  reveal(entity, body.segment.origin);
}

template <typename Position>
void Population::log_change(const Entity& entity, const Position& position) {
  MotionLog& log = pool_of(entity).motion;
  if (!log.has_changes()) changed_kinds_.push_back(entity.kind);
  log.note(entity.id(), position, size_);
  log.set_moving(entity.row, !entity.actor.body.segment.is_still());
}

void Population::reveal(Entity& entity, const Vec3& position) {
  add_to_grid(entity, position);
  log_change(entity, [&] { return position; });
  ++positions_version_;
}

void Population::note_change(const Entity& entity, Tick now) {
  log_change(entity, [&] { return entity.actor.body.segment.position_before(now); });
}

void Population::forget_changes() {
  for (const KindId kind : changed_kinds_) pools_[index_of(kind)].motion.forget_changes();
  changed_kinds_.clear();
}

void Population::add_to_grid(Entity& entity, const Vec3& position) {
  entity.grid_entry = pool_of(entity).index.loose().insert(entity.index(), position);
  if (!common_) return;
  common_->grid_entries.resize(slots_.size());
  common_->grid_entries[entity.index()] = common_->index.loose().insert(entity.index(), position);
}

void Population::remove_from_grid(const Entity& entity) {
  slots_[pool_of(entity).index.loose().erase(entity.grid_entry)].grid_entry.place =
      entity.grid_entry.place;
  if (!common_) return;
  const GridEntry entry = common_->grid_entries[entity.index()];
  common_->grid_entries[common_->index.loose().erase(entry)].place = entry.place;
}

void Population::remove(Entity& entity, Tick now) {
  Pool& pool = pool_of(entity);
  note_change(entity, now);
  pool.motion.erase_row(entity.row, static_cast<std::uint32_t>(pool.members.size() - 1));
  ++positions_version_;
  remove_from_grid(entity);
  pool.words.erase_row(entity.row);
  for (StoredLayer& layer : pool.layers.row(entity.row)) fades_.store(layer, LayerState{});
  pool.layers.erase_row(entity.row);
  pool.collections.erase_row(entity.row);
  pool.members[entity.row] = pool.members.back();
  slots_[pool.members.back()].row = entity.row;
  pool.members.pop_back();
  --size_;

  if (const EntityId next = entity.id().successor()) vacancies_.push_back(next);
  entity = {};
}

Tick Population::refile(Entity& entity, Tick now, Tick wake) {
  const Segment& segment = entity.actor.body.segment;
  const auto extend_to = [&](const Vec3& point) {
    pool_of(entity).index.loose().extend(entity.grid_entry, point);
    if (common_) common_->index.loose().extend(common_->grid_entries[entity.index()], point);
  };
  const Vec3 position = segment.position_after(now);
  if (!Grid::range_of(entity.grid_entry).contains(position)) [[unlikely]] {
    remove_from_grid(entity);
    add_to_grid(entity, position);
  }
  extend_to(position);
  if (wake <= now + 1 || segment.is_still()) return wake;
  wake = Grid::range_of(entity.grid_entry).exit_tick(segment, now, wake);
  extend_to(segment.position_before(wake));
  return wake;
}

void Population::note_teleport(const Entity& entity, Tick now) {
  note_change(entity, now);
  const auto place = std::ranges::lower_bound(teleports_, entity.index(), {}, &Located::index);
  if (place == teleports_.end() || place->index != entity.index())
    teleports_.insert(place, {entity.index(), entity.actor.body.segment.position_before(now)});
}

std::span<LayerState> Population::layers(const Entity& entity,
                                         std::vector<LayerState>& buffer) const {
  const std::span<const StoredLayer> stored = stored_layers(entity);
  buffer.resize(stored.size(), LayerState{});
  for (std::size_t i = 0; i < stored.size(); ++i) fades_.load(stored[i], buffer[i]);
  return buffer;
}

std::vector<LayerState> Population::layers(const Entity& entity) const {
  std::vector<LayerState> all;
  layers(entity, all);
  return all;
}

void Population::set_layers(const Entity& entity, std::span<const LayerState> layers) {
  const std::span<StoredLayer> stored = pool_of(entity).layers.row(entity.row);
  for (std::size_t i = 0; i < layers.size(); ++i) fades_.store(stored[i], layers[i]);
}

}  // namespace statecast
