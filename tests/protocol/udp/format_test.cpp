// The bytes of the channel's packets, and how their short numbers are restored.
#include <gmock/gmock.h>

#include "protocol/udp/fake_endpoint.h"
#include "protocol/udp/network.h"

namespace statecast::test {
namespace {

using channel::ReceiveError;

/// One end of a channel, whose packets the test carries.
struct ChannelEnd {
  channel::Channel channel;
  std::vector<std::string> heard;

  ReceiveError take(const Datagram& packet, Seconds now = {}) {
    return channel.receive(
        packet, now, [this](Bytes message) { heard.push_back(text_of(message)); }, [](Bytes) {});
  }
  Datagram give(Seconds now) {
    channel::PayloadBuffer buffer;
    const Bytes payload = channel.poll(buffer, now);
    return {payload.begin(), payload.end()};
  }
};

class UdpFormat : public testing::Test {
 protected:
  /// The server sends as many messages as a packet may have, and the client answers. Returns the
  /// server's packet and the client's.
  std::pair<Datagram, Datagram> exchange() {
    now += Seconds{0.01};
    for (std::size_t i = 0; i < channel::most_new_pieces; ++i)
      server.channel.send({bytes_of(said.emplace_back(std::to_string(said.size())))});
    const Datagram down = server.give(now);
    EXPECT_EQ(client.take(down, now), ReceiveError::None);
    client.channel.hasten_acknowledgement();
    const Datagram up = client.give(now);
    EXPECT_EQ(server.take(up, now), ReceiveError::None);
    return {down, up};
  }

  ChannelEnd server{channel::Channel{channel::Side::Server}};
  ChannelEnd client{channel::Channel{channel::Side::Client}};
  std::vector<std::string> said;
  Seconds now{1};
};

TEST_F(UdpFormat, APacketHasTheDocumentedBytes) {
  const Datagram third_piece{7, 0, 0, 2, 0xc0, 'x'};
  ASSERT_EQ(client.take(third_piece, now), ReceiveError::None);
  client.channel.send({bytes_of("hi")});
  client.channel.send({bytes_of("bye")});
  EXPECT_THAT(client.give(now + Seconds{0.0105}),
              testing::ElementsAre(1, 0, 0xc0, 7, 0, 10, 1, 2,  // The header.
                                   0, 0xe0, 2, 0, 'h', 'i', 1, 0xc0, 'b', 'y', 'e'));
}

TEST_F(UdpFormat, PacketsThatBreakTheRulesAreMalformed) {
  const auto fault_of = [](const Datagram& packet) {
    return ChannelEnd{channel::Channel{channel::Side::Server}}.take(packet);
  };
  const Datagram good{1, 0, 0xc0, 0, 0, 255, 0, 0, 0xe0, 1, 0, 'x'};
  EXPECT_EQ(fault_of(good), ReceiveError::None);
  EXPECT_EQ(fault_of({good.begin(), good.begin() + 6}), ReceiveError::Malformed);
  const std::map<std::string, std::pair<std::size_t, std::uint8_t>> changes{
      {"has had a piece that was never sent", {1, 0x20}},
      {"has seen a packet that was never sent", {3, 1}},
      {"has fewer bits than it says", {6, 20}},
      {"has a piece beyond the window", {7, 128}},
      {"ends a message that never began", {8, 0xa0}},
      {"has fewer bytes than it says", {9, 2}}};
  for (const auto& [fault, change] : changes) {
    Datagram bad = good;
    bad[change.first] = change.second;
    EXPECT_EQ(fault_of(bad), ReceiveError::Malformed) << fault;
  }
}

TEST_F(UdpFormat, APacketHasALimitedNumberOfNewPieces) {
  for (std::size_t i = 0; i <= channel::most_new_pieces; ++i) server.channel.send({bytes_of("x")});
  client.take(server.give(now));
  EXPECT_EQ(client.heard.size(), channel::most_new_pieces);
  client.take(server.give(now));
  EXPECT_EQ(client.heard.size(), channel::most_new_pieces + 1);
}

TEST_F(UdpFormat, MessagesStayInOrderWhenTheNumbersOutgrowTheirFields) {
  for (int packet = 0; packet < 9000; ++packet) exchange();
  EXPECT_TRUE(client.heard == said);
  EXPECT_TRUE(server.channel.sender().is_idle());
  EXPECT_EQ(server.channel.sender().packets_lost(), 0);
}

TEST_F(UdpFormat, APacketThatIsAsLateAsNetcodeAllowsChangesNothing) {
  const auto [down, up] = exchange();
  for (int late = 1; late < 1024; ++late) {
    exchange();
    ASSERT_EQ(client.take(down, now), ReceiveError::None) << late;
    ASSERT_EQ(server.take(up, now), ReceiveError::None) << late;
  }
  EXPECT_TRUE(client.heard == said);
}

}  // namespace
}  // namespace statecast::test
