#include <gmock/gmock.h>

#include "net/connection_limiter.h"
#include "net/udp/public_addresses.h"
#include "support/captured_log.h"

namespace statecast::net {
namespace {

using boost::asio::ip::make_address;

TEST(ConnectionLimiter, AreAddressesOrIpv6NetworksAndLoopbackIsNone) {
  for (const char* loopback : {"127.0.0.1", "127.8.0.1", "::1", "::ffff:127.0.0.1"})
    EXPECT_EQ(source_of(make_address(loopback)), "");
  EXPECT_EQ(source_of(make_address("::ffff:192.0.2.1")), "192.0.2.1");
  EXPECT_EQ(source_of(make_address("2001:db8:1:2:3:4:5:6")), "2001:db8:1:2::");
  EXPECT_EQ(source_of(make_address("::2")), "::");
}

TEST(ConnectionLimiter, EachHasItsOwnShareOfConnectionsAndAFewMoreForAHealthCheck) {
  const test::CapturedLog log;
  ConnectionLimiter limiter{2};
  std::vector<std::unique_ptr<ConnectionLimiter::Slot>> slots;
  std::size_t admitted = 0;
  while (auto slot = limiter.open("a", {})) slots.push_back(std::move(slot));
  for (const auto& slot : slots) admitted += slot->admit({}) ? 1 : 0;
  EXPECT_EQ(slots.size(), 2 + ConnectionLimiter::spare_connections);
  EXPECT_EQ(admitted, 2);
  EXPECT_THAT(log.text(), testing::HasSubstr("address a has met the limit of 2 connections"));

  EXPECT_TRUE(limiter.open("b", {})->admit({}));
  slots.front().reset();
  EXPECT_TRUE(limiter.open("a", {})->admit({}));
  for (int i = 0; i < 1000; ++i) ASSERT_TRUE(slots.emplace_back(limiter.open("", {}))->admit({}));
}

TEST(ConnectionLimiter, EachHasItsOwnRateOfConnections) {
  const test::CapturedLog log;
  ConnectionLimiter limiter{2};
  int opened = 0;
  while (opened < 10'000 && limiter.open("a", {})) ++opened;
  EXPECT_EQ(opened, limits::connection_burst);
  EXPECT_THAT(log.text(), testing::HasSubstr("address a has met the limit of 32 new connections"));
  EXPECT_TRUE(limiter.open("b", {}));
  EXPECT_TRUE(limiter.open("a", ConnectionLimiter::Instant{std::chrono::seconds{1}}));
}

TEST(LimitLog, NamesTenAddressesAMinuteAndEachOnce) {
  const test::CapturedLog log;
  access::LimitLog limit{"1 thing"};
  for (int i = 0; i < 100; ++i)
    limit.note("a", ConnectionLimiter::Instant{std::chrono::seconds{i % 60}});
  EXPECT_EQ(log.lines(), 1);
  for (int i = 0; i < 100; ++i) limit.note(std::to_string(i), {});
  EXPECT_EQ(log.lines(), 10);
  limit.note("a", ConnectionLimiter::Instant{std::chrono::minutes{1}});
  EXPECT_EQ(log.lines(), 11);
}

/// Only parses: nothing is bound or sent.
std::string published(const char* bound, std::vector<std::string> given) {
  boost::asio::io_context io;
  std::ostringstream text;
  for (const auto& address : public_addresses({.public_addresses = std::move(given)},
                                              {make_address(bound), 7}, io.get_executor()))
    text << address << ' ';
  return text.str();
}

TEST(PublicAddresses, AreThoseGivenOrElseTheOneListenedOn) {
  EXPECT_EQ(published("127.0.0.1", {}), "127.0.0.1:7 ");
  EXPECT_EQ(published("::", {}), "");
  EXPECT_EQ(published("0.0.0.0", {"::1", "127.0.0.2:9", "[::1]:8", "[::1]", "127.0.0.2"}),
            "127.0.0.2:9 127.0.0.2:7 [::1]:7 [::1]:8 ");
  for (const char* bad : {"", ":7", "127.0.0.1:0", "127.0.0.1:x", "[::1]:70000", "0.0.0.0"})
    EXPECT_THROW(published("::", {bad}), ListenError) << bad;
}

}  // namespace
}  // namespace statecast::net
