// One entity on one tick, for reading: what its conditions are evaluated against.
#pragma once

#include "model/game.h"
#include "runtime/behaviour/configuration.h"

namespace statecast {

class WorldInterface;

/// The state that every entity has, whatever its kind: identity, random stream and body.
struct Actor {
  EntityId id;
  EntityId owner;
  Random random;
  Body body;
  Vec3Packed home;     ///< Where it was spawned.
  Tick stalled_until;  ///< After an endless loop, the behaviour is paused until this tick.
};

/// What an expression can ask of an entity, besides its variables.
enum class Property : std::uint8_t {
  Id,
  Exists,
  Kind,
  Owner,
  Position,
  Home,
  Yaw,
  Speed,
  Grounded,
  Velocity,
  Variable,  ///< By the key of its name.
  InNamed,   ///< By the key of the state's own name.
  Time,
  // By state id.
  In,
  Elapsed,
  Done,
  Failed,
  // About the event being handled.
  Sender,
  Payload,
  Other,  ///< The entity that a search has found.
};

class EntityView : public Environment {
 public:
  EntityView(const WorldInterface& world, const Game& game, const Kind& kind, const Actor& actor,
             const Word* record, Tick now, const Collection* collections = nullptr)
      : Environment(record),
        collections_(collections),
        world_(&world),
        game_(&game),
        kind_(&kind),
        actor_(&actor),
        now_(now) {}

  EntityId id() const { return actor_->id; }
  Tick now() const { return now_; }
  const Game& game() const { return *game_; }
  const Kind& kind() const { return *kind_; }
  const Behaviour& behaviour() const { return kind_->behaviour; }
  Configuration states() const { return {behaviour(), words()}; }
  const Actor& actor() const { return *actor_; }
  /// Before this tick's physics.
  Vec3 position() const { return actor_->body.segment.position_before(now_); }
  /// Its variable named "team", if it has one.
  std::optional<Word> team() const;

  bool holds(const CompiledExpression& condition) const {
    return condition.evaluate(*this, now_) != 0;
  }
  Fixed number(const CompiledExpression& value) const {
    return Fixed::from_raw(value.evaluate(*this, now_));
  }
  Vec3 vector(const CompiledExpression& value) const;
  /// Throws std::invalid_argument if its kind has no variable of that name.
  const Variable& variable(std::string_view name) const;
  Word get(const Variable& variable, std::size_t part = 0) const {
    return get_at(variable, part, now_);
  }
  std::vector<Word> value(const Variable& variable) const;
  /// The value of a list or a map, until it next changes.
  std::span<const Word> elements(const Variable& variable) const {
    return collections_ == nullptr ? std::span<const Word>{} : collections_[variable.collection];
  }
  /// Of the variable whose name has that key. Empty unless its elements have `stride` words.
  std::span<const Word> elements_named(Word key, std::size_t stride) const;

  /// Sets the event that `event.` names.
  void set_event(const Event* event) { event_ = event; }
  /// Sets the entity that `other` names and how it is seen, and returns the previous `other`.
  EntityId set_other(EntityId other, Rewind rewind = Rewind::Off) {
    rewind_ = rewind;
    return std::exchange(other_, other);
  }

  Word ask(const PropertyQuery& query, Word subject, Tick tick) const override;
  /// Reads a property of this entity itself.
  Word answer(const PropertyQuery& query, Tick tick) const;
  /// What the entity would draw next. Its stream stays as it is.
  Word draw(Word low, Word high) const override {
    return Random{actor_->random}.between(low, high);
  }

  std::span<const Word> elements(const CollectionSource& source, Word subject) const override;

 private:
  Word get_at(const Variable& variable, std::size_t part, Tick tick) const;
  Word ask_another(const PropertyQuery& query, EntityId id, Tick tick) const;
  /// In metres per second.
  Fixed speed() const;
  Word answer_other(const PropertyQuery& query, Tick tick) const;
  Word answer_about_state(Property property, StateId id, Tick tick) const;

  const Collection* collections_;
  const WorldInterface* world_;
  const Game* game_;
  const Kind* kind_;
  const Actor* actor_;
  Tick now_;
  EntityId other_;
  Rewind rewind_ = Rewind::Off;
  const Event* event_ = nullptr;
};

}  // namespace statecast
