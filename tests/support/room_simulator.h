// The real room and real clients, joined by simulated links, on virtual time. On every tick it
// holds all that each client samples against what the server had, and throws at the first
// difference.
#pragma once

#include <deque>
#include <list>

#include "room/live_room.h"
#include "room/replay_room.h"
#include "support/expected_sample.h"
#include "support/games.h"
#include "support/room_endpoint.h"

namespace statecast::test {

/// A reliable, ordered link, as a WebSocket is. Times are in ticks, each way.
struct LinkOptions {
  Ticks delay = 0;
  Ticks jitter = 0;
  /// The client keeps its own time, and so predicts and resumes. Its samples are then not checked.
  bool is_live = false;
  /// It can resume even if it is not live.
  bool resumes = false;
};

class Player final : public Link {
 public:
  Player(const LinkOptions& options, const client::Values& parameters, std::uint64_t seed);

  bool send(const MessageView& message) override;
  bool is_ready() const override { return !congested; }
  std::string_view ticket() const override { return carried_ticket; }
  void close(std::span<const std::uint8_t> last_message, CloseReason reason,
             std::string_view text) override;

  void set_delay(Ticks delay) { options_.delay = delay; }
  /// Null until it has joined.
  EntityId id() const { return {session.game() == nullptr ? 0 : session.game()->player}; }
  /// What its callbacks have said of an entity since the last call: "enter@3 Chase@12 !Attack@20".
  /// An animator's states are written "Base:Hurt@21", and its clips' events "Walk.step@22".
  std::string take_log(EntityId of) { return std::exchange(stories_[of], {}); }

  client::Session session;
  bool stalled = false;    ///< Nothing reaches it, and the server's queue for it grows.
  bool congested = false;  ///< It tells the room to hold its frames back.
  std::string carried_ticket;
  std::vector<client::Gap> gaps;
  bool muted = false;  ///< It sends nothing.
  bool animator_stories = false;
  std::vector<client::Event> events;
  std::vector<std::string> refusals;  ///< "name: reason"
  std::vector<std::string> changes;   ///< "health@12", of any entity.
  std::string all_bytes;              ///< Every frame that it has received.
  std::size_t bytes_received = 0;
  std::size_t splice_bytes = 0;  ///< Of those, the splices and the words that they insert.
  std::size_t frames_received = 0;
  std::size_t first_frame_bytes = 0;

 private:
  friend class RoomSimulator;

  struct Packet {
    Ticks due;
    std::vector<std::uint8_t> bytes;
  };

  client::Callbacks storytellers();
  void queue(std::deque<Packet>& way, std::span<const std::uint8_t> message);

  LinkOptions options_;
  Random random_;
  Ticks now_ = 0;
  bool is_open_ = true;
  bool was_congested_ = false;
  std::deque<Packet> up_, down_;
  std::size_t queued_bytes_ = 0;
  std::map<EntityId, std::string> stories_;
  std::optional<std::uint32_t> checked_;  ///< The last tick that was held against the server's.
};

class RoomSimulator {
 public:
  explicit RoomSimulator(Content content, std::uint64_t seed = 1);
  /// Round a world that is not its own: one that was restored, or one that `playback` steps.
  explicit RoomSimulator(World& world, Playback* playback = nullptr);

  Player& connect(const LinkOptions& options = {}, const client::Values& parameters = {});
  void hang_up(Player& player, DisconnectCause cause = DisconnectCause::Left);
  /// Moves a session to a new connection, and leaves the old one open. Its callbacks still tell
  /// the old player.
  Player& reconnect(Player& old);
  /// Takes over the time of another, whose players' sessions are to come here.
  void follow(const RoomSimulator& earlier) { clock_ = earlier.clock_; }
  /// Puts bytes on a player's link in place of its own.
  static void forge(Player& player, std::span<const std::uint8_t> message) {
    player.queue(player.up_, message);
  }

  void run(Ticks ticks = 1);
  void run_to(Ticks tick) { run(tick - now()); }

  Ticks now() const { return world_.now().number; }
  const World& world() const { return world_; }
  World& world() { return world_; }
  const Content& content() const { return content_; }
  LiveRoom& room() { return dynamic_cast<LiveRoom&>(*room_); }
  ReplayRoom& replay_room() { return dynamic_cast<ReplayRoom&>(*room_); }
  RoomEndpoint& endpoint() { return endpoint_; }
  /// Every command that the world has been given.
  const std::vector<Command>& commands() const { return commands_; }
  std::size_t samples_checked() const { return samples_checked_; }

  Room::Observer observer;

 private:
  using ExpectedSamples = std::map<client::Entity, ExpectedSample>;

  std::unique_ptr<Room> make_room(Playback* playback);
  void remember_truth();
  void carry_up(Player& player);
  void carry_down(Player& player);
  void check(const Player& player, std::uint32_t tick);
  void check_view(const Player& player, std::uint32_t tick);

  Content content_;
  std::optional<World> own_world_;
  World& world_;
  std::unique_ptr<Room> room_;
  RoomEndpoint endpoint_{*room_};
  std::list<Player> players_;
  std::vector<Command> commands_;
  std::map<std::uint32_t, ExpectedSamples> history_;  ///< By tick.
  std::size_t samples_checked_ = 0;
  Ticks clock_ = 0;  ///< That of the links and the clients, which runs on through a pause.
};

}  // namespace statecast::test
