// The interface between rooms and transports. Rooms see bytes and ticks; transports see no game.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/message_bytes.h"
#include "wire/frame_generated.h"

namespace statecast {

/// Why the server ends a connection. docs/protocol.md explains each reason.
using CloseReason = wire::Reason;

/// How a client went: it said that it was leaving, or its connection was lost.
enum class DisconnectCause : std::uint8_t { Left, Dropped };

/// One client's connection. No call may call back into the endpoint.
class Link {
 public:
  virtual ~Link() = default;

  /// Queues one message. Returns false, and queues nothing, if the client is too far behind.
  virtual bool send(const MessageView& message) = 0;

  /// False under backpressure. A room then holds its frames back, so that newer values can replace
  /// older values.
  virtual bool is_ready() const { return true; }
  /// The ticket, if the transport's own handshake carried one.
  virtual std::string_view ticket() const { return {}; }

  /// Sends `last_message` after what is queued, however much that is, and ends the connection.
  /// The endpoint has already forgotten the link, and must hear no more of it.
  virtual void close(std::span<const std::uint8_t> last_message, CloseReason reason,
                     std::string_view text) = 0;
};

/// What a transport feeds, on one thread. A link must outlive the time from `connect` until
/// `disconnect` or its own `close`, which any of the other calls may cause.
class Endpoint {
 public:
  virtual ~Endpoint() = default;

  virtual void connect(Link& link) = 0;
  virtual void receive(Link& link, std::span<const std::uint8_t> message) = 0;
  /// The transport has found a reason to end the connection. The endpoint closes the link.
  virtual void reject(Link& link, CloseReason reason, std::string_view text) = 0;
  /// The client has gone.
  virtual void disconnect(Link& link, DisconnectCause cause) = 0;

  /// Called once a tick period while there are links, just after their messages have been read.
  virtual void tick() = 0;
  /// Sends what other threads have queued for the links, and returns whether there was any.
  virtual bool flush() { return false; }
  /// Closes every link. No call follows.
  virtual void shut_down() = 0;
};

}  // namespace statecast
