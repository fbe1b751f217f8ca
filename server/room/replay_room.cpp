#include "room/replay_room.h"

namespace statecast {

ReplayRoom::ReplayRoom(World& world, Playback& playback, Observer observer)
    : Room(world, std::move(observer), true), playback_(playback) {
  frames_.replicator().follow(followed());
}

void ReplayRoom::tick() {
  const Ticks available = playback_.ticks_left();
  if (available == 0) clock_.pause();
  const Ticks steps = std::min(clock_.advance(players() == 0), available);
  if (steps == 0) reopen_views(false);
  for (Ticks left = steps; left > 0; --left) {
    step(left == 1);
    if (clock_.is_paused()) break;  // As at a breakpoint.
  }
  clients_.end_tick(steps > 0);
}

/// Views open only on a tick's last step, since a view's first frame must be of the step that it
/// opened on.
void ReplayRoom::step(bool is_last) {
  if (is_last) reopen_views(true);
  const std::span<const Command> commands = playback_.step();
  if (observer_) observer_(commands);
  if (world_.changes().reloaded || playback_.has_jumped()) {
    begin_epoch();
    if (is_last) reopen_views(true);
  }
  frames_.replicator().follow(followed());
  frames_.replicator().publish();
}

void ReplayRoom::restart_views() {
  begin_epoch();
  frames_.replicator().follow(followed());
}

void ReplayRoom::follow(EntityId id) {
  chosen_ = id;
  restart_views();
}

EntityId ReplayRoom::followed() const {
  if (world_.population().find(chosen_) != nullptr) return chosen_;
  for (const auto& [player, seat] : world_.seats()) {
    if (world_.population().find(player) != nullptr) return player;
  }
  return {};
}

}  // namespace statecast
