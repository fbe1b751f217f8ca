// The real UDP transport and real connections, joined by a simulated network on virtual time.
#pragma once

#include <list>
#include <map>

#include "net/udp/transport.h"
#include "statecast/random.h"
#include "udp/channel/client_connection.h"

namespace statecast::test {

using netcode::Bytes;
using netcode::Seconds;
using Datagram = std::vector<std::uint8_t>;

/// The delay and faults of one direction of a path.
struct PathConditions {
  Seconds delay{};
  Seconds jitter{};  ///< Each is delayed by up to this much more, so their order changes.
  double loss = 0;
  double duplicates = 0;
  int losses_due = 0;  ///< This many of the next are lost.
};

/// A client's machine.
struct ClientHost {
  PathConditions up, down;
  netcode::Address address;
  std::optional<channel::ClientConnection> connection;
  std::multimap<Seconds, Datagram> inbox;

  bool is_open() const { return connection && connection->is_open(); }
};

class Network {
 public:
  struct InFlightDatagram {
    netcode::Address client;
    Datagram bytes;
  };

  static constexpr Seconds token_lifetime{30};

  explicit Network(Endpoint& endpoint, std::uint64_t seed = 1);

  Seconds now() const { return now_; }
  /// From 0 up to 1.
  double fraction() { return static_cast<double>(random_.next() >> 11) * 0x1p-53; }
  /// Gives the server what has arrived. It sends nothing more until it is flushed.
  void advance(Seconds time);

  ClientHost& add_host(const PathConditions& each_way = {});
  netcode::ConnectToken issue_token(std::string_view ticket = "ticket");
  /// Drops any connection that the host has, and starts one from a new port.
  void dial(ClientHost& host, const netcode::ConnectToken& token);
  void poll(ClientHost& host, channel::Receiver receive, channel::Receiver preview) const;

  bool has_room = true;
  udp::Transport transport;
  /// Everything that either side has sent, while `is_tapped`.
  std::vector<InFlightDatagram> sent_up, sent_down;
  bool is_tapped = false;

 private:
  void send_down(const netcode::Address& to, Bytes datagram);
  /// When each copy of a datagram will arrive.
  std::vector<Seconds> arrivals(PathConditions& way);

  Random random_;
  Seconds now_{1'000'000};
  std::uint16_t last_port_ = 0;
  std::list<ClientHost> hosts_;
  std::multimap<Seconds, InFlightDatagram> inbox_;
};

}  // namespace statecast::test
