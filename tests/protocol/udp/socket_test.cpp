// Both shells, over real sockets on loopback.
#include <gmock/gmock.h>

#include "connection.h"
#include "net/udp/udp_service.h"
#include "protocol/udp/fake_endpoint.h"

namespace statecast::test {
namespace {

using namespace std::chrono_literals;
using boost::asio::ip::make_address;

class UdpSockets : public testing::Test {
 protected:
  void listen(const char* host, const udp::Conditions& conditions = {}) {
    service.emplace(io.get_executor(), udp::SocketAddress{make_address(host), 0},
                    udp::ServiceOptions{.conditions = conditions});
    service->start(endpoint);
    const std::array addresses{udp::SocketAddress{make_address(host), service->port()}};
    client = client::connect_udp(service->issue_token("ticket", "user", addresses, 60s), 60s);
  }

  bool serve_until(FunctionRef<bool()> is_done) {
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    while (!is_done() && std::chrono::steady_clock::now() < deadline) {
      io.run_for(1ms);
      client->poll([this](auto message) { heard.push_back(text_of(message)); }, [](auto) {});
      client->flush();
    }
    return is_done();
  }

  void converse() {
    ASSERT_TRUE(serve_until([this] { return client->is_open(); }));
    const FakeEndpoint::Client& line = endpoint.lines.at(0);
    EXPECT_EQ(line.ticket, "ticket");
    const std::string large(100'000, 'x');
    client->send(bytes_of("hello"));
    line.say(large);
    ASSERT_TRUE(serve_until([&] { return !heard.empty() && !line.heard.empty(); }));
    EXPECT_TRUE(heard[0] == large);
    EXPECT_EQ(line.heard[0], "hello");
    EXPECT_GT(client->bytes_received(), large.size());
    EXPECT_GE(service->counters().bytes_sent, client->bytes_received());
  }

  boost::asio::io_context io{1};
  FakeEndpoint endpoint;
  std::optional<udp::UdpService> service;
  std::unique_ptr<client::Connection> client;
  std::vector<std::string> heard;
};

TEST_F(UdpSockets, AClientTalksAndLeavesOverIpv4) {
  listen("127.0.0.1");
  ASSERT_NO_FATAL_FAILURE(converse());
  client->hang_up();
  EXPECT_TRUE(serve_until([this] { return endpoint.lines[0].cause == DisconnectCause::Left; }));
}

TEST_F(UdpSockets, AClientTalksAndHearsAGoodbyeOverIpv6) {
  try {
    listen("::1");
  } catch (const boost::system::system_error& error) {
    GTEST_SKIP() << "this machine has no IPv6 loopback: " << error.what();
  }
  ASSERT_NO_FATAL_FAILURE(converse());
  endpoint.shut_down();
  service->shut_down();
  ASSERT_TRUE(serve_until([this] { return client->failure() != nullptr; }));
  EXPECT_EQ(heard.back(), "goodbye");
  EXPECT_TRUE(service->is_idle());
}

TEST_F(UdpSockets, AClientTalksThroughImitatedLoss) {
  listen("127.0.0.1", {.latency = 20ms, .jitter = 10ms, .loss = 0.1});
  ASSERT_NO_FATAL_FAILURE(converse());
  EXPECT_GT(service->counters().packets_lost, 0);
}

TEST_F(UdpSockets, AMalformedTokenIsAFailure) {
  client = client::connect_udp(std::vector<std::uint8_t>(2048), 1s);
  EXPECT_FALSE(client->is_open());
  ASSERT_NE(client->failure(), nullptr);
  EXPECT_THAT(client->failure()->message, testing::HasSubstr("token is malformed"));
}

}  // namespace
}  // namespace statecast::test
