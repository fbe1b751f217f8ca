// Resumes a world from the end of its recording, after a crash or a handover.
#pragma once

#include "recording/replayer.h"
#include "statecast/function_ref.h"

namespace statecast {

struct ResumedRecording {
  Content content;
  World world;                ///< It runs `content.game`, and its last tick has no changes.
  std::string damage;         ///< If not empty, the world is from before this damage.
  bool is_continued = false;  ///< The session went on in another file.
  /// Set if the ticks that were simulated are from an older simulation version, and differ.
  std::optional<Divergence> divergence;
};

/// Restores the last whole keyframe at or before `until`, and simulates up to `until` or the
/// recording's end. Calls `on_tick` after each simulated tick, which includes tick 0 if there is no
/// keyframe. Damage before the keyframe may go unnoticed, since those blocks are not needed.
///
/// If the recording holds the `known` game, it is not compiled again. Throws RecordingError if the
/// recording's start is unreadable, or if it does not replay as recorded.
ResumedRecording resume_recording(std::istream& recording, const Vocabulary& vocabulary,
                                  WorldOptions options, Content known, Tick until,
                                  FunctionRef<void(const World&)> on_tick);

/// False if the writer died so soon after creating the file that it has no whole starting state.
bool has_beginning(std::istream& recording);

}  // namespace statecast
