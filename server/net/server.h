// The network server: one port for HTTP, WebSocket and UDP. I/O threads serve the sockets, and the
// main thread accepts connections and answers requests.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/limits.h"
#include "net/http/exchange.h"
#include "net/tick_clock.h"
#include "net/udp/conditions.h"
#include "room/link.h"

namespace statecast::net {

/// A number for /metrics, read whenever that is asked for.
struct Gauge {
  std::string name;  ///< If it ends in "_total", the number is a counter: it only rises.
  std::string help;
  std::function<double()> read;
  std::map<std::string, std::string> labels;
};

/// These are called on the main thread, and must not block.
struct Hooks {
  /// Answers every request but those for /healthz and /metrics. The reply must not outlast the
  /// server.
  std::function<void(const http::Request&, http::Reply)> on_request;
  /// Called after each request and each `wake`, and at least ten times a second.
  std::function<void()> update = [] {};
  /// Called on a signal or `stop`. The port stays open, and clients connected, until `has_stopped`.
  std::function<void()> on_stop = [] {};
  std::function<bool()> has_stopped = [] { return true; };
};

/// Gives an I/O thread its endpoint, which any thread may have flushed by calling `wake`.
using EndpointFactory = std::function<Endpoint&(std::function<void()> wake)>;

struct ServerOptions {
  std::string host = "127.0.0.1";
  std::uint16_t port = 7777;     ///< 0 picks a free one.
  bool beyond_loopback = false;  ///< Whether `host` may be one that other machines can reach.
  /// PEM files. With them the port speaks only HTTPS and WSS.
  std::string certificate;
  std::string key;
  /// Each HOST or HOST:PORT: where UDP clients send, if not to `host` and `port`.
  std::vector<std::string> public_addresses;
  udp::Conditions conditions;
  TickGrid ticks{.origin = Clock::now()};
  std::size_t threads = 1;  ///< For I/O.
  /// Further clients are told that the server is full.
  std::size_t max_clients = limits::connections;
  /// TCP connections from one address other than loopback. Further ones are refused.
  std::size_t max_per_address = limits::connections_per_address;
  /// Each an address or a CIDR block, whose requests count against the clients that they name.
  std::vector<std::string> trusted_proxies;
  /// The most bytes that a request's body may have, given its header. Any thread may call it.
  std::function<std::size_t(const http::Request&)> body_limit = [](const http::Request&) {
    return limits::request_body_bytes;
  };
  /// For TLS's handshake and a request to arrive, and for an upgrade to WebSocket to finish.
  std::chrono::milliseconds handshake_time = std::chrono::seconds{limits::handshake_seconds};
};

/// The message says what is wrong and what to do about it.
class ListenError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Server {
 public:
  /// Listens, or throws ListenError or, for a bad certificate or key, std::runtime_error. Catches
  /// SIGINT and SIGTERM from here until it is destroyed.
  explicit Server(const ServerOptions& options);
  ~Server();

  /// "http://HOST:PORT" or "https://HOST:PORT", with the port that it really has.
  std::string url() const;

  /// Whether that URL's host stands for every address, so that no client could use it.
  bool listens_everywhere() const;

  /// Adds to /metrics. Call it before `run`.
  void watch(const Gauge& gauge);

  /// The bytes of a netcode connect token, for a UDP client whose link will have the ticket. Call
  /// it from a hook. Throws access::JoinError if no public address is known.
  std::string connect_token(std::string_view ticket, std::string_view user);

  /// Serves until a signal or `stop`. Then it shuts the endpoints down, and gives the goodbyes up
  /// to a second to leave. Call it once.
  void run(const EndpointFactory& make_endpoint, Hooks hooks = {});

  // These may be called from any thread, and before `run`.
  void stop();
  /// Has the main thread call the `update` hook.
  void wake();
  /// For /metrics. Call it on the thread that ran the tick.
  void count_tick(Clock::duration took, Clock::duration period);

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace statecast::net
