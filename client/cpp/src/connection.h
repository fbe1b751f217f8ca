// A non-blocking connection to a server, over WebSocket or UDP, that its owner polls.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "destination.h"
#include "statecast/function_ref.h"
#include "statecast/session.h"

namespace statecast::client {

inline Seconds steady_now() { return std::chrono::steady_clock::now().time_since_epoch(); }

class Connection {
 public:
  using Receiver = FunctionRef<void(std::span<const std::uint8_t>)>;

  /// Drops the connection silently, so that the player can be resumed. After `hang_up` it first
  /// waits briefly for the server to acknowledge what was sent.
  virtual ~Connection() = default;

  /// Passes the messages that have arrived to `receive`, in order. UDP also passes a message that
  /// arrives out of order to `preview` at once.
  virtual void poll(Receiver receive, Receiver preview) = 0;
  /// Has UDP transmit its queued messages and acknowledgements. Call it after each `poll` and the
  /// sends that follow the poll, even if there were none.
  virtual void flush() {}

  /// Null until the connection has failed or ended.
  virtual const Closure* failure() const = 0;
  virtual bool is_open() const = 0;
  /// The number of messages that have yet to be transmitted. While there are any, send no more.
  virtual std::size_t waiting() const = 0;
  virtual std::uint64_t bytes_received() const = 0;

  // These two need an open connection.

  /// Queues a message of at most `limits::client_message_bytes`.
  virtual void send(std::span<const std::uint8_t> message) = 0;
  /// Sends the waiting messages, then says that the player is leaving. Nothing is received after.
  virtual void hang_up() = 0;
};

std::unique_ptr<Connection> connect_websocket(const Destination& destination);

/// Takes the 2,048 bytes of a connect token. A malformed token shows as a `failure`. The timeout is
/// divided among the token's addresses.
std::unique_ptr<Connection> connect_udp(std::span<const std::uint8_t> connect_token,
                                        Seconds timeout);

}  // namespace statecast::client
