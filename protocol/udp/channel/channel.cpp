#include "udp/channel/channel.h"

#include "core/limits.h"

namespace statecast::channel {
namespace {

/// Delayed acknowledgement: within this time, a frame will usually have carried it.
constexpr Seconds server_ack_delay{0.05};
/// The same for a client's input. Large or out-of-order messages are acknowledged at once.
constexpr Seconds client_ack_delay{0.04};
/// A client repeats its inputs without waiting to hear of a loss, so it needs few echoes.
constexpr Seconds server_echo_interval{0.25};

static_assert(limits::client_message_bytes <= piece_bytes);

}  // namespace

Channel::Channel(Side side)
    : side_(side),
      assembler_(
          side == Side::Server ? client_window : server_window,
          side == Side::Server ? limits::client_message_bytes : limits::server_message_bytes),
      sender_(side == Side::Server ? server_window : client_window, side == Side::Client) {}

ReceiveError Channel::receive(Bytes payload, Seconds now, Receiver receive, Receiver preview) {
  netcode::Reader reader{payload};
  const std::optional<Header> header =
      read_header(reader, {newest_, sender_.newest_packet(), sender_.oldest_piece()});
  if (!header) return ReceiveError::Malformed;
  if (is_after(header->packet, newest_)) {
    if (!sender_.acknowledge(*header, now)) return ReceiveError::Malformed;
    newest_ = header->packet;
    newest_at_ = now;
  } else if (newest_ - header->packet > most_packets_late) {
    return ReceiveError::None;
  }
  while (!reader.rest().empty()) {
    const std::optional<Piece> piece = read_piece(reader, assembler_.awaited());
    if (!piece) return ReceiveError::Malformed;
    ack_due_at_ = std::min(ack_due_at_.value_or(Seconds::max()), now + ack_delay(*piece));
    if (const ReceiveError fault = assembler_.take(*piece, receive, preview);
        fault != ReceiveError::None)
      return fault;
  }
  return ReceiveError::None;
}

Seconds Channel::ack_delay(const Piece& piece) const {
  if (side_ == Side::Server) return server_ack_delay;
  return piece.is_first && piece.is_last && assembler_.is_next(piece) ? client_ack_delay
                                                                      : Seconds{};
}

Seconds Channel::next_due() const {
  return std::min(sender_.next_due(), ack_due_at_.value_or(Seconds::max()));
}

Bytes Channel::poll(PayloadBuffer& buffer, Seconds now) {
  if (!sender_.is_due(now) && !(ack_due_at_ && *ack_due_at_ <= now)) return {};
  ack_due_at_.reset();
  std::array<std::uint8_t, most_ahead_bytes> ahead;
  Header header{.awaited = assembler_.awaited(), .ahead = assembler_.ahead(ahead)};
  if (newest_at_ && (now >= echo_due_at_ || !header.ahead.empty())) {
    const double held = std::min<double>((now - *newest_at_).count() * 1e3, Echo::long_held);
    header.echo = {newest_, static_cast<std::uint8_t>(held)};
    if (side_ == Side::Server) echo_due_at_ = now + server_echo_interval;
  }
  netcode::Writer writer{buffer};
  sender_.write(header, writer, now);
  return writer.written();
}

}  // namespace statecast::channel
