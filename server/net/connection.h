// The base class of TCP connections, and the state that they share.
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

/// Runs a function on some other thread, soon.
using Post = std::function<void(std::function<void()>)>;

/// What all threads of a server share.
struct ServerContext {
  ServerOptions options;
  Post to_main_thread;
  Hooks hooks;
  Metrics metrics;
  std::shared_ptr<stream::TlsContext> tls;  ///< Null without a certificate.
  TrustedProxies proxies{options.trusted_proxies};
  std::atomic<Clock::time_point> next_proxy_warning;  ///< Rate limit for logging bad proxy headers.
  ConnectionLimiter limiter{options.max_per_address};
  std::shared_ptr<netcode::ConnectTokens> tokens = std::make_shared<netcode::ConnectTokens>();
  std::atomic<std::size_t> clients = 0;  ///< Links of both transports that endpoints know of.

  bool has_room() const { return clients < options.max_clients; }
};

/// What the connections of one thread share. Must outlive the io_context, whose pending operations
/// own the connections.
struct ThreadContext {
  ServerContext& server;
  Post to_this_thread;
  Endpoint* endpoint = nullptr;  ///< Null unless the server is running.
  std::list<Connection*> connections;
  /// Those connections, and the sockets that are on their way to the thread. Any thread may use it.
  std::atomic<std::size_t> load = 0;
  std::size_t websockets = 0;  ///< Joining, joined or closing.
  std::size_t clients = 0;     ///< WebSockets known to the endpoint.
  std::size_t writers = 0;     ///< WebSockets that have unsent messages.
};

/// Has a deadline instead of its own timer. Its thread checks all deadlines periodically.
class Connection {
 public:
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() {
    context_.connections.erase(place_);
    --context_.load;
  }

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
  explicit Connection(ThreadContext& context)
      : context_(context), place_(context.connections.insert(context.connections.end(), this)) {
    ++context.load;
  }

  ThreadContext& context() const { return context_; }
  ServerContext& server() const { return context_.server; }
  void allow(Clock::duration time) { deadline_ = Clock::now() + time; }
  void clear_deadline() { deadline_ = Clock::time_point::max(); }

 private:
  virtual Socket& socket() = 0;

  ThreadContext& context_;
  std::list<Connection*>::iterator place_;
  Clock::time_point deadline_ = Clock::now() + context_.server.options.handshake_time;
};

}  // namespace statecast::net
