// Opens a stream to a server: DNS lookup, TCP connection and TLS handshake.
#pragma once

#include <functional>
#include <optional>

#include "destination.h"
#include "statecast/session.h"
#include "tls/stream.h"

namespace statecast::client {

/// It makes progress only within `poll`, as do its owner's later operations on the stream.
class TcpConnector {
 public:
  explicit TcpConnector(Destination destination) : destination_(std::move(destination)) {}

  stream::Stream new_stream() { return stream::Stream{stream::Socket{io_.get_executor()}}; }
  /// Calls `on_open` from a later `poll`, unless the connection fails.
  void open(stream::Stream& stream, std::function<void()> on_open);
  void poll();
  void run_until(std::chrono::steady_clock::time_point limit) { io_.run_until(limit); }

  /// Its `address` is filled in once TCP has connected.
  const Destination& destination() const { return destination_; }

  /// Only the first failure is kept.
  void fail(Closure closure);
  void fail_to_connect(const std::string& why);
  const Closure* failure() const { return failure_ ? &*failure_ : nullptr; }

 private:
  void connect(const std::vector<boost::asio::ip::tcp::endpoint>& endpoints);
  void secure();

  Destination destination_;
  boost::asio::io_context io_{1};
  boost::asio::ip::basic_resolver<boost::asio::ip::tcp, stream::Executor> resolver_{
      io_.get_executor()};
  stream::Stream* stream_ = nullptr;
  std::function<void()> on_open_;
  std::optional<Closure> failure_;
};

}  // namespace statecast::client
