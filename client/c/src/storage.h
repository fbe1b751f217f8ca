// The memory behind the pointers that the C API gives out.
#pragma once

#include <deque>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "statecast.h"

namespace statecast::c {

/// Interns names. They all come from manifests, and a reload adds only those that are new.
class Names {
 public:
  statecast_name operator()(std::string_view name) {
    const auto found = index_.find(name);
    if (found != index_.end()) return found->data();
    return index_.insert(copies_.emplace_back(name)).first->data();
  }

  /// A list that lasts as long as the names do.
  const statecast_name* list(std::span<const std::string> names) {
    std::vector<statecast_name> list;
    for (const std::string& name : names) list.push_back((*this)(name));
    return lists_.insert(std::move(list)).first->data();
  }

 private:
  std::deque<std::string> copies_;
  std::unordered_set<std::string_view> index_;
  std::set<std::vector<statecast_name>> lists_;
};

/// Structs and a list of pointers to them. It stops allocating once it has grown.
template <typename Item>
class PointerList {
 public:
  /// Replaces the items with `convert` of each of `sources`.
  const Item* const* assign(const auto& sources, auto convert) {
    items_.clear();
    pointers_.clear();
    for (const auto& source : sources) items_.push_back(convert(source));
    for (const Item& item : items_) pointers_.push_back(&item);
    return pointers_.data();
  }

 private:
  std::vector<Item> items_;
  std::vector<const Item*> pointers_;
};

}  // namespace statecast::c
