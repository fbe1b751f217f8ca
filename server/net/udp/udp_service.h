// The sockets and timers of the UDP transport. Everything runs on the executor's one thread.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "net/udp/datagram_batch.h"
#include "net/udp/impairment.h"
#include "net/udp/transport.h"
#include "net/udp/wakeup_timer.h"

namespace statecast::udp {

using Executor = boost::asio::io_context::executor_type;
using SocketAddress = boost::asio::ip::udp::endpoint;

struct ServiceOptions {
  Conditions conditions;
  Transport::Hooks hooks;  ///< Without `transmit`, which the service supplies.
  /// Services on several threads share a port by sharing these. The kernel then gives each
  /// client's datagrams to one of the services.
  std::shared_ptr<netcode::ConnectTokens> tokens = std::make_shared<netcode::ConnectTokens>();
};

/// Destroy it before its io_context, and do not run that in between.
class UdpService {
 public:
  /// Binds, or throws boost::system::system_error. The address `::` takes IPv4 as well.
  UdpService(const Executor& executor, const SocketAddress& address, ServiceOptions options = {});

  std::uint16_t port() const { return socket_.local_endpoint().port(); }

  /// Starts passing messages to `endpoint`, whose other calls are left to the caller.
  /// Call it once, before any method below.
  void start(Endpoint& endpoint);

  /// The 2,048 bytes of a connect token for one connection, whose link will have `ticket`. The
  /// client tries `addresses` in turn. Throws std::invalid_argument unless there are from 1 to 32
  /// of them, and the ticket and the user have at most 254 bytes between them. Any thread
  /// may call it.
  std::vector<std::uint8_t> issue_token(std::string_view ticket, std::string_view user,
                                        std::span<const SocketAddress> addresses,
                                        std::chrono::seconds lifetime) const;

  /// Sends what the endpoint has queued.
  void flush();

  /// Call it once the endpoint has shut down. It admits no more clients, and sends the goodbyes for
  /// as long as the io_context is run.
  void shut_down();
  /// Frees the port. Otherwise the kernel would give it some of the next server's clients.
  void close() { socket_.close(); }
  /// Whether it needs to be served between ticks, too.
  bool needs_fast_polling() const;
  /// Whether every goodbye has been acknowledged or given up on.
  bool is_idle() const;

  /// The links that the endpoint knows of. This and `counters` may be called before `start`.
  std::size_t clients() const { return transport_ ? transport_->clients() : 0; }
  Counters counters() const { return transport_ ? transport_->counters() : Counters{}; }

 private:
  std::chrono::milliseconds interval() const;
  void on_timer();
  void wait();
  void read();

  std::optional<Transport> transport_;
  ServiceOptions options_;
  boost::asio::basic_datagram_socket<boost::asio::ip::udp, Executor> socket_;
  WakeupTimer timer_;
  DelayLine incoming_{options_.conditions, 1};
  DelayLine outgoing_{options_.conditions, 2};
  DatagramBatch inbox_{socket_.native_handle()};
  DatagramBatch outbox_{socket_.native_handle()};
  std::size_t buffered_clients_ = 0;
  Seconds flushed_at_{};
};

/// Wraps `inner` to simulate a bad network for WebSocket links. It delays messages but keeps their
/// order, so a loss costs a round trip. `tick` and `shut_down` are not delayed, and `shut_down`
/// releases the messages held for clients. Destroy it as you would a `UdpService`.
std::unique_ptr<Endpoint> with_conditions(const Executor& executor, Endpoint& inner,
                                          const Conditions& conditions);

}  // namespace statecast::udp
