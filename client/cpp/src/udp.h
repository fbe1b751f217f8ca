// A connection over UDP that is polled.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "statecast/function_ref.h"
#include "statecast/session.h"

namespace statecast::client {

class Udp {
 public:
  using Receiver = FunctionRef<void(std::span<const std::uint8_t>)>;

  /// Takes the 2,048 bytes of a connect token; bad ones show as a `failure`. The timeout is shared
  /// among the token's addresses.
  Udp(std::span<const std::uint8_t> connect_token, Seconds connect_timeout);
  /// Drops the connection without a word, which leaves the player to be resumed. After `hang_up` it
  /// first gives the server a moment to acknowledge what was sent.
  ~Udp();

  /// Hands over the messages that have arrived: to `receive` in order, and to `preview` also those
  /// that are ahead of their turn. It sends nothing but the handshake.
  void poll(Receiver receive, Receiver preview);
  /// Sends what `send` has queued, and acknowledgements. Call it once after each poll, and after
  /// the sends that follow that, whether or not there were any.
  void flush();
  /// Null until the connection has failed or ended.
  const Closure* failure() const;

  bool is_open() const;
  /// How many messages have not been sent even once. While there are any, send no more.
  std::size_t waiting() const;
  std::uint64_t bytes_received() const;

  // These need it to be open.

  /// Queues a message of at most `limits::client_message_bytes`.
  void send(std::span<const std::uint8_t> message);
  /// Sends what is waiting, and then says that the player is leaving. No message is received after.
  void hang_up();

 private:
  class Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace statecast::client
