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
  [[gnu::always_inline]] void insert(EntityIndex index) {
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

  /// Inserts or erases, with no branch on which. Returns whether it was a member.
  bool assign(EntityIndex index, bool is_member) {
    const bool was_member = contains(index);
    insert(index);
    bits_[index / width] ^= Bits{!is_member} << index % width;
    return was_member;
  }

  /// Visits the members by rising index.
  template <typename Visit>
  void each(const Visit& visit) const {
    for (std::size_t group = 0; group < summary_.size(); ++group) {
      each_bit(summary_[group], group, [&](std::size_t word) {
        each_bit(bits_[word], word, [&](std::size_t i) { visit(static_cast<EntityIndex>(i)); });
      });
    }
  }

  /// Visits the members by rising index, and removes them. `visit` must not insert.
  template <typename Visit>
  void drain(const Visit& visit) {
    for (std::size_t group = 0; group < summary_.size(); ++group) {
      each_bit(std::exchange(summary_[group], 0), group, [&](std::size_t word) {
        each_bit(std::exchange(bits_[word], 0), word,
                 [&](std::size_t i) { visit(static_cast<EntityIndex>(i)); });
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
  static void each_bit(Bits bits, std::size_t place, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) visit(place * width + std::countr_zero(bits));
  }

  std::vector<Bits> bits_;
  std::vector<Bits> summary_;  ///< A bit for each word of `bits_` that may have any.
};

}  // namespace statecast
