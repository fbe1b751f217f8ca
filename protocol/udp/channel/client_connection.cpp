#include "udp/channel/client_connection.h"

namespace statecast::channel {
namespace {

/// Time for the last messages to be acknowledged, since a disconnect packet could overtake them.
constexpr Seconds close_timeout{0.25};

}  // namespace

void ClientConnection::receive(Bytes datagram, Seconds now, Receiver receive, Receiver preview) {
  const Bytes payload = client_.receive(datagram, now);
  if (payload.empty() || is_broken_) return;
  const auto ignore = [](Bytes) {};
  const ReceiveError fault = close_deadline_ ? channel_.receive(payload, now, ignore, ignore)
                                             : channel_.receive(payload, now, receive, preview);
  is_broken_ = fault != ReceiveError::None;
}

void ClientConnection::flush(Seconds now) {
  if (is_broken_) return;
  if (is_open()) {
    PayloadBuffer buffer;
    for (Bytes payload; !(payload = channel_.poll(buffer, now)).empty();)
      client_.send(payload, now);
    if (close_deadline_ && (channel_.sender().is_idle() || now >= *close_deadline_))
      client_.disconnect(now);
  }
  client_.update(now);
}

void ClientConnection::hang_up(Seconds now) {
  if (close_deadline_) return;
  close_deadline_ = now + close_timeout;
  // The empty message tells the server at once and in order, even if the game never flushes again.
  channel_.send({});
  flush(now);
}

}  // namespace statecast::channel
