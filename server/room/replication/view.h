// One client's area of interest, and what is waiting to be sent about it.
#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "room/replication/bandwidth_budget.h"
#include "room/replication/frame_draft.h"
#include "world/world.h"

namespace statecast {

struct View {
  EntityId player;
  std::size_t phase = 0;             ///< Picks the ticks on which it is refreshed.
  Vec3 centre;                       ///< Where the player is, or last was.
  std::optional<Word> team;          ///< The player's.
  std::optional<EntityId> followed;  ///< As in Viewpoint.
  std::vector<EntityIndex> seen;
  BandwidthBudget budget;
  Tick next_refresh;
  std::optional<Tick> last_frame;
  Tick short_forms_from;  ///< It gets only long forms before this tick.
  std::bitset<wire::most_patterns + 1> known_patterns;  ///< By number.
  FrameDraft draft;
};

}  // namespace statecast
