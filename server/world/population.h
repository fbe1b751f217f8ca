// Stores a world's entities: their slots, and for each kind a pool of records and a grid.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "core/prefetch.h"
#include "model/game.h"
#include "world/copy_buffers.h"
#include "world/large_arrays.h"
#include "world/layer_store.h"
#include "world/motion_log.h"
#include "world/spatial_index.h"

namespace statecast {

class Population {
 public:
  explicit Population(const Game& game);

  /// The bytes that it keeps for a new entity of a kind.
  static std::size_t bytes_per_entity(const Kind& kind);
  /// The sum of `bytes_per_entity` over its entities.
  std::size_t bytes() const;
  /// Reserves memory for `copy_entities`, without touching it.
  CopyBuffers reserve_copy() const;
  /// A copy whose entities can be read by slot or by id. It has no grids and no lists by kind, so
  /// it cannot be searched or changed. `buffers` may have any size.
  Population copy_entities(const Game& game, CopyBuffers buffers) const;

  /// Reserves memory, so that a large world is never copied as it grows.
  void reserve(KindId kind, std::size_t count);
  /// A new entity whose machine has not started, or null if the world is full. It may move every
  /// other entity and record in memory.
  Entity* add(KindId kind);
  /// Gives an empty population the slots of a snapshot. `restore` then restores each entity.
  void restore_slots(std::size_t slots, std::span<const EntityId> vacancies);
  Entity& restore(EntityId id, KindId kind);
  /// Gives a new entity its body and home, and adds it to the grid.
  void put(Entity& entity, const Body& body);
  /// Lets searches find a new or restored entity, which is at `position`.
  void reveal(Entity& entity, const Vec3& position);
  void remove(Entity& entity, Tick now);

  /// Keeps the grids correct after an entity has run, and for as long as it sleeps. Returns `wake`,
  /// or the sooner tick by which it must be called again.
  Tick refile(Entity& entity, Tick now, Tick wake);
  /// Before a teleport. Searches find the entity at its old position until `clear_teleports`.
  void note_teleport(const Entity& entity, Tick now);
  void clear_teleports() {
    teleports_.clear();
    ++positions_version_;
  }

  /// Logs that an entity may look different to senses from now on.
  void note_change(const Entity& entity, Tick now);
  const MotionLog& motion_of(KindId kind) const { return pools_[index_of(kind)].motion; }
  /// Call it once the senses have run.
  void forget_changes();

  /// Calls `visit(index, position)`, in no stated order, for the entities within `radius` of
  /// `centre` as `tick` begins. `kinds` is a KindId or a KindSet.
  template <typename Kinds, typename Visit>
  void within(const Kinds& kinds, const Vec3& centre, Fixed radius, Tick tick,
              const Visit& visit) const {
    const std::size_t first = found_.size();
    search(kinds, centre, radius, tick);
    // It goes by index, since `visit` may search again and so move the stack.
    for (std::size_t i = first; i < found_.size(); ++i) {
      const Vec3 position = found_[i].position;
      visit(EntityIndex{found_[i].index}, position);
    }
    found_.shrink_to(first);
  }

  /// Calls `accept(index)` for the entities within `radius` of the entity `watcher`, which is at
  /// `centre`, until it returns true. They come by rising distance, and then by id.
  template <typename Accept>
  bool nearest(const KindSet& kinds, EntityIndex watcher, const Vec3& centre, Fixed radius,
               Tick tick, const Accept& accept) const {
    const std::size_t first = found_.size();
    search(kinds, centre, radius, tick);
    // The nearest is mostly taken, so the rest are sorted only if it is not.
    const EntityIndex best = nearest_of(found_.from(first), watcher, centre);
    bool is_taken = best != 0 && accept(best);
    if (best != 0 && !is_taken) {
      sort_by_distance(found_.from(first), centre);
      for (std::size_t i = first; i < found_.size() && !is_taken; ++i) {
        const EntityIndex index = found_[i].index;
        is_taken = index != best && index != watcher && accept(index);
      }
    }
    found_.shrink_to(first);
    return is_taken;
  }

  /// Where searches find an entity on `tick`.
  Vec3 position_before(EntityIndex index, Tick tick) const {
    if (!teleports_.empty()) [[unlikely]] {
      const auto left = std::ranges::lower_bound(teleports_, index, {}, &Located::index);
      if (left != teleports_.end() && left->index == index) return left->position;
    }
    return slots_[index].actor.body.segment.position_before(tick);
  }

  Entity* find(EntityId id) { return holds(id) ? &slots_[id.index()] : nullptr; }
  const Entity* find(EntityId id) const { return holds(id) ? &slots_[id.index()] : nullptr; }
  Entity& operator[](EntityIndex index) { return slots_[index]; }
  const Entity& operator[](EntityIndex index) const { return slots_[index]; }

  std::size_t size() const { return size_; }
  /// By index, including the vacant slots.
  std::span<const Entity> slots() const { return slots_; }
  /// The ids that new entities will take before any new slot, in order.
  const std::deque<EntityId>& vacancies() const { return vacancies_; }
  /// The id that a new entity will take after `earlier` others; id 0 if the world will be full.
  EntityId upcoming(std::size_t earlier) const;
  /// In no stated order.
  std::span<const EntityIndex> of_kind(KindId kind) const { return pools_[index_of(kind)].members; }

  const Kind& kind_of(const Entity& entity) const { return *pool_of(entity).kind; }
  std::span<Word> record(const Entity& entity) { return pool_of(entity).words.row(entity.row); }
  std::span<const Word> record(const Entity& entity) const {
    return pool_of(entity).words.row(entity.row);
  }

  std::span<Collection> collections(const Entity& entity) {
    return pool_of(entity).collections.row(entity.row);
  }
  std::span<const Collection> collections(const Entity& entity) const {
    return pool_of(entity).collections.row(entity.row);
  }

  std::span<const StoredLayer> stored_layers(const Entity& entity) const {
    return pool_of(entity).layers.row(entity.row);
  }
  const FadeStore& fades() const { return fades_; }
  LayerState layer(const Entity& entity, std::size_t i) const {
    LayerState state;
    fades_.load(stored_layers(entity)[i], state);
    return state;
  }
  /// Copies an entity's layers into `buffer`, reusing its memory.
  std::span<LayerState> layers(const Entity& entity, std::vector<LayerState>& buffer) const;
  std::vector<LayerState> layers(const Entity& entity) const;
  /// Whether any of its layers has entered a state.
  bool has_started_layers(const Entity& entity) const {
    return std::ranges::any_of(stored_layers(entity), &StoredLayer::count);
  }
  void set_layer(const Entity& entity, std::size_t i, const LayerState& state) {
    fades_.store(pool_of(entity).layers.row(entity.row)[i], state);
  }
  void set_layers(const Entity& entity, std::span<const LayerState> layers);

  /// Calls `visit(Entity&)` for each index in turn, and prefetches the entities ahead.
  template <typename Visit>
  void each_prefetched(std::span<const EntityIndex> indices, Visit visit) {
    constexpr std::size_t lead = 4;
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (i + 2 * lead < indices.size()) prefetch(&slots_[indices[i + 2 * lead]]);
      if (i + lead < indices.size()) prefetch_parts(slots_[indices[i + lead]]);
      visit(slots_[indices[i]]);
    }
  }
  /// The same for entities that the last phase visited. A short list of them is still in the cache.
  template <typename Visit>
  void each_again(std::span<const EntityIndex> indices, Visit visit) {
    constexpr std::size_t most_in_cache = 2048;
    if (indices.size() > most_in_cache) return each_prefetched(indices, visit);
    for (const EntityIndex index : indices) visit(slots_[index]);
  }
  /// Prefetches an entity's record and layers.
  void prefetch_parts(const Entity& entity) const {
    prefetch(record(entity));
    prefetch(stored_layers(entity));
  }
  /// Prefetches the cross-fades that its layers refer to.
  void prefetch_fades(const Entity& entity) const {
    for (const StoredLayer& layer : stored_layers(entity)) {
      if (layer.is_in_fade_store()) prefetch(&fades_[layer]);
    }
  }

 private:
  /// Searching the indices of this many kinds costs little more than searching one.
  static constexpr std::size_t few_kinds = 4;

  /// Rows of one width, side by side.
  template <typename Item>
  struct Rows {
    std::size_t width = 0;
    std::vector<Item> items;

    std::span<Item> row(std::size_t i) { return {items.data() + i * width, width}; }
    std::span<const Item> row(std::size_t i) const { return {items.data() + i * width, width}; }
    void reserve_rows(std::size_t rows) { reserve_large(items, rows * width); }
    void add_row() { items.resize(items.size() + width); }
    /// The last row takes its place.
    void erase_row(std::size_t i) {
      const std::span<Item> last = std::span{items}.last(width);
      if (last.data() != row(i).data()) std::ranges::move(last, row(i).begin());
      items.resize(items.size() - width);
    }
  };

  struct Pool {
    const Kind* kind = nullptr;
    std::vector<EntityIndex> members;  ///< By row.
    Rows<Word> words;
    Rows<StoredLayer> layers;
    Rows<Collection> collections;
    SpatialIndex index;
    MotionLog motion;
  };

  /// An index of all entities, so that a search among many kinds need not visit one for each.
  struct CommonIndex {
    SpatialIndex index;
    std::vector<GridEntry> grid_entries;  ///< By index.
  };

  class Positions;

  void add_to_grid(Entity& entity, const Vec3& position);
  void remove_from_grid(const Entity& entity);
  template <typename Position>
  void log_change(const Entity& entity, const Position& position);

  // searches.cpp
  /// These push the entities within `radius` of `centre` onto `found_`.
  void search(KindId kind, const Vec3& centre, Fixed radius, Tick tick) const;
  void search(const KindSet& kinds, const Vec3& centre, Fixed radius, Tick tick) const;
  /// Zero if there is none but `watcher`.
  EntityIndex nearest_of(std::span<const Located> found, EntityIndex watcher,
                         const Vec3& centre) const;
  void sort_by_distance(std::span<Located> found, const Vec3& centre) const;

  bool holds(EntityId id) const {
    return id && id.index() < slots_.size() && slots_[id.index()].id() == id;
  }
  Pool& pool_of(const Entity& entity) { return pools_[index_of(entity.kind)]; }
  const Pool& pool_of(const Entity& entity) const { return pools_[index_of(entity.kind)]; }

  std::vector<Entity> slots_{1};  ///< Slot 0 stays vacant, since id 0 means nobody.
  std::deque<EntityId> vacancies_;
  std::vector<Pool> pools_;
  std::optional<CommonIndex> common_;  ///< Empty in a game of few kinds.
  FadeStore fades_;
  mutable ScratchStack<Located> found_;  ///< A stack, since searches nest.
  std::vector<Located> teleports_;       ///< Where each came from, by rising index.
  std::vector<KindId> changed_kinds_;    ///< Those whose logs have changes.
  /// Rises when positions may have changed within a tick, to invalidate the sorted grids.
  std::uint32_t positions_version_ = 1;
  std::size_t size_ = 0;
  std::size_t reserved_ = 1;
};

}  // namespace statecast
