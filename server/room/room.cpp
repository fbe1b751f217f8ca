#include "room/room.h"

#include <spdlog/spdlog.h>

#include "room/guests.h"
#include "system/entropy.h"

namespace statecast {
namespace {

Goodbye malformed_arguments() {
  return {CloseReason::Malformed, std::string{wire::malformed_arguments}};
}

}  // namespace

void Room::join(Link& link, const wire::Hello& hello, Identity identity) {
  if (identity.spectator != 0) return add_spectator(link, identity.spectator);
  std::string guest_secret{flatbuffers::GetStringView(hello.guest())};
  if (needs_users() && identity.user.empty() && !is_reconnecting(hello, identity)) {
    if (!is_guest_secret(guest_secret)) guest_secret = access::random_key();
    identity.user = guest_user(guest_secret);
  }
  if (!clients_.reconnect(link, hello, identity)) {
    if (const auto goodbye = add_client(link, hello, identity)) {
      spdlog::info("a client left before joining: {}", goodbye->text);
      return say_goodbye(link, goodbye->reason, goodbye->text);
    }
  }
  RoomClient& client = clients_.at(link);
  if (is_guest(client.user) && client.user == guest_user(guest_secret))
    client.guest_secret = std::move(guest_secret);
  client.wants_to_predict = hello.predict();
  client.last_heard = clock_.now();
  client.deadline = clock_.in_seconds(limits::silence_seconds);
}

void Room::add_spectator(Link& link, std::uint32_t id) {
  clients_.add({.link = &link,
                .deadline = clock_.in_seconds(limits::silence_seconds),
                .spectator = id,
                .has_joined = true,
                .validator = MessageValidator{world_.game()}});
}

bool Room::move_view(std::uint32_t spectator, const Viewpoint& viewpoint) {
  const auto client = std::ranges::find(clients_, spectator, &RoomClient::spectator);
  if (spectator == 0 || client == clients_.end()) return false;
  frames_.move_view(*client, viewpoint);
  return true;
}

std::optional<Goodbye> Room::add_client(Link& link, const wire::Hello& hello,
                                        const Identity& identity) {
  const Game& game = world_.game();
  if (is_reconnecting(hello, identity))
    return {{CloseReason::Expired, "the player has left, as its client was away for too long"}};
  if (is_full()) {
    return {{CloseReason::Full,
             fmt::format("the room is full: max_players is {}", game.settings.max_players)}};
  }
  auto parameters = wire::to_arguments(hello.parameters());
  if (!parameters) return malformed_arguments();
  RoomClient client{.link = &link,
                    .user = identity.user,
                    .token_parameters = identity.token_parameters,
                    .pass = identity.is_pass_stored ? identity.pass : "",
                    .arrived = clock_.now(),
                    .validator = MessageValidator{game}};
  try {
    prepare_join(client, std::move(*parameters), identity);
  } catch (const ArgumentError& error) {
    return {{CloseReason::BadParameters, error.what()}};
  }
  clients_.add(std::move(client));
  return std::nullopt;
}

void Room::receive(Link& link, std::span<const std::uint8_t> bytes) {
  RoomClient& client = clients_.at(link);
  const wire::ClientMessage* read = wire::read_client_message(bytes);
  if (const auto error = protocol_error(read, /*is_first=*/false)) return reject(link, *error);
  client.last_heard = clock_.now();
  client.deadline = clock_.in_seconds(limits::silence_seconds);
  const wire::Input* input = read->input();
  if (input == nullptr) return read_message(client, *read->message());
  // Drop an input from before a reload or a seek. Zero means that the client names no epoch.
  if (input->epoch() == 0 || input->epoch() == epoch()) take_input(client, *input);
}

void Room::read_message(RoomClient& client, const wire::Message& message) {
  if (!client.has_joined)
    return reject(*client.link,
                  {CloseReason::Malformed, "a Message must wait for the first frame"});
  const auto arguments = wire::to_arguments(message.arguments());
  if (!arguments) return reject(*client.link, malformed_arguments());
  const std::string name = message.name()->str();
  try {
    if (client.spectator != 0) throw ArgumentError{"a spectator sends no messages"};
    take_message(client, name, *arguments);
    client.messages.accept();
  } catch (const ArgumentError& error) {
    client.messages.refuse(printable(name.substr(0, limits::name_bytes)), error.what());
  }
}

void Room::close_links(const Goodbye& goodbye) {
  refuse_waiting_messages();
  for (RoomClient& client : clients_) {
    if (frames_.has_news(client)) client.link->send(frames_.take_frame(client));
  }
  for (auto next = clients_.begin(); next != clients_.end();) {
    if (Link* link = (next++)->link) reject(*link, goodbye);
  }
}

void Room::begin_epoch() {
  for (RoomClient& client : clients_) {
    frames_.close_view(client);
    client.validator = MessageValidator{world_.game()};
  }
  frames_.begin_epoch();
}

void Room::reopen_views(bool is_stepping) {
  for (RoomClient& client : clients_) frames_.reopen_view(client, is_stepping);
}

}  // namespace statecast
