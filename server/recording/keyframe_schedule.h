// Decides when a recording needs its next keyframe.
#pragma once

#include <chrono>

#include "world/world.h"

namespace statecast {

/// How much the ticks since the last keyframe may cost before another is due. `world_bytes` is
/// `Population::bytes`.
std::chrono::nanoseconds work_between_keyframes(std::size_t world_bytes);

/// A keyframe is due after enough work, or else after enough game time.
class KeyframeSchedule {
 public:
  explicit KeyframeSchedule(const World& world) : world_(world) {}

  /// Call it when the present tick gets a keyframe.
  void restart() {
    last_ = world_.now();
    work_ = {};
  }
  void add_work(std::chrono::nanoseconds work) { work_ += work; }

  bool has_keyframe_now() const { return last_ == world_.now(); }
  /// Game time counts only on a tick that ends a batch, to spare the file a short block of ticks.
  bool is_due(bool ends_batch) const;
  bool is_nearly_due() const;

 private:
  Ticks ticks_left() const;

  const World& world_;
  Tick last_;
  std::chrono::nanoseconds work_{};
};

}  // namespace statecast
