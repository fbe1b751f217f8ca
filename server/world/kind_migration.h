// The records and layers of one kind, as the next version of that kind lays them out.
#pragma once

#include "model/game.h"

namespace statecast {

class KindMigration {
 public:
  /// On a new level no activity's memory holds, since it may have a path in it.
  KindMigration(const Kind& from, const Kind& to, bool is_new_level);

  const Kind& target() const { return to_; }
  /// By the new ids: whether a state is kept, but not what it was doing.
  const std::vector<bool>& changed_states() const { return changed_; }

  std::vector<Word> record(const EntityView& old) const;
  std::vector<LayerState> layers(std::span<const LayerState> old) const;

 private:
  /// Returns the states whose rates go on.
  std::vector<const State*> carry_states(const EntityView& old, std::span<Word> record) const;
  static void carry_variable(const EntityView& old, const Variable& from, const Variable& to,
                             Slope lost_rate, std::span<Word> record);

  const Kind& from_;
  const Kind& to_;
  std::vector<StateId> states_;  ///< By the old ids; None for one that has gone.
  std::vector<bool> changed_;
  std::vector<std::pair<const Variable*, const Variable*>> variables_;
  std::vector<std::pair<Slot, Slot>> other_words_;  ///< Cooldowns, histories and the like.
};

}  // namespace statecast
