// The forward pass of planning: finds what a client can run of a player's behaviour.
//
// A client skips whatever it cannot evaluate. A variable that a skipped action would have set is
// *stale* for the rest of that step, so the actions and transitions that then read it are skipped
// too. Anything later reads the server's last value.
#pragma once

#include "compiler/draft.h"
#include "compiler/prediction/dependencies.h"

namespace statecast {

class Reach {
 public:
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
  /// Those that the client is told of while they wait in its player's mailbox.
  const std::set<EventId>& mailed_events() const { return mailed_; }
  PayloadMask stale_payload(EventId event) const {
    return stale_payloads_.contains(event) ? stale_payloads_.at(event) : 0;
  }

 private:
  using Variables = std::set<const Variable*>;

  /// Counts what has been found to be left to the server, which only grows.
  std::size_t exclusions() const;
  void explore();
  void find_mailed_events();
  void note_sends(const PartCalls& calls, Events events, bool is_skipped);
  void find_undecided(const State& state);
  bool is_alternative(const Transition& later, const Transition& undecided) const;
  void explore_state(StateId id);
  void take(const Transition& transition);
  void enter_by_default(StateId id);
  /// Adds to `stale` as it goes.
  void run(const PartCalls& calls, Events events, Variables& stale);
  void skip(const PartCall& call, Variables& stale) const;
  void note_stale_read(const CompiledExpression& expression, const Variables& stale);
  void note_stale_payload(const PartCall& call, Events events);

  const Game& game_;
  const KindDraft& kind_;
  const Behaviour& behaviour_ = kind_.kind.behaviour;
  DependencyFinder dependencies_{game_, kind_};

  std::map<const CompiledExpression*, const Variable*> stale_reads_;
  std::map<StateId, Variables> stale_on_entry_;
  /// The server may send these with a delay, in a way that a client cannot follow.
  std::set<EventId> withheld_events_;
  std::map<EventId, PayloadMask> stale_payloads_;

  // Each exploration finds these again.
  std::map<const Transition*, std::string> undecided_;  ///< With the obstacle to each.
  std::set<EventId> mailed_;
  std::set<EventId> caused_;
  std::set<const Transition*> taken_;
  std::vector<bool> is_entered_, is_exited_;
};

/// Whether it is a `send` whose receiver may be another entity.
bool is_sent_to_another(const PartCall& call);

}  // namespace statecast
