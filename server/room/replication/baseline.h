// An entity's baseline: the state that its viewers have been sent. All viewers share it, apart from
// hidden variables, so each change is found and encoded once.
#pragma once

#include <vector>

#include "room/replication/bandwidth_budget.h"
#include "room/replication/dead_reckoning.h"
#include "world/world.h"

namespace statecast {

/// One client's area of interest, and what is waiting to be sent about it.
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

  /// Becomes the baseline of `entity` as it is now. Baselines are reused, to keep their memory.
  void reset(const Entity& entity, const World& world, const WireLayout& layout);

  EntityId id() const { return id_; }
  KindId kind() const { return kind_; }
  Tick next_check() const { return std::min(dead_reckoning_.next_check(), next_clip_event_); }

  /// Adds a viewer, and gives it the full state. Joining and coming into view both come here.
  void add_viewer(View& view, const World& world, const WireLayout& layout, States states);
  void remove_viewer(View& view);
  /// Recomputes which variables a viewer may see, and sends it any difference.
  void update_visibility(View& view, const World& world, const WireLayout& layout);
  /// Sends the viewers whatever has changed, except state entries and events.
  void update(const World& world, const WireLayout& layout, bool teleported);

  void prefetch_parts() const;

  template <typename Record>
  void broadcast(const Record& record) const {
    for (View* view : viewers) view->draft.add(record);
  }

  void broadcast(const wire::FullValue& value, Visibility visible_to) const;

  std::vector<View*> viewers;

 private:
  /// A viewer that may see the variables for the entity's team or owner.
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
