// The base class of TCP connections, and the state that all connections of a server share.
#pragma once

#include <atomic>
#include <list>

#include "net/connection_limiter.h"
#include "net/http/trusted_proxies.h"
#include "net/metrics.h"
#include "net/server.h"
#include "net/tick_clock.h"
#include "net/udp/udp_service.h"
#include "tls/stream.h"

namespace statecast::net {

using stream::Executor;
using stream::Socket;
using stream::Stream;

class Connection;
using SourceSlot = std::unique_ptr<ConnectionLimiter::Slot>;

/// Must outlive the io_context, whose pending operations own the connections.
struct ServerContext {
  ServerOptions options;
  Hooks hooks;
  Metrics metrics;
  std::shared_ptr<stream::TlsContext> tls;  ///< Null without a certificate.
  TrustedProxies proxies{options.trusted_proxies};
  Clock::time_point next_proxy_warning{};  ///< Rate limit for logging bad proxy headers.
  ConnectionLimiter limiter{options.max_per_address};
  Endpoint* endpoint = nullptr;  ///< Null unless the server is running.
  std::list<Connection*> connections;
  std::size_t websockets = 0;            ///< Joining, joined or closing.
  std::size_t clients = 0;               ///< WebSockets known to the endpoint.
  std::atomic<std::size_t> writers = 0;  ///< WebSockets that have unsent messages.
  const udp::UdpService* udp = nullptr;

  bool has_room() const { return clients + udp->clients() < options.max_clients; }
};

/// Has a deadline instead of its own timer. The server checks all deadlines periodically.
class Connection {
 public:
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() { context_.connections.erase(place_); }

  /// Called a few times a second.
  virtual void sweep(Clock::time_point now) {
    if (deadline_ <= now) abort();
  }

  /// Closes the socket. The pending operations fail later, and that frees the connection.
  void abort() {
    boost::system::error_code ignored;
    socket().close(ignored);
  }

 protected:
  explicit Connection(ServerContext& context)
      : context_(context), place_(context.connections.insert(context.connections.end(), this)) {}

  ServerContext& context() const { return context_; }
  void allow(Clock::duration time) { deadline_ = Clock::now() + time; }
  void clear_deadline() { deadline_ = Clock::time_point::max(); }

 private:
  virtual Socket& socket() = 0;

  ServerContext& context_;
  std::list<Connection*>::iterator place_;
  Clock::time_point deadline_ = Clock::now() + context_.options.handshake_time;
};

}  // namespace statecast::net
