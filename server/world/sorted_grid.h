// A fine grid of exact positions, made for one tick on which a kind is searched very often.
#pragma once

#include <span>
#include <vector>

#include "world/located.h"

namespace statecast {

/// The entities are sorted by cell, so each row of a search is one run of memory. The cells repeat
/// in both directions, so their number follows the number of entities and not the level's size.
class SortedGrid {
 public:
  /// A cell's side is 2 to the power of `cell_bits`, in raw units.
  void sort(std::span<const Located> entities, int cell_bits);
  int cell_bits() const { return cell_bits_; }

  /// Whether a search of this radius covers few enough cells.
  bool suits(Fixed radius) const {
    return radius <= longest_radius && radius.raw() >> cell_bits_ < widest_search / 2 - 1;
  }

  /// Calls `visit(std::span<const Located>)` with every entity within `radius` of `centre`, and
  /// some others. The grid must suit the radius, and the centre must be within 2^62 of the origin.
  template <typename Visit>
  void near(const Vec3& centre, Fixed radius, const Visit& visit) const {
    const Word first = column_of(centre.x.raw() - radius.raw());
    const Word last = column_of(centre.x.raw() + radius.raw());
    const Word last_row = (centre.z.raw() + radius.raw()) >> cell_bits_;
    for (Word row = (centre.z.raw() - radius.raw()) >> cell_bits_; row <= last_row; ++row) {
      const std::uint32_t* starts = &starts_[(row & (side_ - 1)) * side_];
      const auto visit_cells = [&](Word from, Word end) {
        visit(std::span{sorted_.data() + starts[from], sorted_.data() + starts[end]});
      };
      if (first > last) [[unlikely]]
        visit_cells(first, side_);
      visit_cells(first > last ? 0 : first, last + 1);
    }
  }

 private:
  /// In cells. No side has fewer, so a search meets no cell twice.
  static constexpr Word widest_search = 16;
  /// So that adding it to a centre cannot overflow.
  static constexpr Fixed longest_radius = Fixed::from_raw(Word{1} << 61);

  Word column_of(Word raw) const { return raw >> cell_bits_ & (side_ - 1); }

  int cell_bits_ = 0;
  Word side_ = 0;                      ///< In cells. A power of two.
  std::vector<Located> sorted_;        ///< By row, and then by column.
  std::vector<std::uint32_t> starts_;  ///< Of each cell in `sorted_`, and then its end.
};

}  // namespace statecast
