#include "room/client_list.h"

#include <spdlog/spdlog.h>

#include "system/entropy.h"

namespace statecast {

const std::shared_ptr<const ResumeKeys>& ClientList::resume_keys() {
  if (keys_) return keys_;
  ResumeKeys keys;
  for (const RoomClient& client : clients_) keys.hashes.push_back(client.key_hash);
  return keys_ = std::make_shared<const ResumeKeys>(std::move(keys));
}

void ClientList::add(RoomClient client) {
  ++revision_;
  if (client.spectator == 0) {
    give_key(client);
  } else {
    ++spectators_;
  }
  Link* link = client.link;
  by_link_[link] = clients_.insert(clients_.end(), std::move(client));
}

void ClientList::restore() {
  keys_.reset();
  for (const auto& [player, seat] : world_.seats()) {
    clients_.push_back({.deadline = seat.key_hash.empty() ? clock_.now() : resume_deadline(),
                        .user = seat.user,
                        .token_parameters = seat.parameters,
                        .key_hash = seat.key_hash,
                        .has_joined = true,
                        .player = player,
                        .validator = MessageValidator{world_.game()},
                        .gap_from = world_.now() + 1});
    clients_.back().inputs.force_next();
    if (seat.is_connected) pending_commands.emplace_back(player, Presence{player, false});
  }
}

bool ClientList::reconnect(Link& link, const wire::Hello& hello, const Identity& identity) {
  const std::string_view key = flatbuffers::GetStringView(hello.resume_key());
  const std::string key_hash = hash_of_key(key);
  const auto client = std::ranges::find_if(clients_, [&](const RoomClient& other) {
    return is_reconnecting(hello, identity) ? other.key_hash == key_hash
                                            : !other.user.empty() && other.user == identity.user;
  });
  if (client == clients_.end()) return false;

  if (Link* old = std::exchange(client->link, &link)) {
    by_link_.erase(old);
    say_goodbye(*old, CloseReason::Replaced, "another connection has taken up this player");
  } else if (client->player) {
    pending_commands.emplace_back(client->player, Presence{client->player, true});
  }
  by_link_[&link] = client;
  frames_.close_view(*client);
  client->resume_key = key;
  if (key.empty()) {
    // A new session of the same user has no gap. A new key keeps the old session from resuming.
    client->gap_from.reset();
    client->token_parameters = identity.token_parameters;
    give_key(*client);
    identify(*client);
  }
  client->epoch = 0;
  client->edition = hello.edition();
  client->held_since.reset();
  client->inputs.restart();
  client->messages.restart();
  client->nodes.reset();
  spdlog::info("player {} resumed on tick {}", client->player.number, world_.now().number);
  return true;
}

void ClientList::reject(Link& link, const Goodbye& goodbye) {
  const auto& [reason, text, pass] = goodbye;
  // The other reasons are the client's own doing, or final.
  using enum wire::Reason;
  const bool may_resume = reason == Silent || reason == TooSlow || reason == Moved;
  const bool is_sent_away = reason == Travel || reason == Replaced || reason == Unavailable;
  detach(link, is_sent_away ? DisconnectCause::Left : DisconnectCause::Dropped, may_resume, text);
  say_goodbye(link, reason, text, pass);
}

void ClientList::evict(RoomClient& client, const Goodbye& goodbye) {
  if (client.link != nullptr) return reject(*client.link, goodbye);
  spdlog::info("player {} left: {}", client.player.number, goodbye.text);
  remove(std::ranges::find(clients_, &client, [](const RoomClient& each) { return &each; }));
}

void ClientList::disconnect(Link& link, DisconnectCause cause) {
  const bool is_lost = cause == DisconnectCause::Dropped;
  detach(link, cause, is_lost, is_lost ? "its connection was lost" : "it hung up");
}

void ClientList::detach(Link& link, DisconnectCause cause, bool may_resume, std::string_view why) {
  const Iterator client = by_link_.extract(&link).mapped();
  if (!client->has_joined) {
    spdlog::info("a client left before joining: {}", why);
    return remove(client);
  }
  frames_.close_view(*client);
  client->link = nullptr;
  if (client->spectator != 0) return remove(client);
  if (client->player && cause == DisconnectCause::Dropped)
    pending_commands.emplace_back(client->player, Presence{client->player, false});

  const bool waits = may_resume && !client->key_hash.empty();
  spdlog::info("player {} {}: {}", client->player.number, waits ? "may resume" : "left", why);
  if (!waits) return remove(client);
  client->inputs.release();
  client->deadline = resume_deadline();
}

void ClientList::remove_all() {
  while (!clients_.empty()) remove(clients_.begin());
}

void ClientList::remove(Iterator client) {
  ++revision_;
  keys_.reset();
  if (client->player) pending_commands.emplace_back(client->player, Leave{client->player});
  if (client->spectator != 0) --spectators_;
  clients_.erase(client);
}

void ClientList::end_tick(bool stepped) {
  for (auto next = clients_.begin(); next != clients_.end();) {
    const Iterator client = next++;  // Rejecting the client may erase it.
    const bool is_late = clock_.now() > client->deadline;
    if (client->link == nullptr) {
      if (!is_late) continue;
      spdlog::info("player {} left: its client did not come back", client->player.number);
      remove(client);
    } else if (is_late) {
      reject(*client->link, {CloseReason::Silent,
                             fmt::format("no message for {} seconds", limits::silence_seconds)});
    } else if (const auto goodbye = frames_.update(*client, stepped)) {
      reject(*client->link, *goodbye);
    }
  }
}

void ClientList::identify(const RoomClient& client) {
  if (!client.player) return;
  pending_commands.emplace_back(client.player, Identify{client.player, client.user, client.key_hash,
                                                        client.token_parameters});
}

void ClientList::give_key(RoomClient& client) {
  keys_.reset();
  const bool may_resume = world_.game().settings.resume_grace > Fixed{};
  client.resume_key = may_resume ? access::random_key() : "";
  client.key_hash = may_resume ? hash_of_key(client.resume_key) : "";
}

Ticks ClientList::resume_deadline() const {
  const Settings& settings = world_.game().settings;
  return clock_.now() + settings.ticks(settings.resume_grace);
}

}  // namespace statecast
