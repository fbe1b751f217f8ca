// What the clients that see an entity have been told of it. They all believe the same, but for
// the variables that only some may see, so each change is worked out and encoded once.
#pragma once

#include <vector>

#include "room/replication/bandwidth_budget.h"
#include "room/replication/dead_reckoning.h"
#include "room/replication/frame_draft.h"
#include "room/replication/wire_layout.h"
#include "world/world.h"

namespace statecast {

/// One client's window on the world.
struct View {
  EntityId player;
  std::size_t phase = 0;     ///< Picks the ticks on which it is refreshed.
  Vec3 centre;               ///< Where the player is, or last was.
  std::optional<Word> team;  ///< The player's.
  std::vector<EntityIndex> seen;
  FrameDraft draft;
  BandwidthBudget budget;
  Tick next_refresh;
  std::optional<Tick> last_frame;
};

class Baseline {
 public:
  enum class States : std::uint8_t { Included, ToFollow };

  /// Starts to stand for `entity` as it is now. A baseline is used again, to keep its memory.
  void reset(const Entity& entity, const World& world, const WireLayout& layout);

  EntityId id() const { return id_; }
  KindId kind() const { return kind_; }
  Tick next_check() const { return std::min(dead_reckoning_.next_check(), next_clip_event_); }

  /// Adds a viewer, and gives it the full state. Joining and coming into view both come here.
  void add_viewer(View& view, const World& world, const WireLayout& layout, States states);
  void remove_viewer(View& view);
  /// Works out again which variables a viewer may see, and tells it of any difference.
  void update_visibility(View& view, const World& world, const WireLayout& layout);
  /// Tells the viewers of whatever has changed, but for states entered and events.
  void update(const World& world, const WireLayout& layout, bool teleported);

  void prefetch_parts() const;

  template <typename Record>
  void broadcast(const Record& record) const {
    for (View* view : viewers) view->draft.add(record);
  }

  void broadcast(const wire::FullValue& value, Visibility visible_to) const;

  std::vector<View*> viewers;

 private:
  /// A viewer that may see more than all may.
  struct PrivilegedViewer {
    View* view;
    Visibility level;
  };

  wire::FullValue value_of(std::size_t word, const Ramp& ramp, Tick now,
                           const WireLayout& layout) const;

  EntityId id_;
  KindId kind_{};
  DeadReckoning dead_reckoning_;
  std::vector<Ramp> words_;
  std::vector<LayerState> layers_;
  Tick next_clip_event_;
  std::optional<Word> team_;
  std::vector<PrivilegedViewer> privileged_;
};

}  // namespace statecast
