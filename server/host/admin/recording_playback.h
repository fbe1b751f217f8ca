// Plays a recording for a ReplayRoom, and seeks in it.
#pragma once

#include "recording/replayer.h"
#include "room/replay_room.h"

namespace statecast::admin {

class RecordingPlayback final : public Playback {
 public:
  /// The arguments must outlive it. Throws RecordingError if the recording's start is unreadable.
  RecordingPlayback(std::istream& recording, const Vocabulary& vocabulary, Content known = {})
      : index_(read_index(recording)),
        replayer_(recording, vocabulary, {}, std::move(known)),
        problem_(index_.damage) {}

  World& world() { return replayer_.world(); }
  const Content& content() const { return replayer_.content(); }
  Tick first() const { return index_.first; }
  Tick last() const { return index_.last; }
  /// The tick of the last hot reload, up to the present one.
  std::optional<Tick> last_reload() const;
  /// Empty unless the recording is damaged, or its replay has differed from it.
  const std::string& problem() const { return problem_; }

  bool is_cut_short() const { return index_.truncated; }

  Ticks ticks_left() override { return last() - world().now(); }
  std::span<const Command> step() override;
  bool has_jumped() const override { return replayer_.has_jumped(); }
  /// Calls `on_jump` if it loads a keyframe, and `on_step` after each step from there.
  void seek(Tick tick, FunctionRef<void()> on_jump,
            FunctionRef<void(std::span<const Command>)> on_step);

 private:
  /// Ends the recording at this tick, because the file has changed or gone bad since it was opened.
  void give_up(std::string why);

  RecordingIndex index_;
  Replayer replayer_;
  std::string problem_;
};

}  // namespace statecast::admin
