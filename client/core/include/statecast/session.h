// The core of a client. It has no socket or clock: it is fed bytes and time, and drained of bytes.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "statecast/callbacks.h"
#include "statecast/game.h"
#include "statecast/sample.h"
#include "statecast/value.h"

namespace statecast::client {

/// A span of time, or a reading of any clock that never goes back.
using Seconds = std::chrono::duration<double>;

enum class Transport : std::uint8_t { WebSocket, Udp };

struct Options {
  /// The game's join parameters. Those left out take their defaults.
  Values parameters;
  /// Ticks by which the timeline trails the server. Unless given, it is the send interval plus 2,
  /// and more while frames arrive unevenly.
  std::optional<double> interpolation_delay;
  /// Sends input even when it has not changed.
  bool input_on_every_tick = false;
  /// How long the server may say nothing before the client gives up.
  Seconds silence_timeout{15};
  /// How long each step of joining may take: getting a ticket, and opening a connection.
  Seconds connect_timeout{5};
  /// Client-side prediction: runs the player's behaviour ahead of the server, if allowed.
  bool predict = true;
  /// Reconnects to the same player after a lost connection, if the game allows it.
  bool resume = true;
  /// The `guest()` of an earlier session with the same server or cluster, to load its saved player.
  std::string guest;

  // The rest are for a `Client`, and for `Session::join`.
  Transport transport = Transport::WebSocket;
  /// The room of this name, which is opened if there is none; or, given "*", any that has a free
  /// seat and the same parameters. Empty means "main".
  std::string room;
  /// For a room that is opened or matched. Those left out take their defaults.
  Values room_parameters;
  /// From the game's own backend, for a server that has a secret.
  std::string token;
  /// A PEM file of the authorities to trust, in place of the system's.
  std::string trusted_certificates;
  /// The `resume_key()` of an earlier session in `room`, to take up its player. If that player has
  /// left, the session joins as a new one.
  std::string resume_key;
};

/// How the connection is doing.
struct Statistics {
  Seconds round_trip{};            ///< Zero until the first frame.
  double interpolation_delay = 0;  ///< Ticks.
  bool is_predicting = false;
  std::uint64_t corrections = 0;  ///< Times that the server moved the player off its prediction.
  /// For Statecast's own tests, so it may change: a hash of the predicted player's exact state, on
  /// which any two builds agree if they are given the same bytes, controls and times.
  std::uint32_t prediction_hash = 0;
};

/// What a session that is joining needs its transport to do. Report a failure to `Session::lose`.
struct Request {
  enum class Type : std::uint8_t {
    Post,    ///< POST `body` to `url`, and pass the response to `answer`. Follow no HTTP redirect.
    Open,    ///< Open a WebSocket to `url`, or UDP with the connect token in `body`. Call `opened`.
    Drop,    ///< Abandon the request or the connection, as if the network had failed.
    HangUp,  ///< Send the remaining messages, and close the connection normally.
  };

  Type type = Type::Drop;
  std::string url;
  std::string body;   ///< JSON for a `Post`; base64 for an `Open`.
  Seconds timeout{};  ///< After this, the session asks for a `Drop`.
};

/// A player's session, in one room at a time. Game time is in ticks, and may have a fraction.
class Session {
 public:
  explicit Session(Callbacks callbacks = {}, const Options& options = {});
  Session(Session&&) noexcept;
  Session& operator=(Session&&) noexcept;
  ~Session();

  // Joining. The session decides about tickets, redirects, retries and resuming.

  /// Starts to join the server at a URL such as "http://127.0.0.1:7777". Call it once, at most.
  void join(std::string_view url);
  /// The next thing to do. After each update, and after each call below, call it until it is empty.
  std::optional<Request> poll_request(Seconds now);
  void answer(unsigned status, std::string_view body, Seconds now);
  void opened();
  /// The room's name and its actual parameters. They are empty until the server has given a ticket.
  std::string_view room() const;
  const Values& room_parameters() const;

  // The transport's side. Those who `join` need neither `connect` nor `is_lost`.

  /// Starts on a connection that has just opened, so that the next message is a Hello. The first
  /// connection to a room that asks for no ticket can do without.
  void connect(std::string_view ticket);
  /// The connection has failed, or could not be made. That ends the session, unless it can resume.
  void lose(Closure why, Seconds now);
  /// Whether it is waiting to resume: drop the connection, get a ticket for `resume_key()`, and
  /// `connect` another. It also comes to this when the server has been silent for three seconds.
  bool is_lost() const;
  /// From when the connection is lost until the game goes on, or the session ends.
  bool is_reconnecting() const;
  /// Empty if the session cannot resume, as before a new player's first frame. Keep it secret.
  std::string_view resume_key() const;
  /// From when the game sends the player to another room until it arrives, or the session ends.
  /// Only a session that was told to `join` can follow. Any other ends with `Reason::Travel`.
  bool is_travelling() const;
  /// The secret under which a server that takes no tokens saves this player, or else empty. It may
  /// change with the first frame. Store it, and give it to no other server.
  std::string_view guest() const;

  /// Takes one whole message from the server. Fires no callback.
  void receive(std::span<const std::uint8_t> message, Seconds now);
  /// Applies the movements of a message that arrived out of order. Pass the message to `receive` as
  /// well, in order.
  void preview(std::span<const std::uint8_t> message, Seconds now);
  /// The next message for the server, which lasts until the next call. Call it until it is empty,
  /// even after closing with `Reason::Left`, for what `send` had queued.
  std::span<const std::uint8_t> poll_message(Seconds now);
  /// Ends the session. Only the first reason is kept, and the next update reports it.
  void close(Closure closure);

  // The timeline, which goes back only with a gap that is `restarted`.

  /// Moves the timeline to the server's estimated tick less the delay, and fires callbacks.
  void update(Seconds now);
  /// Moves it to exactly `time` instead, for those who keep time themselves. A call that
  /// restarts the timeline stops on its first tick.
  void advance_to(double time);
  double time() const;
  /// Every change up to and including this tick has arrived. Later times are extrapolated.
  std::uint32_t complete_tick() const;
  /// Whether an admin has paused the world. The timeline then stops on `complete_tick()`.
  bool is_paused() const;
  /// Of a replay: the seconds of the game that pass in one real second.
  double speed() const;

  // The game's side.

  /// Null until the first frame has arrived.
  const GameInfo* game() const;
  /// Null until the session has ended.
  const Closure* closure() const;

  /// The entities in view at `time()`, by rising id. The span lasts until the timeline next moves.
  std::span<const Entity> entities() const;
  /// Empty if the entity is not in view at `time`, or that is over two seconds before `time()`.
  std::optional<Sample> sample(Entity entity, double time) const;
  /// The same, but reuses the memory of `into`, which is meaningless if this returns false.
  bool sample(Entity entity, double time, Sample& into) const;

  /// The player as it should be drawn now: predicted if it can be, or else at `time()`.
  bool sample_player(Sample& into) const;
  Statistics statistics() const;

  // Each returns false, and does nothing, unless `game()` has a control of that name and type.
  // Axes and sticks are clamped to -1..1, and NaN is 0. A button that goes down and up between two
  // inputs still counts.

  bool set_button(std::string_view name, bool down);
  bool set_axis(std::string_view name, double value);
  /// Along the world's X and Z.
  bool set_stick(std::string_view name, double x, double z);
  /// Wrapped into one turn, as a yaw is.
  bool set_angle(std::string_view name, double degrees);
  /// Clamped to the largest world.
  bool set_point(std::string_view name, const Vector& point);
  bool set_entity(std::string_view name, Entity entity);

  /// Queues one of the game's messages. Returns false, and does nothing, before the first frame and
  /// after the close. Otherwise the message arrives once, or is reported to `on_refusal`. The
  /// exception is one that is still queued when the player leaves: it is sent with no report.
  bool send(std::string_view name, const Values& values = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace statecast::client
