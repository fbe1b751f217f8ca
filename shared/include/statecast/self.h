// The entity that an action or an activity is running for.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "statecast/event.h"
#include "statecast/function_ref.h"
#include "statecast/game_settings.h"
#include "statecast/kind_set.h"
#include "statecast/level_queries.h"
#include "statecast/random.h"

namespace statecast {

struct Actions;
using ConstWords = std::span<const Word>;

/// An entity that a search or a sense has found.
struct Sighting {
  EntityId id;
  Vec3 position;
  Fixed yaw;
  bool noticeable = true;
  Vec3Packed velocity;  ///< Per tick.
  const BodyShape* shape = nullptr;
};
using VisitSighting = FunctionRef<void(const Sighting&)>;

/// Lag compensation. With it on, other entities are as this entity's player saw them. With it off,
/// or with no player, they are as the last tick left them.
enum class Rewind : bool { Off, On };

struct SpawnRequest {
  KindId kind{};
  Vec3 position;
  Fixed yaw;
  EntityId owner;
  std::span<const Assignment> variables;  ///< Of the new entity; evaluated on the spawner.
};

/// Where a player is sent. Its values are evaluated on the entity that sends it.
struct TravelRequest {
  using Values = std::vector<std::pair<std::string, Expression>>;

  std::optional<Expression> room;  ///< Its name. Without one, any room with these parameters.
  Values room_parameters;
  Values join_parameters;
};

/// From `Arguments::animator_state`.
struct AnimatorStateId {
  std::size_t layer = 0;
  std::uint16_t state = 0;
};

/// It is valid only during the call that it is passed to.
class Self {
 public:
  EntityId id() const { return self_id_; }
  Tick now() const { return self_now_; }
  const GameDescription& game() const { return *description_; }
  virtual EntityId owner() const = 0;
  /// Its variable named "team", if it has one.
  virtual std::optional<Word> team() const = 0;
  /// The entity's own stream, for actions and for `enter`, `update` and `exit`.
  virtual Random& random() = 0;

  virtual KindId kind_id() const = 0;

  // Its body, before this tick's physics.
  virtual const BodyShape& shape() const = 0;
  virtual Vec3 position() const = 0;
  virtual Fixed yaw() const = 0;
  /// In metres per tick.
  virtual Vec3 velocity() const = 0;
  /// Where it was spawned.
  virtual Vec3 home() const = 0;
  virtual void jump(Fixed height) = 0;
  /// Adds a velocity, in metres per second.
  virtual void push(const Vec3& velocity) = 0;
  virtual void teleport(const Vec3& position, Fixed yaw) = 0;

  // Expressions.
  /// The word of an int, or the `Name::key` of an enum's choice.
  virtual Word integer(const Expression& value) const = 0;
  bool holds(const Expression& condition) const { return integer(condition) != 0; }
  Fixed number(const Expression& value) const { return Fixed::from_raw(integer(value)); }
  EntityId entity(const Expression& value) const { return EntityId::from_word(integer(value)); }
  virtual Vec3 vector(const Expression& value) const = 0;
  /// Writes all the words of a value of any type but a list or a map.
  virtual void evaluate(const Expression& value, std::span<Word> words) const = 0;
  /// Visits the words of a value of any type. They last only for the call.
  virtual void read(const Expression& value, FunctionRef<void(ConstWords)> visit) const = 0;
  /// Runs the actions for each round of a loop from `Arguments::loop`.
  virtual void run_loop(const Expression& loop, const Actions& actions) = 0;
  /// Whether `point` is the position of an entity that has gone, which would read as the origin.
  virtual bool is_gone(const Expression& point) const = 0;

  // Variables.
  /// Throws std::invalid_argument if its kind has no variable of that name.
  virtual const Variable& variable(std::string_view name) const = 0;
  virtual Word get(const Variable& variable, std::size_t part) const = 0;
  Word get(const Variable& variable) const { return get(variable, 0); }
  /// Clamps a number to the variable's bounds.
  virtual void set(const Variable& variable, std::span<const Word> words) = 0;
  void set(const Variable& variable, Word word) { set(variable, std::span{&word, 1}); }
  virtual void set(const Variable& variable, const Expression& value) = 0;
  /// Runs actions that change variables, of any entities. If a change cannot be made in full, it
  /// undoes them all and returns false.
  virtual bool exchange(const Actions& actions) = 0;
  /// Has the exchange that is running fail, unless the condition holds.
  virtual void require(const Expression& condition) = 0;
  /// Resets the triggers that a condition reads.
  virtual void consume_triggers(const Expression& condition) = 0;
  /// A word from `Arguments::remember`.
  virtual Word word(Slot slot) const = 0;
  virtual void keep(Slot slot, Word word) = 0;

  // Events.
  /// Queues an event that this machine handles before any from outside.
  virtual void raise(const Event& event) = 0;
  /// Another entity gets it on the next tick at the earliest. `tag` is from `Arguments::send_tag`.
  virtual void send(EntityId to, const Event& event, Fixed delay_seconds, Word tag) = 0;
  virtual void cancel(Word tag) = 0;
  virtual void emit(const Event& event, Audience to) = 0;
  /// Tells one player's client, however far away it is.
  virtual void emit(const Event& event, EntityId player) = 0;

  /// Has the animator enter a state on this tick. `offset` is in loops of the state.
  virtual void play(AnimatorStateId state, Fixed fade_seconds, Fixed offset) = 0;

  // The rest of the world.
  virtual const LevelQueries& level() const = 0;
  virtual void spawn(const SpawnRequest& request) = 0;
  /// Removes an entity at the end of the tick that is `delay` ticks from now.
  virtual void remove(EntityId entity, Ticks delay) = 0;
  /// Asks the host to move a player to another room.
  virtual void travel(EntityId player, const TravelRequest& request) = 0;
  /// Visits in no stated order: a part must break its ties by id.
  virtual void within(const KindSet& kinds, const Vec3& centre, Fixed radius, Rewind rewind,
                      VisitSighting visit) const = 0;
  virtual std::optional<Word> team_of(EntityId other, Rewind rewind) const = 0;
  /// These two say which entity `other` is, for what was read in `Arguments::with_other`.
  virtual bool holds_for(EntityId other, const Expression& condition, Rewind rewind) const = 0;
  virtual void run_for(EntityId other, const Actions& actions) = 0;

 protected:
  Self(EntityId id, Tick now, const GameDescription& game)
      : self_id_(id), self_now_(now), description_(&game) {}
  ~Self() = default;

 private:
  EntityId self_id_;
  Tick self_now_;
  const GameDescription* description_;
};

}  // namespace statecast
