#include "udp/netcode/packet.h"

#include "udp/netcode/token.h"

namespace statecast::netcode {
namespace {

std::array<std::uint8_t, version.size() + 9> associated_with(std::uint64_t protocol_id,
                                                             std::uint8_t prefix) {
  std::array<std::uint8_t, version.size() + 9> bytes{};
  Writer writer{bytes};
  writer.bytes(version);
  writer.number(protocol_id);
  writer.number(prefix);
  return bytes;
}

bool is_size_of(PacketType type, std::size_t size) {
  switch (type) {
    case PacketType::Challenge:
    case PacketType::Response: return size == challenge_bytes;
    case PacketType::KeepAlive: return size == 8;
    case PacketType::Payload: return size >= 1 && size <= payload_bytes;
    default: return size == 0;
  }
}

}  // namespace

Bytes seal_packet(const Packet& packet, std::uint64_t sequence, std::uint64_t protocol_id,
                  const Key& key, PacketBuffer& buffer) {
  std::size_t digits = 1;
  while (digits < 8 && sequence >> 8 * digits != 0) ++digits;
  const auto prefix = static_cast<std::uint8_t>(digits << 4 | static_cast<unsigned>(packet.type));
  Writer writer{buffer};
  writer.number(prefix);
  writer.number(sequence, digits);
  seal(packet.body, associated_with(protocol_id, prefix), sequence, key,
       writer.claim(packet.body.size() + tag_bytes));
  return writer.written();
}

std::optional<Packet> PacketOpener::open(Bytes datagram, PacketBuffer& buffer) {
  Reader reader{datagram};
  const auto prefix = reader.number<std::uint8_t>();
  const auto type = static_cast<PacketType>(prefix & 15);
  const std::size_t digits = prefix >> 4;
  if (type < PacketType::Denied || type > PacketType::Disconnect) return {};
  if (type == (sender_ == Sender::Client ? PacketType::Challenge : PacketType::Response)) return {};
  if (digits < 1 || digits > 8) return {};
  if (datagram.size() < 1 + digits + tag_bytes || datagram.size() > datagram_bytes) return {};

  const auto sequence = reader.number<std::uint64_t>(digits);
  const bool is_once_only = type >= PacketType::KeepAlive;
  if (is_once_only && is_replay(sequence)) return {};
  if (!unseal(reader.rest(), associated_with(protocol_id_, prefix), sequence, key_, buffer.data()))
    return {};
  if (is_once_only) remember(sequence);

  const std::size_t size = reader.rest().size() - tag_bytes;
  if (!is_size_of(type, size)) return {};
  return Packet{type, {buffer.data(), size}};
}

bool PacketOpener::is_replay(std::uint64_t sequence) const {
  if (sequence > newest_) return false;
  return newest_ - sequence >= remembered || seen_[sequence % remembered];
}

void PacketOpener::remember(std::uint64_t sequence) {
  if (sequence > newest_) {
    const std::uint64_t advance = std::min<std::uint64_t>(sequence - newest_, remembered);
    for (std::uint64_t back = 1; back < advance; ++back)
      seen_[(sequence - back) % remembered] = false;
    newest_ = sequence;
  }
  seen_[sequence % remembered] = true;
}

}  // namespace statecast::netcode
