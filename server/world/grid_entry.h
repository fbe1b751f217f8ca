// An entity's place in a `Grid`.
#pragma once

#include <algorithm>
#include <cstdint>

namespace statecast {

/// A box on the ground, in steps from the corner of a cell's range. Both ends are included.
///
/// Each bound has a byte, and the upper bounds count backwards. So a larger box is smaller in every
/// byte, and one subtraction compares all four.
class GridBox {
 public:
  static constexpr std::uint32_t steps = 128;

  GridBox() = default;
  GridBox(std::uint32_t min_x, std::uint32_t min_z, std::uint32_t max_x, std::uint32_t max_z)
      : bytes_((min_x | min_z << 8 | max_x << 16 | max_z << 24) ^ upper_bounds) {}

  bool contains(GridBox other) const { return is_at_most(bytes_, other.bytes_); }
  bool overlaps(GridBox other) const {
    // Each lower bound must be at most the other's upper bound, and the reverse.
    return is_at_most(bytes_, (other.bytes_ >> 16 | other.bytes_ << 16) ^ all_bounds);
  }

  GridBox joined(GridBox other) const {
    GridBox both;
    for (std::uint32_t byte = 0xff; byte != 0; byte <<= 8)
      both.bytes_ |= std::min(bytes_ & byte, other.bytes_ & byte);
    return both;
  }

 private:
  static constexpr std::uint32_t upper_bounds = 0x7f7f0000;
  static constexpr std::uint32_t all_bounds = 0x7f7f7f7f;

  /// Byte by byte. A byte that is too large borrows the top bit that was set above it.
  static bool is_at_most(std::uint32_t a, std::uint32_t b) {
    return (((b | ~all_bounds) - a) & ~all_bounds) == ~all_bounds;
  }

  std::uint32_t bytes_ = 0;
};

struct GridEntry {
  struct Cell {
    std::uint16_t column = 0, row = 0;

    bool is_between(Cell low, Cell high) const {
      return column >= low.column && column <= high.column && row >= low.row && row <= high.row;
    }
  };

  Cell cell;
  GridBox box;
  std::uint32_t place = 0;  ///< The index among the cell's members.
};

}  // namespace statecast
