// An entity's baseline: the state that its viewers have been sent. All viewers share it, apart from
// hidden variables and states, so each change is found and encoded once.
#pragma once

#include <vector>

#include "room/replication/dead_reckoning.h"
#include "room/replication/entity_update.h"
#include "room/replication/sent_collection.h"
#include "room/replication/view.h"
#include "world/world.h"

namespace statecast {

class Baseline {
 public:
  enum class States : std::uint8_t { Included, ToFollow };

  /// Becomes the baseline of `entity` as it is now. Baselines are reused, to keep their memory.
  void reset(const Entity& entity, const World& world, const WireLayout& layout, States states);

  EntityId id() const { return id_; }
  KindId kind() const { return kind_; }
  Tick next_check() const { return std::min(dead_reckoning_.next_check(), next_clip_event_); }

  /// Adds a viewer, and gives it the full state. Joining and coming into view both come here. The
  /// part that a short form may hold goes to `snapshot`, for the caller to send.
  void add_viewer(View& view, const World& world, const WireLayout& layout, States states,
                  EntityUpdate& snapshot);
  void remove_viewer(View& view);
  // A viewer gets a tick's changes only if it may see them both before and after that tick. So a
  // clearance falls before those changes are sent, and rises after.
  void lower_clearance(View& view, const World& world, const WireLayout& layout);
  /// Sends all that the viewer may now see, as it is at the end of the tick.
  void raise_clearance(View& view, const World& world, const WireLayout& layout,
                       States states = States::Included);

  /// Finds what has changed, except states, collections and events. What a short form may hold goes
  /// to `changes`, and it sends the rest. Returns whether its team or its owner has changed, in
  /// which case clearances have been lowered and may have to rise.
  bool update(const World& world, const WireLayout& layout, bool teleported, EntityUpdate& changes);
  /// For a kind that has hidden states: sends each viewer what it may know of a state entry.
  void enter(StateId state, Tick now, const WireLayout& layout);
  /// Give it all of a tick's edits, and then call `update_collection` for each.
  void note(const Changes::Edit& edit, Tick now);
  void update_collection(const Variable& variable, const World& world, const WireLayout& layout);

  void prefetch_parts() const;

  template <typename Record>
  void broadcast(const Record& record) const {
    for (View* view : viewers) view->draft.add(record);
  }

  template <typename... Record>
  void broadcast_to(Visibility visible_to, const Record&... record) const {
    if (visible_to == Visibility::All) {
      for (View* view : viewers) view->draft.add(record...);
      return;
    }
    for (const auto& [view, level] : privileged_) {
      if (level >= visible_to) view->draft.add(record...);
    }
  }

  std::vector<View*> viewers;
  wire::Handle handle = 0;

  /// What the replicator notes while it publishes a tick.
  struct Progress {
    Tick updated = Tick::never();  ///< The last tick whose changes have been sent.
    std::uint32_t viewers = 0;     ///< How many of the first viewers were sent them.
    std::uint32_t first_signal = 0;
  } progress;

 private:
  /// A viewer that may see the variables and states for the entity's team or owner.
  struct PrivilegedViewer {
    View* view;
    Visibility level;
  };

  Visibility clearance_of(const View& view) const;
  /// What the viewer's clearance should be now.
  Visibility clearance_due(const View& view, const World& world, const WireLayout& layout) const;
  void set_clearance(View& view, Visibility level, Tick now);
  /// Sends the whole of each collection that is visible to a level from `lowest` to `highest`.
  void send_collections(View& view, const EntityView& self, Tick now, const WireLayout& layout,
                        Visibility lowest, Visibility highest) const;
  wire::StateEntry entry_of(StateId state, Tick tick, bool is_exit = false) const {
    return {id_.number, tick.number, static_cast<std::uint16_t>(state), is_exit};
  }
  wire::Splice splice_of(const Variable& variable, const Splice& splice, Tick now,
                         const WireLayout& layout) const;
  wire::FullValue value_of(std::size_t word, const Ramp& ramp, Tick now,
                           const WireLayout& layout) const;

  EntityId id_;
  KindId kind_{};
  DeadReckoning dead_reckoning_;
  std::vector<Ramp> words_;
  std::vector<LayerState> layers_;
  Tick next_clip_event_;
  std::optional<Word> team_;
  EntityId owner_;
  Tick since_;  ///< It was reset after this tick, so it has that tick's changes already.
  std::vector<PrivilegedViewer> privileged_;
  std::vector<SentCollection> collections_;  ///< By `Variable::collection`.
  /// Only if the kind has hidden states: those that were active after the last entry, parents
  /// first.
  std::vector<StateId> active_;
};

}  // namespace statecast
