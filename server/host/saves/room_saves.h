// Loads and stores the players of one room.
//
// The store is the truth. A room whose world may differ from it, because the room was resumed or
// has lost its fencing token, drops the players that it no longer holds, and puts the rest back.
#pragma once

#include "host/rooms/room_spec.h"
#include "host/saves/save_service.h"
#include "room/player_saves.h"

namespace statecast::saves {

/// For the room's thread. It does nothing until the room's game saves.
class RoomSaves final : public PlayerSaves {
 public:
  /// The world runs `game`, and has not been stepped. The references must outlive it.
  /// `flush_recording` is called before each write, so that a recording is seldom behind the store.
  RoomSaves(SaveService& service, const rooms::RoomSpec& spec, const World& world,
            std::shared_ptr<const Game> game, std::function<void()> flush_recording);
  RoomSaves(const RoomSaves&) = delete;
  RoomSaves& operator=(const RoomSaves&) = delete;
  ~RoomSaves() override;

  bool is_active() const override { return phase_ != Phase::Inactive; }
  bool is_store_up() const override { return service_.metrics().is_up; }
  bool may_step() const override { return phase_ != Phase::Resuming; }

  void update(ClientList& clients, const RoomClock& clock) override;
  void load(const RoomClient& client, std::vector<Command>& commands) override;
  void before_step(std::vector<Command>& commands) override;
  void after_step() override;
  void note_travel(const RoomClient& client, std::string pass) override;

  /// Call it after the room's last step.
  void write_now(ClientList& clients);
  /// Any thread may call it, once the room has stopped. If the room has not ended, it waits a
  /// moment for the last write, which the room's next owner would otherwise void.
  void finish(bool has_ended);

 private:
  enum class Phase : std::uint8_t {
    Inactive,
    Resuming,   ///< The world stands still until it has been compared with the store.
    Opening,    ///< The world goes on, but nothing that it does will be stored.
    Evicting,   ///< Players that the room does not hold are leaving, and could still trade.
    Restoring,  ///< The next step puts the other players back to what is stored.
    Saving,
  };

  struct Player {
    enum Stage : std::uint8_t { Claiming, Refused, Loaded, Joining, Playing };

    Stage stage = Claiming;
    std::uint64_t claim = 0;
    std::string pass;  ///< That it leaves with; or that it came with, until it joins.
    bool has_client = true;
    EntityId entity;
    bool has_save = false;
    Json save;  ///< As stored, from when it is read until the player's variables are set.
    PlayerSnapshot last;
    bool has_changed = false;  ///< Since the last batch.
  };
  using Players = std::map<std::string, Player, std::less<>>;

  void activate(Phase phase);
  void read_news(StoreNews news, ClientList& clients);
  void reopen(ClientList& clients);
  void reconcile(StoreNews::Opened opened, ClientList& clients);
  /// Whether the world follows from the room's last write. If so, it takes the stored characters.
  bool continue_from(const StoreNews::Opened& opened);
  void admit(const std::string& user, Loading loading, ClientList& clients);

  /// Starts to load new clients, and notes which players have lost theirs.
  void match(ClientList& clients);
  void write();
  void capture(const std::string& user, Player& player) const;
  static void keep(const std::string& user, Player& player, SavedValues values);
  /// Reads `player.save` for the kind, and adds the orders that set the player's variables.
  void set_variables(Player& player, const Kind& kind, std::vector<Command>& commands) const;
  const Entity* entity_of(const Player& player) const {
    return world_.population().find(player.entity);
  }
  bool has_left(const Player& player) const;

  SaveService& service_;
  const rooms::RoomSpec& spec_;
  const World& world_;
  std::shared_ptr<const Game> game_;
  std::function<void()> flush_recording_;
  std::shared_ptr<RoomChannel> channel_;

  Phase phase_ = Phase::Inactive;
  Players players_;  ///< By user: all that the room holds, or has claimed.
  std::vector<EntityId> unheld_;
  std::map<std::string, std::string> releases_;  ///< For the next batch.
  std::uint64_t claims_ = 0;
  std::size_t joining_ = 0;  ///< The entities that the next step will make for players.
  std::optional<std::uint64_t> matched_;  ///< The list's revision, while nobody comes or goes.
  Ticks next_write_ = 0;
  Instant write_by_;  ///< For a room whose ticks lag behind real time.
};

}  // namespace statecast::saves
