#include "recording/keyframe_schedule.h"

namespace statecast {

Ticks keyframe_interval(const World& world) {
  // Longer in a large world, so that keyframes take the same small share of any world's time.
  constexpr std::size_t entities_per_second = 500;
  return world.game().settings.tick_rate *
         std::max(limits::keyframe_seconds,
                  static_cast<Ticks>(world.population().size() / entities_per_second));
}

bool is_worth_a_keyframe(std::chrono::nanoseconds work, const World& world) {
  constexpr std::chrono::seconds least_work{1};
  // Several times what it costs to copy, encode and compress a byte of the world. So the keyframes
  // of a world of any size add only a fraction to its work.
  constexpr std::chrono::nanoseconds work_per_byte{20};
  return work >= least_work &&
         work >= work_per_byte * static_cast<std::int64_t>(world.population().bytes());
}

}  // namespace statecast
