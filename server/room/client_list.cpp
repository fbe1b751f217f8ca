// How clients come, go and come back.
#include <sodium.h>
#include <spdlog/spdlog.h>

#include "room/room.h"
#include "system/entropy.h"

namespace statecast {
namespace {

/// A join parameter of this name is the id that the client's token vouches for.
constexpr std::string_view user_parameter = "user";

/// Keys are known by these, which a recording may keep. How long comparing two takes gives no key
/// away.
std::string hash_of_key(std::string_view key) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), reinterpret_cast<const unsigned char*>(key.data()), key.size());
  return fmt::format("{:02x}", fmt::join(hash, ""));
}

/// Throws ArgumentError.
Join join_of(const Game& game, NamedArguments said, const Identity& identity) {
  for (const PayloadField& field : game.join_parameters()) {
    if ((field.is_trusted || field.name == user_parameter) && said.contains(field.name))
      throw ArgumentError{fmt::format("only a signed token can give {}", quoted_name(field.name))};
    if (field.name == user_parameter && !identity.user.empty()) said[field.name] = identity.user;
  }
  for (const auto& [name, value] : identity.parameters) said[name] = value;
  return {to_words(game.join_parameters(), said)};
}

}  // namespace

bool Room::can_resume(std::string_view resume_key) const {
  return std::ranges::count(clients_, hash_of_key(resume_key), &Client::key_hash) > 0;
}

void Room::join(Link& link, const wire::Hello& hello, const Identity& identity) {
  by_link_[&link] =
      clients_.insert(clients_.end(), {.link = &link,
                                       .deadline = in_seconds(limits::silence_seconds),
                                       .last_heard = beats_,
                                       .messages_this_second = 1,
                                       .gate = MessageValidator{world_.game()}});
  Client& client = clients_.back();

  const std::string_view key = flatbuffers::GetStringView(hello.resume_key());
  const bool resumes = !key.empty() || !identity.may_join;
  const std::string key_hash = hash_of_key(key);
  const auto known = std::ranges::find_if(clients_, [&](const Client& other) {
    return resumes ? other.key_hash == key_hash
                   : !other.user.empty() && other.user == identity.user;
  });
  if (known != clients_.end()) return hand_over(client, known, hello);
  if (resumes)
    return reject(link, CloseReason::Expired,
                  "the player has left, as its client was away for too long");
  admit(client, hello, identity);
}

void Room::admit(Client& client, const wire::Hello& hello, const Identity& identity) {
  const Game& game = world_.game();
  if (!reel_ &&
      std::cmp_greater_equal(std::max(seats_taken(), early_joins_), game.settings.max_players)) {
    return reject(*client.link, CloseReason::Full,
                  fmt::format("the room is full: max_players is {}", game.settings.max_players));
  }
  auto parameters = wire::to_arguments(hello.parameters());
  if (!parameters) return reject(*client.link, CloseReason::Malformed, wire::malformed_arguments);
  try {
    if (!reel_) client.join = join_of(game, std::move(*parameters), identity);
  } catch (const ArgumentError& error) {
    return reject(*client.link, CloseReason::BadParameters, error.what());
  }
  client.greeted = true;
  client.user = identity.user;
  client.seated = reel_.has_value();
  client.wants_to_predict = hello.predict() && !reel_;
  give_key(client);
  ++players_;
}

void Room::give_key(Client& client) const {
  const bool may_resume = world_.game().settings.resume_grace > Fixed{};
  client.resume_key = may_resume ? access::random_key() : "";
  client.key_hash = may_resume ? hash_of_key(client.resume_key) : "";
}

void Room::identify(const Client& client) {
  if (client.player)
    partings_.emplace_back(client.player, Identify{client.player, client.user, client.key_hash});
}

void Room::await_players() {
  const Settings& settings = world_.game().settings;
  for (const auto& [player, seat] : world_.seats()) {
    const Ticks grace = seat.key_hash.empty() ? 0 : settings.ticks(settings.resume_grace);
    Client& client = clients_.emplace_back(Client{.deadline = beats_ + grace,
                                                  .greeted = true,
                                                  .user = seat.user,
                                                  .key_hash = seat.key_hash,
                                                  .seated = true,
                                                  .player = player,
                                                  .gate = MessageValidator{world_.game()},
                                                  .gap_from = world_.now() + 1});
    client.inputs.insist();
    ++lost_players_;
    if (seat.is_connected) partings_.emplace_back(player, Presence{player, false});
  }
}

void Room::hand_over(Client& newcomer, Clients::iterator to, const wire::Hello& hello) {
  Client& client = *to;
  if (Link* old = client.link) {
    by_link_.erase(old);
    say_goodbye(*old, CloseReason::Replaced, "another connection has taken up this player");
  } else {
    --lost_players_;
    ++players_;
    if (client.player) partings_.emplace_back(client.player, Presence{client.player, true});
  }
  close_view(client);
  client.resume_key = flatbuffers::GetStringView(hello.resume_key());
  if (client.resume_key.empty()) {
    // It is another session of the same user, which has missed nothing. The last must not come
    // back.
    client.gap_from.reset();
    give_key(client);
    identify(client);
  }
  client.link = newcomer.link;
  client.deadline = newcomer.deadline;
  client.last_heard = newcomer.last_heard;
  client.wants_to_predict = hello.predict() && !reel_;
  client.epoch = 0;
  client.edition = hello.edition();
  client.held_since.reset();
  client.inputs.restart();
  clients_.erase(std::exchange(by_link_.at(client.link), to));
  spdlog::info("player {} resumed on tick {}", client.player.number, world_.now().number);
}

void Room::reject(Link& link, CloseReason reason, std::string_view text) {
  // The other reasons are the client's own doing, or final.
  using enum CloseReason;
  part(link, Parting::Dropped, reason == Silent || reason == TooSlow || reason == Moved, text);
  say_goodbye(link, reason, text);
}

void Room::disconnect(Link& link, Parting parting) {
  const bool is_lost = parting == Parting::Dropped;
  part(link, parting, is_lost, is_lost ? "its connection was lost" : "it hung up");
}

void Room::part(Link& link, Parting parting, bool may_resume, std::string_view why) {
  const auto client = by_link_.extract(&link).mapped();
  if (client->greeted) --players_;
  if (!client->seated) {
    spdlog::info("a client left before joining: {}", why);
    clients_.erase(client);
    return;
  }
  close_view(*client);
  client->link = nullptr;
  ++lost_players_;
  if (client->player && parting == Parting::Dropped)
    partings_.emplace_back(client->player, Presence{client->player, false});

  const bool waits = may_resume && !client->key_hash.empty();
  spdlog::info("player {} {}: {}", client->player.number, waits ? "may resume" : "left", why);
  if (!waits) return dismiss(client);
  client->inputs.release();
  client->deadline = beats_ + world_.game().settings.ticks(world_.game().settings.resume_grace);
}

void Room::dismiss(Clients::iterator client) {
  --lost_players_;
  if (client->player) partings_.emplace_back(client->player, Leave{client->player});
  clients_.erase(client);
}

void Room::close_links(const Goodbye& goodbye) {
  for (Client& client : clients_) {
    if (client.view != nullptr && !client.view->draft.is_empty())
      client.link->send(take_frame(client));
  }
  for (auto next = clients_.begin(); next != clients_.end();) {
    if (Link* link = (next++)->link) reject(*link, goodbye);
  }
}

}  // namespace statecast
