// Works out which states a transition enters: "computeEntrySet" from Appendix D of the W3C SCXML
// Recommendation.
#pragma once

#include "model/behaviour.h"

namespace statecast {

/// Adds states to an entry set, in no stated order and some perhaps twice.
class EntrySetBuilder {
 public:
  /// `record` is an entity's, and says what its histories remember.
  EntrySetBuilder(const Behaviour& behaviour, const Word* record, EntrySet& set)
      : behaviour_(behaviour), record_(record), set_(set) {}

  /// Adds all that is below `domain` and must be active for `targets` to be.
  void add_targets(std::span<const StateId> targets, StateId domain);
  /// Adds a state, and the states in which it starts.
  void add_with_descendants(StateId id);

  /// Whether the set depends on what a history remembers.
  bool has_met_history() const { return has_met_history_; }

 private:
  void add_ancestors(StateId id, StateId below);
  void add_missing_regions(StateId parallel);

  const Behaviour& behaviour_;
  const Word* record_;
  EntrySet& set_;
  bool has_met_history_ = false;
};

/// Visits the states that entering `target` means: itself, or what a history stands for.
void each_effective_target(const Behaviour& behaviour, const Word* record, StateId target,
                           FunctionRef<void(StateId)> visit);

}  // namespace statecast
