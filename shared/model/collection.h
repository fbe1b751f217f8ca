// The contents of a list or a map.
//
// They are kept beside an entity's record, so they take only the memory that they need. The record
// has their digest, so hashing an entity takes no longer for a long list than for a short one.
#pragma once

#include <span>
#include <vector>

#include "statecast/fixed.h"
#include "statecast/hash.h"

namespace statecast {

/// Its elements' words, end to end.
using Collection = std::vector<Word>;

/// From `index` on, `removed` elements were replaced by `inserted` others.
struct Splice {
  std::size_t index = 0;
  std::size_t removed = 0;
  std::size_t inserted = 0;
};

/// What the words add to their collection's digest, if the first is at `offset`. A digest is a sum,
/// so a change need hash only what it moves.
constexpr Hash digest_of(std::span<const Word> words, std::size_t offset = 0) {
  Hash sum = 0;
  for (const Word word : words) sum += combine(scramble(++offset), static_cast<Hash>(word));
  return sum;
}

/// As a record holds it: never negative, and 0 for an empty collection.
constexpr Word digest_word(Hash digest) { return static_cast<Word>(digest & ~Hash{0} >> 2); }

}  // namespace statecast
