#include "udp/netcode/server.h"

namespace statecast::netcode {
namespace {

using PlainChallenge = std::array<std::uint8_t, challenge_bytes - 8 - tag_bytes>;

constexpr Seconds sweep_interval{1};

}  // namespace

Server::Server(Host& host, Options options) : host_(host), options_(std::move(options)) {
  randomize(challenge_key_);
}

std::vector<std::uint8_t> Server::issue_token(const UserData& user_data,
                                              std::vector<Address> addresses, Seconds lifetime,
                                              Seconds now) const {
  PrivateToken token{options_.tokens->new_client_id(),
                     {options_.timeout_seconds, std::move(addresses)},
                     user_data};
  randomize(token.info.client_key);
  randomize(token.info.server_key);
  const auto expires = static_cast<std::uint64_t>((now + lifetime).count());
  return write_token({static_cast<std::uint64_t>(now.count()),
                      seal_request(token, options_.protocol_id, expires, options_.tokens->key()),
                      token.info});
}

bool Server::receive(const Address& from, Bytes datagram, Seconds now) {
  if (!datagram.empty() && datagram[0] == 0) return take_request(from, datagram, now);
  const auto found = peers_.find(from);
  if (found == peers_.end()) return false;
  Peer& peer = found->second;
  PacketBuffer buffer;
  const std::optional<Packet> packet = peer.opener.open(datagram, buffer);
  if (!packet) return false;
  if (!peer.index)
    return packet->type == PacketType::Response && take_response(peer, packet->body, now);

  const ClientIndex client = *peer.index;
  if (packet->type == PacketType::Disconnect) {
    release(client);
    host_.on_disconnect(client, false);
    return true;
  }
  if (packet->type != PacketType::KeepAlive && packet->type != PacketType::Payload) return false;
  peer.heard_at = now;
  peer.is_confirmed = true;
  if (packet->type == PacketType::Payload) host_.on_payload(client, packet->body);
  return true;
}

// The standard also has a server look for its own address in the token. No other server has this
// one's key, so a token that opens was made for it.
bool Server::take_request(const Address& from, Bytes datagram, Seconds now) {
  const std::optional<Request> request = read_request(datagram);
  if (!request || request->protocol_id != options_.protocol_id) return false;
  const Seconds expires{static_cast<double>(request->expires)};
  if (expires <= now) return false;
  const std::optional<PrivateToken> token = unseal_request(*request, options_.tokens->key());
  if (!token) return false;
  if (const auto peer = peers_.find(from); peer != peers_.end() && peer->second.index) return false;

  if (!options_.tokens->present(token->client_id, from, expires, options_.used_tokens))
    return false;

  const ConnectionInfo& info = token->info;
  if (is_full()) {
    answer(from, info.server_key, {PacketType::Denied});
    return true;
  }
  const PacketOpener opener{PacketOpener::Sender::Client, options_.protocol_id, info.client_key};
  peers_.insert_or_assign(from, Peer{from, token->client_id, opener, info.server_key, now});
  challenge(from, *token);
  return true;
}

void Server::challenge(const Address& to, const PrivateToken& token) {
  PlainChallenge plain{};
  Writer contents{plain};
  contents.number(token.client_id);
  contents.bytes(token.user_data);

  std::array<std::uint8_t, challenge_bytes> body{};
  Writer writer{body};
  writer.number(challenge_sequence_);
  seal(plain, {}, challenge_sequence_++, challenge_key_, writer.claim(writer.room()));
  answer(to, token.info.server_key, {PacketType::Challenge, body});
}

bool Server::take_response(Peer& peer, Bytes response, Seconds now) {
  Reader reader{response};
  const auto sequence = reader.number<std::uint64_t>();
  PlainChallenge plain;
  if (!unseal(reader.rest(), {}, sequence, challenge_key_, plain.data())) return false;
  Reader contents{plain};
  // A challenge that went to another address proves nothing about this one.
  if (contents.number<std::uint64_t>() != peer.id) return false;
  if (is_full()) {
    answer(peer.address, peer.key, {PacketType::Denied});
    return true;
  }

  options_.tokens->spend(peer.id);
  if (connected_++ == clients_.size()) clients_.push_back(nullptr);
  const auto slot = std::ranges::find(clients_, nullptr);
  *slot = &peer;
  peer.index = static_cast<ClientIndex>(slot - clients_.begin());
  peer.heard_at = now;
  keep_alive(peer, now);
  next_check_ = now;

  UserData user_data{};
  contents.fill(user_data);
  host_.on_connect(*peer.index, user_data);
  return true;
}

void Server::send(ClientIndex client, Bytes payload, Seconds now) {
  Peer& peer = *clients_[client];
  if (!peer.is_confirmed) keep_alive(peer, now);
  send_to(peer, {PacketType::Payload, payload}, now);
}

void Server::disconnect(ClientIndex client, Seconds now) {
  for (int i = 0; i < disconnect_packets; ++i)
    send_to(*clients_[client], {PacketType::Disconnect}, now);
  release(client);
}

void Server::update(Seconds now) {
  const Seconds timeout{options_.timeout_seconds};
  if (now >= next_check_) check_clients(timeout, now);
  if (now < next_sweep_) return;
  next_sweep_ = now + sweep_interval;
  std::erase_if(peers_, [&](const auto& entry) {
    return !entry.second.index && now - entry.second.heard_at >= timeout;
  });
  options_.tokens->forget_expired(now);
}

void Server::check_clients(Seconds timeout, Seconds now) {
  next_check_ = Seconds::max();
  for (ClientIndex client = 0; client < clients_.size(); ++client) {
    Peer* peer = clients_[client];
    if (peer == nullptr) continue;
    if (now >= peer->heard_at + timeout) {
      release(client);
      host_.on_disconnect(client, true);
      continue;
    }
    const Seconds interval = peer->is_confirmed ? keep_alive_interval : handshake_interval;
    if (now >= peer->sent_at + interval) keep_alive(*peer, now);
    next_check_ = std::min({next_check_, peer->heard_at + timeout, peer->sent_at + interval});
  }
}

void Server::answer(const Address& to, const Key& key, const Packet& packet) {
  PacketBuffer buffer;
  host_.transmit(to, seal_packet(packet, answer_sequence_++, options_.protocol_id, key, buffer));
}

void Server::send_to(Peer& peer, const Packet& packet, Seconds now) {
  peer.sent_at = now;
  PacketBuffer buffer;
  host_.transmit(peer.address,
                 seal_packet(packet, peer.sequence++, options_.protocol_id, peer.key, buffer));
}

void Server::keep_alive(Peer& peer, Seconds now) {
  std::array<std::uint8_t, 8> body{};
  Writer writer{body};
  writer.number(*peer.index);
  writer.number(static_cast<std::uint32_t>(options_.clients));
  send_to(peer, {PacketType::KeepAlive, body}, now);
}

void Server::release(ClientIndex client) {
  const Address address = clients_[client]->address;
  clients_[client] = nullptr;
  --connected_;
  peers_.erase(address);
}

}  // namespace statecast::netcode
