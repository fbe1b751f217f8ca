// Encrypts and decrypts netcode's packets: every datagram except a connection request.
#pragma once

#include <bitset>
#include <chrono>
#include <optional>

#include "udp/netcode/crypto.h"

namespace statecast::netcode {

/// A span of time, or a reading of a clock that never goes back.
using Seconds = std::chrono::duration<double>;

inline constexpr std::size_t payload_bytes = 1200;
/// No valid datagram is larger.
inline constexpr std::size_t datagram_bytes = 1 + 8 + payload_bytes + tag_bytes;
inline constexpr std::size_t challenge_bytes = 308;

/// The intervals between handshake packets, and between the packets of an idle connection.
inline constexpr Seconds handshake_interval{0.1};
inline constexpr Seconds keep_alive_interval{0.25};
/// Nothing acknowledges a disconnect packet, so this many are sent.
inline constexpr int disconnect_packets = 8;

enum class PacketType : std::uint8_t {
  Denied = 1,
  Challenge,
  Response,
  KeepAlive,
  Payload,
  Disconnect,
};

struct Packet {
  PacketType type;
  Bytes body;
};

using PacketBuffer = std::array<std::uint8_t, datagram_bytes>;

/// Returns the datagram, which lies in `buffer`.
Bytes seal_packet(const Packet& packet, std::uint64_t sequence, std::uint64_t protocol_id,
                  const Key& key, PacketBuffer& buffer);

/// Decrypts one peer's packets, with replay protection once it is connected.
class PacketOpener {
 public:
  enum class Sender : std::uint8_t { Client, Server };

  PacketOpener(Sender sender, std::uint64_t protocol_id, const Key& key)
      : sender_(sender), protocol_id_(protocol_id), key_(key) {}

  /// Empty if the datagram is to be ignored. The body lies in `buffer`.
  std::optional<Packet> open(Bytes datagram, PacketBuffer& buffer);

 private:
  static constexpr std::size_t remembered = 1024;

  bool is_replay(std::uint64_t sequence) const;
  void remember(std::uint64_t sequence);

  Sender sender_;
  std::uint64_t protocol_id_;
  Key key_;
  std::uint64_t newest_ = 0;
  std::bitset<remembered> seen_;  ///< Indexed by sequence number, modulo its size.
};

}  // namespace statecast::netcode
