// A ReplayRoom with the recording that it shows.
#pragma once

#include "host/admin/recording_playback.h"
#include "host/rooms/room_instance.h"
#include "recording/files.h"

namespace statecast::rooms {

class ReplayInstance final : public RoomInstance {
 public:
  /// The vocabulary must outlive it. Throws RecordingError if the file's start is unreadable.
  ReplayInstance(const std::filesystem::path& recording, const Vocabulary& vocabulary)
      : file_(open_recording(recording)), playback_(file_, vocabulary) {}

  Room& room() override { return room_; }
  admin::Inspector& inspector() override { return inspector_; }
  const admin::RecordingPlayback& playback() const { return playback_; }

 private:
  std::ifstream file_;
  admin::RecordingPlayback playback_;
  ReplayRoom room_{playback_.world(), playback_,
                   [this](std::span<const Command> commands) { inspector_.observe(commands); }};
  admin::Inspector inspector_{room_, playback_};
};

}  // namespace statecast::rooms
