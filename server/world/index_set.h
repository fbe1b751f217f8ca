// A set of entities that is cheap to add to, and empties in order of index.
#pragma once

#include <bit>
#include <utility>
#include <vector>

#include "world/entity.h"

namespace statecast {

/// Two levels of bits, so that draining a few members of a million reads a few hundred words.
class IndexSet {
 public:
  void insert(EntityIndex index) {
    const std::size_t word = index / width;
    if (word >= bits_.size()) grow(word);
    bits_[word] |= Bits{1} << index % width;
    summary_[word / width] |= Bits{1} << word % width;
  }

  bool contains(EntityIndex index) const {
    return index / width < bits_.size() && (bits_[index / width] >> index % width & 1) != 0;
  }

  /// Returns whether it was a member.
  bool erase(EntityIndex index) {
    if (!contains(index)) return false;
    bits_[index / width] &= ~(Bits{1} << index % width);
    return true;
  }

  /// Visits the members by rising index, and removes them. `visit` must not insert.
  template <typename Visit>
  void drain(const Visit& visit) {
    for (std::size_t group = 0; group < summary_.size(); ++group) {
      take_bits(summary_[group], group, [&](std::size_t word) {
        take_bits(bits_[word], word, [&](std::size_t i) { visit(static_cast<EntityIndex>(i)); });
      });
    }
  }

 private:
  using Bits = std::uint64_t;
  static constexpr std::size_t width = 64;

  [[gnu::cold]] void grow(std::size_t word) {
    summary_.resize(word / width + 1);
    bits_.resize(summary_.size() * width);
  }

  template <typename Visit>
  static void take_bits(Bits& word, std::size_t place, const Visit& visit) {
    for (Bits bits = std::exchange(word, 0); bits != 0; bits &= bits - 1) {
      visit(place * width + std::countr_zero(bits));
    }
  }

  std::vector<Bits> bits_;
  std::vector<Bits> summary_;  ///< A bit for each word of `bits_` that may have any.
};

}  // namespace statecast
