// A room that is played: it turns what its clients and its host send into each step's commands.
#pragma once

#include "room/host_bridge.h"
#include "room/player_saves.h"
#include "room/room.h"

namespace statecast {

class LiveRoom final : public Room {
 public:
  struct Pass {
    std::string id;
    std::string text;
  };
  /// Writes the pass for a client's `travel`. Throws ArgumentError if it cannot go there.
  using IssuePass = std::function<Pass(const RoomClient&)>;

  explicit LiveRoom(World& world, Observer observer = {})
      : Room(world, std::move(observer), false) {}

  void tick() override;
  /// Ends the game: every player leaves, even during a pause. Call it after `close_links`.
  void dismiss_players();

  /// Queues a command of the server's own for the next step.
  void order(Order order) { commands_.emplace_back(std::move(order)); }
  /// Has the next step move to a game that `obstacle_to_reload` has passed.
  void reload(Reload next) { reload_ = std::move(next); }
  bool is_reload_waiting() const { return reload_.has_value(); }
  /// For a world that was restored: its players are disconnected, and their clients may resume.
  void await_players() { clients_.restore(); }
  /// The room takes the events that its host sends. `host` must outlive the room's last tick.
  void set_host(const HostBridge& host) { host_ = &host; }
  /// `saves` must outlive the room's last tick.
  void set_saves(PlayerSaves& saves) { saves_ = &saves; }
  /// Without this, players stay where they are.
  void allow_travel(IssuePass issue_pass) { issue_pass_ = std::move(issue_pass); }
  ClientList& clients() { return clients_; }
  void set_revision(std::uint64_t revision) { frames_.set_revision(revision); }

 private:
  bool is_full() const override;
  bool needs_users() const override { return saves_ != nullptr && saves_->is_active(); }
  void prepare_join(RoomClient& client, NamedArguments parameters,
                    const Identity& identity) override;
  void take_input(RoomClient& client, const wire::Input& input) override;
  void take_message(RoomClient& client, const std::string& name,
                    const NamedArguments& arguments) override;
  void refuse_waiting_messages() override;

  void step();
  void gather_commands(bool may_join);
  bool waits_to_join(const RoomClient& client) const {
    return !client.has_joined && (client.is_loaded || !needs_users());
  }
  void add_join(const RoomClient& client);
  void blank_unseen_entities(const RoomClient& client, InputState& input) const;
  /// Translates all that is waiting to the new game, and puts the reload first among the commands.
  void take_reload();
  void complete_joins();
  void join_during_pause();
  void note_travels();
  void send_travellers();

  const HostBridge* host_ = nullptr;
  PlayerSaves* saves_ = nullptr;
  IssuePass issue_pass_;
  bool may_have_travellers_ = false;
  std::optional<Reload> reload_;
  std::deque<Order> messages_;
  std::vector<Command> commands_;
  /// The Joins in `commands_` whose clients have a view already.
  std::size_t joins_during_pause_ = 0;
};

}  // namespace statecast
