#include "host/saves/room_saves.h"

#include <spdlog/spdlog.h>

#include "host/saves/limits.h"
#include "room/guests.h"

namespace statecast::saves {
namespace {

constexpr std::chrono::seconds handover_wait{2};

Goodbye taken_over() {
  return {CloseReason::Replaced, "the user has joined elsewhere, or an admin has changed its save"};
}

Goodbye never_loaded() {
  return {CloseReason::Unavailable, "the game now saves its players; join again"};
}

SavedValues values_of(const EntityView& entity) {
  SavedValues values;
  for (const Variable* variable : entity.behaviour().saved)
    values.push_back(entity.value(*variable));
  return values;
}

void evict_if(ClientList& clients, const Goodbye& goodbye, const auto& is_meant) {
  for (auto next = clients.begin(); next != clients.end();) {
    if (RoomClient& client = *next++; is_meant(client)) clients.evict(client, goodbye);
  }
}

}  // namespace

RoomSaves::RoomSaves(SaveService& service, const rooms::RoomSpec& spec, const World& world,
                     std::shared_ptr<const Game> game, std::function<void()> flush_recording)
    : service_(service),
      spec_(spec),
      world_(world),
      game_(std::move(game)),
      flush_recording_(std::move(flush_recording)) {
  if (game_->saves) activate(world.seats().empty() ? Phase::Opening : Phase::Resuming);
}

RoomSaves::~RoomSaves() {
  if (channel_) channel_->close();
}

void RoomSaves::activate(Phase phase) {
  phase_ = phase;
  for (const auto& [entity, seat] : world_.seats()) {
    const Player player{.stage = Player::Playing, .entity = entity};
    const bool may_be_held = phase == Phase::Resuming && !seat.user.empty();
    if (!may_be_held || !players_.try_emplace(seat.user, player).second) unheld_.push_back(entity);
  }
}

void RoomSaves::update(ClientList& clients, const RoomClock& clock) {
  if (!is_active()) return;
  // Only a room that ticks may take a token, since only that room is known to be this node's.
  if (!channel_) (channel_ = service_.add_room(spec_.name, spec_.id))->open();
  if (auto news = channel_->take_news()) read_news(std::move(*news), clients);

  if (matched_ != clients.revision()) {
    const Ticks too_early = clock.in_seconds(-limits::load_seconds);
    evict_if(clients,
             {CloseReason::Unavailable, "the store of saves does not answer; try again later"},
             [&](const RoomClient& client) {
               return !client.has_joined && !client.is_loaded && client.arrived < too_early;
             });
    match(clients);
  }
  if (phase_ != Phase::Saving) return;
  const Instant now = Instant::clock::now();
  const auto is_gone = [this](const auto& entry) { return has_left(entry.second); };
  if (clock.now() < next_write_ && now < write_by_ &&
      (matched_ || std::ranges::none_of(players_, is_gone)))
    return;
  next_write_ = clock.in_seconds(limits::save_seconds);
  write_by_ = now + std::chrono::seconds{2 * limits::save_seconds};
  write();
}

void RoomSaves::read_news(StoreNews news, ClientList& clients) {
  matched_.reset();
  if (news.is_fenced) return reopen(clients);
  if (news.opened) reconcile(std::move(*news.opened), clients);
  for (const std::string& user : news.wanted) {
    const auto player = players_.find(user);
    if (player == players_.end() || player->second.stage == Player::Claiming) continue;
    // The user's next client may be here already, waiting for this player to go.
    evict_if(clients, taken_over(),
             [&](const RoomClient& client) { return client.is_loaded && client.user == user; });
  }
  for (auto& [user, player] : players_) {
    const auto answer = news.claims.find(player.claim);
    if (answer != news.claims.end()) admit(user, std::move(answer->second), clients);
  }
}

void RoomSaves::admit(const std::string& user, Loading loading, ClientList& clients) {
  const auto is_user = [&](const RoomClient& client) { return client.user == user; };
  if (loading.outcome == Loading::PassRefused) {
    evict_if(clients,
             {CloseReason::Unauthorized,
              "the travel pass has been used, or a crash has undone the journey"},
             is_user);
  } else if (loading.outcome == Loading::Unreadable) {
    spdlog::error("the save of \"{}\" cannot be read: {}", printable(user), loading.problem);
    evict_if(clients, {CloseReason::Unavailable, "the save cannot be read: " + loading.problem},
             is_user);
  } else {
    Player& player = players_.at(user);
    player.stage = Player::Loaded;
    player.has_save = loading.outcome == Loading::Loaded;
    player.save = std::move(loading.save);
    return;
  }
  players_.at(user).stage = Player::Refused;
}

void RoomSaves::reopen(ClientList& clients) {
  phase_ = Phase::Opening;
  releases_.clear();
  std::erase_if(players_, [](const auto& entry) { return entry.second.stage < Player::Joining; });
  for (RoomClient& client : clients) client.is_loaded = client.has_joined;
  channel_->open();
}

void RoomSaves::reconcile(StoreNews::Opened opened, ClientList& clients) {
  for (RoomClient& client : clients) client.is_loaded = client.has_joined;
  if (continue_from(opened)) {
    phase_ = Phase::Saving;
    return;
  }
  if (phase_ == Phase::Resuming) spdlog::info("its players go back to what is stored");
  phase_ = Phase::Evicting;
  evict_if(clients, never_loaded(), [&](const RoomClient& client) {
    return std::ranges::count(unheld_, client.player) > 0;
  });
  for (auto next = players_.begin(); next != players_.end();) {
    const auto entry = next++;
    Player& player = entry->second;
    const auto held = opened.users.find(entry->first);
    const Entity* entity = entity_of(player);
    // With no save there is nothing to go back to, unless the player is as new.
    const bool is_new =
        entity == nullptr ||
        values_of(world_.inspect(*entity)) == initial_values(world_.inspect(*entity).behaviour());
    if (held != opened.users.end() && (held->second.outcome == Loading::Loaded ||
                                       (held->second.outcome == Loading::NoSave && is_new))) {
      player.has_save = held->second.outcome == Loading::Loaded;
      player.save = std::move(held->second.save);
      player.has_changed = false;
      opened.users.erase(held);
      continue;
    }
    evict_if(clients, taken_over(), [&](const RoomClient& client) {
      return client.has_joined && client.user == entry->first;
    });
    unheld_.push_back(player.entity);
    players_.erase(entry);
  }
  for (const auto& [user, unused] : opened.users) releases_[user] = "";
}

bool RoomSaves::continue_from(const StoreNews::Opened& opened) {
  if (!unheld_.empty() || opened.users.size() != players_.size()) return false;
  if (players_.empty()) return true;
  if (phase_ != Phase::Resuming || !opened.tick || *opened.tick > world_.now()) return false;
  for (auto& [user, player] : players_) {
    const auto held = opened.users.find(user);
    const Entity* entity = entity_of(player);
    if (held == opened.users.end() || held->second.outcome == Loading::Unreadable ||
        entity == nullptr)
      return false;
    player.has_save = held->second.outcome == Loading::Loaded;
    player.last = {
        std::make_shared<const Character>(game_, (*game_)[entity->kind], held->second.save)};
    // Otherwise there is no telling which of the kept values the world has taken up since.
    if (!player.last.character->is_whole()) return false;
  }
  return true;
}

void RoomSaves::match(ClientList& clients) {
  evict_if(clients, never_loaded(),
           [](const RoomClient& client) { return !client.has_joined && client.user.empty(); });
  for (auto& [user, player] : players_) player.has_client = false;
  bool is_settled = true;
  for (RoomClient& client : clients) {
    is_settled &= client.has_joined;
    auto entry = players_.find(client.user);
    if (!client.has_joined && entry == players_.end() && phase_ == Phase::Saving &&
        releases_.empty()) {
      entry = players_.emplace(client.user, Player{.claim = ++claims_, .pass = client.pass}).first;
      channel_->claim(claims_, client.user, client.pass);
    }
    if (entry == players_.end()) continue;
    Player& player = entry->second;
    if (client.has_joined != (player.stage >= Player::Joining)) continue;
    // The store has checked only the pass of the client that made the claim.
    if (player.stage == Player::Refused || (!client.has_joined && client.pass != player.pass))
      continue;
    player.has_client = true;
    client.is_loaded = player.stage != Player::Claiming;
  }
  for (const auto& [user, player] : players_) is_settled &= player.has_client;
  matched_ = is_settled ? std::optional{clients.revision()} : std::nullopt;
}

bool RoomSaves::has_left(const Player& player) const {
  return !player.has_client && player.stage != Player::Joining && entity_of(player) == nullptr;
}

void RoomSaves::write() {
  // Even an empty batch tells the room whether its token is still good.
  if (players_.empty() && releases_.empty()) return;
  Batch batch{.releases = std::exchange(releases_, {})};
  for (auto next = players_.begin(); next != players_.end();) {
    const auto entry = next++;
    auto& [user, player] = *entry;
    capture(user, player);
    if (std::exchange(player.has_changed, false)) batch.players[user] = player.last;
    if (!has_left(player)) continue;
    batch.releases[user] = player.pass;  // A traveller that never joined may try again.
    players_.erase(entry);
  }
  if (!batch.players.empty() || !batch.releases.empty()) {
    batch.tick = world_.now();
    flush_recording_();
  }
  channel_->submit(std::move(batch));
}

void RoomSaves::write_now(ClientList& clients) {
  if (phase_ == Phase::Saving && channel_) {
    match(clients);
    write();
  } else if (!players_.empty()) {
    spdlog::warn("it stops before it has heard from the store, so its players stay as stored");
  }
}

void RoomSaves::capture(const std::string& user, Player& player) const {
  const Entity* entity = player.stage == Player::Playing ? entity_of(player) : nullptr;
  if (entity != nullptr) keep(user, player, values_of(world_.inspect(*entity)));
}

void RoomSaves::keep(const std::string& user, Player& player, SavedValues values) {
  if (values == player.last.values) return;
  player.last.values = std::move(values);
  // Anyone can be any number of guests, so those that have done nothing take no space.
  if (!player.has_save && is_guest(user) &&
      player.last.values == initial_values(player.last.character->kind().behaviour))
    return;
  player.has_save = player.has_changed = true;
}

void RoomSaves::load(const RoomClient& client, std::vector<Command>& commands) {
  Player& player = players_.at(client.user);
  player.stage = Player::Joining;
  player.pass.clear();
  commands.emplace_back(client.join);
  const Kind* kind = world_.kind_of_player(client.join);
  if (kind == nullptr) return;
  // A step makes its joining players before any other entity.
  player.entity = world_.population().upcoming(joining_++);
  set_variables(player, *kind, commands);
}

void RoomSaves::set_variables(Player& player, const Kind& kind,
                              std::vector<Command>& commands) const {
  player.last = {std::make_shared<const Character>(game_, kind, std::move(player.save))};
  const SavedValues initial = initial_values(kind.behaviour);
  for (std::size_t i = 0; i < initial.size(); ++i) {
    const std::vector<Word>* value = player.last.character->loaded(i);
    if (value == nullptr && phase_ == Phase::Restoring) value = &initial[i];
    if (value == nullptr) continue;
    commands.emplace_back(
        Order{Order::Type::SetVariable, player.entity, kind.behaviour.saved[i]->name.text, *value});
  }
}

void RoomSaves::before_step(std::vector<Command>& commands) {
  const Reload* reload = reload_among(commands);
  if (reload != nullptr) game_ = reload->game;
  // A reload goes by way of the save, which has what the old files did not know.
  if (phase_ != Phase::Restoring && (phase_ != Phase::Saving || reload == nullptr)) return;
  if (phase_ == Phase::Saving) write();
  std::vector<Command> orders;
  for (auto& [user, player] : players_) {
    const Entity* entity = entity_of(player);
    const Kind* kind =
        entity == nullptr ? nullptr : game_->find_kind(world_.game()[entity->kind].name.text);
    if (kind == nullptr) {
      player.entity = {};  // If the reload removes it, it has been stored as it last was.
      continue;
    }
    if (phase_ == Phase::Saving) player.save = player.last.save();
    set_variables(player, *kind, orders);
  }
  commands.insert(commands.begin() + (reload != nullptr ? 1 : 0), orders.begin(), orders.end());
  phase_ = Phase::Saving;
  next_write_ = 0;
}

void RoomSaves::after_step() {
  if (!is_active() && game_->saves) return activate(Phase::Opening);
  if (!is_active()) return;
  joining_ = 0;
  const Changes& changes = world_.changes();
  const auto is_present = [this](EntityId id) { return world_.population().find(id) != nullptr; };
  if (phase_ == Phase::Evicting && std::ranges::none_of(unheld_, is_present)) {
    unheld_.clear();
    phase_ = Phase::Restoring;
  }
  if (changes.joined.empty() && changes.last_saves.empty()) return;

  for (auto& [user, player] : players_) {
    if (player.stage == Player::Joining) {
      // The world had no slot left, so the orders may have gone to another entity.
      if (player.entity && std::ranges::count(changes.joined, player.entity) == 0)
        throw std::runtime_error{"there is no room for a player's entity"};
      player.stage = Player::Playing;
      if (phase_ == Phase::Saving) capture(user, player);
    }
    const auto last =
        std::ranges::find(changes.last_saves, player.entity, &Changes::LastSave::entity);
    if (phase_ != Phase::Saving || last == changes.last_saves.end()) continue;
    SavedValues values;
    for (const auto& [variable, words] : last->values) values.push_back(words);
    keep(user, player, std::move(values));
  }
}

void RoomSaves::note_travel(const RoomClient& client, std::string pass) {
  if (const auto player = players_.find(client.user); player != players_.end())
    player->second.pass = std::move(pass);
}

void RoomSaves::finish(bool has_ended) {
  if (!channel_) return;
  has_ended ? channel_->submit({.is_last = true}) : channel_->wait_until_stored(handover_wait);
  std::exchange(channel_, nullptr)->close();
}

}  // namespace statecast::saves
