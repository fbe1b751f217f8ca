// Which entities are due on which tick, at a constant cost for each.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "world/entity.h"

namespace statecast {

/// Whoever owns the wheel keeps each entity's true due tick. A timer that has been replaced is not
/// looked for: it is dropped when its turn comes.
class TimerWheel {
 public:
  void add(EntityIndex index, Tick due) {
    if (due != Tick::never()) spokes_[due.number % turn].push_back(index);
  }

  /// Call it for every tick. `visit` may meet an entity twice, and must not add.
  template <typename DueTick, typename Visit>
  void expire(Tick now, const DueTick& due_tick, const Visit& visit) {
    std::vector<EntityIndex>& spoke = spokes_[now.number % turn];
    std::erase_if(spoke, [&](EntityIndex index) {
      const Tick due = due_tick(index);
      if (due == now) visit(index);
      return due <= now || due == Tick::never() || due.number % turn != now.number % turn;
    });
    // What is left is due on a later turn, and may have been set more than once.
    std::ranges::sort(spoke);
    spoke.erase(std::ranges::unique(spoke).begin(), spoke.end());
    // Or every spoke would keep the room that its busiest tick needed.
    if (spoke.empty()) spoke = std::vector<EntityIndex>{};
  }

 private:
  static constexpr std::uint32_t turn = 1024;

  std::array<std::vector<EntityIndex>, turn> spokes_;
};

}  // namespace statecast
