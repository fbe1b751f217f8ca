// Explains what an animator's state plays: each clip of its blend, and the values that weigh them.
#pragma once

#include <string>
#include <vector>

#include "runtime/behaviour/explain.h"

namespace statecast {

struct ClipReport {
  std::uint16_t clip = 0;
  Fixed weight;        ///< In its layer, so a cross-fade scales it.
  Fixed time;          ///< Ticks from the clip's start.
  std::string reason;  ///< Why its blend gives it no weight. Empty if the blend gives it some.
};

struct MotionReport {
  std::uint16_t state = 0;
  Fixed weight;                   ///< In the cross-fade.
  std::vector<ClipReport> clips;  ///< Each once, in the order written.
  std::vector<TransitionReport::Reading> readings;
};

/// About one track of `state`, as `layer` shows it.
MotionReport explain_motion(const EntityView& self, const Layer& layer, const LayerState& state,
                            std::size_t track);

/// "Run", or "blend by Speed of Idle, Run". Empty if it plays nothing.
std::string describe(const Kind& kind, const Motion& motion);

}  // namespace statecast
