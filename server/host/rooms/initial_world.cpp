#include "host/rooms/initial_world.h"

#include <spdlog/spdlog.h>

#include "host/rooms/webhook.h"
#include "recording/files.h"
#include "recording/replayer.h"
#include "world/migration.h"

namespace statecast::rooms {

InitialWorld resume_world(const std::filesystem::path& recording, const Vocabulary& vocabulary,
                          const ResumeOptions& how) {
  std::ifstream file = open_recording(recording);
  const RecordingIndex index = read_index(file);
  if (index.is_continued)
    spdlog::warn("the session went on in a later file; this goes back to the end of this one");
  if (!index.damage.empty()) spdlog::warn("{}; this carries on from before that", index.damage);
  Replayer replayer{file, vocabulary, how.world,
                    how.known ? Content{how.known->game, how.known->sources} : Content{}};
  const World& world = replayer.world();

  const Tick last = std::min(index.last, how.until);
  const Ticks recent =
      std::min(last - index.first, limits::reposted_seconds * world.game().settings.tick_rate);
  replayer.go_to(how.spec != nullptr ? last - recent : last, index);
  std::vector<Json> events;
  while (how.spec != nullptr) {
    std::ranges::move(keyed_events(world, *how.spec), std::back_inserter(events));
    if (world.now() >= last || !replayer.step()) break;
  }
  replayer.require_in_sync();
  if (replayer.divergence()) {
    // It is of an older simulation version. Past the last tick, `step` loads a final keyframe.
    if (last == index.last && index.damage.empty()) replayer.step();
    spdlog::warn("{}; what follows its last keyframe has run under today's rules",
                 to_string(*replayer.divergence()));
  }
  spdlog::info("carrying on from tick {}; players that may resume: {}", last.number,
               world.seats().size());

  const bool is_known = how.known && how.known->game == replayer.content().game;
  // Copying through a snapshot keeps the host from getting the last tick's events again.
  return {is_known ? how.known : std::make_shared<const Content>(replayer.content()),
          World{world.game(), snapshot_of(world), world.options()}, std::move(events)};
}

}  // namespace statecast::rooms
