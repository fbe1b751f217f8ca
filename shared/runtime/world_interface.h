// What a running entity needs from its world, and what it reports to that world. The server's World
// implements it, and so does a client that predicts.
#pragma once

#include "runtime/entity_ref.h"

namespace statecast {

class LevelState;

class WorldInterface {
 public:
  virtual ~WorldInterface() = default;

  virtual std::optional<EntityView> find(EntityId id) const = 0;
  /// Lag compensation: an entity as the player behind `by` saw it.
  virtual std::optional<EntityView> find_as_seen(const EntityView& by, EntityId id) const = 0;
  /// Zero if the entity has gone.
  virtual Word ask(EntityId id, const PropertyQuery& query, Tick tick) const = 0;
  /// Visits in no stated order.
  virtual void within(const EntityView& by, const KindSet& kinds, const Vec3& centre, Fixed radius,
                      Rewind rewind, VisitSighting visit) const = 0;

  virtual LevelState& level() = 0;

  /// Delivers an event after `delay` fractional ticks. One for another entity arrives no sooner
  /// than the next tick, so that the order in which entities run favours nobody.
  virtual void send(const EntityView& from, EntityId to, const Event& event, Fixed delay,
                    Word tag) = 0;
  virtual void cancel(const EntityView& from, Word tag) = 0;
  /// Takes the next event that is due for `self`.
  virtual std::optional<Event> receive(const EntityView& self) = 0;

  virtual void spawn(const EntityRef& by, const SpawnRequest& request) = 0;
  /// Removes an entity at the end of the tick that is `delay` ticks on.
  virtual void remove(EntityId id, Ticks delay) = 0;
  virtual void travel(const EntityRef& /*by*/, EntityId /*player*/,
                      const TravelRequest& /*request*/) {}

  // An exchange, which only a server runs.
  virtual void begin_exchange(const EntityView& /*self*/) {}
  virtual void change_in_exchange(EntityRef& /*by*/, const Variable& /*variable*/,
                                  const CompiledExpression& /*code*/) {}
  virtual void abort_exchange(const CompiledExpression& /*cause*/) {}
  /// Returns whether its changes stand.
  virtual bool end_exchange(EntityRef& /*self*/) { return false; }

  // Reports, in the order in which things happen.
  virtual void entered(const EntityView& /*self*/, StateId /*state*/) {}
  virtual void fired(const EntityView& self, const Variable& trigger) = 0;
  virtual void emitted(const EntityView& /*self*/, const Event& /*event*/, Audience /*to*/) {}
  virtual void emitted_to(const EntityView& /*self*/, const Event& /*event*/, EntityId /*player*/) {
  }
  virtual void edited(const EntityView& /*self*/, const Variable& /*collection*/,
                      const Splice& /*splice*/) {}
  /// A loop was skipped, since the machine's loops have passed `limits::loop_rounds` on this tick.
  virtual void looped_too_long(const EntityView& /*self*/) {}
  virtual void teleporting(const EntityView& self) = 0;
  /// `transitions` are about to be taken together. `event` is null for eventless ones. Returns
  /// whether to call `decided` once they have been.
  virtual bool deciding(const EntityView& /*self*/, const Event* /*event*/,
                        std::span<const Transition* const> /*transitions*/) {
    return false;
  }
  virtual void decided(const EntityView& /*self*/) {}
  /// A layer enters a state. `by` is null for its first, and for one that the behaviour plays.
  virtual void playing(const EntityView& /*self*/, std::size_t /*layer*/, std::uint16_t /*state*/,
                       const AnimatorTransition* /*by*/) {}
  /// The machine did not settle within one tick, in which it took these transitions.
  virtual void stalled(const EntityView& self, std::span<const Transition* const> taken) = 0;
};

}  // namespace statecast
