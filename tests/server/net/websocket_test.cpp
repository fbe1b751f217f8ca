#include <list>
#include <optional>

#include "net/websocket/frame_limit.h"
#include "server/net/test_server.h"
#include "wire/codec.h"

namespace statecast::net {
namespace {

using testing::HasSubstr;

TEST(WebSocket, MessagesArriveWholeAndInOrder) {
  const TestServer test_server;
  const BareWebSocket client(test_server);
  const std::string largest(limits::client_message_bytes, 'x');
  client.send("in two ", BareWebSocket::first_part);
  client.send("parts", BareWebSocket::last_part);
  client.send("");
  client.send(largest);
  EXPECT_EQ(client.receive(), BareWebSocket::Message(BareWebSocket::binary, "in two parts"));
  EXPECT_EQ(client.receive().second, "");
  EXPECT_EQ(client.receive().second, largest);
}

TEST(WebSocket, MessagesAndPongsStayWholeWhenTheKernelsBufferFills) {
  const TestServer test_server;
  const BareWebSocket client(test_server);
  const auto message = [](std::size_t i) {
    return std::string(i < 200 ? i : 1000, static_cast<char>(i));
  };
  constexpr std::size_t count = 1100;
  for (std::size_t i = 0; i < count; ++i) {
    client.send(message(i));
    if (i == count / 2) client.send("there?", BareWebSocket::ping);
  }
  std::size_t echoes = 0;
  for (std::size_t frame = 0; frame <= count; ++frame) {
    const auto [head, payload] = client.receive();
    ASSERT_EQ(payload, head == BareWebSocket::pong ? "there?" : message(echoes++));
  }
  EXPECT_EQ(echoes, count);
}

TEST(WebSocket, EndpointHearsOfAClientThatGoes) {
  const TestServer test_server;
  EXPECT_EQ(BareWebSocket(test_server).echo("abrupt"), "abrupt");
  {
    const BareWebSocket polite(test_server);
    polite.send("", BareWebSocket::close);
    EXPECT_EQ(polite.receive().first, BareWebSocket::close);
  }
  EXPECT_TRUE(eventually([&] { return test_server.endpoint.disconnects == 2; }));
  EXPECT_EQ(test_server.endpoint.leaves, 1);
  EXPECT_THAT(test_server.get("/metrics"), HasSubstr(R"(closes_total{reason="client_left"} 2)"));
}

TEST(WebSocket, ClientThatSaysItIsLeavingNeedNotStayForTheAnswer) {
  TestServer test_server;
  test_server.endpoint.tick_milliseconds = 10;
  for (int i = 1; i <= 10; ++i) {
    {
      // It leaves messages unread, so its socket resets the connection under the server's writes.
      const BareWebSocket hasty(test_server);
      hasty.echo("flood");
      hasty.socket.read(1);
      for (int echoes = 0; echoes < i; ++echoes) hasty.send("echo");
      hasty.send("", BareWebSocket::close);
    }
    ASSERT_TRUE(eventually([&] { return test_server.endpoint.disconnects == i; }));
  }
  EXPECT_EQ(test_server.endpoint.leaves, 10);
}

TEST(WebSocket, ClosedLinkSendsWhatIsQueuedAndIsHeardNoMore) {
  const TestServer test_server;
  const BareWebSocket client(test_server);
  for (const char* message : {"first", "close", "unheard"}) client.send(message);
  EXPECT_EQ(client.receive().second, "first");
  EXPECT_EQ(client.receive().second, "bye x" + EchoEndpoint::repeat("é", 100));
  // A close frame has room for 123 bytes of whole characters.
  EXPECT_EQ(client.receive(), BareWebSocket::closing(1008, "x" + EchoEndpoint::repeat("é", 61)));
  client.send("", BareWebSocket::close);
  EXPECT_EQ(client.socket.read_to_end(), "");
  EXPECT_EQ(test_server.endpoint.disconnects, 0);
}

TEST(WebSocket, OversizedMessageEndsOnlyThatConnection) {
  const TestServer test_server;
  const BareWebSocket bystander(test_server);
  for (const std::size_t size : {limits::client_message_bytes + 1, std::size_t{60'000}}) {
    const BareWebSocket client(test_server);
    EXPECT_EQ(client.echo(std::string(size, 'x')), "bye a message may have at most 1024 bytes");
    EXPECT_EQ(client.receive(),
              BareWebSocket::closing(1009, "a message may have at most 1024 bytes"));
  }
  EXPECT_EQ(bystander.echo("still here"), "still here");
  EXPECT_THAT(test_server.get("/metrics"), HasSubstr(R"(closes_total{reason="too_large"} 2)"));
}

TEST(WebSocket, TextIsMalformed) {
  const TestServer test_server;
  const BareWebSocket client(test_server);
  client.send("hello", BareWebSocket::text);
  EXPECT_EQ(client.receive().second, "bye messages must be binary, not text");
}

TEST(WebSocket, BreachOfItsOwnProtocolGetsOnlyACloseFrame) {
  const TestServer test_server;
  {
    const BareWebSocket client(test_server);
    client.send("", BareWebSocket::reserved);
    EXPECT_EQ(client.receive(), BareWebSocket::closing(1002, ""));
  }
  ASSERT_TRUE(eventually([&] { return test_server.endpoint.disconnects == 1; }));
  EXPECT_THAT(test_server.get("/metrics"), HasSubstr(R"(closes_total{reason="malformed"} 1)"));
}

TEST(WebSocket, ClientThatStopsReadingIsNoticedAndToldWhy) {
  const TestServer test_server;
  const BareWebSocket bystander(test_server);
  const BareWebSocket client(test_server);
  client.echo("flood");
  ASSERT_TRUE(eventually([&] { return test_server.endpoint.links == 1; }));
  EXPECT_GT(test_server.endpoint.flooded_bytes, limits::queued_bytes);
  EXPECT_LT(test_server.endpoint.flooded_bytes, 2 * limits::queued_bytes);
  EXPECT_GT(test_server.endpoint.bytes_while_ready, limits::ready_bytes);
  EXPECT_LT(test_server.endpoint.bytes_while_ready, test_server.endpoint.flooded_bytes / 2);
  EXPECT_EQ(bystander.echo("still here"), "still here");

  std::string last;
  for (auto message = client.receive(); message.first != BareWebSocket::close;) {
    last = std::exchange(message, client.receive()).second;
  }
  EXPECT_EQ(last, "bye too slow");
}

TEST(WebSocket, SlowClientsHoldATailThatTheyShareAndNoCopyOfIt) {
  const TestServer test_server;
  const auto& tail = test_server.endpoint.tail;
  std::list<BareWebSocket> clients;
  for (int i = 0; i < 3; ++i) clients.emplace_back(test_server).send("share");
  ASSERT_TRUE(eventually([&] { return tail.use_count() == 1 + 3; }));
  for (const BareWebSocket& client : clients)
    EXPECT_TRUE(client.receive().second == "share" + std::string(tail->size(), 't'));
  EXPECT_TRUE(eventually([&] { return tail.use_count() == 1; }));
}

TEST(WebSocket, APingIsAnswered) {
  const TestServer test_server;
  const BareWebSocket client(test_server);
  client.send("there?", BareWebSocket::ping);
  EXPECT_EQ(client.receive(), BareWebSocket::Message(BareWebSocket::pong, "there?"));
  EXPECT_EQ(client.echo("still here"), "still here");
}

TEST(WebSocket, AFloodOfFramesThatAreNoMessagesIsTooFast) {
  const TestServer test_server({}, {}, 5);
  for (const auto head : {BareWebSocket::ping, BareWebSocket::pong, BareWebSocket::middle_part}) {
    const BareWebSocket client(test_server);
    client.echo("in");
    client.send("", BareWebSocket::first_part);
    const std::string empty_frame{static_cast<char>(head), '\x80', 0, 0, 0, 0};
    // Fewer bytes than a second of the largest messages.
    client.socket.write(EchoEndpoint::repeat(empty_frame, 30'000));
    ASSERT_TRUE(eventually([&] { return test_server.endpoint.links == 0; }));
    BareWebSocket::Message last = client.receive();
    while (last.first == BareWebSocket::pong) last = client.receive();
    EXPECT_THAT(last.second, HasSubstr("bye a client may send 64 messages a tick"));
  }
  EXPECT_THAT(test_server.get("/metrics"), HasSubstr(R"(closes_total{reason="too_fast"} 3)"));
}

TEST(FrameLimit, AllowsTheLargestMessagesAtTheFullRateAndNoMore) {
  constexpr std::uint64_t frames = 30 * limits::client_messages_per_tick;
  constexpr std::uint64_t payload = frames * limits::client_message_bytes;
  constexpr std::uint64_t overhead =
      frames * FrameLimit::overhead_per_frame + FrameLimit::read_ahead_bytes;
  constexpr std::uint64_t bytes = payload + overhead;
  const auto at = [](int seconds) { return Clock::time_point{std::chrono::seconds{seconds}}; };
  FrameLimit limit{30, 500, at(0)};
  EXPECT_TRUE(limit.allow(frames, payload, 500 + bytes, at(0)));
  EXPECT_FALSE(FrameLimit{limit}.allow(1, 0, 500 + bytes, at(0)));
  EXPECT_FALSE(FrameLimit{limit}.allow(0, 0, 501 + bytes, at(0)));
  EXPECT_TRUE(limit.allow(0, 0, 500 + bytes, at(1)));
  EXPECT_FALSE(FrameLimit{limit}.allow(0, 0, 501 + bytes + overhead, at(1)));
  EXPECT_TRUE(limit.allow(frames, payload, 500 + 2 * bytes, at(1)));
}

TEST(WebSocket, ClientThatNeverAnswersTheCloseIsDropped) {
  const TestServer test_server;
  const BareWebSocket client(test_server);
  client.send("close");
  EXPECT_THAT(client.socket.read_to_end(), HasSubstr("bye x"));
}

TEST(WebSocket, FullServerSaysSoAndHasRoomAgainLater) {
  const TestServer test_server({.max_clients = 1});
  std::optional<BareWebSocket> first(test_server);
  first->echo("in");

  const std::string text = BareWebSocket(test_server).receive().second;
  const std::vector<std::uint8_t> bytes(text.begin(), text.end());
  ASSERT_NE(wire::read_frame(bytes), nullptr);
  EXPECT_EQ(wire::read_frame(bytes)->goodbye()->reason(), wire::Reason::Full);
  EXPECT_THAT(test_server.get("/healthz"), HasSubstr("200 OK"));

  first.reset();
  ASSERT_TRUE(eventually([&] { return test_server.endpoint.links == 0; }));
  EXPECT_EQ(BareWebSocket(test_server).echo("in"), "in");
}

}  // namespace
}  // namespace statecast::net
