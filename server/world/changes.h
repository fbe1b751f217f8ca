// What one tick did: the only thing that leaves a world.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "runtime/animator/animate.h"
#include "runtime/behaviour/explain.h"

namespace statecast {

/// Each list is in the order in which things happened.
struct Changes {
  struct Entry {
    EntityId entity;
    StateId state;
  };
  struct Firing {
    EntityId entity;
    const Variable* trigger;
  };
  struct Emission {
    Event event;  ///< Its sender is the entity, which may be gone by the end of the tick.
    KindId kind;
    Audience to;
    EntityId owner;  ///< For `Audience::Player`, that player.
    std::optional<Word> team;
  };
  /// A change to a list or a map that some client may see. The entity has the new elements.
  struct Edit {
    EntityId entity;
    const Variable* variable;
    Splice splice;
  };
  /// The saved variables of an entity as it was removed.
  struct LastSave {
    EntityId entity;
    KindId kind;
    std::vector<std::pair<const Variable*, std::vector<Word>>> values;
  };
  /// The game asks for a player to go to another room. Each map has only what the action names.
  struct Travel {
    EntityId player;
    std::string room;  ///< Empty if any room will do.
    NamedArguments room_parameters;
    NamedArguments join_parameters;
  };
  struct Sending {
    EntityId entity;
    EventId event;
    EntityId to;  ///< Never the sender.
  };
  struct Departure {
    EntityId entity;
    KindId kind;
  };
  struct Fault {
    EntityId entity;
    KindId kind;
    std::string message;
  };
  /// An event that an explained entity sends.
  struct Dispatch {
    Event event;
    EntityId to;
  };
  struct Write {
    const Variable* variable;
    std::vector<Word> from;
    std::vector<Word> to;
  };
  /// One selection of transitions by an entity that is traced or explained.
  struct Decision {
    EntityId entity;
    KindId kind;
    std::optional<Event> event;  ///< Empty for eventless transitions.
    /// Empty if an entity that is not traced ignores an event.
    std::vector<TransitionReport> candidates;
    std::vector<Write> writes;  ///< What the transitions' actions changed in the entity itself.
    // The states that it enters, in `entries`.
    std::size_t first_entry = 0;
    std::size_t end_entry = first_entry;

    bool is_taken() const { return std::ranges::any_of(candidates, &TransitionReport::taken); }
  };
  /// An animator layer of an explained entity enters a state.
  struct Play {
    EntityId entity;
    KindId kind;
    std::size_t layer = 0;
    std::uint16_t state = 0;
    const AnimatorTransition* by = nullptr;
  };

  Tick tick;
  /// The game was reloaded on this tick. Pointers into the previous game are invalid.
  bool reloaded = false;
  Hash hash = 0;                ///< Of the world's state on this tick and on every one before.
  std::size_t transitions = 0;  ///< How many transitions changed a state.

  std::vector<EntityId> joined;  ///< One for each Join; id 0 if no player could be made.
  std::vector<EntityId> spawned;
  std::vector<EntityId> removed;
  std::vector<Departure> departures;  ///< Those of `removed` that the tick ran with.
  /// Every remaining entity whose record may have changed. It depends on which were awake.
  std::vector<EntityId> touched;
  std::vector<EntityId> teleported;
  std::vector<Entry> entries;
  std::vector<Firing> fired;
  std::vector<Emission> emitted;
  std::vector<Sending> sent;
  std::vector<Dispatch> dispatches;
  std::vector<Fault> faults;
  std::vector<Decision> decisions;
  std::vector<Play> plays;
  std::vector<Edit> edits;
  std::vector<LastSave> last_saves;
  std::vector<Travel> travels;

  /// Keeps the lists' memory, and the hash to chain from.
  void begin(Tick now) {
    tick = now;
    reloaded = false;
    transitions = 0;
    [](auto&... lists) { (lists.clear(), ...); }(
        joined, spawned, removed, departures, touched, teleported, entries, fired, emitted, sent,
        dispatches, faults, decisions, plays, edits, last_saves, travels);
  }
};

}  // namespace statecast
