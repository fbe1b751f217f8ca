// What a machine needs from whatever runs it, and what it tells it.
#pragma once

#include "runtime/entity_ref.h"

namespace statecast {

struct AnimatorTransition;

struct SpawnOrder {
  KindId kind{};
  Vec3 position;
  Fixed yaw;
  EntityId owner;
  std::span<const Assignment> variables;  ///< Of the new entity; evaluated on the spawner.
};

class WorldInterface {
 public:
  virtual ~WorldInterface() = default;

  /// Another entity, to read.
  virtual std::optional<Self> find(EntityId id) = 0;
  /// Zero if the entity has gone.
  virtual Word ask(EntityId id, const PropertyQuery& question, Tick tick) = 0;

  // If `by` looks back, these give entities as its player saw them; or else as the last tick left
  // them.

  virtual std::optional<Self> find_as_seen(const Self& by, EntityId id) = 0;
  /// Those of some kinds near a point, in no stated order.
  virtual void within(const Self& by, const KindSet& kinds, const Vec3& centre, Fixed radius,
                      Surroundings::Visit visit) = 0;

  virtual Navigation& navigation() = 0;

  /// Delivers an event after `delay` fractional ticks. One for another entity arrives no sooner
  /// than the next tick, so that the order in which entities run favours nobody.
  virtual void send(const Self& from, EntityId to, const Event& event, Fixed delay, Word tag) = 0;
  virtual void cancel(const Self& from, Word tag) = 0;
  /// Takes the next event that is due for `self`.
  virtual std::optional<Event> receive(const Self& self) = 0;

  virtual void spawn(const Self& by, const SpawnOrder& order) = 0;
  /// Removes an entity at the end of the tick that is `delay` ticks on.
  virtual void remove(EntityId id, Ticks delay) = 0;

  // News, in the order in which it happens.
  virtual void entered(const Self& self, StateId state) = 0;
  virtual void fired(const Self& self, const Variable& trigger) = 0;
  virtual void emitted(const Self& self, const Event& event, Audience to) = 0;
  virtual void teleporting(const Self& self) = 0;
  /// `transitions` are about to be taken together. `event` is null for eventless ones.
  virtual void deciding(const Self& self, const Event* event,
                        std::span<const Transition* const> transitions) = 0;
  /// A layer enters a state. `by` is null for its first, and for one that the behaviour plays.
  virtual void playing(const Self& /*self*/, std::size_t /*layer*/, std::uint16_t /*state*/,
                       const AnimatorTransition* /*by*/) {}
  /// The machine has met one of the limits.
  virtual void fault(const Self& self, std::string message) = 0;
};

}  // namespace statecast
