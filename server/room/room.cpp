// What clients say, and the commands of each tick.
#include "room/room.h"

#include <spdlog/spdlog.h>

namespace statecast {

void Room::receive(Link& link, std::span<const std::uint8_t> message) {
  Client& client = *by_link_.at(&link);
  const Ticks tick_rate = world_.game().settings.tick_rate;
  if (++client.messages_this_second > limits::client_messages_per_tick * tick_rate) {
    return reject(
        link, CloseReason::TooFast,
        fmt::format("a client may send {} messages a tick", limits::client_messages_per_tick));
  }
  const wire::ClientMessage* read = wire::read_client_message(message);
  if (const auto fault = protocol_error(read, false)) return reject(link, *fault);
  client.last_heard = beats_;
  client.deadline = in_seconds(limits::silence_seconds);
  if (const wire::Input* input = read->input()) {
    const bool is_current = input->epoch() == 0 || input->epoch() == epoch_;
    if (is_current && !reel_) client.inputs.add(*input, world_.now() + 1, tick_rate);
    return;
  }
  take_message(client, *read->message());
}

void Room::take_message(Client& client, const wire::Message& message) {
  if (!client.seated)
    return reject(*client.link, CloseReason::Malformed, "a Message must wait for the first frame");
  const auto arguments = wire::to_arguments(message.arguments());
  if (!arguments) return reject(*client.link, CloseReason::Malformed, wire::malformed_arguments);
  const std::string name = message.name()->str();
  const auto is_in_view = [&](EntityId id) {
    return client.view != nullptr && replicator_->is_seen(id, *client.view);
  };
  try {
    if (reel_) throw ArgumentError{"this is a replay"};
    if (messages_.size() == limits::waiting_messages) throw ArgumentError{"the room is too busy"};
    messages_.push_back(client.gate.admit(name, *arguments, client.player, beats_, is_in_view));
  } catch (const ArgumentError& error) {
    if (client.view != nullptr)
      client.view->draft.refuse(printable(name.substr(0, limits::name_bytes)), error.what());
  }
}

/// Or a client could aim at what it cannot see, by guessing ids.
void Room::blank_unseen_entities(const Client& client, InputState& input) const {
  for (const Control& control : world_.game().controls) {
    if (control.type != Control::Type::Entity) continue;
    std::int32_t& id = input.numbers.at(control.index);
    if (client.view == nullptr ||
        !replicator_->is_seen({static_cast<std::uint32_t>(id)}, *client.view))
      id = 0;
  }
}

void Room::tick() {
  ++beats_;
  const Ticks steps = steps_due();
  for (Ticks left = steps; left > 0; --left) step(left == 1);
  if (steps == 0) {
    reopen_views(false);
    for (Client& client : clients_) {
      if (client.greeted && !client.seated && early_joins_ < limits::joins_per_tick)
        seat_early(client);
    }
  }
  send_frames(steps > 0);
}

void Room::step(bool is_last) {
  if (is_last) reopen_views(true);
  std::span<const Command> commands;
  if (reel_) {
    commands = reel_->step();
  } else {
    gather_commands();
    // A reload may free ids, and those who came during a pause have been promised theirs.
    if (reload_ && early_joins_ == 0) take_reload();
    commands = commands_;
    world_.step(commands);
  }
  if (observer_) observer_(commands);
  commands_.clear();
  if (world_.changes().reloaded || (reel_ && reel_->has_jumped())) {
    begin_epoch();
    if (is_last) reopen_views(true);
  }
  seat_newcomers();
  if (reel_) replicator_->follow(lead());
  replicator_->publish();
}

void Room::gather_commands() {
  // Before the joins and leaves, which could fill the room's mailbox and are never turned away.
  take_some(messages_, limits::messages_per_tick, commands_);
  if (liaison_ != nullptr) liaison_->collect(commands_);
  for (std::size_t taken = 0; taken < limits::joins_per_tick && !partings_.empty(); ++taken) {
    if (std::ranges::count(messages_, partings_.front().first, &Order::sender) > 0) break;
    commands_.push_back(partings_.front().second);
    partings_.pop_front();
  }
  std::size_t joins = early_joins_;
  for (Client& client : clients_) {
    if (client.greeted && !client.seated && joins++ < limits::joins_per_tick)
      commands_.emplace_back(client.join);
    if (!client.player) continue;
    if (in_seconds(-limits::lull_seconds) > client.last_heard) client.inputs.release();
    blank_unseen_entities(client, client.inputs.advance(world_.now() + 1));
    if (const auto input = client.inputs.take(client.player)) commands_.emplace_back(*input);
  }
}

void Room::seat_newcomers() {
  auto player =
      world_.changes().joined.begin() + static_cast<std::ptrdiff_t>(std::exchange(early_joins_, 0));
  for (Client& client : clients_) {
    if (player == world_.changes().joined.end()) return;
    if (!client.greeted || client.seated) continue;
    client.seated = true;
    client.player = *player++;
    client.view = &replicator_->open(client.player);
    identify(client);
    spdlog::info("player {} joined on tick {}", client.player.number, world_.now().number);
  }
}

/// A client that comes during a pause sees the world at once. No entity is made in a step
/// before those that join, so the id that its player will get is known.
void Room::seat_early(Client& client) {
  if (world_.game().players) client.player = world_.population().upcoming(early_joins_);
  ++early_joins_;
  commands_.emplace_back(client.join);
  client.seated = true;
  client.view = &replicator_->open_early(client.player);
  identify(client);
  spdlog::info("player {} joins when the pause ends", client.player.number);
}

}  // namespace statecast
