// For a hot reload: converts one kind's records and layers to the layout of its next version.
#pragma once

#include "runtime/entity_view.h"
#include "world/renames.h"

namespace statecast {

class KindMigration {
 public:
  /// A new level restarts every activity, since an activity's memory may hold a path. `tick` is the
  /// first of the new version.
  KindMigration(StateMatch states, bool is_new_level, Tick tick);

  const Kind& target() const { return to_; }
  /// By new state id: whether the state is kept, but its activity or rates have changed.
  const std::vector<bool>& changed_states() const { return changed_; }

  std::vector<Word> record(const EntityView& old) const;
  std::vector<Collection> collections(const EntityView& old) const;
  std::vector<LayerState> layers(std::span<const LayerState> old) const;

 private:
  /// The state that an entity can stay active in, or None.
  StateId kept(StateId old) const;
  /// From the key of a word's name in the new version to its key in the old.
  Word former_name(Word key) const;
  /// Activates each moved state that the entity can follow, and its new ancestors.
  void follow_moves(const Configuration& old, const MutableConfiguration& active) const;
  void carry_history(const State& history, std::span<Word> record) const;
  /// Returns the states whose rates continue.
  std::vector<const State*> carry_states(const EntityView& old, std::span<Word> record) const;
  static void carry_variable(const EntityView& old, const Variable& from, const Variable& to,
                             Slope lost_rate, std::span<Word> record);

  StateMatch states_;
  const Kind& from_;
  const Kind& to_;
  Tick tick_;
  std::map<Word, Word> renamed_words_;
  std::vector<bool> changed_;
  std::vector<std::pair<const Variable*, const Variable*>> variables_;
  std::vector<std::pair<Slot, Slot>> other_words_;  ///< Cooldowns, histories and the like.
};

}  // namespace statecast
