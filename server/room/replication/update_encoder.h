// Finds the shortest form of an entity's update, once, and adds it to each viewer's draft.
#pragma once

#include <list>
#include <span>

#include "room/replication/entity_update.h"
#include "room/replication/handle_pool.h"
#include "room/replication/pattern_table.h"
#include "room/replication/view.h"

namespace statecast {

class UpdateEncoder {
 public:
  UpdateEncoder(const World& world, std::list<View>& views) : world_(world), views_(views) {}

  /// Call it before each tick's updates.
  void begin_tick();
  /// Call it when a client that has seen an earlier epoch gets the view's first frame.
  void begin_epoch(View& view) const;

  wire::Handle acquire_handle() { return handles_.acquire(idle_since_); }
  void release_handle(wire::Handle handle) { handles_.release(handle, world_.now()); }
  const PatternTable& patterns() const { return patterns_; }

  /// Sends what changed on this tick. An entity has at most one such update on a tick.
  void send_changes(const EntityUpdate& update, EntityId entity, wire::Handle handle,
                    std::span<View* const> viewers);
  void send_snapshot(const wire::Enter& enter, const EntityUpdate& snapshot, View& view);

 private:
  /// A pattern that has an update's states and tracks, and perhaps its values.
  struct Match {
    std::uint8_t number = 0;  ///< 0 if there is none.
    bool has_values = false;
  };

  bool takes_short_forms(const View& view) const;
  // Each fills the states and the tracks of `pattern_`, and returns whether they fit.
  bool describe_changes(const EntityUpdate& update);
  bool describe_snapshot(const EntityUpdate& snapshot);
  /// Numbers `pattern_` with the update's values or, failing that, without them.
  Match match(const EntityUpdate& update);
  std::uint8_t number_pattern();
  /// Adds the pattern if the view lacks it, and the records that the pattern leaves out.
  static void add_remainder(const EntityUpdate& update, Match match, View& view);

  const World& world_;
  std::list<View>& views_;
  HandlePool handles_;
  PatternTable patterns_;
  /// A handle or a pattern's number that has not been used since before this tick may be reused.
  Tick idle_since_;
  wire::PatternBody pattern_;  ///< Of the update that is being sent.
};

}  // namespace statecast
