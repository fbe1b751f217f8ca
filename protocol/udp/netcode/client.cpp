#include "udp/netcode/client.h"

namespace statecast::netcode {

Client::Client(const ConnectToken& token, Seconds connect_timeout, Transmit transmit, Seconds now)
    : token_(token),
      transmit_(std::move(transmit)),
      opener_(PacketOpener::Sender::Server, token.request.protocol_id, token.info.server_key),
      timeout_(token.info.timeout_seconds < 0 ? Seconds::max()
                                              : Seconds{token.info.timeout_seconds}),
      step_timeout_(
          std::min(timeout_, connect_timeout / static_cast<double>(token.info.addresses.size()))),
      expires_at_(now + Seconds{static_cast<double>(token.request.expires - token.created)}),
      heard_at_(now),
      next_send_at_(now) {}

Bytes Client::receive(Bytes datagram, Seconds now) {
  const std::optional<Packet> packet = opener_.open(datagram, opened_);
  if (!packet) return {};
  const PacketType type = packet->type;
  if (state_ == State::Connected) {
    if (type == PacketType::Disconnect) state_ = State::Disconnected;
    if (type == PacketType::KeepAlive || type == PacketType::Payload) heard_at_ = now;
    if (type == PacketType::Payload) return packet->body;
  } else if (state_ < State::Connected && type == PacketType::Denied) {
    try_next_address(State::Denied, now);
  } else if (state_ == State::Requesting && type == PacketType::Challenge) {
    std::ranges::copy(packet->body, challenge_.begin());
    enter(State::Responding, now);
  } else if (state_ == State::Responding && type == PacketType::KeepAlive) {
    std::ranges::copy(packet->body, keep_alive_body_.begin());
    enter(State::Connected, now);
  }
  return {};
}

void Client::update(Seconds now) {
  if (state_ == State::Connected) {
    if (now - heard_at_ >= timeout_) state_ = State::TimedOut;
  } else if (state_ < State::Connected) {
    if (now >= expires_at_) {
      state_ = State::TokenExpired;
    } else if (now - heard_at_ >= step_timeout_) {
      try_next_address(State::Unanswered, now);
    }
  }

  if (state_ > State::Connected || now < next_send_at_) return;
  if (state_ == State::Connected)
    return send_packet({PacketType::KeepAlive, keep_alive_body_}, now);
  if (state_ == State::Responding) {
    send_packet({PacketType::Response, challenge_}, now);
  } else {
    transmit_(server(), write_request(token_.request));
  }
  next_send_at_ = now + handshake_interval;
}

void Client::send(Bytes payload, Seconds now) { send_packet({PacketType::Payload, payload}, now); }

void Client::disconnect(Seconds now) {
  for (int i = 0; i < disconnect_packets; ++i) send_packet({PacketType::Disconnect}, now);
  state_ = State::Disconnected;
}

void Client::enter(State state, Seconds now) {
  state_ = state;
  heard_at_ = now;
  next_send_at_ = now;
}

void Client::try_next_address(State failure, Seconds now) {
  if (address_ + 1 == token_.info.addresses.size()) return enter(failure, now);
  ++address_;
  enter(State::Requesting, now);
}

void Client::send_packet(const Packet& packet, Seconds now) {
  next_send_at_ = now + keep_alive_interval;
  PacketBuffer buffer;
  transmit_(server(), seal_packet(packet, sequence_++, token_.request.protocol_id,
                                  token_.info.client_key, buffer));
}

}  // namespace statecast::netcode
