// The network server: one port for HTTP, WebSocket and UDP, and the loop that ticks an endpoint.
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

/// These are called between ticks, on the thread that runs the server.
struct Hooks {
  /// Answers every request but those for /healthz and /metrics. The request's text lasts only for
  /// the call, and the reply must not outlast the server.
  std::function<void(const http::Request&, http::Reply)> on_request;
  /// Returns whether the tick may run.
  std::function<bool()> before_tick = [] { return true; };
  /// Called while the clients are still connected.
  std::function<void()> before_shutdown = [] {};
};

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
  int tick_rate = 30;  ///< From 1 to `limits::tick_rate`.
  /// Further clients are told that the server is full.
  std::size_t max_clients = limits::connections;
  /// TCP connections from one address other than loopback. Further ones are refused.
  std::size_t max_per_address = limits::connections_per_address;
  /// Each an address or a CIDR block, whose requests count against the clients that they name.
  std::vector<std::string> trusted_proxies;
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

  /// Serves until a signal or `stop`. Then it shuts the endpoint down, and gives the goodbyes up to
  /// a second to leave. Call it once.
  void run(Endpoint& endpoint, Hooks hooks = {});

  /// May be called from any thread, and before `run`.
  void stop();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace statecast::net
