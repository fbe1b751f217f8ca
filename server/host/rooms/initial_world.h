// The world that a live room starts with: a new one, or the one at the end of a recording.
#pragma once

#include <filesystem>

#include "content/load.h"
#include "host/rooms/room_spec.h"
#include "net/http/json.h"
#include "world/world.h"

namespace statecast::rooms {

struct InitialWorld {
  std::shared_ptr<const Content> content;  ///< What the world runs.
  World world;
  /// The keyed events of its last seconds, which the webhook may never have got.
  std::vector<Json> recent_events;
};

inline InitialWorld new_world(std::shared_ptr<const Content> content, WorldOptions options) {
  World world{*content->game, std::move(options)};
  return {std::move(content), std::move(world)};
}

struct ResumeOptions {
  Tick until = Tick::never();  ///< Or the recording's end, if that comes first.
  WorldOptions world;
  std::shared_ptr<const Content> known;  ///< If it is the recorded game, it is shared.
  const RoomSpec* spec = nullptr;        ///< Given if the recent events are wanted.
};

/// Throws RecordingError if it has no good initial, or is of today's simulation and does not
/// replay as it was recorded.
InitialWorld resume_world(const std::filesystem::path& recording, const Vocabulary& vocabulary,
                          const ResumeOptions& how);

}  // namespace statecast::rooms
