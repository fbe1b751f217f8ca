// The server of netcode 1.02, which also issues its own tokens. It has no socket or clock.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "udp/netcode/connect_tokens.h"
#include "udp/netcode/packet.h"

namespace statecast::netcode {

/// Every `now` is a Unix time, which must never go back.
class Server {
 public:
  using ClientIndex = std::uint32_t;

  /// None of these may call back into the server.
  class Host {
   public:
    virtual ~Host() = default;

    virtual void transmit(const Address& to, Bytes datagram) = 0;
    virtual bool has_room() const = 0;
    virtual void on_connect(ClientIndex client, const UserData& user_data) = 0;
    virtual void on_payload(ClientIndex client, Bytes payload) = 0;
    /// Not called for a client that the host has disconnected.
    virtual void on_disconnect(ClientIndex client, bool timed_out) = 0;
  };

  struct Options {
    std::uint64_t protocol_id = 0;
    std::size_t clients = 0;
    std::size_t used_tokens = 0;  ///< New tokens are refused while this many are unexpired.
    std::int32_t timeout_seconds = 0;
    std::shared_ptr<ConnectTokens> tokens = std::make_shared<ConnectTokens>();
  };

  Server(Host& host, Options options);

  /// A token for one connection, with a new client id. Needs from 1 to `most_addresses` addresses.
  /// Any thread may call it.
  std::vector<std::uint8_t> issue_token(const UserData& user_data, std::vector<Address> addresses,
                                        Seconds lifetime, Seconds now) const;

  /// Returns false if the datagram was ignored.
  bool receive(const Address& from, Bytes datagram, Seconds now);
  void send(ClientIndex client, Bytes payload, Seconds now);
  void disconnect(ClientIndex client, Seconds now);
  /// Sends keep-alive packets, and forgets whatever has timed out.
  void update(Seconds now);

 private:
  /// A client that has been challenged, and may be connected.
  struct Peer {
    Address address;
    std::uint64_t id = 0;
    PacketOpener opener;
    Key key;
    Seconds heard_at;
    Seconds sent_at{};
    std::uint64_t sequence = 0;
    std::optional<ClientIndex> index;  ///< Set once it is connected.
    bool is_confirmed = false;         ///< It has sent a packet since connecting.
  };

  bool take_request(const Address& from, Bytes datagram, Seconds now);
  void challenge(const Address& to, const PrivateToken& token);
  bool take_response(Peer& peer, Bytes response, Seconds now);
  bool is_full() const { return connected_ == options_.clients || !host_.has_room(); }
  void check_clients(Seconds timeout, Seconds now);
  void answer(const Address& to, const Key& key, const Packet& packet);
  void send_to(Peer& peer, const Packet& packet, Seconds now);
  void keep_alive(Peer& peer, Seconds now);
  void release(ClientIndex client);

  Host& host_;
  Options options_;
  Key challenge_key_{};
  std::uint64_t challenge_sequence_ = 0;
  /// Handshake replies share a key with the connection, so their nonces must not overlap its own.
  std::uint64_t answer_sequence_ = std::uint64_t{1} << 63;
  /// Only the holder of a token can add an entry, so strangers cannot flood a hash bucket.
  std::unordered_map<Address, Peer, Address::Hash> peers_;
  std::vector<Peer*> clients_;  ///< By index; null where one is free.
  std::size_t connected_ = 0;
  Seconds next_check_{};  ///< No client times out, or needs a keep-alive packet, before this.
  Seconds next_sweep_{};
};

}  // namespace statecast::netcode
