// A WebSocket that is polled.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "statecast/function_ref.h"
#include "statecast/session.h"
#include "url.h"

namespace statecast::client {

class WebSocket {
 public:
  using Receiver = FunctionRef<void(std::span<const std::uint8_t>)>;

  explicit WebSocket(const Destination& destination);
  /// Drops the connection. After `hang_up` it first gives the server a moment to answer.
  ~WebSocket();

  /// Does the work that is ready, and hands over the messages that have arrived.
  void poll(Receiver receive);
  /// Null until the connection has failed or ended.
  const Closure* failure() const;

  bool is_open() const;
  /// How many messages it has yet to finish sending.
  std::size_t waiting() const;
  std::uint64_t bytes_received() const;

  // These need it to be open.

  void send(std::span<const std::uint8_t> message);
  /// Sends what is waiting and then a close frame. No message is received after it.
  void hang_up();

 private:
  class Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace statecast::client
