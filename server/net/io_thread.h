// A thread that serves a share of a server's sockets: HTTP, TLS, WebSocket and UDP.
#pragma once

#include <boost/asio/executor_work_guard.hpp>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "net/connection.h"

namespace statecast::net {

class IoThread {
 public:
  /// Binds its UDP socket, or throws boost::system::system_error.
  IoThread(ServerContext& server, const udp::SocketAddress& address);
  ~IoThread() { stop(); }

  /// The endpoint is used on the new thread alone.
  void start(Endpoint& endpoint);
  /// Has the thread shut its endpoint down, give the goodbyes up to a second to leave, and end.
  void stop();
  void join() { thread_.join(); }

  // Any thread may call these.

  Executor executor() { return io_.get_executor(); }
  /// Takes over a socket that was made on `executor`.
  void serve(Socket socket, SourceSlot slot, bool is_trusted_proxy);
  /// How many TCP connections it has.
  std::size_t load() const { return context_.load; }
  /// Has the thread flush its endpoint.
  void wake();
  udp::Counters udp_counters() const;
  /// Only for issuing tokens.
  const udp::UdpService& udp() const { return udp_; }

 private:
  void post(auto work);
  void run();
  /// Runs handlers until none is ready, or they have had a fair share of a tick.
  void serve_ready();
  void sweep(Clock::time_point now);
  void rest(Clock::time_point began, Clock::time_point next_tick);
  bool needs_fast_polling() const;
  void shut_down();

  ThreadContext context_;
  TickGrid reads_;  ///< When the sockets are read for the rooms' next tick.
  Clock::time_point next_sweep_;
  bool is_stopping_ = false;

  mutable std::mutex mutex_;
  std::condition_variable woken_;
  bool has_work_ = false;
  udp::Counters udp_counters_;

  boost::asio::io_context io_{1};
  boost::asio::executor_work_guard<Executor> never_idle_{io_.get_executor()};
  udp::UdpService udp_;
  std::unique_ptr<Endpoint> impaired_;  ///< Wraps the endpoint to simulate a bad network.
  std::jthread thread_;
};

}  // namespace statecast::net
