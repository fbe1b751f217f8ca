// Who gets a connection and who does not. In each test a client that is already in plays on.
#include "core/limits.h"
#include "protocol/udp/udp_fixture.h"

namespace statecast::test {
namespace {

class Netcode : public UdpFixture {
 protected:
  static constexpr netcode::Address stranger{.port = 9, .host = {192, 0, 2, 9}};

  void TearDown() override {
    const std::size_t heard = endpoint.lines[0].heard.size();
    resident.say("still here");
    endpoint.lines[0].say("so am I");
    run(Seconds{0.1});
    ASSERT_EQ(endpoint.lines[0].heard.size(), heard + 1);
    EXPECT_EQ(endpoint.lines[0].heard.back(), "still here");
    EXPECT_THAT(resident.heard, testing::ElementsAre("so am I"));
  }

  /// How many bytes the server sends at once in answer.
  std::uint64_t answer_to(Bytes datagram, const netcode::Address& from = stranger) {
    const std::uint64_t before = network.transport.counters().bytes_sent;
    network.transport.receive(from, datagram, network.now());
    return network.transport.counters().bytes_sent - before;
  }

  bool is_refused(Bytes datagram, const netcode::Address& from = stranger) {
    const std::uint64_t before = network.transport.counters().datagrams_refused;
    return answer_to(datagram, from) == 0 &&
           network.transport.counters().datagrams_refused == before + 1;
  }

  static Datagram sealed(const netcode::ConnectToken& token, const netcode::Packet& packet,
                         std::uint64_t sequence) {
    netcode::PacketBuffer buffer;
    const Bytes bytes =
        seal_packet(packet, sequence, channel::protocol_id, token.info.client_key, buffer);
    return {bytes.begin(), bytes.end()};
  }

  TestClient& resident = connect();
};

TEST_F(Netcode, ALinkHasTheTicketOfItsToken) {
  dial(network.issue_token("admit one"));
  run(Seconds{0.1});
  EXPECT_EQ(endpoint.lines.at(1).ticket, "admit one");
  EXPECT_EQ(network.transport.clients(), 2);
}

TEST_F(Netcode, ATokenTakesOnlyWhatFits) {
  const auto issue = [&](std::size_t user_bytes, std::size_t addresses) {
    return network.transport.issue_token("1234", std::string(user_bytes, 'u'),
                                         std::vector(addresses, stranger), {}, network.now());
  };
  EXPECT_EQ(issue(250, 32).size(), 2048);
  EXPECT_THROW(issue(251, 1), std::invalid_argument);
  EXPECT_THROW(issue(1, 0), std::invalid_argument);
  EXPECT_THROW(issue(1, 33), std::invalid_argument);
}

TEST_F(Netcode, ARequestWithAnyByteChangedIsRefused) {
  const auto request = write_request(network.issue_token().request);
  for (std::size_t i = 0; i < request.size(); ++i) {
    auto forged = request;
    forged[i] ^= 0x10;
    EXPECT_TRUE(is_refused(forged)) << i;
  }
  EXPECT_TRUE(is_refused(Bytes{request}.first(request.size() - 1)));
  EXPECT_FALSE(is_refused(request));
}

TEST_F(Netcode, AnotherServersTokenIsRefused) {
  FakeEndpoint other;
  TestClient& peer = dial(Network{other}.issue_token());
  run(Seconds{5.1});
  EXPECT_EQ(peer->state(), State::Unanswered);
  EXPECT_EQ(endpoint.lines.size(), 1);
}

TEST_F(Netcode, AnExpiredTokenIsRefused) {
  const auto early = write_request(network.issue_token().request);
  const auto late = write_request(network.issue_token().request);
  run(Network::token_lifetime - Seconds{1});
  EXPECT_FALSE(is_refused(early));
  run(Seconds{1});
  EXPECT_TRUE(is_refused(late));
}

TEST_F(Netcode, ATokenServesOneAddressAndOneConnection) {
  const netcode::ConnectToken token = network.issue_token();
  const auto request = write_request(token.request);
  TestClient& peer = dial(token);
  run(step * 2);
  EXPECT_TRUE(is_refused(request));
  run(Seconds{0.1});
  ASSERT_TRUE(peer->is_open());
  EXPECT_TRUE(is_refused(request));
  peer->hang_up(network.now());
  run(Seconds{2});
  EXPECT_EQ(network.transport.clients(), 1);
  EXPECT_TRUE(is_refused(request));
  EXPECT_TRUE(is_refused(request, peer.host.address));
}

TEST_F(Netcode, ATokenServesOneAddressAmongAllThreadsOfAServer) {
  const auto tokens = std::make_shared<netcode::ConnectTokens>();
  const udp::Transport::Hooks hooks{.transmit = [](const netcode::Address&, Bytes) {}};
  const udp::Transport issuer{endpoint, hooks, tokens};
  udp::Transport first{endpoint, hooks, tokens};
  udp::Transport second{endpoint, hooks, tokens};
  const auto token =
      netcode::read_token(issuer.issue_token("", "", {stranger}, Seconds{20}, network.now()));
  const auto request = write_request(token.value().request);
  first.receive(stranger, request, network.now());
  second.receive({.port = 10, .host = stranger.host}, request, network.now());
  EXPECT_GT(first.counters().bytes_sent, 0);
  EXPECT_EQ(second.counters().datagrams_refused, 1);
}

TEST_F(Netcode, ARecordedConnectionCannotBePlayedBack) {
  network.is_tapped = true;
  TestClient& peer = connect();
  peer.say("buy");
  run(Seconds{1});
  const auto play_back = [&] {
    int played = 0;
    for (const auto& [from, datagram] : std::vector{network.sent_up}) {
      EXPECT_TRUE(is_refused(datagram, from));
      EXPECT_TRUE(is_refused(datagram));
      played += from == peer.host.address;
    }
    EXPECT_GT(played, 4);
  };
  network.is_tapped = false;
  run();
  play_back();
  peer->hang_up(network.now());
  run(Seconds{1});
  play_back();
  EXPECT_EQ(endpoint.lines.size(), 2);
  EXPECT_THAT(endpoint.lines[1].heard, testing::ElementsAre("buy"));
}

TEST_F(Netcode, RandomDatagramsAreRefusedFromAnyAddress) {
  Random random{1};
  for (std::size_t size = 0; size < 1500; ++size) {
    Datagram noise(size);
    for (std::uint8_t& byte : noise) byte = static_cast<std::uint8_t>(random.next());
    if (size % 2 == 1) noise[0] = static_cast<std::uint8_t>(0x10 + size / 2 % 7);
    EXPECT_TRUE(is_refused(noise));
    EXPECT_TRUE(is_refused(noise, resident.host.address));
  }
}

TEST_F(Netcode, AnAddressThatHasNotAnsweredItsChallengeGetsLessThanItSent) {
  network.is_tapped = true;
  const auto request = write_request(network.issue_token().request);
  EXPECT_EQ(answer_to(request), 333);
  network.has_room = false;
  EXPECT_EQ(answer_to(request), 25);
  run(Seconds{12});
  EXPECT_EQ(std::ranges::count(network.sent_down, stranger, &Network::InFlightDatagram::client), 2);
}

TEST_F(Netcode, AChallengeMustBeAnsweredFromWhereItWasSent) {
  network.is_tapped = true;
  const netcode::Address elsewhere{.port = 10};
  const netcode::ConnectToken own = network.issue_token();
  const netcode::ConnectToken spoofed = network.issue_token();
  answer_to(write_request(spoofed.request), elsewhere);
  answer_to(write_request(own.request));
  netcode::PacketBuffer buffer;
  netcode::PacketOpener opener{netcode::PacketOpener::Sender::Server, channel::protocol_id,
                               own.info.server_key};
  const netcode::Packet response{netcode::PacketType::Response,
                                 opener.open(network.sent_down.back().bytes, buffer).value().body};
  EXPECT_TRUE(is_refused(sealed(spoofed, response, 0), elsewhere));
  EXPECT_TRUE(is_refused(sealed(own, {netcode::PacketType::Payload, bytes_of("hasty")}, 0)));
  EXPECT_EQ(answer_to(sealed(own, response, 1)), 26);
  EXPECT_EQ(endpoint.lines.size(), 2);
}

TEST_F(Netcode, AFullServerSaysSo) {
  network.has_room = false;
  TestClient& peer = dial(network.issue_token());
  run(Seconds{0.1});
  EXPECT_EQ(peer->state(), State::Denied);
}

TEST_F(Netcode, AClientTriesEachAddressInTurn) {
  netcode::ConnectToken token = network.issue_token();
  token.info.addresses.push_back(stranger);
  TestClient& peer = dial(token, {.loss = 1});
  run(Seconds{2.6});
  EXPECT_EQ(peer->server(), stranger);
  peer.host.up.loss = peer.host.down.loss = 0;
  run(Seconds{0.2});
  EXPECT_TRUE(peer->is_open());
}

TEST_F(Netcode, ADisconnectPacketIsLeavingAndSilenceIsDropping) {
  const netcode::ConnectToken token = network.issue_token();
  TestClient& leaver = dial(token);
  run(Seconds{0.1});
  TestClient& dropped = connect();
  answer_to(sealed(token, {netcode::PacketType::Disconnect}, 500), leaver.host.address);
  EXPECT_EQ(endpoint.lines[1].cause, DisconnectCause::Left);

  dropped.host.up.loss = dropped.host.down.loss = 1;
  run(Seconds{limits::udp_timeout_seconds - 1});
  EXPECT_EQ(endpoint.lines[2].cause, std::nullopt);
  run(Seconds{1.1});
  EXPECT_EQ(endpoint.lines[2].cause, DisconnectCause::Dropped);
  EXPECT_EQ(dropped->state(), State::TimedOut);
}

TEST_F(Netcode, EachSequenceNumberOpensOnceUpToTheLargest) {
  const netcode::ConnectToken token = network.issue_token();
  netcode::PacketOpener opener{netcode::PacketOpener::Sender::Client, channel::protocol_id,
                               token.info.client_key};
  const auto opens = [&](std::uint64_t sequence) {
    netcode::PacketBuffer buffer;
    const Datagram datagram = sealed(token, {netcode::PacketType::Disconnect}, sequence);
    return opener.open(datagram, buffer).has_value();
  };
  for (const std::uint64_t newest : {std::uint64_t{5000}, std::uint64_t{UINT64_MAX}}) {
    for (const std::uint64_t behind : {1, 0, 1023}) {
      EXPECT_TRUE(opens(newest - behind));
      EXPECT_FALSE(opens(newest - behind));
    }
    EXPECT_FALSE(opens(newest - 1024));
  }
}

TEST_F(Netcode, ATokenListsAddressesAsTheStandardSays) {
  const netcode::Address v6{.port = 0x1234, .is_v6 = true, .host = {0x20, 0x01, 0x0d, 0xb8}};
  Datagram bytes = network.transport.issue_token("", "", {stranger, v6}, {}, network.now());
  constexpr std::size_t count_at = 13 + 3 * 8 + 24 + 1024 + 4;
  EXPECT_THAT(Datagram(&bytes[count_at], &bytes[count_at + 16]),
              testing::ElementsAre(2, 0, 0, 0, 1, 192, 0, 2, 9, 9, 0, 2, 0x01, 0x20, 0xb8, 0x0d));
  EXPECT_EQ(netcode::read_token(bytes).value().info.addresses, (std::vector{stranger, v6}));
  bytes[count_at + 4] = 0;
  EXPECT_FALSE(netcode::read_token(bytes));
}

}  // namespace
}  // namespace statecast::test
