// Connect tokens, netcode's packets and the channel's. Mutation cannot forge a tag, so these also
// seal what they are given, as a peer with a key could.
#include <deque>
#include <utility>

#include "core/limits.h"
#include "net/udp/transport.h"
#include "network_targets.h"
#include "protocol/udp/fake_endpoint.h"
#include "udp/channel/client_connection.h"

namespace statecast::fuzz {
namespace {

using netcode::Address;
using netcode::Seconds;

constexpr Address server_address{.port = 1};
constexpr Address client_address{.port = 2, .is_v6 = true};
constexpr Address stranger_address{.port = 3};
constexpr auto ignore_message = [](Bytes) {};

void read_as_private_token(Input plain) {
  netcode::Request request;
  plain.resize(request.sealed.size() - netcode::tag_bytes);
  // The protocol id and the expiry are zero.
  Input associated(netcode::version.size() + 16);
  std::ranges::copy(netcode::version, associated.begin());
  netcode::seal(plain, associated, request.nonce, {}, request.sealed.data());
  if (const auto token = netcode::unseal_request(request, {})) {
    const auto again = netcode::unseal_request(netcode::seal_request(*token, 1, 2, {}), {});
    require(again && again->info.addresses == token->info.addresses);
  }
}

void run_connect_token(Bytes input) {
  read_as_private_token({input.begin(), input.end()});
  const auto token = netcode::read_token(input);
  if (!token) return;
  require(netcode::read_token(write_token(*token))->info.addresses == token->info.addresses);
  const auto check = [](const Address&, Bytes sent) { require(!!netcode::read_request(sent)); };
  netcode::Client client{*token, Seconds{5}, check, {}};
  for (int second = 0; second < 40; ++second) client.update(Seconds{second});
  require(client.state() > netcode::Client::State::Connected);
}

std::vector<Input> connect_token_seeds() {
  const netcode::ConnectionInfo info{10, {server_address, client_address}};
  const Input token = netcode::write_token({.request = {.expires = 30}, .info = info});
  // A private token has the same info after a client id.
  constexpr std::size_t info_at = netcode::version.size() + 3 * 8 + 24 + 1024;
  return {token, {token.begin() + info_at - 8, token.end()}};
}

enum class PacketStep : std::uint8_t {
  Wait,
  Request,
  RawFromStranger,
  RawFromClient,
  RawFromServer,
  SealedByStranger,  ///< The first byte gives the type, and the next eight the sequence number.
  SealedByClient,
  SealedByServer,
  Count,
};

/// A server, a client that connects to it as time passes, and a stranger who has a token too.
class PacketRig {
 public:
  void take(PacketStep step, Bytes bytes) {
    using enum PacketStep;
    switch (step) {
      case Request: return from_stranger(write_request(strangers_token_.request));
      case RawFromStranger: return from_stranger(bytes);
      case RawFromClient: return transport_.receive(client_address, bytes, now_);
      case RawFromServer: return client_.receive(bytes, now_, ignore_message, ignore_message);
      case SealedByStranger: return from_stranger(sealed(bytes, strangers_token_.info.client_key));
      case SealedByClient: return take(RawFromClient, sealed(bytes, token_.info.client_key));
      case SealedByServer: return take(RawFromServer, sealed(bytes, token_.info.server_key));
      default: return wait(Seconds{0.1} * (1 + bytes.size()));
    }
  }

 private:
  void wait(Seconds time) {
    now_ += time;
    const std::size_t before = sent_to_stranger_;
    transport_.flush(now_);
    require(sent_to_stranger_ == before);
    for (const Input& datagram : std::exchange(down_, {}))
      take(PacketStep::RawFromServer, datagram);
    if (client_.is_open()) client_.send(test::bytes_of("input"));
    client_.flush(now_);
  }

  void from_stranger(Bytes datagram) {
    const std::size_t before = sent_to_stranger_;
    transport_.receive(stranger_address, datagram, now_);
    require(sent_to_stranger_ - before <= datagram.size());
  }

  void send_down(const Address& to, Bytes datagram) {
    if (to == stranger_address) {
      sent_to_stranger_ += datagram.size();
    } else {
      down_.emplace_back(datagram.begin(), datagram.end());
    }
  }

  Bytes sealed(Bytes bytes, const netcode::Key& key) {
    netcode::Reader reader{bytes};
    const auto type = static_cast<netcode::PacketType>(reader.number<std::uint8_t>() % 8);
    const auto sequence = reader.number<std::uint64_t>();
    const Bytes body = reader.bytes(std::min(reader.rest().size(), netcode::payload_bytes));
    return netcode::seal_packet({type, body}, sequence, channel::protocol_id, key, buffer_);
  }

  netcode::ConnectToken issue() {
    return *netcode::read_token(
        transport_.issue_token("ticket", "user", {server_address}, Seconds{30}, now_));
  }

  Seconds now_{1000};
  test::FakeEndpoint endpoint_;
  udp::Transport transport_{endpoint_, {[this](auto to, Bytes sent) { send_down(to, sent); }}};
  netcode::ConnectToken token_ = issue();
  netcode::ConnectToken strangers_token_ = issue();
  channel::ClientConnection client_{
      token_, Seconds{5},
      [this](const Address&, Bytes sent) { take(PacketStep::RawFromClient, sent); }, now_};
  std::vector<Input> down_;
  std::size_t sent_to_stranger_ = 0;
  netcode::PacketBuffer buffer_{};
};

void run_packets(Bytes input) {
  PacketRig rig;
  for_each_step<PacketStep>(input, [&](PacketStep step, Bytes bytes) { rig.take(step, bytes); });
}

Input channel_packet(std::uint32_t piece, bool is_first, bool is_last) {
  channel::PayloadBuffer buffer;
  netcode::Writer writer{buffer};
  channel::write_header(writer, {.packet = piece + 1});
  channel::write_piece(writer, {piece, is_first, is_last, test::bytes_of("message")}, true);
  return {writer.written().begin(), writer.written().end()};
}

std::vector<Input> packet_seeds() {
  const std::vector<Input> bodies{{},
                                  {},
                                  Input(netcode::challenge_bytes),
                                  Input(netcode::challenge_bytes),
                                  Input(8),
                                  channel_packet(4, true, true),
                                  {}};
  std::vector<Input> seeds;
  for (std::size_t type = 1; type < bodies.size(); ++type) {
    Input packet(9 + bodies[type].size());
    packet[0] = static_cast<std::uint8_t>(type);
    packet[1] = 99;
    std::ranges::copy(bodies[type], packet.begin() + 9);
    for (const int waits : {1, 2, 4}) {
      Input& seed = seeds.emplace_back();
      for (int i = 0; i < waits; ++i) add_step(seed, PacketStep::Wait);
      add_step(seed, PacketStep::Request);
      for (const PacketStep step :
           {PacketStep::SealedByStranger, PacketStep::SealedByClient, PacketStep::SealedByServer})
        add_step(seed, step, packet);
      add_step(seed, PacketStep::Wait);
    }
  }
  add_step(seeds.emplace_back(), PacketStep::RawFromStranger,
           netcode::write_request({.protocol_id = channel::protocol_id, .expires = 2000}));
  return seeds;
}

/// Each step but the first is for the end that its first byte picks.
enum class ChannelStep : std::uint8_t { Wait, Send, Carry, Lose, Overtake, Forge, Count };

/// Two ends. Until something is forged, each must get just what the other has sent.
class ChannelRig {
 public:
  void take(ChannelStep step, Bytes bytes) {
    netcode::Reader reader{bytes};
    const std::size_t end = reader.number<std::uint8_t>() % 2;
    switch (step) {
      case ChannelStep::Send: return send(end, reader.number<std::uint16_t>());
      case ChannelStep::Carry: return carry(end, 0, false);
      case ChannelStep::Lose: return carry(end, 1, false);
      case ChannelStep::Overtake: return carry(end, 0, true);
      case ChannelStep::Forge: is_forged_ = true; return deliver(end, reader.rest());
      default: now_ += Seconds{0.02} * (1 + bytes.size());
    }
  }

  void finish() {
    if (is_forged_) return;
    for (int round = 0; !awaited_[0].empty() || !awaited_[1].empty(); ++round) {
      require(round < 2000);
      now_ += Seconds{0.1};
      for (const std::size_t end : {0, 1}) carry(end, 0, false);
    }
  }

 private:
  static constexpr std::array most_sent{8 * channel::piece_bytes, limits::client_message_bytes};

  void send(std::size_t end, std::size_t size) {
    const auto mark = static_cast<std::uint8_t>(++sent_);
    ends_[end].send({awaited_[1 - end].emplace_back(size % (most_sent[end] + 1), mark)});
  }

  void carry(std::size_t from, std::size_t lost, bool backwards) {
    std::vector<Input> payloads;
    channel::PayloadBuffer buffer;
    for (Bytes payload; !(payload = ends_[from].poll(buffer, now_)).empty();) {
      payloads.emplace_back(payload.begin(), payload.end());
      require(payloads.size() < 1000);
    }
    if (backwards) std::ranges::reverse(payloads);
    for (std::size_t i = lost; i < payloads.size(); ++i) deliver(1 - from, payloads[i]);
  }

  void deliver(std::size_t to, Bytes payload) {
    std::deque<Input>& awaited = awaited_[to];
    const auto receive = [&](Bytes message) {
      require(to == 1 || message.size() <= limits::client_message_bytes);
      if (is_forged_) return;
      require(!awaited.empty() && std::ranges::equal(message, awaited.front()));
      awaited.pop_front();
    };
    const auto preview = [&](Bytes message) {
      const auto is_it = [&](const Input& sent) { return std::ranges::equal(message, sent); };
      require(is_forged_ || std::ranges::any_of(awaited, is_it));
    };
    const channel::ReceiveError fault = ends_[to].receive(payload, now_, receive, preview);
    require(is_forged_ || fault == channel::ReceiveError::None);
  }

  std::array<channel::Channel, 2> ends_{channel::Channel{channel::Side::Server},
                                        channel::Channel{channel::Side::Client}};
  std::array<std::deque<Input>, 2> awaited_;
  Seconds now_{};
  int sent_ = 0;
  bool is_forged_ = false;
};

void run_channel(Bytes input) {
  ChannelRig rig;
  for_each_step<ChannelStep>(input, [&](ChannelStep step, Bytes bytes) { rig.take(step, bytes); });
  rig.finish();
}

std::vector<Input> channel_seeds() {
  std::vector<Input> seeds;
  for (const std::uint8_t end : Input{0, 1}) {
    Input seed;
    for (const ChannelStep step : {ChannelStep::Lose, ChannelStep::Overtake, ChannelStep::Carry}) {
      add_step(seed, ChannelStep::Send, Input{end, 40, 0});
      add_step(seed, ChannelStep::Send, Input{end, 0, 15});
      add_step(seed, step, Input{end});
      add_step(seed, ChannelStep::Wait);
    }
    seeds.push_back(seed);
    seed.clear();
    for (const std::uint32_t piece : {2, 1, 0}) {
      Input packet = channel_packet(piece, piece != 2, piece != 1);
      packet.insert(packet.begin(), end);
      add_step(seed, ChannelStep::Send, Input{end, 40, 0});
      add_step(seed, ChannelStep::Lose, Input{end});
      add_step(seed, ChannelStep::Forge, packet);
    }
    seeds.push_back(seed);
  }
  return seeds;
}

}  // namespace

const Target connect_token{run_connect_token, connect_token_seeds};
const Target packets{run_packets, packet_seeds};
const Target channel_packets{run_channel, channel_seeds};

}  // namespace statecast::fuzz
