#include "host/rooms/live_instance.h"

#include <spdlog/spdlog.h>

#include "world/migration.h"

namespace statecast::rooms {

LiveInstance::LiveInstance(RoomSpec spec, InitialWorld initial,
                           std::unique_ptr<RecordingFiles> files, RoomServices& services)
    : spec_(std::move(spec)),
      services_(services),
      first_(std::move(initial.content)),
      newest_(first_),
      world_(std::move(initial.world)),
      unposted_(std::move(initial.recent_events)),
      files_(std::move(files)),
      logger_(world_, {first_, &first_->sources}, open_sink()) {
  room_.await_players();
}

RecordingSink LiveInstance::open_sink() {
  if (!files_) return {};
  if (services_.files_kept) files_->keep_only(*services_.files_kept);
  spdlog::info("recording to {}", printable(files_->path().string()));
  return stream_.emplace(services_.writer, sink_of(*files_, services_.file_bytes)).sink();
}

void LiveInstance::observe(std::span<const Command> commands) {
  has_stepped_ = true;
  logger_.observe(commands);
  inspector_.observe(commands);
  // Flush, so that a crash loses neither a player's seat nor an event that the host was sent.
  const auto seats = [](const Command& each) { return std::holds_alternative<Identify>(each); };
  if (std::ranges::any_of(commands, seats) ||
      std::ranges::count(world_.changes().emitted, Audience::Host, &Changes::Emission::to) > 0)
    logger_.flush();
}

void LiveInstance::report() {
  if (!bridge_) {
    room_.set_host(bridge_.emplace(world_, first_->game, services_.hosting, spec_.name));
  } else if (std::exchange(has_stepped_, false)) {
    bridge_->report();
  } else {
    return;
  }
  if (!services_.webhook) return;
  for (const Json& event : std::exchange(unposted_, {})) services_.webhook->post(event);
  for (const Json& event : keyed_events(world_, spec_)) services_.webhook->post(event);
}

void LiveInstance::report_end(bool has_moved) {
  if (bridge_) bridge_->report_end(has_moved);
}

void LiveInstance::reload(const std::shared_ptr<const Content>& next) {
  if (next->sources == newest_->sources) return;
  const std::string obstacle = obstacle_to_reload(*newest_->game, *next->game);
  if (!obstacle.empty()) return spdlog::warn("the room keeps its old game: {}", obstacle);
  newest_ = next;
  room_.reload({newest_->game, {newest_, &newest_->sources}});
  spdlog::info("reloading on tick {}", (world_.now() + 1).number);
}

void LiveInstance::finish() {
  logger_.finish();
  if (stream_) stream_->finish();
  stream_.reset();
  files_.reset();  // On a network file system, other machines see it all only once it is closed.
}

}  // namespace statecast::rooms
