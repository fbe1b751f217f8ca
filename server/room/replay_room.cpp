// What breaks clients' timelines: reloads, and the seeks and speeds of a replay.
#include "room/room.h"
#include "system/entropy.h"
#include "world/translation.h"

namespace statecast {
namespace {

/// At random, so that a server which starts again is not taken for the last one.
std::uint32_t first_epoch() {
  return static_cast<std::uint32_t>(1 + access::random_bits() % (UINT32_MAX / 2));
}

}  // namespace

Room::Room(World& world, Observer observer)
    : world_(world), observer_(std::move(observer)), epoch_(first_epoch()) {}

Room::Room(World& world, Reel reel, Observer observer) : Room(world, std::move(observer)) {
  reel_ = std::move(reel);
  replicator_->follow(lead());
}

void Room::begin_epoch() {
  for (Client& client : clients_) {
    close_view(client);
    client.gate = MessageValidator{world_.game()};
  }
  replicator_.emplace(world_);
  if (reel_) replicator_->follow(lead());
  ++epoch_;
}

void Room::take_reload() {
  const Game& from = world_.game();
  const Game& to = *reload_->game;
  for (Client& client : clients_) {
    // What it has yet to hear can be said only in the old game's numbers.
    if (client.view != nullptr && client.view->last_frame &&
        client.view->last_frame != world_.now() && client.link->is_ready())
      client.link->send(take_frame(client));
    client.join = std::get<Join>(translate(client.join, from, to));
    client.inputs.translate(from.controls, to.controls);
  }
  for (Order& message : messages_) message = std::get<Order>(translate(message, from, to));
  for (Command& command : commands_) command = translate(command, from, to);
  if (liaison_ != nullptr) liaison_->reload(reload_->game);
  commands_.emplace(commands_.begin(), *std::exchange(reload_, std::nullopt));
}

Ticks Room::steps_due() {
  const Ticks left = reel_ ? reel_->ticks_left() : max_word;
  if (left == 0) pause();
  if (steps_left_ == 0) return 0;
  if (steps_left_) --*steps_left_;
  if (steps_left_ || !reel_) return 1;
  steps_owed_ += players_ == 0 ? 0 : speed_;
  const auto steps = static_cast<Ticks>(steps_owed_);
  steps_owed_ -= static_cast<double>(steps);
  return std::min(steps, left);
}

EntityId Room::lead() const {
  if (world_.population().find(chosen_lead_) != nullptr) return chosen_lead_;
  for (const auto& [player, seat] : world_.seats()) {
    if (world_.population().find(player) != nullptr) return player;
  }
  return {};
}

}  // namespace statecast
