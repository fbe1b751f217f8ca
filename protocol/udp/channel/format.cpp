#include "udp/channel/format.h"

namespace statecast::channel {
namespace {

/// The bits of a word that hold the low bits of a number.
struct Field {
  int shift;
  int bits;

  constexpr std::uint32_t range() const { return 1U << bits; }
  std::uint32_t pack(std::uint32_t number) const { return number % range() << shift; }
  /// The first number with those low bits, counting from `least`.
  std::uint32_t unpack_from(std::uint32_t word, std::uint32_t least) const {
    return least + ((word >> shift) - least) % range();
  }
  std::uint32_t unpack_near(std::uint32_t word, std::uint32_t middle) const {
    return unpack_from(word, middle - range() / 2);
  }
};

constexpr std::size_t header_word_bytes = 3;
constexpr Field packet_field{0, 13};
constexpr Field awaited_field{13, 9};
constexpr std::uint32_t echo_flag = 1 << 22;
constexpr std::uint32_t ahead_flag = 1 << 23;

constexpr Field newest_field{0, 16};

constexpr Field piece_field{0, 13};
constexpr std::uint32_t sized_flag = 1 << 13;
constexpr std::uint32_t first_flag = 1 << 14;
constexpr std::uint32_t last_flag = 1 << 15;

static_assert(server_window < awaited_field.range());
static_assert(std::size_t{most_packets_late} * most_new_pieces + server_window <
              piece_field.range() / 2);

}  // namespace

bool Header::acknowledges(std::uint32_t piece) const {
  if (!is_after(piece, awaited)) return piece != awaited;
  const std::uint32_t bit = piece - awaited - 1;
  return bit / 8 < ahead.size() && (ahead[bit / 8] >> bit % 8 & 1) != 0;
}

void write_header(netcode::Writer& writer, const Header& header) {
  writer.number(packet_field.pack(header.packet) | awaited_field.pack(header.awaited) |
                    (header.echo ? echo_flag : 0) | (header.ahead.empty() ? 0 : ahead_flag),
                header_word_bytes);
  if (header.echo) {
    writer.number(static_cast<std::uint16_t>(newest_field.pack(header.echo->newest)));
    writer.number(header.echo->held_milliseconds);
  }
  if (header.ahead.empty()) return;
  writer.number(static_cast<std::uint8_t>(header.ahead.size()));
  writer.bytes(header.ahead);
}

void write_piece(netcode::Writer& writer, const Piece& piece, bool ends_packet) {
  writer.number(static_cast<std::uint16_t>(
      piece_field.pack(piece.number) | (ends_packet ? 0 : sized_flag) |
      (piece.is_first ? first_flag : 0) | (piece.is_last ? last_flag : 0)));
  if (!ends_packet) writer.number(static_cast<std::uint16_t>(piece.bytes.size()));
  writer.bytes(piece.bytes);
}

std::optional<Header> read_header(netcode::Reader& reader, const KnownNumbers& known) {
  const auto word = reader.number<std::uint32_t>(header_word_bytes);
  Header header{.packet = packet_field.unpack_near(word, known.newest_received),
                .awaited = awaited_field.unpack_from(word, known.oldest_unacknowledged)};
  if ((word & echo_flag) != 0) {
    header.echo = {newest_field.unpack_near(reader.number<std::uint16_t>(), known.newest_sent),
                   reader.number<std::uint8_t>()};
  }
  if ((word & ahead_flag) != 0) header.ahead = reader.bytes(reader.number<std::uint8_t>());
  if (reader.has_failed() || header.ahead.size() > most_ahead_bytes) return {};
  return header;
}

std::optional<Piece> read_piece(netcode::Reader& reader, std::uint32_t awaited) {
  const std::uint32_t word = reader.number<std::uint16_t>();
  const Bytes bytes = reader.bytes((word & sized_flag) != 0 ? reader.number<std::uint16_t>()
                                                            : reader.rest().size());
  if (reader.has_failed()) return {};
  return Piece{piece_field.unpack_near(word, awaited), (word & first_flag) != 0,
               (word & last_flag) != 0, bytes};
}

}  // namespace statecast::channel
