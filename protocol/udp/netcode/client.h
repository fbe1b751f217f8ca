// The client of netcode 1.02, for one connection. It has no socket or clock.
#pragma once

#include <functional>

#include "udp/netcode/packet.h"
#include "udp/netcode/token.h"

namespace statecast::netcode {

using Transmit = std::function<void(const Address& to, Bytes datagram)>;

class Client {
 public:
  enum class State : std::uint8_t {
    Requesting,
    Responding,
    Connected,
    // It never leaves any of these.
    Disconnected,
    Denied,
    Unanswered,
    TimedOut,
    TokenExpired,
  };

  /// Each of the token's addresses has its share of `connect_timeout`, or the token's timeout if
  /// that is less, for each step of the handshake.
  Client(const ConnectToken& token, Seconds connect_timeout, Transmit transmit, Seconds now);

  State state() const { return state_; }
  /// The one that it is trying, or tried last.
  const Address& server() const { return token_.terms.addresses[address_]; }

  /// Returns the payload, if there is one for the caller. It lasts until the next call.
  Bytes receive(Bytes datagram, Seconds now);
  /// Sends the handshake's packets or keep-alive packets, and notices timeouts.
  void update(Seconds now);

  // These need it to be connected.

  void send(Bytes payload, Seconds now);
  void disconnect(Seconds now);

 private:
  void enter(State state, Seconds now);
  void try_next_address(State failure, Seconds now);
  void send_packet(const Packet& packet, Seconds now);

  ConnectToken token_;
  Transmit transmit_;
  PacketOpener opener_;
  Seconds timeout_;
  Seconds step_timeout_;
  Seconds expires_at_;
  State state_ = State::Requesting;
  std::size_t address_ = 0;
  Seconds heard_at_;
  Seconds next_send_at_;
  std::uint64_t sequence_ = 0;  ///< It runs on from one address to the next, as the key does.
  std::array<std::uint8_t, challenge_bytes> challenge_{};
  std::array<std::uint8_t, 8>
      keep_alive_body_{};  ///< Its index and the most clients, as the server sent them.
  PacketBuffer opened_{};
};

}  // namespace statecast::netcode
