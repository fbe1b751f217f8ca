// A ReplayRoom with the recording that it shows.
#pragma once

#include "host/admin/projector.h"
#include "host/rooms/room_instance.h"
#include "recording/files.h"

namespace statecast::rooms {

class ReplayInstance final : public RoomInstance {
 public:
  /// The vocabulary must outlive it. Throws RecordingError if the file's start is unreadable.
  ReplayInstance(const std::filesystem::path& recording, const Vocabulary& vocabulary)
      : file_(open_recording(recording)), projector_(file_, vocabulary) {}

  Room& room() override { return room_; }
  admin::Inspector& inspector() override { return inspector_; }
  const admin::Projector& projector() const { return projector_; }

 private:
  std::ifstream file_;
  admin::Projector projector_;
  ReplayRoom room_{projector_.world(), projector_,
                   [this](std::span<const Command> commands) { inspector_.observe(commands); }};
  admin::Inspector inspector_{room_, projector_};
};

}  // namespace statecast::rooms
