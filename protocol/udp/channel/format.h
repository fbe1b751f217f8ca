// The layout of the channel's packets, each of which is one netcode payload. See docs/udp.md.
#pragma once

#include <optional>

#include "udp/netcode/packet.h"

namespace statecast::channel {

using netcode::Bytes;
using netcode::Seconds;

/// Netcode's protocol id: "stcast02" as a little-endian number. It changes with this layout.
inline constexpr std::uint64_t protocol_id = 0x3230'7473'6163'7473;

/// The send window: how many pieces each end may send, from its oldest unacknowledged piece.
inline constexpr std::size_t server_window = 256;
inline constexpr std::size_t client_window = 128;

/// A packet carries only the low bits of a piece's number. These two limits keep a delayed packet's
/// pieces near enough to the awaited piece for those bits to identify them.
inline constexpr std::uint32_t most_new_pieces = 16;  ///< In one packet.
inline constexpr std::uint32_t most_packets_late = 128;

inline constexpr std::size_t most_ahead_bytes = server_window / 8;
inline constexpr std::size_t most_header_bytes = 7 + most_ahead_bytes;
inline constexpr std::size_t most_piece_header_bytes = 4;
inline constexpr std::size_t piece_bytes =
    netcode::payload_bytes - most_header_bytes - most_piece_header_bytes;

/// Packets and pieces are numbered modulo 2^32.
constexpr bool is_after(std::uint32_t a, std::uint32_t b) {
  return static_cast<std::int32_t>(a - b) > 0;
}

/// Lets the peer measure the round trip, and tell which of its packets have been overtaken.
struct Echo {
  static constexpr std::uint8_t long_held = 255;

  std::uint32_t newest = 0;                    ///< The newest packet received from the peer.
  std::uint8_t held_milliseconds = long_held;  ///< Since it arrived.
};

struct Header {
  std::uint32_t packet = 0;   ///< From 1.
  std::uint32_t awaited = 0;  ///< Every earlier piece has arrived.
  std::optional<Echo> echo;
  /// Selective acknowledgements: a bit, lowest first, for each piece after `awaited`.
  Bytes ahead;

  bool acknowledges(std::uint32_t piece) const;
};

/// A message, or part of one.
struct Piece {
  std::uint32_t number = 0;  ///< From 0.
  bool is_first = false;
  bool is_last = false;
  Bytes bytes;
};

/// What the reader of a header knows, from which it restores the high bits of the header's numbers.
struct KnownNumbers {
  std::uint32_t newest_received = 0;
  std::uint32_t newest_sent = 0;
  std::uint32_t oldest_unacknowledged = 0;  ///< Of its own pieces.
};

void write_header(netcode::Writer& writer, const Header& header);
/// The piece that ends a packet needs no size.
void write_piece(netcode::Writer& writer, const Piece& piece, bool ends_packet);

// Each result points into the reader's bytes, and is empty if the bytes are malformed.

/// The acknowledgements mean nothing unless the packet is after `known.newest_received`.
std::optional<Header> read_header(netcode::Reader& reader, const KnownNumbers& known);
std::optional<Piece> read_piece(netcode::Reader& reader, std::uint32_t awaited);

}  // namespace statecast::channel
