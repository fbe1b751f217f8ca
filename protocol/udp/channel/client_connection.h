// A client's UDP connection, as a channel over netcode. It has no socket or clock.
#pragma once

#include "udp/channel/channel.h"
#include "udp/netcode/client.h"

namespace statecast::channel {

class ClientConnection {
 public:
  using State = netcode::Client::State;

  ClientConnection(const netcode::ConnectToken& token, Seconds connect_timeout,
                   netcode::Transmit transmit, Seconds now)
      : client_(token, connect_timeout, std::move(transmit), now) {}

  State state() const { return client_.state(); }
  const netcode::Address& server() const { return client_.server(); }
  /// Whether the server has broken the channel's rules. Nothing passes after that.
  bool is_broken() const { return is_broken_; }
  bool is_open() const { return state() == State::Connected && !is_broken_; }
  /// Whether it has hung up, and is waiting for the server's acknowledgement.
  bool is_closing() const { return is_open() && close_deadline_; }
  std::size_t waiting() const { return channel_.sender().waiting(); }

  void receive(Bytes datagram, Seconds now, Receiver receive, Receiver preview);
  /// Sends what is due, and notices timeouts.
  void flush(Seconds now);
  /// Has the next `flush` acknowledge what has arrived, for a client that is about to go.
  void hasten_acknowledgement() { channel_.hasten_acknowledgement(); }

  // These need an open connection.

  void send(Bytes message, Priority priority = Priority::Urgent) {
    channel_.send({message}, priority);
  }
  /// Says that the player is leaving, after all that has been sent. No message is received after.
  void hang_up(Seconds now);

 private:
  netcode::Client client_;
  Channel channel_{Side::Client};
  bool is_broken_ = false;
  std::optional<Seconds> close_deadline_;
};

}  // namespace statecast::channel
