// One world and its clients. A room is fed messages and ticks, and has no socket or wall clock.
// LiveRoom and ReplayRoom differ in what steps the world.
#pragma once

#include <functional>

#include "room/client_list.h"

namespace statecast {

class Room {
 public:
  /// Called after each step with its commands, before any client is sent the result.
  using Observer = std::function<void(std::span<const Command>)>;

  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  virtual ~Room() = default;

  /// Admits a new client, or gives a returning client its player back, or closes the link.
  void join(Link& link, const wire::Hello& hello, Identity identity);
  /// Checks the form of a message that follows the Hello, and acts on it.
  void receive(Link& link, std::span<const std::uint8_t> bytes);
  void reject(Link& link, const Goodbye& goodbye) { clients_.reject(link, goodbye); }
  void disconnect(Link& link, DisconnectCause cause) { clients_.disconnect(link, cause); }
  virtual void tick() = 0;
  /// Each client first gets the records that wait for its next frame.
  void close_links(const Goodbye& goodbye);

  /// The URLs at which clients can resume if this node fails.
  void set_nodes(std::shared_ptr<const std::vector<std::string>> nodes) {
    frames_.set_nodes(std::move(nodes));
  }

  World& world() { return world_; }
  RoomClock& clock() { return clock_; }
  std::uint32_t epoch() const { return frames_.epoch(); }
  /// The clients that are connected.
  std::size_t players() const { return clients_.connected(); }
  /// The clients that are connected, or may resume, but for the spectators.
  std::size_t seats_taken() const { return clients_.seats_taken(); }
  std::size_t spectators() const { return clients_.spectators(); }
  const std::shared_ptr<const ResumeKeys>& resume_keys() { return clients_.resume_keys(); }
  /// Centres a spectator's view elsewhere. False if there is no such spectator.
  bool move_view(std::uint32_t spectator, const Viewpoint& viewpoint);

 protected:
  Room(World& world, Observer observer, bool is_replay)
      : world_(world), observer_(std::move(observer)), frames_(world, clock_, is_replay) {}

  virtual bool is_full() const = 0;
  /// Whether a client that has no user becomes a guest.
  virtual bool needs_users() const { return false; }
  /// Prepares a new client. Throws ArgumentError if its join parameters will not do.
  virtual void prepare_join(RoomClient& client, NamedArguments parameters,
                            const Identity& identity) = 0;
  virtual void take_input(RoomClient& client, const wire::Input& input) = 0;
  /// Throws ArgumentError, which the client is sent as the reason for the refusal.
  virtual void take_message(RoomClient& client, const std::string& name,
                            const NamedArguments& arguments) = 0;

  /// Refuses the messages that it has taken, and that no tick has had yet.
  virtual void refuse_waiting_messages() {}

  /// The world has jumped, so every client's timeline starts again.
  void begin_epoch();
  void reopen_views(bool is_stepping);

  World& world_;
  Observer observer_;
  RoomClock clock_{world_.game().settings.tick_rate};
  FrameSender frames_;
  ClientList clients_{world_, clock_, frames_};

 private:
  void add_spectator(Link& link, std::uint32_t id);
  /// Returns a Goodbye if the client is turned away.
  std::optional<Goodbye> add_client(Link& link, const wire::Hello& hello, const Identity& identity);
  void read_message(RoomClient& client, const wire::Message& message);
};

}  // namespace statecast
