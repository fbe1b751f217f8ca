#include "udp/channel/format.h"

namespace statecast::channel {
namespace {

constexpr std::size_t first_flag = 1 << 14;
constexpr std::size_t last_flag = 1 << 15;

}  // namespace

bool Header::acknowledges(std::uint32_t piece) const {
  if (!is_after(piece, awaited)) return piece != awaited;
  const std::uint32_t bit = piece - awaited - 1;
  return bit / 8 < ahead.size() && (ahead[bit / 8] >> bit % 8 & 1) != 0;
}

void write_header(netcode::Writer& writer, const Header& header) {
  writer.number(header.packet);
  writer.number(header.newest);
  writer.number(header.held_milliseconds);
  writer.number(header.awaited);
  writer.number(static_cast<std::uint8_t>(header.ahead.size()));
  writer.bytes(header.ahead);
}

void write_piece(netcode::Writer& writer, const Piece& piece) {
  writer.number(piece.number);
  writer.number(static_cast<std::uint16_t>(piece.bytes.size() | (piece.is_first ? first_flag : 0) |
                                           (piece.is_last ? last_flag : 0)));
  writer.bytes(piece.bytes);
}

std::optional<Header> read_header(netcode::Reader& reader) {
  const Header header{.packet = reader.number<std::uint32_t>(),
                      .newest = reader.number<std::uint32_t>(),
                      .held_milliseconds = reader.number<std::uint8_t>(),
                      .awaited = reader.number<std::uint32_t>(),
                      .ahead = reader.bytes(reader.number<std::uint8_t>())};
  if (reader.has_failed() || header.ahead.size() > most_ahead_bytes) return {};
  return header;
}

std::optional<Piece> read_piece(netcode::Reader& reader) {
  const auto number = reader.number<std::uint32_t>();
  const std::size_t word = reader.number<std::uint16_t>();
  const Bytes bytes = reader.bytes(word % first_flag);
  if (reader.has_failed()) return {};
  return Piece{number, (word & first_flag) != 0, (word & last_flag) != 0, bytes};
}

}  // namespace statecast::channel
