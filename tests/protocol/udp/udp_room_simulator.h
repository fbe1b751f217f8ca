// The real room and real sessions, over the real UDP stack and the simulated network.
#pragma once

#include "protocol/udp/network.h"
#include "room/live_room.h"
#include "support/expected_sample.h"
#include "support/games.h"
#include "support/room_endpoint.h"

namespace statecast::test {

/// Something that must be told once: a leaf state entered, or an event emitted.
struct Happening {
  std::string name;
  std::uint32_t tick = 0;

  bool operator==(const Happening&) const = default;
};

/// By entity, and whether they are its events.
using Happenings = std::map<std::pair<client::Entity, bool>, std::vector<Happening>>;

struct UdpClient {
  UdpClient(ClientHost& host, const client::Options& options);

  client::Entity id() const { return session.game() == nullptr ? 0 : session.game()->player; }

  ClientHost& host;
  client::Session session;
  Happenings seen;
  std::vector<client::AnimatorChange> animations;
  std::map<client::Entity, std::uint32_t> first_seen;  ///< A tick.
  std::vector<client::Gap> gaps;
  int connections = 0;
  bool is_greeted = false;  ///< The session knows of the host's connection.
  Seconds next_dial_at{};
};

class UdpRoomSimulator {
 public:
  explicit UdpRoomSimulator(const Content& content, std::uint64_t seed = 1);

  UdpClient& join(const PathConditions& each_way = {}, const client::Options& options = {});
  /// Clients have two frames in each tick.
  void run(Ticks ticks = 1);
  void run_to(Ticks tick) { run(tick - now()); }

  Ticks now() const { return world_.now().number; }
  const World& world() const { return world_; }
  Network& network() { return network_; }

  // These are empty if all is well. They take every entity to be in view.

  /// Runs on until the client has this tick, and holds all that it samples against it.
  std::string difference(const UdpClient& udp_client);
  /// Whether it has been told of everything once and in order, or else of a gap that covers it.
  std::string omission(const UdpClient& udp_client) const;

 private:
  void note_happenings();
  void play(UdpClient& udp_client);
  void dial(UdpClient& udp_client);

  World world_;
  LiveRoom room_{world_};
  RoomEndpoint endpoint_{room_};
  Network network_;
  std::list<UdpClient> udp_clients_;
  std::map<std::string, Identity, std::less<>> tickets_;
  int last_ticket_ = 0;
  Happenings happened_;
};

}  // namespace statecast::test
