// Some of a game's kinds, to go through in order or to test one against.
#pragma once

#include <bitset>
#include <vector>

#include "core/ids.h"
#include "core/limits.h"

namespace statecast {

class KindSet {
 public:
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
  std::bitset<limits::kinds> flags_;
};

}  // namespace statecast
