// For a hot reload: finds what each state is in the next version of its game, by its path and by
// the renames in between.
#pragma once

#include "model/game.h"

namespace statecast {

/// The states of two versions of one kind. What it refers to must outlive it.
class StateMatch {
 public:
  StateMatch(const Game& old_game, const Kind& from, const Game& new_game, const Kind& to);

  const Kind& from() const { return from_; }
  const Kind& to() const { return to_; }

  /// None if the state is gone. No two states become the same one.
  StateId operator[](StateId old) const { return states_[index_of(old)]; }
  /// Whether states of any kind were renamed in between, which this kind's text may name.
  bool follows_renamings() const;
  /// Whether any of its own states has another path now.
  bool has_renames() const { return has_renames_; }
  /// Whether a state that is not gone has another parent now.
  bool was_moved(StateId old) const;
  /// Whether they have one name, or are the completions of one state.
  bool is_same_event(EventId old, EventId next) const;

 private:
  const Game& old_game_;
  const Kind& from_;
  const Game& new_game_;
  const Kind& to_;
  std::vector<StateId> states_;
  bool has_renames_ = false;
};

/// The path that a state of `from` has in `to`, which may be several versions later. Empty if the
/// state or its kind is gone, or never was.
std::optional<std::string> path_after_reload(const Game& from, const Game& to,
                                             std::string_view kind, std::string_view path);

}  // namespace statecast
