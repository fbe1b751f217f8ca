// Reliable, ordered messages between the real transport and real connections.
#include <numeric>

#include "core/limits.h"
#include "protocol/udp/udp_fixture.h"

namespace statecast::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using UdpChannel = UdpFixture;

constexpr PathConditions distant{.delay = Seconds{0.075}};
constexpr PathConditions stormy{
    .delay = Seconds{0.1}, .jitter = Seconds{0.1}, .loss = 0.3, .duplicates = 0.2};

/// No two pieces of it are alike.
std::string numbered_text(std::size_t number, std::size_t size) {
  std::string text;
  while (text.size() < size) text += std::to_string(number * 7919 + text.size()) + ' ';
  return text.substr(0, size);
}

TEST_F(UdpChannel, MessagesOfEverySizeArriveOnceAndInOrderThroughAStorm) {
  TestClient& peer = connect(stormy);
  std::vector<std::string> down;
  std::vector<std::string> up;
  constexpr std::size_t piece = channel::piece_bytes;
  constexpr std::array<std::size_t, 8> sizes{1,         40,        piece - 1, piece,
                                             piece + 1, 2 * piece, 300,       9000};
  for (std::size_t i = 0; i < 160; ++i) {
    ASSERT_TRUE(
        endpoint.lines[0].say(down.emplace_back(numbered_text(i, sizes[i % sizes.size()]))));
    peer.say(up.emplace_back(numbered_text(i, i % 9 == 0 ? limits::client_message_bytes : 50)));
    run();
  }
  run_until([&] { return peer.heard.size() >= 160 && endpoint.lines[0].heard.size() >= 160; });
  run(Seconds{1});
  EXPECT_TRUE(peer.heard == down);
  EXPECT_TRUE(endpoint.lines[0].heard == up);
  EXPECT_GT(network.transport.counters().packets_lost, 50);
}

TEST_F(UdpChannel, SlowClientsHoldATailThatTheyShareAndNoCopyOfIt) {
  const auto tail = std::make_shared<const std::string>(numbered_text(0, 100'000));
  std::vector<std::string> heads;
  for (const std::size_t size : {std::size_t{8}, channel::piece_bytes, channel::piece_bytes + 8}) {
    connect(distant);
    heads.push_back(numbered_text(1, size));
  }
  for (std::size_t i = 0; i < heads.size(); ++i)
    ASSERT_TRUE(endpoint.lines[i].link->send({bytes_of(heads[i]), {tail, bytes_of(*tail)}}));
  run();
  EXPECT_EQ(tail.use_count(), 1 + heads.size());

  run(Seconds{5});
  EXPECT_EQ(tail.use_count(), 1);
  auto head = heads.begin();
  for (const TestClient& peer : peers) EXPECT_TRUE(peer.heard == std::vector{*head++ + *tail});
}

TEST_F(UdpChannel, TheServerSendsNothingTwiceUnlessItIsLost) {
  TestClient& peer = connect(distant);
  for (int i = 0; i < 100; ++i) {
    if (i == 50) peer.host.down.losses_due = 1;
    endpoint.lines[0].say(numbered_text(i, 500));
    run(step * 3);
  }
  run(Seconds{1});
  EXPECT_EQ(peer.heard.size(), 100);
  EXPECT_EQ(network.transport.counters().packets_lost, 1);
  EXPECT_EQ(network.transport.counters().packets_sent, 101);
}

TEST_F(UdpChannel, ALostPacketCostsNoExtraFlushAndChangesNothingForAnotherClient) {
  TestClient& unlucky = connect(distant);
  const TestClient& other = connect(distant);
  network.is_tapped = true;
  // The sizes of the datagrams that each client is sent, with one flush for each of 30 ticks.
  const auto play = [&] {
    network.sent_down.clear();
    for (int tick = 0; tick < 30; ++tick) {
      for (const auto& line : endpoint.lines) line.say("frame");
      network.transport.flush(network.now());
      EXPECT_FALSE(network.transport.has_backlog());
      run_clients(step * 3);
    }
    std::map<netcode::Address, std::vector<std::size_t>> sizes;
    for (const auto& [client, bytes] : network.sent_down) sizes[client].push_back(bytes.size());
    run(Seconds{1});
    return sizes;
  };
  play();
  auto without_loss = play();
  unlucky.host.down.losses_due = 1;
  auto with_loss = play();

  EXPECT_EQ(network.transport.counters().packets_lost, 1);
  EXPECT_EQ(unlucky.heard.size(), 90);
  EXPECT_EQ(with_loss[unlucky.host.address].size(), 30);
  EXPECT_EQ(with_loss[other.host.address].size(), 30);
  const auto bytes = [](const auto& sizes) { return std::reduce(sizes.begin(), sizes.end()); };
  EXPECT_GT(bytes(with_loss[unlucky.host.address]), bytes(without_loss[unlucky.host.address]));
  EXPECT_EQ(bytes(with_loss[other.host.address]), bytes(without_loss[other.host.address]));
}

TEST_F(UdpChannel, ThereIsABacklogOnlyUntilALargeMessageHasGone) {
  const TestClient& peer = connect(distant);
  endpoint.lines[0].say(std::string(100'000, 'x'));
  for (int flush = 0; flush < 15; ++flush) {
    run();
    EXPECT_TRUE(network.transport.has_backlog());
  }
  ASSERT_TRUE(run_until([&] { return !peer.heard.empty(); }));
  EXPECT_FALSE(network.transport.has_backlog());
}

TEST_F(UdpChannel, TheTransportAddsUnder25BytesToAFrame) {
  TestClient& peer = connect(distant);
  const std::string frame(60, 'x');
  const std::uint64_t before = network.transport.counters().bytes_sent;
  constexpr std::size_t ticks = 2000;
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    peer.say("input");
    endpoint.lines[0].say(frame);
    run(step * 3);
  }
  EXPECT_LT(network.transport.counters().bytes_sent - before, ticks * (frame.size() + 25));
}

TEST_F(UdpChannel, ALastMessageThatIsLostIsSentAgain) {
  TestClient& peer = connect(distant);
  peer.host.down.losses_due = 3;
  endpoint.lines[0].say("last");
  run(Seconds{2});
  EXPECT_THAT(peer.heard, ElementsAre("last"));
}

TEST_F(UdpChannel, TheNextPacketFromAClientMakesGoodALostOne) {
  TestClient& peer = connect(distant);
  peer.host.up.losses_due = 1;
  peer.say("first");
  run();
  peer.say("second");
  run(step + distant.delay + step / 2);
  EXPECT_THAT(endpoint.lines[0].heard, ElementsAre("first", "second"));

  run(Seconds{1});
  peer.host.up.losses_due = 1;
  peer.say("alone");
  run(step * 4 + distant.delay);
  EXPECT_THAT(endpoint.lines[0].heard, ElementsAre("first", "second", "alone"));
}

TEST_F(UdpChannel, AClientMakesPacketsToRepeatOnlyWhatIsUrgent) {
  TestClient& peer = connect(distant);
  network.is_tapped = true;
  const auto packets_for = [&](channel::Priority priority) {
    network.sent_up.clear();
    peer->send(bytes_of("input"), priority);
    run(step * 8);
    return network.sent_up.size();
  };
  EXPECT_EQ(packets_for(channel::Priority::Urgent), 3);
  EXPECT_EQ(packets_for(channel::Priority::Routine), 1);
  run(Seconds{1});
  EXPECT_THAT(endpoint.lines[0].heard, ElementsAre("input", "input"));
}

TEST_F(UdpChannel, AClientsInputsCarryItsAnswersToFrames) {
  TestClient& peer = connect();
  network.is_tapped = true;
  for (int i = 0; i < 30; ++i) {
    peer->send(bytes_of("input"), channel::Priority::Routine);
    run();
    endpoint.lines[0].say("frame");
    run(step * 2);
  }
  EXPECT_EQ(network.sent_up.size(), 30);
  EXPECT_EQ(network.transport.counters().packets_lost, 0);
}

TEST_F(UdpChannel, AWholeMessageAheadOfItsTurnIsPreviewedOnce) {
  TestClient& peer = connect(distant);
  peer.host.down.losses_due = 1;
  peer.host.down.duplicates = 1;
  const std::string large = numbered_text(1, 3000);
  for (const std::string& text : {std::string{"lost"}, std::string{"early"}, large}) {
    endpoint.lines[0].say(text);
    run();
  }
  run(distant.delay + step);
  EXPECT_THAT(peer.heard, IsEmpty());
  run(Seconds{1});
  EXPECT_THAT(peer.previewed, ElementsAre("early", large));
  EXPECT_THAT(peer.heard, ElementsAre("lost", "early", large));
}

TEST_F(UdpChannel, ALargeMessageIsPacedAndHoldsUpNobodyElse) {
  TestClient& joiner = connect({.delay = Seconds{0.02}});
  TestClient& other = connect();
  const std::string large(2 << 20, 'x');
  ASSERT_TRUE(endpoint.lines[0].say(large));
  EXPECT_FALSE(endpoint.lines[0].link->is_ready());
  for (std::size_t i = 1; joiner.heard.empty(); ++i) {
    ASSERT_LT(i, 150);
    const std::uint64_t before = network.transport.counters().bytes_sent;
    endpoint.lines[1].say("frame");
    run();
    EXPECT_EQ(other.heard.size(), i);
    EXPECT_LT(network.transport.counters().bytes_sent - before, 42'000);
  }
  EXPECT_TRUE(joiner.heard[0] == large);
  run(Seconds{0.1});
  EXPECT_TRUE(endpoint.lines[0].link->is_ready());
}

TEST_F(UdpChannel, ALinkIsNotReadyWhileNothingIsAcknowledged) {
  TestClient& peer = connect(distant);
  const Link& link = *endpoint.lines[0].link;
  run(Seconds{2});
  peer.host.up.loss = 1;
  endpoint.lines[0].say("frame");
  run(Seconds{0.9});
  EXPECT_TRUE(link.is_ready());
  run(Seconds{0.2});
  EXPECT_FALSE(link.is_ready());
  peer.host.up.loss = 0;
  run(Seconds{0.8});
  EXPECT_TRUE(link.is_ready());
}

TEST_F(UdpChannel, ALinkRefusesToQueueMoreThanItsLimit) {
  connect().host.down.loss = 1;
  const std::string frame(limits::queued_bytes / 8, 'x');
  int queued = 0;
  for (; queued < 20 && endpoint.lines[0].say(frame); ++queued) run();
  EXPECT_EQ(queued, 1 + 8);
}

TEST_F(UdpChannel, AGoodbyeGetsThroughAStormAfterAllThatWasQueued) {
  TestClient& peer = connect(stormy);
  const std::string large = numbered_text(1, 20'000);
  endpoint.lines[0].say(large);
  endpoint.shut_down();
  EXPECT_EQ(network.transport.clients(), 0);
  EXPECT_FALSE(network.transport.is_idle());
  EXPECT_TRUE(run_until([&] { return peer->state() == State::Disconnected; }));
  EXPECT_THAT(peer.heard, ElementsAre(large, "goodbye"));
  EXPECT_TRUE(network.transport.is_idle());
}

TEST_F(UdpChannel, AGoodbyeThatNobodyAcknowledgesIsGivenUp) {
  connect().host.down.loss = 1;
  endpoint.shut_down();
  run(Seconds{5.1});
  EXPECT_TRUE(network.transport.is_idle());
}

TEST_F(UdpChannel, AClientThatHangsUpHasLeftAfterItsLastMessage) {
  TestClient& peer = connect(distant);
  peer.say("farewell");
  peer->hang_up(network.now());
  peer.host.connection.reset();
  run(Seconds{0.1});
  EXPECT_THAT(endpoint.lines[0].heard, ElementsAre("farewell"));
  EXPECT_EQ(endpoint.lines[0].cause, DisconnectCause::Left);
  EXPECT_TRUE(network.transport.is_idle());
}

TEST_F(UdpChannel, AMessageThatIsTooLargeEndsTheConnectionWithAGoodbye) {
  TestClient& peer = connect();
  peer.say(std::string(limits::client_message_bytes + 1, 'x'));
  run(Seconds{0.1});
  EXPECT_EQ(endpoint.lines[0].closed_for, CloseReason::TooLarge);
  EXPECT_THAT(endpoint.lines[0].heard, IsEmpty());
  EXPECT_THAT(peer.heard, ElementsAre("goodbye"));
}

}  // namespace
}  // namespace statecast::test
