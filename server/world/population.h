// A world's entities: their slots, and for each kind a pool of records and a grid.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "game/game.h"
#include "world/grid.h"

namespace statecast {

class Population {
 public:
  explicit Population(const Game& game);

  /// Makes room ahead of time, so that a large world is never copied as it grows.
  void reserve(KindId kind, std::size_t count);
  /// A new entity whose machine has not started, or null if the world is full. It may move every
  /// other entity and record in memory.
  Entity* add(KindId kind);
  /// Lays out an empty population as that of a saved world, whose entities are then put back.
  void lay_out(std::size_t slots, std::span<const EntityId> vacancies);
  Entity& put_back(EntityId id, KindId kind);
  /// Gives a new entity its place.
  void put(Entity& entity, const Body& body);
  /// Makes an entity one that searches find, at `position`.
  void file(Entity& entity, const Vec3& position) { pool_of(entity).grid.insert(entity, position); }
  void remove(Entity& entity);
  /// Keeps the grid true after a step. Returns the tick on which it must be called again.
  Tick refile(Entity& entity, Tick now);

  Entity* find(EntityId id) { return holds(id) ? &slots_[id.index()] : nullptr; }
  const Entity* find(EntityId id) const { return holds(id) ? &slots_[id.index()] : nullptr; }
  Entity& operator[](EntityIndex index) { return slots_[index]; }
  const Entity& operator[](EntityIndex index) const { return slots_[index]; }

  std::size_t size() const { return size_; }
  /// By index, the vacant ones too.
  std::span<const Entity> slots() const { return slots_; }
  /// The ids that new entities will take before any new slot, in order.
  const std::deque<EntityId>& vacancies() const { return vacancies_; }
  /// The id that a new entity will take after `earlier` others; nobody if the world will be full.
  EntityId upcoming(std::size_t earlier) const;
  /// In no stated order.
  std::span<const EntityIndex> of_kind(KindId kind) const { return pools_[index_of(kind)].members; }
  const Grid& grid(KindId kind) const { return pools_[index_of(kind)].grid; }

  const Kind& kind_of(const Entity& entity) const { return *pool_of(entity).kind; }
  std::span<Word> record(const Entity& entity) { return pool_of(entity).words.row(entity.row); }
  std::span<const Word> record(const Entity& entity) const {
    return pool_of(entity).words.row(entity.row);
  }
  std::span<LayerState> layers(const Entity& entity) {
    return pool_of(entity).layers.row(entity.row);
  }
  std::span<const LayerState> layers(const Entity& entity) const {
    return pool_of(entity).layers.row(entity.row);
  }

 private:
  /// Rows of one width, side by side.
  template <typename Item>
  struct Table {
    std::size_t width = 0;
    std::vector<Item> items;

    std::span<Item> row(std::size_t i) { return {items.data() + i * width, width}; }
    std::span<const Item> row(std::size_t i) const { return {items.data() + i * width, width}; }
    void add_row() { items.resize(items.size() + width); }
    /// The last row takes its place.
    void erase_row(std::size_t i) {
      const std::span<const Item> last = std::span{items}.last(width);
      if (last.data() != row(i).data()) std::ranges::copy(last, row(i).begin());
      items.resize(items.size() - width);
    }
  };

  struct Pool {
    const Kind* kind = nullptr;
    std::vector<EntityIndex> members;  ///< By row.
    Table<Word> words;
    Table<LayerState> layers;
    Grid grid;
  };

  bool holds(EntityId id) const {
    return id && id.index() < slots_.size() && slots_[id.index()].id() == id;
  }
  Pool& pool_of(const Entity& entity) { return pools_[index_of(entity.kind)]; }
  const Pool& pool_of(const Entity& entity) const { return pools_[index_of(entity.kind)]; }

  std::vector<Entity> slots_{1};  ///< Slot 0 stays vacant: its first id would be nobody.
  std::deque<EntityId> vacancies_;
  std::vector<Pool> pools_;
  std::size_t size_ = 0;
  std::size_t reserved_ = 1;
};

}  // namespace statecast
