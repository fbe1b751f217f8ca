#include "host/rooms/live_instance.h"

#include <spdlog/spdlog.h>

#include "host/rooms/travel.h"
#include "world/migration.h"

namespace statecast::rooms {

using std::chrono::steady_clock;

LiveInstance::LiveInstance(RoomSpec spec, InitialWorld initial, RoomStorage storage,
                           RoomServices& services)
    : spec_(std::move(spec)),
      services_(services),
      is_owned_(storage.is_owned),
      first_(std::move(initial.content)),
      newest_(first_),
      world_(std::move(initial.world)),
      recorder_(world_, {first_, &first_->sources}, spec_, std::move(initial.recent_events),
                std::move(storage), services) {
  room_.await_players();
  if (services.saves != nullptr) {
    room_.set_saves(saves_.emplace(*services.saves, spec_, world_, first_->game,
                                   [this] { recorder_.flush(); }));
  }
  if (!services.travel_key) return;
  room_.allow_travel([this](const RoomClient& client) {
    return issue_pass(*services_.travel_key, world_.game(), client, saves_ && saves_->is_active());
  });
}

void LiveInstance::start() {
  room_.set_host(bridge_.emplace(world_, first_->game, services_.hosting, spec_.name));
}

void LiveInstance::tick() {
  step_began_ = steady_clock::now();
  room_.tick();
  recorder_.maintain(step_began_);
}

void LiveInstance::observe(std::span<const Command> commands) {
  const Instant now = steady_clock::now();
  recorder_.record(commands, now - std::exchange(step_began_, now));
  if (world_.changes().reloaded) running_ = newest_;
  logger_.log_changes();
  inspector_.observe(commands);
  bridge_->report();
}

bool LiveInstance::reload(const std::shared_ptr<const Content>& next) {
  if (next->sources == newest_->sources) return true;
  if (const std::string obstacle = obstacle_to_reload(*newest_->game, *next->game);
      !obstacle.empty()) {
    spdlog::warn("the room cannot take up the game's files: {}", obstacle);
    return false;
  }
  newest_ = next;
  room_.reload({newest_->game, {newest_, &newest_->sources}});
  spdlog::info("reloading on tick {}", (world_.now() + 1).number);
  return true;
}

void LiveInstance::stop(StopReason reason) {
  room_.close_links(goodbye_for(reason));
  if (reason == StopReason::Lost) return;
  step_began_ = steady_clock::now();
  if (ends_room(reason)) {
    room_.dismiss_players();
  } else {
    room_.tick();  // It records the clients' last inputs, and the players who have just joined.
  }
  if (saves_) saves_->write_now(room_.clients());
  // Whoever resumes the room then has nothing to simulate.
  if (!ends_room(reason) || reason == StopReason::Shutdown) recorder_.write_keyframe();
}

void LiveInstance::finish(StopReason reason) {
  if (bridge_) bridge_->report_end(!ends_room(reason));
  if (saves_) saves_->finish(ends_room(reason));
  recorder_.finish(ends_room(reason));
}

}  // namespace statecast::rooms
