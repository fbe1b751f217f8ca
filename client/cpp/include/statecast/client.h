// A session with a server over WebSocket or UDP, driven from a game's own loop.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "statecast/rooms.h"
#include "statecast/session.h"

namespace statecast::client {

class Sockets;

/// Use it from one thread. It reports every failure, a bad URL too, through `closure()` and
/// `on_close`, and never waits for the server until it is destroyed. After a lost connection it
/// resumes by itself, and it follows a player that travels.
class Client : private Session {
 public:
  /// Starts to connect to a URL such as "http://127.0.0.1:7777" or "wss://game.example.com".
  explicit Client(std::string_view url, Callbacks callbacks = {}, const Options& options = {});
  Client(Client&&) noexcept;
  Client& operator=(Client&&) noexcept;
  /// Leaves the game, and waits up to a quarter of a second for the server to acknowledge that.
  ~Client();

  /// Reads what has arrived, moves the timeline, fires callbacks, and sends input and messages.
  /// Call it once for each frame drawn, and at least once a second.
  void update();
  /// Leaves the game. The next update sends the messages that are waiting, and hangs up.
  void close();

  /// The TCP or UDP payload so far, with handshakes and framing, but not the requests for tickets.
  std::uint64_t bytes_received() const;

  using Session::closure;
  using Session::complete_tick;
  using Session::entities;
  using Session::game;
  using Session::guest;
  using Session::is_lost;
  using Session::is_paused;
  using Session::is_reconnecting;
  using Session::is_travelling;
  using Session::resume_key;
  using Session::room;
  using Session::room_parameters;
  using Session::sample;
  using Session::sample_player;
  using Session::send;
  using Session::set_angle;
  using Session::set_axis;
  using Session::set_button;
  using Session::set_entity;
  using Session::set_point;
  using Session::set_stick;
  using Session::speed;
  using Session::statistics;
  using Session::time;

 private:
  void hang_up();

  std::unique_ptr<Sockets> sockets_;  ///< Null once it has been moved from.
};

/// The listed rooms of a server or its cluster, or why there is no list. It waits for the answer,
/// so call it on a thread of its own. It uses `connect_timeout` and `trusted_certificates`.
std::variant<std::vector<RoomInfo>, Closure> list_rooms(std::string_view url,
                                                        const Options& options = {});

}  // namespace statecast::client
