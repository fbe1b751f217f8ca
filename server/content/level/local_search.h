// Finds a short way round an obstacle by trying the motor's own steps. The edges of a navmesh are
// simplified, so a path along one can lead a body into something that it cannot slide past.
#pragma once

#include <bitset>

#include "physics/mover.h"

namespace statecast::level {

class LocalSearch {
 public:
  /// The corners of a walk to about `to`, which is `range` away at most. Heights are not compared.
  /// Empty if it finds none. The corners last until the next call.
  std::span<const Vec3> find(const Mover& mover, const Vec3& from, const Vec3& to, Fixed range);
  /// How many places the last search reached.
  std::size_t places() const { return places_.size(); }

 private:
  static constexpr Word cells_across = 64;

  struct Place {
    Vec3 feet;
    std::size_t parent = 0;
  };

  /// The cell that is `offset` from the start. Empty if that is too far.
  static std::optional<std::size_t> cell_at(const Vec3& offset, Fixed cell);
  /// The way to a place, with no corner that the body can cut.
  std::span<const Vec3> corners_to(std::size_t last, const Mover& mover);

  std::bitset<cells_across * cells_across> claimed_;  ///< The cells that have a place.
  std::vector<Place> places_;
  std::vector<std::pair<Wide, std::size_t>> open_;  ///< A heap, with the nearest to the goal first.
  std::vector<Vec3> corners_;
};

}  // namespace statecast::level
