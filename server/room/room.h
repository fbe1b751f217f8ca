// One world and its players. It is fed bytes and ticks, and has no socket or clock.
#pragma once

#include <deque>
#include <functional>
#include <list>
#include <unordered_map>

#include "room/handshake.h"
#include "room/identity.h"
#include "room/input_buffer.h"
#include "room/liaison.h"
#include "room/link.h"
#include "room/replication/replicator.h"
#include "wire/codec.h"
#include "world/message_validator.h"

namespace statecast {

class Room {
 public:
  /// Called after each step with its commands, before any client hears of it.
  using Observer = std::function<void(std::span<const Command>)>;

  /// A recording, which steps the world in place of the room's clients.
  struct Reel {
    std::function<Ticks()> ticks_left;
    /// Returns the step's commands.
    std::function<std::span<const Command>()> step;
    /// Whether the world did not get to the last step's tick by that step alone.
    std::function<bool()> has_jumped;
  };

  explicit Room(World& world, Observer observer = {});
  /// Its clients only watch, and it plays only while some do.
  Room(World& world, Reel reel, Observer observer);

  void join(Link& link, const wire::Hello& hello, const Identity& identity);
  void receive(Link& link, std::span<const std::uint8_t> message);
  void reject(Link& link, const Goodbye& why) { reject(link, why.reason, why.text); }
  void disconnect(Link& link, Parting parting);
  void tick();
  World& world() { return world_; }
  /// Each client first gets what it has yet to hear.
  void close_links(const Goodbye& goodbye);

  /// The clients that have been let in, and are connected.
  std::size_t players() const { return players_; }
  /// Those, and the ones that may resume.
  std::size_t seats_taken() const { return players_ + lost_players_; }
  /// Whether some client has the entity in view.
  bool is_seen(EntityId id) const { return replicator_->is_seen(id); }
  /// A command of the host's own, for the next tick.
  void order(Order order) { commands_.emplace_back(std::move(order)); }

  /// Has the next tick move to a game that `obstacle_to_reload` has passed.
  void reload(Reload next) { reload_ = std::move(next); }
  /// For a world that was restored: its players are lost, and their clients may resume.
  void await_players();
  /// The world has jumped, so every client's timeline starts again.
  void begin_epoch();
  std::uint32_t epoch() const { return epoch_; }

  // Of a replay.
  void set_speed(double speed) { speed_ = speed; }
  double speed() const { return speed_; }
  /// Views follow this entity while it lasts, and otherwise the first player.
  void follow(EntityId id) { chosen_lead_ = id; }
  EntityId lead() const;

  /// For clients to tell this node's hold on the room from an earlier one.
  void set_revision(std::uint64_t revision) { revision_ = revision; }

  /// The room takes what its host sends. It must outlive the room's last tick.
  void set_host(const Liaison& liaison) { liaison_ = &liaison; }

  /// Whether a client with this key would get its player back.
  bool can_resume(std::string_view resume_key) const;

  /// Stops the world after `steps` more ticks. Clients stay, and are told to stand still.
  void pause(Ticks steps = 0) { steps_left_ = steps; }
  void resume() { steps_left_.reset(); }
  /// The ticks that a paused world has yet to run; empty unless it is paused.
  std::optional<Ticks> steps_left() const { return steps_left_; }

 private:
  /// A client and its player. It outlasts a lost connection, for the game's `resume_grace`.
  struct Client {
    Link* link = nullptr;  ///< Null while it is lost.
    Ticks deadline = 0;    ///< It must have said something, or have come back, by this beat.
    Ticks last_heard = 0;
    std::size_t messages_this_second = 0;

    bool greeted = false;
    std::string user;
    Join join;
    std::string resume_key;  ///< Empty for a restored player, until its client is back.
    std::string key_hash;    ///< Empty if it cannot resume.
    bool wants_to_predict = false;
    bool seated = false;  ///< From the tick on which it joins.
    EntityId player;
    MessageValidator gate;
    InputBuffer inputs;

    View* view = nullptr;  ///< Null until it is seated, and during a gap.
    Vantage vantage;       ///< Of its last view.
    // What it has been told. A new connection knows no epoch, and is owed a manifest.
    std::uint32_t epoch = 0;
    std::uint64_t edition = 0;
    bool knows_of_pause = false;
    std::optional<Ticks> held_since;  ///< The beat since which its link has not been ready.
    bool is_loading = false;          ///< Its link has not been ready since its view's first frame.
    std::optional<Tick> gap_from;
    std::vector<Word> own;
  };
  using Clients = std::list<Client>;

  // greeting.cpp: how clients come, go and come back.
  void reject(Link& link, CloseReason reason, std::string_view text);
  void admit(Client& client, const wire::Hello& hello, const Identity& identity);
  /// Moves the link of `newcomer`, which is erased, to a client that is here already.
  void hand_over(Client& newcomer, Clients::iterator to, const wire::Hello& hello);
  /// The link has gone. The client stays if it `may_resume` and the game allows that.
  void part(Link& link, Parting parting, bool may_resume, std::string_view why);
  void dismiss(Clients::iterator client);
  void give_key(Client& client) const;
  /// Tells the world, and so the recording, who a client's player is.
  void identify(const Client& client);

  // epochs.cpp: reloads and replays.
  /// Moves all that is waiting to the new game, and puts the reload among the commands.
  void take_reload();
  Ticks steps_due();

  // room.cpp
  void take_message(Client& client, const wire::Message& message);
  void blank_unseen_entities(const Client& client, InputState& input) const;
  /// Views are opened on the last step before a frame, which must be of the tick that they open on.
  void step(bool is_last);
  void gather_commands();
  void seat_newcomers();
  void seat_early(Client& client);
  Ticks in_seconds(Ticks seconds) const {
    return beats_ + seconds * world_.game().settings.tick_rate;
  }

  // sending.cpp
  /// Gives a view to each client whose gap can end.
  void reopen_views(bool is_stepping);
  void close_view(Client& client);
  void send_frames(bool stepped);
  /// Returns whether its link is ready for a frame.
  bool mind_backlog(Client& client);
  bool is_owed_frame(const Client& client, bool stepped) const;
  MessageView take_frame(Client& client);

  World& world_;
  std::optional<Reel> reel_;
  Observer observer_;
  const Liaison* liaison_ = nullptr;
  std::optional<Replicator> replicator_{std::in_place, world_};  ///< One for each epoch.
  std::uint32_t epoch_;
  std::uint64_t revision_ = 0;
  std::optional<Reload> reload_;
  double speed_ = 1;
  double steps_owed_ = 0;
  EntityId chosen_lead_;
  Clients clients_;  ///< In the order in which they came.
  std::unordered_map<Link*, Clients::iterator> by_link_;
  std::size_t players_ = 0;
  std::size_t lost_players_ = 0;
  Ticks beats_ = 0;  ///< Calls of `tick`. Connections are timed by these, which no pause stops.
  std::optional<Ticks> steps_left_;
  /// Drops, resumes and leaves, each with its player.
  std::deque<std::pair<EntityId, Command>> partings_;
  std::deque<Order> messages_;
  std::vector<Command> commands_;
  std::size_t early_joins_ = 0;  ///< Those among the commands whose clients have a view already.
};

}  // namespace statecast
