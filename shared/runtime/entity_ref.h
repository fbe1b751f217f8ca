// One entity on one tick, as its conditions, actions and activities meet it.
#pragma once

#include "runtime/behaviour/configuration.h"
#include "model/event.h"
#include "core/random.h"

namespace statecast {

struct Game;
struct Kind;
class WorldInterface;

/// The part of an entity's record that is the same for every kind.
struct Actor {
  EntityId id;
  EntityId owner;
  Random random;
  Body body;
  Vec3Packed home;     ///< Where it was spawned.
  Tick stalled_until;  ///< Its behaviour is held until then, after running away.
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
  Other,  ///< The entity that a search has come upon.
};

class Self final : public Environment {
 public:
  Self(WorldInterface& host, const Game& game, const Kind& kind, Actor& actor, Word* record, Tick now);

  EntityId id() const { return actor_->id; }
  Tick now() const { return now_; }
  WorldInterface& host() const { return *host_; }
  const Game& game() const { return *game_; }
  const Kind& kind() const { return *kind_; }
  const Behaviour& behaviour() const { return *behaviour_; }
  Configuration states() const { return {*behaviour_, record_}; }
  const Actor& actor() const { return *actor_; }
  /// The entity's own stream. Only actions and the logic of activities may draw from it.
  Random& random() { return actor_->random; }

  /// Before this tick's physics.
  Vec3 position() const { return actor_->body.segment.position_before(now_); }

  /// Its variable named "team", if it has one.
  std::optional<Word> team() const;

  bool holds(const Expression& condition) const { return condition.evaluate(*this, now_) != 0; }
  Fixed number(const Expression& value) const {
    return Fixed::from_raw(value.evaluate(*this, now_));
  }
  EntityId entity(const Expression& value) const {
    return EntityId::from_word(value.evaluate(*this, now_));
  }
  Vec3 vector(const Expression& value) const;

  /// Throws std::invalid_argument if its kind has none of that name.
  const Variable& variable(std::string_view name) const;
  Word get(const Variable& variable, std::size_t part = 0) const {
    return get(variable, part, now_);
  }
  /// Clamps a number to the variable's bounds.
  void set(const Variable& variable, std::span<const Word> words);
  void set(const Variable& variable, Word word) { set(variable, std::span{&word, 1}); }
  void set(const Variable& variable, const Expression& value);
  /// Sets a lasting word that no expression reads.
  void keep(Slot slot, Word word) { record_[slot] = word; }
  void add_rate(const Variable& variable, Slope per_tick);
  /// Gives a variable that has a rate both its value and its rate.
  void set_ramp(const Variable& variable, Word value, Word per_tick) {
    store(variable.slot, {value, {per_tick}, now_});
  }
  /// Resets the triggers that a condition reads.
  void consume_triggers(const Expression& condition) { consume_triggers(condition.triggers); }
  void consume_triggers(std::span<const Slot> triggers);

  void jump(Fixed height);
  /// Adds a velocity, in metres per second.
  void push(const Vec3& velocity);
  void teleport(const Vec3& position, Fixed yaw);
  /// The physics phase.
  void move(const Steering& steering, const ClosedBlockers& blockers);

  /// Queues an event that the machine handles before any from outside.
  void raise(const Event& event);
  void stall(Tick until) { actor_->stalled_until = until; }

  /// What has been written through this object.
  Reads written() const { return written_; }
  void note_written(Reads what) {
    written_ |= what;
    stir();
  }
  /// For the interpreter: something has happened that a condition may notice, as any write has.
  void stir() { is_stirred_ = true; }
  bool take_stir() { return std::exchange(is_stirred_, false); }

  /// For the interpreter: where raised events go, and the event that `event.` names.
  void set_queue(std::vector<Event>* raised) { raised_ = raised; }
  void set_event(const Event* event) { event_ = event; }
  /// Sets the entity that `other` names, and returns the last.
  EntityId set_other(EntityId other) { return std::exchange(other_, other); }
  /// From now on, reads `other` as this entity's player saw it.
  void look_back() { looks_back_ = true; }
  bool looks_back() const { return looks_back_; }

  Word ask(const PropertyQuery& question, Word subject, Tick tick) const override;
  /// About itself.
  Word answer(const PropertyQuery& question, Tick tick) const;
  Word draw(Word low, Word high) const override { return actor_->random.between(low, high); }

 private:
  Word get(const Variable& variable, std::size_t part, Tick tick) const;
  Word answer_about_state(Property topic, StateId id, Tick tick) const;
  void store(Slot slot, const Ramp& ramp);

  WorldInterface* host_;
  const Game* game_;
  const Kind* kind_;
  const Behaviour* behaviour_;
  Actor* actor_;
  Word* record_;
  Tick now_;
  EntityId other_;
  bool looks_back_ = false;
  bool is_stirred_ = false;
  Reads written_ = 0;
  std::vector<Event>* raised_ = nullptr;
  const Event* event_ = nullptr;
};

}  // namespace statecast
