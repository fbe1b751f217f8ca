// The patterns of a room. It numbers those that recur, and replaces those that have gone unused.
#pragma once

#include <array>
#include <vector>

#include "wire/patterns.h"

namespace statecast {

class PatternTable {
 public:
  struct Found {
    std::uint8_t number = 0;  ///< 0 if the pattern has none.
    bool is_new = false;      ///< Until now, the number may have meant another pattern.
  };

  /// Gives a pattern a number once it has recurred. If the table is full, the pattern may take the
  /// number of one that has not been used since before `idle_since`.
  Found find(const wire::PatternBody& pattern, Tick now, Tick idle_since);
  const wire::PatternBody& operator[](std::uint8_t number) const {
    return entries_[number - 1].pattern;
  }

 private:
  struct Entry {
    Tick last_used;
    wire::PatternBody pattern;
  };
  struct Candidate {
    std::uint16_t tag = 0;
    std::uint16_t sightings = 0;
  };

  /// Counts a sighting of a pattern that has no number, and returns whether it deserves one.
  bool has_recurred(std::uint32_t hash);

  std::vector<std::uint32_t> hashes_;  ///< Those of `entries_`, which are searched in order.
  std::vector<Entry> entries_;
  std::size_t next_victim_ = 0;
  /// By hash. A collision forgets the earlier candidate, so only recent sightings count.
  std::array<Candidate, 256> candidates_{};
};

}  // namespace statecast
