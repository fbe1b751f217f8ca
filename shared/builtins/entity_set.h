// A set of entities, in which adding, removing and listing take no search.
#pragma once

#include <vector>

#include "statecast/ids.h"

namespace statecast::builtins {

/// A sparse set. It holds one entity for each slot, so an entity that has gone gives way to the
/// next in its slot.
class EntitySet {
 public:
  bool empty() const { return members_.empty(); }
  EntityId back() const { return members_.back(); }

  void insert(EntityId id) {
    if (id.index() >= places_.size()) places_.resize(id.index() + 1);
    std::uint32_t& place = places_[id.index()];
    if (place == 0) {
      members_.emplace_back();
      place = static_cast<std::uint32_t>(members_.size());
    }
    members_[place - 1] = id;
  }

  /// Returns whether its slot had a member.
  bool erase(EntityId id) {
    if (id.index() >= places_.size() || places_[id.index()] == 0) return false;
    const std::uint32_t place = places_[id.index()];
    members_[place - 1] = members_.back();
    places_[members_.back().index()] = place;
    places_[id.index()] = 0;
    members_.pop_back();
    return true;
  }

 private:
  std::vector<EntityId> members_;
  std::vector<std::uint32_t> places_;  ///< By slot: one more than the index in `members_`, or zero.
};

}  // namespace statecast::builtins
