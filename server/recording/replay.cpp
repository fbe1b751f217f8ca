#include "recording/replay.h"

#include <fmt/format.h>

namespace statecast {

std::string ReplayResult::failure() const {
  if (divergence && (error.empty() || !divergence->is_expected())) return to_string(*divergence);
  return ticks == Tick{} ? error
                         : fmt::format("{}; every tick up to {} matches", error, ticks.number);
}

ReplayResult replay(std::istream& recording, const Vocabulary& vocabulary, WorldOptions options,
                    const std::function<bool(const Replayer&)>& observe) {
  ReplayResult result;
  std::optional<Replayer> replayer;
  try {
    replayer.emplace(recording, vocabulary, std::move(options));
    if (observe) replayer->disable_resync();
    const auto& divergence = replayer->divergence();
    do {
      result.last = replayer->world().now();
      if (!divergence) {
        result.ticks = result.last;
        result.hash = replayer->world().changes().hash;
      }
      // After an unexpected desync, run only to the next keyframe, which shows what differs.
      const bool is_usable = !divergence || divergence->is_expected();
      if (is_usable ? observe && !observe(*replayer) : static_cast<bool>(divergence->entity)) break;
    } while (replayer->step());
  } catch (const RecordingError& error) {
    result.error = error.what();
  }
  if (!replayer) return result;
  result.recorded_simulation_version = replayer->recorded_simulation_version();
  result.divergence = replayer->divergence();
  result.truncated = replayer->ending() == RecordingEnd::Truncated;
  return result;
}

ReplayResult record_again(std::istream& recording, const Vocabulary& vocabulary,
                          const RecordingSink& sink) {
  std::optional<Recorder> recorder;
  const ReplayResult result = replay(recording, vocabulary, {}, [&](const Replayer& replayer) {
    if (recorder) {
      recorder->record(replayer.commands());
    } else {
      recorder.emplace(sink, replayer.content().sources, replayer.world());
    }
    return true;
  });
  if (result.is_usable()) recorder->finish();
  return result;
}

}  // namespace statecast
