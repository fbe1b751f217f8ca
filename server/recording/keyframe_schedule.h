// Decides when a recording needs its next keyframe.
#pragma once

#include <chrono>

#include "world/world.h"

namespace statecast {

/// The game time between keyframes, in a world whose ticks are cheap.
Ticks keyframe_interval(const World& world);

/// Whether ticks that cost `work` in all are worth a keyframe, to save simulating them again.
bool is_worth_a_keyframe(std::chrono::nanoseconds work, const World& world);

}  // namespace statecast
