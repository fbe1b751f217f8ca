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
    // The rest are final states.
    Disconnected,
    Denied,
    Unanswered,
    TimedOut,
    TokenExpired,
  };

  /// `connect_timeout` is divided among the token's addresses. Each step of the handshake may take
  /// an address's share, or the token's timeout if that is less.
  Client(const ConnectToken& token, Seconds connect_timeout, Transmit transmit, Seconds now);

  State state() const { return state_; }
  /// The address that it is trying, or tried last.
  const Address& server() const { return token_.info.addresses[address_]; }

  /// Returns the payload, if there is one for the caller. It lasts until the next call.
  Bytes receive(Bytes datagram, Seconds now);
  /// Sends the handshake's packets or keep-alive packets, and notices timeouts.
  void update(Seconds now);

  // These need the state to be `Connected`.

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
  std::uint64_t sequence_ = 0;  ///< Never reset, since all addresses share one key.
  std::array<std::uint8_t, challenge_bytes> challenge_{};
  std::array<std::uint8_t, 8>
      keep_alive_body_{};  ///< The client's index and the server's capacity.
  PacketBuffer opened_{};
};

}  // namespace statecast::netcode
