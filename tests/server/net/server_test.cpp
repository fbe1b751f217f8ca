#include <spdlog/sinks/ringbuffer_sink.h>
#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <array>
#include <csignal>
#include <deque>

#include "server/net/test_server.h"

namespace statecast::net {
namespace {

using testing::HasSubstr;

/// Takes over the log. Make it before the server, whose thread reads the default logger.
class CapturedLog {
 public:
  CapturedLog() { spdlog::set_default_logger(std::make_shared<spdlog::logger>("test", sink_)); }
  ~CapturedLog() { spdlog::set_default_logger(original_); }

  bool mentions(std::string_view text) const {
    return std::ranges::any_of(sink_->last_formatted(), [&](const std::string& line) {
      return line.find(text) != std::string::npos;
    });
  }

 private:
  std::shared_ptr<spdlog::logger> original_ = spdlog::default_logger();
  std::shared_ptr<spdlog::sinks::ringbuffer_sink_mt> sink_ =
      std::make_shared<spdlog::sinks::ringbuffer_sink_mt>(100);
};

TEST(Server, BusyPortIsReportedWithARemedy) {
  const Server first({.port = 0});
  EXPECT_THAT(first.url(), testing::MatchesRegex("http://127.0.0.1:[1-9][0-9]*"));
  EXPECT_THAT([&] { Server({.port = port_of(first.url())}); },
              testing::ThrowsMessage<ListenError>(
                  testing::AllOf(HasSubstr("already in use"), HasSubstr("--port"))));
}

TEST(Server, EmptyHostIsNotTakenForEveryAddress) {
  EXPECT_THAT([] { Server({.host = "", .port = 0}); },
              testing::ThrowsMessage<ListenError>(HasSubstr("the host is unknown")));
}

TEST(Server, StopSaysGoodbyeAndWaitsForNobody) {
  TestServer test_server;
  const BareWebSocket client(test_server);
  const PlainSocket idle(test_server.server.url());
  client.echo("in");
  test_server.server.stop();
  test_server.wait();
  EXPECT_TRUE(test_server.endpoint.ended);
  EXPECT_EQ(client.receive().second, "bye shutdown");
  EXPECT_EQ(client.receive(), BareWebSocket::closing(1001, "shutdown"));
  EXPECT_EQ(client.socket.read_to_end(), "");
}

TEST(Server, SignalEndsItEvenBeforeItRuns) {
  for (const int signal : {SIGINT, SIGTERM}) {
    Server server({.port = 0});
    std::raise(signal);
    EchoEndpoint endpoint;
    server.run([&](const auto&) -> Endpoint& { return endpoint; });
    EXPECT_TRUE(endpoint.ended);
  }
}

TEST(Server, UsesASecondThreadOnlyOnceTheFirstHasManyConnections) {
  std::array<EchoEndpoint, 2> endpoints;
  Server server({.port = 0, .threads = endpoints.size()});
  std::size_t made = 0;
  const std::jthread main_thread{
      [&] { server.run([&](const auto&) -> Endpoint& { return endpoints.at(made++); }); }};
  std::deque<BareWebSocket> clients;
  const auto connect = [&](int count) {
    for (int i = 0; i < count; ++i) clients.emplace_back(server);
    for (const BareWebSocket& client : clients) client.send("in");
    for (const BareWebSocket& client : clients) client.receive();
  };
  connect(20);
  EXPECT_EQ(endpoints[1].links, 0);
  connect(120);
  EXPECT_GT(endpoints[1].links, 0);
  EXPECT_GT(endpoints[0].links, 100);
  clients.clear();
  server.stop();
}

TEST(Server, AcceptsAgainAfterRunningOutOfDescriptors) {
#ifdef __has_feature
#if __has_feature(undefined_behavior_sanitizer)
  GTEST_SKIP() << "UBSan opens a pipe to check each virtual call";
#endif
#endif
  const CapturedLog log;
  const TestServer test_server;
  const PlainSocket client;
  rlimit usual{};
  getrlimit(RLIMIT_NOFILE, &usual);
  const rlimit none{0, usual.rlim_max};

  setrlimit(RLIMIT_NOFILE, &none);
  client.connect_to(test_server.server.url());
  EXPECT_TRUE(eventually([&] { return log.mentions("ulimit -n"); }));
  setrlimit(RLIMIT_NOFILE, &usual);

  client.write("GET /healthz HTTP/1.1\r\n\r\n");
  EXPECT_THAT(client.read_to_end(), HasSubstr("200 OK"));
}

}  // namespace
}  // namespace statecast::net
