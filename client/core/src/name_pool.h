// The names that a session has given out. They outlive the version of the game that had them, and a
// reload adds only those that are new.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "statecast/sample.h"

namespace statecast::client {

class NamePool {
 public:
  /// Equal names have one address, and end with a zero.
  std::string_view intern(std::string_view name) {
    const auto found = names_.find(name);
    if (found != names_.end()) return *found;
    bytes_ += sizeof(std::string) + name.size();
    return *names_.emplace(name).first;
  }

  const LayerMask* intern(const LayerMask& mask) {
    const auto [kept, is_new] = masks_.insert(mask);
    for (const auto* names : {&mask.parts, &mask.bones, &mask.except}) {
      for (const std::string& name : *names) bytes_ += is_new ? sizeof name + name.size() : 0;
    }
    return &*kept;
  }

  std::size_t bytes() const { return bytes_; }

 private:
  std::set<std::string, std::less<>> names_;
  std::set<LayerMask> masks_;
  std::size_t bytes_ = 0;
};

}  // namespace statecast::client
