#include "recording/replay.h"

#include <fmt/format.h>

namespace statecast {

std::string ReplayResult::failure() const {
  if (divergence) return to_string(*divergence);
  return ticks == Tick{} ? error
                         : fmt::format("{}; every tick up to {} matches", error, ticks.number);
}

ReplayResult replay(std::istream& recording, const Vocabulary& vocabulary, WorldOptions options,
                    const std::function<bool(const Replayer&)>& observe) {
  ReplayResult result;
  std::optional<Replayer> replayer;
  try {
    replayer.emplace(recording, vocabulary, std::move(options));
    const auto& divergence = replayer->divergence();
    // After a difference it plays on to the next keyframe, which can tell where that lies.
    do {
      if (divergence) continue;
      result.ticks = replayer->world().now();
      result.hash = replayer->world().changes().hash;
      if (observe && !observe(*replayer)) break;
    } while (!(divergence && divergence->entity) && replayer->step());
  } catch (const RecordingError& error) {
    result.error = error.what();
  }
  if (!replayer) return result;
  result.divergence = replayer->divergence();
  result.truncated = replayer->ending() == Ending::CutShort;
  return result;
}

}  // namespace statecast
