// The server's UDP transport: netcode, and a channel for each link. It has no socket or clock.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "room/link.h"
#include "udp/netcode/server.h"

namespace statecast::udp {

using netcode::Bytes;
using netcode::Seconds;

/// Totals since the server started, for /metrics.
struct Counters {
  std::uint64_t bytes_received = 0;  ///< Whole datagrams, including refused ones.
  std::uint64_t bytes_sent = 0;
  std::uint64_t packets_sent = 0;       ///< Only packets that carried messages.
  std::uint64_t packets_lost = 0;       ///< Those of `packets_sent` that were declared lost.
  std::uint64_t datagrams_refused = 0;  ///< Malformed, forged, expired, replayed or duplicated.

  void operator+=(const Counters& more) {
    bytes_received += more.bytes_received;
    bytes_sent += more.bytes_sent;
    packets_sent += more.packets_sent;
    packets_lost += more.packets_lost;
    datagrams_refused += more.datagrams_refused;
  }
};

/// Every `now` is a Unix time, which must never go back. `UdpService` documents the methods.
class Transport final : netcode::Server::Host {
 public:
  /// All but the first may be empty.
  struct Hooks {
    std::function<void(const netcode::Address& to, Bytes datagram)> transmit;
    /// Called before each client is admitted, so that both transports can share one limit. There
    /// are never more than `limits::connections` clients, whatever it returns.
    std::function<bool()> has_room;
    /// Called for each client that is admitted.
    std::function<void()> on_arrival;
    /// Called for each link that the endpoint has closed.
    std::function<void(CloseReason)> on_close;
    /// Called for each client that has left or timed out.
    std::function<void()> on_departure;
  };

  Transport(
      Endpoint& endpoint, Hooks hooks,
      std::shared_ptr<netcode::ConnectTokens> tokens = std::make_shared<netcode::ConnectTokens>());
  ~Transport() override;

  std::vector<std::uint8_t> issue_token(std::string_view ticket, std::string_view user,
                                        std::vector<netcode::Address> addresses, Seconds lifetime,
                                        Seconds now) const;

  void receive(const netcode::Address& from, Bytes datagram, Seconds now);
  /// Call it once links have been sent messages, and at least every 50 ms. It visits only the
  /// clients that have something due.
  void flush(Seconds now);
  /// Whether the last flush left messages unsent. It then needs frequent flushes. A lost packet
  /// needs none, because its pieces go with that client's next frame.
  bool has_backlog() const { return has_backlog_; }
  void shut_down() { is_shut_down_ = true; }

  bool is_idle() const;
  std::size_t clients() const { return clients_; }
  const Counters& counters() const { return counters_; }

 private:
  class ChannelLink;
  using ClientIndex = netcode::Server::ClientIndex;

  void transmit(const netcode::Address& to, Bytes datagram) override;
  bool has_room() const override;
  void on_connect(ClientIndex client, const netcode::UserData& user_data) override;
  void on_payload(ClientIndex client, Bytes payload) override;
  void on_disconnect(ClientIndex client, bool timed_out) override;

  void depart(ChannelLink& link, DisconnectCause cause);
  /// Sends a packet if one is due, and returns whether another may be.
  bool send_packet(ClientIndex client);

  Endpoint& endpoint_;
  Hooks hooks_;
  netcode::Server server_;
  std::vector<std::unique_ptr<ChannelLink>> links_;  ///< By client index; null where one is free.
  std::vector<Seconds> due_;       ///< Likewise: no flush need visit the link before this.
  std::vector<ClientIndex> busy_;  ///< In a flush, the clients with a backlog.
  std::size_t clients_ = 0;
  Counters counters_;
  Seconds now_{};
  bool has_backlog_ = false;
  bool is_shut_down_ = false;
};

}  // namespace statecast::udp
