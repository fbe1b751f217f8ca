// A set of a game's kinds, which iterates in the order of insertion.
#pragma once

#include <bitset>
#include <vector>

#include "statecast/ids.h"

namespace statecast {

class KindSet {
 public:
  static constexpr std::size_t capacity = 1024;

  KindSet() = default;
  explicit KindSet(const std::vector<KindId>& kinds) {
    for (const KindId kind : kinds) insert(kind);
  }

  void insert(KindId kind) {
    if (contains(kind)) return;
    flags_.set(index_of(kind));
    kinds_.push_back(kind);
  }

  bool contains(KindId kind) const { return flags_[index_of(kind)]; }
  std::size_t size() const { return kinds_.size(); }
  auto begin() const { return kinds_.begin(); }
  auto end() const { return kinds_.end(); }

 private:
  std::vector<KindId> kinds_;
  std::bitset<capacity> flags_;
};

}  // namespace statecast
