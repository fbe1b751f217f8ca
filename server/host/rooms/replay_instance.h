// A ReplayRoom with the recording that it shows.
#pragma once

#include "host/admin/recording_playback.h"
#include "host/rooms/room_instance.h"
#include "recording/files.h"

namespace statecast::rooms {

class ReplayInstance final : public RoomInstance {
 public:
  /// The vocabulary must outlive it. If the recording holds the `known` game, that is not compiled
  /// again, and keeps its art. Throws RecordingError if the file's start is unreadable.
  ReplayInstance(std::filesystem::path recording, const Vocabulary& vocabulary, Content known = {})
      : path_(std::move(recording)), playback_(file_, vocabulary, std::move(known)) {}

  Room& room() override { return room_; }
  admin::Inspector& inspector() override { return inspector_; }
  const admin::RecordingPlayback& playback() const { return playback_; }
  /// On the nearest tick that the recording has.
  void pause_at(Tick tick) {
    room_.clock().pause();
    inspector_.seek(std::clamp(tick, playback_.first(), playback_.last()));
  }

  const Content& content() const override { return playback_.content(); }
  std::optional<Tick> recorded_from() const override { return playback_.first(); }
  void find_recording(OnFound then) override { then(path_); }

 private:
  std::filesystem::path path_;
  std::ifstream file_ = open_recording(path_);
  admin::RecordingPlayback playback_;
  ReplayRoom room_{playback_.world(), playback_,
                   [this](std::span<const Command> commands) { inspector_.observe(commands); }};
  admin::Inspector inspector_{room_, playback_, *this};
};

}  // namespace statecast::rooms
