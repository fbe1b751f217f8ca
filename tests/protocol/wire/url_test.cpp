#include "wire/url.h"

#include <gmock/gmock.h>

namespace statecast::wire {
namespace {

using testing::FieldsAre;
using testing::VariantWith;

TEST(Url, IsTakenApart) {
  EXPECT_THAT(parse_url("http://127.0.0.1:7777"),
              VariantWith<Url>(FieldsAre("127.0.0.1", 7777, "127.0.0.1:7777", "/", false)));
  EXPECT_THAT(parse_url("ws://[::1]:9/a/b?c=d#e"),
              VariantWith<Url>(FieldsAre("::1", 9, "[::1]:9", "/a/b?c=d", false)));
  EXPECT_THAT(parse_url("ws://localhost?room=2"),
              VariantWith<Url>(FieldsAre("localhost", 80, "localhost", "/?room=2", false)));
  EXPECT_THAT(parse_url("wss://a.example"),
              VariantWith<Url>(FieldsAre("a.example", 443, "a.example", "/", true)));
}

TEST(Url, NameMayStartWithAnAddress) {
  EXPECT_THAT(parse_url("ws://10.0.0.1.nip.io:9"),
              VariantWith<Url>(FieldsAre("10.0.0.1.nip.io", 9, "10.0.0.1.nip.io:9", "/", false)));
}

TEST(Url, Ipv6AddressMayHaveAnyForm) {
  for (const std::string host :
       {"::", "1::", "::ffff:10.0.0.1", "2001:DB8::8:1", "1:2:3:4:5:6:7:8"}) {
    EXPECT_THAT(parse_url("ws://[" + host + "]"),
                VariantWith<Url>(testing::Field(&Url::host, host)));
  }
}

TEST(Url, Ipv6AddressMayHaveAZone) {
  EXPECT_THAT(parse_url("ws://[fe80::1%eth0]:9"),
              VariantWith<Url>(FieldsAre("fe80::1%eth0", 9, "[fe80::1%eth0]:9", "/", false)));
}

TEST(Url, PathAndQueryAreKeptAsWritten) {
  EXPECT_THAT(parse_url("ws://a/b%20c|d?e[]={1}&f=5%"),
              VariantWith<Url>(FieldsAre("a", 80, "a", "/b%20c|d?e[]={1}&f=5%", false)));
}

TEST(Url, TicketsAreAskedForBesideIt) {
  EXPECT_EQ(http_url({.authority = "a", .target = "/?room=a/b"}, "join"), "http://a/join");
  EXPECT_EQ(http_url({.authority = "a:1", .target = "/game/play", .secure = true}, "join"),
            "https://a:1/game/join");
}

TEST(Url, BadOneIsRefusedWithTheCause) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"", "must start with"},
      {"localhost:7777", "must start with"},
      {"wss://", "no host"},
      {"ws://", "no host"},
      {"ws://::1:7777", "brackets"},
      {"ws://[::1:7777", "never closed"},
      {"ws://[::1]7777", "port"},
      {"ws://localhost:", "port"},
      {"ws://localhost:0", "port"},
      {"ws://localhost:65536", "port"},
      {"ws://localhost:80000", "port"},
      {"ws://localhost:80x", "port"},
      {"ws://me@localhost", "user"},
      {"ws://localhost/\r\n", R"("ws://localhost/\x0d\x0a")"}};
  for (const auto& [url, expected] : cases) {
    EXPECT_THAT(parse_url(url), VariantWith<std::string>(testing::HasSubstr(expected))) << url;
  }
}

}  // namespace
}  // namespace statecast::wire
