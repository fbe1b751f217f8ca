// Makes the world that a live room starts with: a new world, or one resumed from a recording.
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
  /// The host events of its last seconds, which the webhook may never have received.
  std::vector<Json> recent_events;
};

inline InitialWorld new_world(std::shared_ptr<const Content> content, WorldOptions options) {
  World world{*content->game, std::move(options)};
  return {std::move(content), std::move(world)};
}

struct ResumeOptions {
  Tick until = Tick::never();  ///< Or the recording's end, if that comes first.
  WorldOptions world;
  std::shared_ptr<const Content> known;  ///< A compiled game, reused if it is the recorded game.
  const RoomSpec* spec = nullptr;        ///< If given, `recent_events` are collected for this room.
};

/// Resumes a room after a crash or a handover. Throws RecordingError if the recording's start is
/// unreadable, or if it does not replay as recorded. A recording from an older simulation
/// version may diverge: it is resumed from its last keyframe, under the current rules.
InitialWorld resume_world(const std::filesystem::path& recording, const Vocabulary& vocabulary,
                          const ResumeOptions& how);

}  // namespace statecast::rooms
