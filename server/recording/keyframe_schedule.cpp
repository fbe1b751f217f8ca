#include "recording/keyframe_schedule.h"

namespace statecast {

std::chrono::nanoseconds work_between_keyframes(std::size_t world_bytes) {
  constexpr std::chrono::nanoseconds least_work = std::chrono::seconds{1};
  // Several times what it costs to copy, encode and compress a byte of the world. So the keyframes
  // of a world of any size add only a fraction to its work.
  constexpr std::chrono::nanoseconds work_per_byte{20};
  return std::max(least_work, work_per_byte * static_cast<std::int64_t>(world_bytes));
}

bool KeyframeSchedule::is_due(bool ends_batch) const {
  return work_ >= work_between_keyframes(world_.population().bytes()) ||
         (ends_batch && ticks_left() <= 0);
}

bool KeyframeSchedule::is_nearly_due() const {
  constexpr Ticks notice_seconds = 3;
  return work_ >= work_between_keyframes(world_.population().bytes()) * 3 / 4 ||
         ticks_left() <= notice_seconds * world_.game().settings.tick_rate;
}

Ticks KeyframeSchedule::ticks_left() const {
  // Longer in a large world, so that keyframes take the same small share of any world's time.
  constexpr std::size_t entities_per_second = 500;
  const Ticks seconds =
      std::max(limits::keyframe_seconds,
               static_cast<Ticks>(world_.population().size() / entities_per_second));
  return seconds * world_.game().settings.tick_rate - (world_.now() - last_);
}

}  // namespace statecast
