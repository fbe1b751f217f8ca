// A population's spatial searches.
#include "world/population.h"

namespace statecast {
namespace {

/// Testing this many entities costs less than asking a grid which to test.
constexpr std::size_t few_entities = 8;
/// Searching a kind's grid costs about as much as scanning this many entities.
constexpr std::size_t entities_per_grid = 64;

}  // namespace

/// What a `SpatialIndex` needs to know of one pool's entities or, with no pool, of all.
class Population::Positions {
 public:
  Positions(const Population& population, const Pool* pool, Tick tick)
      : population_(population), pool_(pool), tick_(tick) {}

  std::uint64_t version() const {
    return std::uint64_t{population_.positions_version_} << 32 | tick_.number;
  }
  std::size_t size() const { return pool_ != nullptr ? pool_->members.size() : population_.size(); }

  template <typename Visit>
  void each(const Visit& visit) const {
    for (const Pool& pool : pool_ != nullptr ? std::span{pool_, 1} : population_.pools_) {
      for (const EntityIndex index : pool.members) visit(index);
    }
  }

  Vec3Packed position(EntityIndex index) const { return population_.position_before(index, tick_); }
  void prefetch(EntityIndex index) const {
    statecast::prefetch(&population_[index].actor.body.segment);
  }

 private:
  const Population& population_;
  const Pool* pool_;
  Tick tick_;
};

void Population::search(KindId kind, const Vec3& centre, Fixed radius, Tick tick) const {
  if (radius < Fixed{}) return;
  const Pool& pool = pools_[index_of(kind)];
  const Positions positions{*this, &pool, tick};
  if (pool.members.size() <= few_entities) {
    SpatialIndex::scan(positions, pool.members, centre, radius, found_);
  } else {
    pool.index.search(positions, centre, radius, SIZE_MAX, found_);
  }
}

void Population::search(const KindSet& kinds, const Vec3& centre, Fixed radius, Tick tick) const {
  const std::size_t first = found_.size();
  if (kinds.size() > few_kinds && radius >= Fixed{} &&
      common_->index.search(Positions{*this, nullptr, tick}, centre, radius,
                            kinds.size() * entities_per_grid, found_)) {
    const auto unwanted = std::ranges::remove_if(found_.from(first), [&](const Located& found) {
      return !kinds.contains(slots_[found.index].kind);
    });
    return found_.shrink_to(found_.size() - unwanted.size());
  }
  for (const KindId kind : kinds) search(kind, centre, radius, tick);
}

EntityIndex Population::nearest_of(std::span<const Located> found, EntityIndex watcher,
                                   const Vec3& centre) const {
  EntityIndex best = 0;
  Word least = max_word;
  for (const Located& each : found) {
    // Two entities are near enough for their squared distance to fit.
    const Word square = each.index == watcher
                            ? max_word
                            : static_cast<Word>(squared_distance(each.position, centre));
    if (square == least && best != 0 && slots_[each.index].id() < slots_[best].id()) [[unlikely]]
      best = each.index;
    best = square < least ? each.index : best;
    least = std::min(square, least);
  }
  return best;
}

void Population::sort_by_distance(std::span<Located> found, const Vec3& centre) const {
  std::ranges::sort(found, {}, [&](const Located& each) {
    return std::pair{squared_distance(each.position, centre), slots_[each.index].id()};
  });
}

}  // namespace statecast
