// The three categories of part that game files can name: actions, activities and senses.
//
// One action or activity object serves every entity of its kind, so it is immutable. What it must
// remember goes in the entity's record, where it is hashed and saved.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "statecast/self.h"
#include "statecast/steering.h"

namespace statecast {

/// Happens at once: on entry, on exit, on each update or during a transition.
using Action = std::function<void(Self&)>;

struct Actions {
  std::vector<Action> list;

  void operator()(Self& self) const {
    for (const Action& action : list) action(self);
  }
};

enum class Status : std::uint8_t { Running, Succeeded, Failed };

/// An activity's words in an entity's record. They are zero when the activity is entered.
using Memory = std::span<Word>;
using ConstMemory = std::span<const Word>;

/// How an activity can end, as far as is known when the game loads.
struct Endings {
  bool success = true;
  bool failure = true;
  bool at_once = false;  ///< It is sure to end on its first update.
};

/// Runs while a state is active, until it succeeds or fails.
class Activity {
 public:
  virtual ~Activity() = default;

  /// A name for each word of memory that it needs. Recordings store the words by these names.
  virtual std::vector<std::string> memory() const { return {}; }

  virtual void enter(Self& /*self*/, Memory /*memory*/) const {}
  /// The logic phase, once on each tick that the entity is awake, from the tick of entry.
  virtual Status update(Self& /*self*/, Memory /*memory*/) const { return Status::Running; }
  /// The physics phase. Steering starts blank on each tick: an entity that nothing steers stops.
  virtual void physics(const Self& /*self*/, Memory /*memory*/, Steering& /*steering*/) const {}
  /// When it succeeds, fails or is interrupted.
  virtual void exit(Self& /*self*/, Memory /*memory*/) const {}

  /// The next tick on which `update` or `physics` might do something new, if the expressions that
  /// it watches stay as they are. Until then the entity may sleep, or be woken early; an early
  /// update must change nothing.
  virtual Tick next_update(const Self& self, Memory /*memory*/) const { return self.now() + 1; }

  /// For warnings, such as of `when: done` after an activity that never succeeds.
  virtual Endings endings() const { return {}; }
  /// For the workbench: visits the running activities inside this one.
  virtual void each_running(ConstMemory /*memory*/,
                            FunctionRef<void(const Activity&, ConstMemory)> /*visit*/) const {}
  /// For the workbench: whether its memory starts with the words of a `PathFollower`.
  virtual bool follows_path() const { return false; }
};

/// A new value for a variable.
struct VariableValue {
  const Variable* variable = nullptr;
  std::span<const Word> words;
};

/// The world as a sense sees it, before any behaviour has run on this tick.
class Surroundings {
 public:
  virtual Tick now() const = 0;
  /// The kind that has the sense.
  virtual KindId kind() const = 0;
  virtual std::size_t count(KindId kind) const = 0;
  /// No entity of the kind moved further than this on the last tick. It may be far too much.
  virtual Fixed longest_step(KindId kind) const = 0;
  /// Empty if the entity has no team, or has gone.
  virtual std::optional<Word> team_of(EntityId entity) const = 0;

  // These visit in no stated order: a sense must break its ties by id.
  virtual void each(KindId kind, VisitSighting visit) const = 0;
  virtual void within(KindId kind, const Vec3& centre, Fixed radius, VisitSighting visit) const = 0;
  virtual void within(const KindSet& kinds, const Vec3& centre, Fixed radius,
                      VisitSighting visit) const = 0;
  /// Visits the entities of the sense's kind for which something may have changed since the last
  /// tick. That is the entity's own body, an entity of `kinds` within `radius`, or a door or a
  /// solid box in between. An entity changes by moving, turning, coming, going, or its being
  /// noticeable. It visits none and returns false if so much has changed that looking at all is
  /// quicker.
  ///
  /// A sense that uses it must look at all on its first call, and call it on every later tick.
  /// `visit` must not call it.
  virtual bool each_disturbed(const KindSet& kinds, Fixed radius, VisitSighting visit) const = 0;

  /// Offers `accept` the noticeable entities within `radius` of `watcher`, but for the watcher,
  /// until it returns true. The nearest comes first, and ties break by id. Returns whether it took
  /// one.
  virtual bool nearest(const KindSet& kinds, const Sighting& watcher, Fixed radius,
                       FunctionRef<bool(const Sighting&)> accept) const = 0;

  virtual const LevelQueries& level() const = 0;
  /// The entity whose closed blocker or solid box a line of sight meets first. Nobody if it is
  /// clear, or meets the level itself first.
  virtual EntityId obstacle_between(const Vec3& from, const Vec3& to,
                                    IgnoredEntities ignored) const = 0;
  /// Searches the kind's navmesh, in a level with solids. Null if this tick's `paths_per_tick` are
  /// spent.
  virtual const Path* find_path(const Vec3& from, const Vec3& to) = 0;

  // The rest act on an entity of the sense's own kind, and ignore any other.

  /// A variable from `Arguments::output`. A change wakes the entity if it is waiting on it.
  virtual Word read(EntityId entity, const Variable& output, std::size_t part) const = 0;
  void write(EntityId entity, const Variable& output, std::span<const Word> words) {
    write(entity, std::array{VariableValue{&output, words}});
  }
  /// Writing several at once is quicker.
  virtual void write(EntityId entity, std::span<const VariableValue> outputs) = 0;
  /// A word from `Arguments::remember`. A change wakes nobody.
  virtual Word recall(EntityId entity, Slot slot) const = 0;
  virtual void keep(EntityId entity, Slot slot, Word word) = 0;
  /// Delivers an event on this tick.
  virtual void tell(EntityId entity, const Event& event) = 0;
  /// Logs that the entity has met a limit.
  virtual void fault(EntityId entity, std::string message) = 0;

 protected:
  ~Surroundings() = default;
};

/// Runs once a tick for all the entities of a kind. Each world has its own copy, which may keep
/// caches but nothing that a result depends on: a restored or reloaded world gets a fresh copy.
using Sense = std::function<void(Surroundings&)>;

/// Whether a sense notices something, and why, for a person to read.
struct SenseVerdict {
  EntityId subject;  ///< Nobody, if it is not about an entity.
  bool is_noticed = false;
  std::string text;  ///< "out of range: 14.2 m, and it sees 10 m"
  EntityId cause;    ///< If there is one, its name follows the text: "hidden by".
};

/// Says what a sense will make of one entity's surroundings on the next tick. All the worlds of a
/// game share it, so it must change nothing.
using SenseExplainer =
    std::function<std::vector<SenseVerdict>(const Surroundings&, const Sighting& self)>;

}  // namespace statecast
