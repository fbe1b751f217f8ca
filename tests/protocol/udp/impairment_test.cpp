// What --latency, --jitter and --loss do.
#include "net/udp/impairment.h"

#include <gmock/gmock.h>

#include "protocol/udp/fake_endpoint.h"

namespace statecast::test {
namespace {

using namespace std::chrono_literals;
using netcode::Seconds;
using testing::ElementsAre;
using testing::IsEmpty;

class Impairment : public testing::Test {
 protected:
  struct Socket final : Link {
    bool send(const MessageView& message) override {
      if (has_room) sent.push_back(text_of(message.copy()));
      return has_room;
    }
    void close(netcode::Bytes last_message, CloseReason reason, std::string_view) override {
      sent.push_back(text_of(last_message));
      closed_for = reason;
    }

    bool has_room = true;
    std::vector<std::string> sent;
    std::optional<CloseReason> closed_for;
  };

  FakeEndpoint::Client& connect(const udp::Conditions& conditions) {
    delayed.emplace(endpoint, conditions, [this] { return now; });
    delayed->connect(socket);
    return endpoint.lines.at(0);
  }

  void wait(Seconds time) {
    now += time;
    delayed->release();
  }

  Seconds now{};
  Socket socket;
  FakeEndpoint endpoint;
  std::optional<udp::DelayedEndpoint> delayed;
};

TEST_F(Impairment, EachWayTakesHalfTheLatencyAndALossTakesARoundTripMore) {
  const FakeEndpoint::Client& line = connect({.latency = 100ms, .loss = 1});
  delayed->receive(socket, bytes_of("up"));
  line.say("down");
  wait(149ms);
  EXPECT_THAT(line.heard, IsEmpty());
  EXPECT_THAT(socket.sent, IsEmpty());
  wait(2ms);
  EXPECT_THAT(line.heard, ElementsAre("up"));
  EXPECT_THAT(socket.sent, ElementsAre("down"));
}

TEST_F(Impairment, MessagesAndThenTheDepartureKeepTheirOrder) {
  const FakeEndpoint::Client& line = connect({.latency = 100ms, .jitter = 200ms, .loss = 0.3});
  std::vector<std::string> texts;
  for (int i = 0; i < 50; ++i) {
    delayed->receive(socket, bytes_of(texts.emplace_back(std::to_string(i))));
    wait(5ms);
  }
  delayed->disconnect(socket, DisconnectCause::Left);
  EXPECT_TRUE(line.say("to nobody"));
  for (int i = 0; i < 100; ++i) wait(5ms);
  EXPECT_EQ(line.heard, texts);
  EXPECT_EQ(line.cause, DisconnectCause::Left);
  EXPECT_THAT(socket.sent, IsEmpty());
}

TEST_F(Impairment, ShuttingDownReleasesWhatIsOnItsWay) {
  connect({.latency = 100ms}).say("frame");
  delayed->shut_down();
  EXPECT_THAT(socket.sent, ElementsAre("frame", "goodbye"));
}

TEST_F(Impairment, ALinkThatItsTransportRejectsIsClosedAtOnce) {
  const FakeEndpoint::Client& line = connect({.latency = 100ms});
  delayed->receive(socket, bytes_of("unheard"));
  delayed->reject(socket, CloseReason::TooLarge, "");
  EXPECT_EQ(socket.closed_for, CloseReason::TooLarge);
  wait(1s);
  EXPECT_THAT(line.heard, IsEmpty());
}

TEST_F(Impairment, ALinkThatFallsBehindIsClosed) {
  connect({.latency = 100ms}).say("frame");
  socket.has_room = false;
  wait(60ms);
  wait(60ms);
  EXPECT_EQ(socket.closed_for, CloseReason::TooSlow);
}

TEST_F(Impairment, DatagramsAreLostAndDelayedAsAsked) {
  udp::DelayLine line{{.latency = 100ms, .jitter = 40ms, .loss = 0.25}, 1};
  for (int i = 0; i < 2000; ++i) line.push({}, bytes_of("datagram"), {});
  int arrived = 0;
  const auto count = [&](const netcode::Address&, netcode::Bytes) { ++arrived; };
  line.release(49ms, count);
  EXPECT_EQ(arrived, 0);
  line.release(60ms, count);
  EXPECT_NEAR(arrived, 750, 75);
  line.release(71ms, count);
  EXPECT_NEAR(arrived, 1500, 75);
  EXPECT_TRUE(line.is_empty());
}

}  // namespace
}  // namespace statecast::test
