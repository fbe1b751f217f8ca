// Finds the entities near a point, among one kind or among all. It picks the cheaper of two grids.
#pragma once

#include <bit>

#include "core/prefetch.h"
#include "world/grid.h"
#include "world/sorted_grid.h"

namespace statecast {

/// The loose grid is always up to date, but its searches pass over many entities that are too far
/// away. Once that has cost as much on one tick as sorting would, it sorts. So a few searches cost
/// nothing for each entity, and very many cost little each.
class SpatialIndex {
 public:
  explicit SpatialIndex(const Area& ground) : loose_(ground) {}

  Grid& loose() { return loose_; }

  /// Pushes the entities within `radius` of `centre`, and returns true. If the loose grid would
  /// have to scan more than `most`, it does nothing and returns false.
  ///
  /// `entities` has `size()`, `each(visit)` for their indices, `position(index)`,
  /// `prefetch(index)`, and a `version()` that changes whenever any of that may have.
  template <typename Entities>
  bool search(const Entities& entities, const Vec3& centre, Fixed radius, std::size_t most,
              ScratchStack<Located>& found) const {
    if (version_ != entities.version()) {
      version_ = entities.version();
      is_sorted_ = false;
      waste_ = {};
    }
    const std::size_t first = found.size();
    const Sphere sphere{centre, radius};
    std::size_t cost = 0;
    if (is_sorted_ && sorted_.suits(radius)) {
      sorted_.near(sphere.centre, radius, [&](std::span<const Located> run) {
        found.push_if(run, std::identity{}, sphere);
        cost += run.size();
      });
      cost -= found.size() - first;
    } else {
      const std::optional<std::size_t> scanned =
          loose_.near(sphere.centre, radius, most, candidates_);
      if (!scanned) return false;
      for (const EntityIndex index : candidates_.from(0)) entities.prefetch(index);
      found.push_if(candidates_.from(0), locator(entities), sphere);
      cost = loose_search_cost + *scanned +
             candidate_cost * (candidates_.size() - (found.size() - first));
      candidates_.shrink_to(0);
    }
    waste_.add(cost, radius);
    if (waste_.cost > sorting_cost * entities.size()) [[unlikely]]
      sort(entities);
    return true;
  }

  /// The same with no grid, for very few entities.
  template <typename Entities>
  static void scan(const Entities& entities, std::span<const EntityIndex> indices,
                   const Vec3& centre, Fixed radius, ScratchStack<Located>& found) {
    found.push_if(indices, locator(entities), Sphere{centre, radius});
  }

 private:
  // In the time that the loose grid takes to scan one entity.
  static constexpr std::size_t loose_search_cost = 25;
  static constexpr std::size_t candidate_cost = 4;
  static constexpr std::size_t sorting_cost = 6;

  struct Sphere {
    /// Far beyond any level, and near enough for differences and their squares not to overflow.
    static constexpr Fixed far = Fixed::from_raw(Word{1} << 61);

    Vec3 centre;
    Wide square;

    Sphere(const Vec3& at, Fixed radius)
        : centre{std::clamp(at.x, -far, far), std::clamp(at.y, -far, far),
                 std::clamp(at.z, -far, far)},
          square(raw_square(radius)) {}

    bool operator()(const auto& /*source*/, const Located& entity) const {
      return squared_distance(entity.position, centre) <= square;
    }
  };

  /// What searches have spent on entities that were too far away, since the last sort.
  struct Waste {
    std::size_t cost = 0;
    std::size_t searches = 0;
    std::size_t radius_bits = 0;  ///< The sum of the logarithms of their radii.

    void add(std::size_t spent, Fixed radius) {
      cost += spent;
      ++searches;
      radius_bits += std::bit_width(static_cast<std::uint64_t>(radius.raw()));
    }
  };

  template <typename Entities>
  static auto locator(const Entities& entities) {
    return [&](EntityIndex index) { return Located{index, entities.position(index)}; };
  }

  /// The cells are a little wider than the usual radius.
  template <typename Entities>
  [[gnu::noinline]] void sort(const Entities& entities) const {
    const Waste waste = std::exchange(waste_, {});
    const auto cell_bits =
        static_cast<int>((waste.radius_bits + waste.searches / 2) / waste.searches);
    if (is_sorted_ && cell_bits == sorted_.cell_bits()) return;
    unsorted_.clear();
    entities.each([&](EntityIndex index) { unsorted_.push_back(locator(entities)(index)); });
    sorted_.sort(unsorted_, cell_bits);
    is_sorted_ = true;
  }

  Grid loose_;
  mutable ScratchStack<EntityIndex> candidates_;
  mutable std::uint64_t version_ = 0;
  mutable Waste waste_;
  mutable bool is_sorted_ = false;
  mutable std::vector<Located> unsorted_;
  mutable SortedGrid sorted_;
};

}  // namespace statecast
