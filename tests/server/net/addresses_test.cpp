#include <gmock/gmock.h>

#include "net/public_addresses.h"
#include "net/sources.h"

namespace statecast::net {
namespace {

using boost::asio::ip::make_address;

TEST(Sources, AreAddressesOrIpv6NetworksAndLoopbackIsNone) {
  for (const char* loopback : {"127.0.0.1", "127.8.0.1", "::1", "::ffff:127.0.0.1"})
    EXPECT_EQ(source_of(make_address(loopback)), "");
  EXPECT_EQ(source_of(make_address("::ffff:192.0.2.1")), "192.0.2.1");
  EXPECT_EQ(source_of(make_address("2001:db8:1:2:3:4:5:6")), "2001:db8:1:2::");
  EXPECT_EQ(source_of(make_address("::2")), "::");
}

TEST(Sources, EachHasItsOwnShareOfConnections) {
  Sources sources{2};
  for (const char* source : {"a", "a", "", ""}) sources.opened(source);
  EXPECT_FALSE(sources.admit("a", {}));
  EXPECT_TRUE(sources.admit("b", {}));
  EXPECT_TRUE(sources.admit("", {}));
  sources.closed("a");

  int admitted = 0;
  while (admitted < 10'000 && sources.admit("a", {})) ++admitted;
  EXPECT_EQ(admitted, limits::connection_burst);
  EXPECT_TRUE(sources.admit("a", access::Throttle::Instant{std::chrono::seconds{1}}));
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
