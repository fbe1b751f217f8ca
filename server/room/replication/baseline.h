// What the clients that see an entity have been told of it. They all believe the same, but for
// the variables that only some may see, so each change is worked out and encoded once.
#pragma once

#include <vector>

#include "room/replication/budget.h"
#include "room/replication/catalogue.h"
#include "room/replication/frame_draft.h"
#include "room/replication/reckoning.h"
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
  Budget budget;
  Tick next_refresh;
  std::optional<Tick> last_frame;
};

class Shadow {
 public:
  enum class States : std::uint8_t { Included, ToFollow };

  /// Starts to stand for `entity` as it is now. A shadow is used again, to keep its memory.
  void assume(const Entity& entity, const World& world, const Catalogue& catalogue);

  EntityId id() const { return id_; }
  KindId kind() const { return kind_; }
  Tick next_check() const { return std::min(reckoning_.next_check(), next_clip_event_); }

  /// Adds a viewer, and gives it the full state. Joining and coming into view both come here.
  void introduce(View& view, const World& world, const Catalogue& catalogue, States states);
  void forget(View& view);
  /// Works out again which variables a viewer may see, and tells it of any difference.
  void review(View& view, const World& world, const Catalogue& catalogue);
  /// Tells the viewers of whatever has changed, but for states entered and events.
  void update(const World& world, const Catalogue& catalogue, bool teleported);

  void prefetch_parts() const;

  template <typename Record>
  void tell(const Record& record) const {
    for (View* view : viewers) view->draft.add(record);
  }

  void tell(const wire::FullValue& value, Visibility visible_to) const;

  std::vector<View*> viewers;

 private:
  /// A viewer that may see more than all may.
  struct Confidant {
    View* view;
    Visibility level;
  };

  wire::FullValue value_of(std::size_t word, const Ramp& ramp, Tick now,
                           const Catalogue& catalogue) const;

  EntityId id_;
  KindId kind_{};
  Reckoning reckoning_;
  std::vector<Ramp> words_;
  std::vector<LayerState> layers_;
  Tick next_clip_event_;
  std::optional<Word> team_;
  std::vector<Confidant> confidants_;
};

}  // namespace statecast
