// For a hot reload: converts one kind's records and layers to the layout of its next version.
#pragma once

#include "runtime/entity_view.h"

namespace statecast {

class KindMigration {
 public:
  /// A new level restarts every activity, since an activity's memory may hold a path.
  KindMigration(const Kind& from, const Kind& to, bool is_new_level);

  const Kind& target() const { return to_; }
  /// By new state id: whether the state is kept, but its activity or rates have changed.
  const std::vector<bool>& changed_states() const { return changed_; }

  std::vector<Word> record(const EntityView& old) const;
  std::vector<Collection> collections(const EntityView& old) const;
  std::vector<LayerState> layers(std::span<const LayerState> old) const;

 private:
  /// Returns the states whose rates continue.
  std::vector<const State*> carry_states(const EntityView& old, std::span<Word> record) const;
  static void carry_variable(const EntityView& old, const Variable& from, const Variable& to,
                             Slope lost_rate, std::span<Word> record);

  const Kind& from_;
  const Kind& to_;
  std::vector<StateId> states_;  ///< New ids by old id; None for a deleted state.
  std::vector<bool> changed_;
  std::vector<std::pair<const Variable*, const Variable*>> variables_;
  std::vector<std::pair<Slot, Slot>> other_words_;  ///< Cooldowns, histories and the like.
};

}  // namespace statecast
