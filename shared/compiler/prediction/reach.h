// The forward pass of planning: finds what a client can run of a player's behaviour.
//
// A client skips whatever it cannot evaluate. A variable that a skipped action would have set is
// then *stale* until the server's answer arrives, so whatever reads it is skipped too.
#pragma once

#include "compiler/draft.h"
#include "compiler/prediction/dependencies.h"

namespace statecast {

class Reach {
 public:
  /// The events that `event.` may refer to.
  using Events = std::span<const EventId>;

  Reach(const Game& game, const KindDraft& kind);

  const DependencyFinder& dependencies() const { return dependencies_; }

  // Each of these says why a client must leave it to the server, and is empty if it need not.
  std::string obstacle_to(const CompiledExpression& expression, Events events = {}) const;
  std::string obstacle_to(const PartCall& call, Events events = {}) const;
  std::string obstacle_to(const Transition& transition) const;

  /// Whether it needs no event, or one that the client can cause by itself.
  bool may_hear(const Transition& transition) const;
  bool is_taken(const Transition& transition) const { return taken_.contains(&transition); }
  /// Whether a transition that the client takes may enter the state, or leave it.
  bool is_entered(StateId id) const { return is_entered_[index_of(id)]; }
  bool is_exited(StateId id) const { return is_exited_[index_of(id)]; }
  /// Those that may wait in the player's mailbox, and that nothing withheld has a part in.
  const std::set<EventId>& mailed_events() const { return mailed_; }
  PayloadMask stale_payload(EventId event) const {
    return stale_payloads_.contains(event) ? stale_payloads_.at(event) : 0;
  }

 private:
  /// Counts what has gone stale, which only grows.
  std::size_t staleness() const;
  void explore();
  void find_mailed_events();
  void note_sends(const PartCalls& calls, Events events, bool is_skipped,
                  std::set<EventId>& withheld);
  void find_undecided(const State& state);
  bool is_alternative(const Transition& later, const Transition& undecided) const;
  void take(const Transition& transition);
  void enter_by_default(StateId id);
  void run(const PartCalls& calls, Events events = {});
  void note_stale_payload(const PartCall& call, Events events);
  void skip(const PartCall& call);

  const Game& game_;
  const KindDraft& kind_;
  const Behaviour& behaviour_ = kind_.kind.behaviour;
  DependencyFinder dependencies_{game_, kind_.kind};

  std::set<const Variable*> stale_;
  std::map<EventId, PayloadMask> stale_payloads_;

  // Each exploration finds these again.
  std::map<const Transition*, std::string> undecided_;  ///< With the obstacle to each.
  std::set<EventId> mailed_;
  std::set<EventId> caused_;
  std::set<const Transition*> taken_;
  std::vector<bool> is_entered_, is_exited_;
};

/// The call's argument of that role, or null.
const PartArgument* find_argument(const PartCall& call, PartArgument::Role role);

}  // namespace statecast
