// Makes the world that a live room starts with: a new world, or one resumed from a recording.
#pragma once

#include <filesystem>

#include "content/load.h"
#include "host/rooms/game_variants.h"
#include "host/rooms/room_services.h"
#include "world/world.h"

namespace statecast::rooms {

/// The host events of the ticks after a recording's last keyframe, which a crash may have kept from
/// the webhook.
struct RecentEvents {
  Tick first;
  std::string lines;
};

struct InitialWorld {
  std::shared_ptr<const Content> content;  ///< What the world runs.
  World world;
  RecentEvents recent_events;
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

/// Throws RecordingError if the recording's start is unreadable, or if it does not replay as
/// recorded. A recording from an older simulation version may diverge: it is resumed from its last
/// keyframe, under the current rules.
InitialWorld resume_world(const std::filesystem::path& recording, const Vocabulary& vocabulary,
                          const ResumeOptions& how);

/// The same, for a room that a crash, a restart or a handover left open. It also throws if the room
/// keeps bringing its server down. `current` is the game that the room should move to, or null.
InitialWorld resume_room(const RoomSpec& spec, const std::filesystem::path& recording, Tick until,
                         std::shared_ptr<const Content> current, const Vocabulary& vocabulary,
                         RoomServices& services);

/// Whether a room that failed to open in this way may open later: the disk or memory fell short.
bool is_temporary(const std::exception_ptr& failure);

/// The newest file that has a whole starting state, of the recording that began with `first`.
/// `index` must have that file's folder.
std::optional<std::filesystem::path> file_to_resume(const std::filesystem::path& first,
                                                    const SessionIndex& index);
/// The same, for one room alone: it lists the folder itself.
std::optional<std::filesystem::path> file_to_resume(const std::filesystem::path& first);

/// Null if the current files do not accept the parameters that the room was opened with.
std::shared_ptr<const Content> current_game(const GameVariants& variants, const RoomSpec& spec);

}  // namespace statecast::rooms
