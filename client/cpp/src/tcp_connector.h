// Opening a connection to a server: its name, TCP, and TLS.
#pragma once

#include <functional>
#include <optional>

#include "statecast/session.h"
#include "tls/stream.h"
#include "url.h"

namespace statecast::client {

/// It runs only when it is polled, as does whatever its owner goes on to do with the stream.
class TcpConnector {
 public:
  explicit TcpConnector(Destination destination) : destination_(std::move(destination)) {}

  stream::Stream new_stream() { return stream::Stream{stream::Socket{io_.get_executor()}}; }
  /// Calls `on_open` from a later poll, unless it fails.
  void open(stream::Stream& stream, std::function<void()> on_open);
  /// Ends the time in which the destination's timeout counts.
  void cancel_timeout() { deadline_ = Clock::time_point::max(); }

  void poll();
  void run_until(std::chrono::steady_clock::time_point limit) { io_.run_until(limit); }

  /// With the address that it has reached.
  const Destination& destination() const { return destination_; }

  /// The first failure stands.
  void fail(Closure closure);
  void fail_to_connect(const std::string& why);
  const Closure* failure() const { return failure_ ? &*failure_ : nullptr; }

 private:
  using Clock = std::chrono::steady_clock;

  void connect(const std::vector<boost::asio::ip::tcp::endpoint>& endpoints);
  void secure();

  Destination destination_;
  std::chrono::time_point<Clock, Seconds> deadline_ = Clock::now() + destination_.timeout;
  boost::asio::io_context io_{1};
  boost::asio::ip::basic_resolver<boost::asio::ip::tcp, stream::Executor> resolver_{
      io_.get_executor()};
  stream::Stream* stream_ = nullptr;
  std::function<void()> on_open_;
  std::optional<Closure> failure_;
};

}  // namespace statecast::client
