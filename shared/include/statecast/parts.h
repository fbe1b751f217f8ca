// The three ways to extend the language: actions, activities and senses.
//
// One action or activity serves every entity of its kind, so it is immutable. Whatever it must
// remember goes in the entity's record, where it is hashed and saved.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "core/kind_set.h"
#include "physics/motor.h"

namespace statecast {

class Navigation;
class Self;
struct Event;
struct Variable;

/// Happens at once: on entry, on exit, on each update or during a transition.
using Action = std::function<void(Self&)>;

struct Actions {
  std::vector<Action> list;

  void operator()(Self& self) const {
    for (const Action& action : list) action(self);
  }
};

enum class Status : std::uint8_t { Running, Succeeded, Failed };

/// An activity's words in an entity's record. They are zero when it is entered.
using Memory = std::span<Word>;

/// How an activity can end, as far as is known when the game loads.
struct Endings {
  bool success = true;
  bool failure = true;
  bool at_once = false;  ///< It is sure to end on its first update.
};

/// Goes on while a state is active, until it succeeds or fails.
class Activity {
 public:
  virtual ~Activity() = default;

  /// A name for each word of memory that it needs. Recordings know the words by these.
  virtual std::vector<std::string> memory() const { return {}; }

  virtual void enter(Self& /*self*/, Memory /*memory*/) const {}
  /// The logic phase, once on each tick that the entity is awake, from the tick of entry.
  virtual Status update(Self& /*self*/, Memory /*memory*/) const { return Status::Running; }
  /// The physics phase. Steering starts blank on each tick: an entity that nothing steers stops.
  virtual void physics(const Self& /*self*/, Memory /*memory*/, Steering& /*steering*/) const {}
  /// When it succeeds, fails or is cut short.
  virtual void exit(Self& /*self*/, Memory /*memory*/) const {}

  /// The next tick on which `update` or `physics` might do something new, if the expressions that
  /// it watches stay as they are. Until then the entity may sleep, or be woken early; an early
  /// update must change nothing.
  virtual Tick next_update(const Self& self, Memory memory) const;

  /// For warnings, such as of `when: done` after an activity that never succeeds.
  virtual Endings endings() const { return {}; }
  /// For explanations: visits those of the activities inside it that are running.
  virtual void each_running(Memory /*memory*/,
                            FunctionRef<void(const Activity&, Memory)> /*visit*/) const {}
  /// For inspectors: whether its memory starts with a `PathFollower`.
  virtual bool has_way() const { return false; }
};

struct Sighting {
  EntityId id;
  Vec3 position;
  Fixed yaw;
  bool noticeable = true;
  Vec3Packed velocity;  ///< Per tick.
};

/// The world as a sense of one kind meets it, before any behaviour has run on this tick.
class Surroundings {
 public:
  using Visit = FunctionRef<void(const Sighting&)>;

  virtual ~Surroundings() = default;

  virtual Tick now() const = 0;
  /// The kind that has the sense.
  virtual KindId kind() const = 0;
  virtual Navigation& navigation() = 0;
  virtual std::size_t count(KindId kind) const = 0;
  /// Whether these kinds together have fewer entities than the kind that has the sense.
  bool outnumbers(const KindSet& kinds) const {
    const std::size_t own = count(kind());
    std::size_t others = 0;
    return std::ranges::all_of(kinds, [&](KindId other) { return (others += count(other)) < own; });
  }

  /// These visit in no stated order: a sense must break its ties by id.
  virtual void each(KindId kind, Visit visit) const = 0;
  virtual void within(KindId kind, const Vec3& centre, Fixed radius, Visit visit) const = 0;
  virtual void within(const KindSet& kinds, const Vec3& centre, Fixed radius,
                      Visit visit) const = 0;

  /// Access to what the sense reports to one of its kind, unless that entity has gone. A change
  /// wakes the entity if it is waiting on it.
  virtual Word read(EntityId entity, const Variable& output, std::size_t part) const = 0;
  virtual void write(EntityId entity, const Variable& output, std::span<const Word> words) = 0;
  /// The same for words from `Arguments::remember`, which wake nobody.
  virtual Word recall(EntityId entity, Slot slot) const = 0;
  virtual void keep(EntityId entity, Slot slot, Word word) = 0;
  /// Gives one of its kind an event on this tick.
  virtual void tell(EntityId entity, const Event& event) = 0;
  /// One of its kind has met a limit.
  virtual void fault(EntityId entity, std::string message) = 0;

  /// Of an entity of any kind. Empty if it has none, or has gone.
  virtual std::optional<Word> team_of(EntityId entity) const = 0;
};

/// Runs once a tick for all the entities of a kind. Each world has a copy of its own, which may
/// keep caches but nothing that a result depends on: a world that is restored or reloaded starts
/// again with a fresh copy.
using Sense = std::function<void(Surroundings&)>;

}  // namespace statecast
