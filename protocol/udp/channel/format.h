// The layout of the channel's packets, each of which is one netcode payload. See docs/udp.md.
#pragma once

#include <optional>

#include "udp/netcode/packet.h"

namespace statecast::channel {

using netcode::Bytes;
using netcode::Seconds;

/// Netcode's protocol id: "stcast01" as a little-endian number. It changes with this layout.
inline constexpr std::uint64_t protocol_id = 0x3130'7473'6163'7473;

/// The send window: how many pieces each end may send, from its oldest unacknowledged piece.
inline constexpr std::size_t server_window = 256;
inline constexpr std::size_t client_window = 128;

inline constexpr std::size_t most_ahead_bytes = server_window / 8;
inline constexpr std::size_t most_header_bytes = 14 + most_ahead_bytes;
inline constexpr std::size_t piece_header_bytes = 6;
inline constexpr std::size_t piece_bytes =
    netcode::payload_bytes - most_header_bytes - piece_header_bytes;

/// Packets and pieces are numbered modulo 2^32.
constexpr bool is_after(std::uint32_t a, std::uint32_t b) {
  return static_cast<std::int32_t>(a - b) > 0;
}

struct Header {
  static constexpr std::uint8_t long_held = 255;

  std::uint32_t packet = 0;                    ///< From 1.
  std::uint32_t newest = 0;                    ///< The newest packet received from the peer, or 0.
  std::uint8_t held_milliseconds = long_held;  ///< Since `newest` arrived.
  std::uint32_t awaited = 0;                   ///< Every earlier piece has arrived.
  Bytes
      ahead;  ///< Selective acknowledgements: a bit, lowest first, for each piece after `awaited`.

  bool acknowledges(std::uint32_t piece) const;
};

/// A message, or part of one.
struct Piece {
  std::uint32_t number = 0;  ///< From 0.
  bool is_first = false;
  bool is_last = false;
  Bytes bytes;
};

void write_header(netcode::Writer& writer, const Header& header);
void write_piece(netcode::Writer& writer, const Piece& piece);

// Each result points into the reader's bytes, and is empty if the bytes are malformed.

std::optional<Header> read_header(netcode::Reader& reader);
std::optional<Piece> read_piece(netcode::Reader& reader);

}  // namespace statecast::channel
