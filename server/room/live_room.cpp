#include "room/live_room.h"

#include <spdlog/spdlog.h>

#include "room/guests.h"
#include "world/translation.h"

namespace statecast {

void LiveRoom::tick() {
  const bool steps = clock_.advance() > 0;
  if (saves_ != nullptr) saves_->update(clients_, clock_);
  if (saves_ != nullptr && !saves_->may_step()) return clients_.end_tick(false);
  reopen_views(steps);
  steps ? step() : join_during_pause();
  clients_.end_tick(steps);
  send_travellers();
}

void LiveRoom::dismiss_players() {
  clients_.remove_all();
  while (!clients_.pending_commands.empty()) step();
}

void LiveRoom::step() {
  // A reload may free ids. Clients that joined during a pause have been promised theirs, and the
  // orders that load a save name the player's.
  const bool reloads = reload_ && joins_during_pause_ == 0;
  gather_commands(/*may_join=*/!reloads || !needs_users());
  if (reloads) take_reload();
  if (saves_ != nullptr) saves_->before_step(commands_);
  world_.step(commands_);
  if (observer_) observer_(commands_);
  commands_.clear();
  if (world_.changes().reloaded) {
    begin_epoch();
    reopen_views(true);
  }
  complete_joins();
  if (saves_ != nullptr) saves_->after_step();
  note_travels();
  frames_.replicator().publish();
}

bool LiveRoom::is_full() const {
  return std::cmp_greater_equal(std::max(seats_taken(), joins_during_pause_),
                                world_.game().settings.max_players);
}

void LiveRoom::prepare_join(RoomClient& client, NamedArguments parameters,
                            const Identity& identity) {
  for (const PayloadField& field : world_.game().join_parameters()) {
    // A join parameter named "user" is the id that the client's token vouches for.
    const bool is_user = field.name == "user";
    if ((field.is_trusted || is_user) && parameters.contains(field.name))
      throw ArgumentError{fmt::format("only a signed token can give {}", quoted_name(field.name))};
    if (is_user && !identity.user.empty() && !is_guest(identity.user))
      parameters[field.name] = identity.user;
  }
  for (const auto& [name, value] : identity.parameters) parameters[name] = value;
  client.join = {to_words(world_.game().join_parameters(), parameters)};
}

void LiveRoom::take_input(RoomClient& client, const wire::Input& input) {
  client.inputs.add(input, world_.now() + 1, world_.game().settings.tick_rate);
}

void LiveRoom::take_message(RoomClient& client, const std::string& name,
                            const NamedArguments& arguments) {
  if (messages_.size() == limits::waiting_messages) throw ArgumentError{"the room is too busy"};
  const auto is_in_view = [&](EntityId id) { return frames_.can_see(client, id); };
  messages_.push_back(
      client.validator.validate(name, arguments, client.player, clock_.now(), is_in_view));
}

void LiveRoom::refuse_waiting_messages() {
  for (RoomClient& client : clients_) {
    for (const Order& message : messages_) {
      if (message.sender == client.player)
        client.messages.refuse_late(message.name,
                                    "the room stopped before it could act on the message");
    }
  }
  messages_.clear();
}

void LiveRoom::gather_commands(bool may_join) {
  // Messages go before joins and leaves, which are never refused and could fill the room's mailbox.
  take_some(messages_, limits::messages_per_tick, commands_);
  if (host_ != nullptr) host_->collect(commands_);
  auto& pending = clients_.pending_commands;
  for (std::size_t taken = 0; taken < limits::joins_per_tick && !pending.empty(); ++taken) {
    const auto& [player, command] = pending.front();
    if (std::ranges::count(messages_, player, &Order::sender) > 0) break;  // Its messages go first.
    commands_.push_back(command);
    pending.pop_front();
  }
  std::size_t joins = joins_during_pause_;
  for (RoomClient& client : clients_) {
    if (may_join && waits_to_join(client) && joins++ < limits::joins_per_tick) add_join(client);
    if (!client.player) continue;
    if (clock_.in_seconds(-limits::input_timeout_seconds) > client.last_heard)
      client.inputs.release();
    blank_unseen_entities(client, client.inputs.advance(world_.now() + 1));
    if (const auto input = client.inputs.take(client.player)) commands_.emplace_back(*input);
  }
}

void LiveRoom::add_join(const RoomClient& client) {
  if (needs_users()) return saves_->load(client, commands_);
  commands_.emplace_back(client.join);
}

/// Otherwise a client could aim at an entity that it cannot see, by guessing ids.
void LiveRoom::blank_unseen_entities(const RoomClient& client, InputState& input) const {
  for (const Control& control : world_.game().controls) {
    if (control.type != Control::Type::Entity) continue;
    std::int32_t& id = input.numbers.at(control.index);
    if (!frames_.can_see(client, {static_cast<std::uint32_t>(id)})) id = 0;
  }
}

void LiveRoom::take_reload() {
  const Game& from = world_.game();
  const Game& to = *reload_->game;
  for (RoomClient& client : clients_) {
    // The client's unsent records are numbered for the old game, so send them now.
    if (client.view != nullptr && client.view->last_frame &&
        client.view->last_frame != world_.now() && client.link->is_ready())
      client.link->send(frames_.take_frame(client));
    client.join = std::get<Join>(translate(client.join, from, to));
    client.inputs.translate(from.controls, to.controls);
  }
  for (Order& message : messages_) message = std::get<Order>(translate(message, from, to));
  for (Command& command : commands_) command = translate(command, from, to);
  if (host_ != nullptr) host_->reload(reload_->game);
  commands_.emplace(commands_.begin(), *std::exchange(reload_, std::nullopt));
}

void LiveRoom::complete_joins() {
  auto player = world_.changes().joined.begin() +
                static_cast<std::ptrdiff_t>(std::exchange(joins_during_pause_, 0));
  for (RoomClient& client : clients_) {
    if (player == world_.changes().joined.end()) return;
    if (!waits_to_join(client)) continue;
    client.has_joined = true;
    client.player = *player++;
    client.view = &frames_.replicator().open(client.player);
    clients_.identify(client);
    spdlog::info("player {} joined on tick {}", client.player.number, world_.now().number);
  }
}

/// A client that joins during a pause sees the world at once. A step spawns joining players before
/// any other entity, so the id that its player will get is known.
void LiveRoom::join_during_pause() {
  for (RoomClient& client : clients_) {
    if (joins_during_pause_ >= limits::joins_per_tick) return;
    if (!waits_to_join(client)) continue;
    client.has_joined = true;
    if (world_.game().players) client.player = world_.population().upcoming(joins_during_pause_);
    ++joins_during_pause_;
    add_join(client);
    client.view = &frames_.replicator().open_early(client.player);
    clients_.identify(client);
    spdlog::info("player {} joins when the pause ends", client.player.number);
  }
}

void LiveRoom::note_travels() {
  for (const Changes::Travel& travel : world_.changes().travels) {
    const auto client = std::ranges::find(clients_, travel.player, &RoomClient::player);
    if (!issue_pass_ || !travel.player || client == clients_.end()) continue;
    client->travel = travel;
    may_have_travellers_ = true;
  }
}

void LiveRoom::send_travellers() {
  // No other room could load a traveller, so it plays on here.
  if (!may_have_travellers_ || (needs_users() && !saves_->is_store_up())) return;
  for (auto next = clients_.begin(); next != clients_.end();) {
    RoomClient& client = *next++;
    if (!client.travel || client.link == nullptr) continue;
    try {
      Pass pass = issue_pass_(client);
      if (needs_users()) saves_->note_travel(client, std::move(pass.id));
      if (frames_.has_news(client)) client.link->send(frames_.take_frame(client));
      clients_.evict(client, {CloseReason::Travel, "it travels to another room", pass.text});
    } catch (const ArgumentError& error) {
      spdlog::error("player {} cannot travel: {}", client.player.number, error.what());
      client.travel.reset();
    }
  }
  may_have_travellers_ = std::ranges::any_of(
      clients_, [](const RoomClient& client) { return client.travel.has_value(); });
}

}  // namespace statecast
