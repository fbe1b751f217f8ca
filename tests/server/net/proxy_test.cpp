// Clients behind a trusted proxy. Their addresses are only ever text in a header.
#include <list>

#include "net/http/trusted_proxies.h"
#include "server/net/test_server.h"
#include "support/captured_log.h"

namespace statecast::net {
namespace {

using boost::asio::ip::make_address;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

TrustedProxies proxies_of(const std::vector<std::string>& blocks) { return TrustedProxies{blocks}; }

std::string source_behind(const ForwardingHeaders& headers) {
  return proxies_of({"10.0.0.0/8", "127.0.0.1"}).source_behind(headers);
}

TEST(TrustedProxies, AreAddressesOrBlocksOfEitherFamily) {
  const TrustedProxies proxies = proxies_of({"10.1.2.3/15", "192.0.2.1", "2001:db8::/33", "::1"});
  for (const char* inside :
       {"10.0.0.0", "10.1.255.255", "::ffff:10.0.0.1", "192.0.2.1", "2001:db8:7fff::1", "::1"})
    EXPECT_TRUE(proxies.contains(make_address(inside))) << inside;
  for (const char* outside : {"10.2.0.0", "192.0.2.2", "2001:db8:8000::", "127.0.0.1", "::a00:1"})
    EXPECT_FALSE(proxies.contains(make_address(outside))) << outside;
  for (const char* bad : {"", "proxy", "10.0.0.0/", "10.0.0.0/33", "10.0.0.0/-1", "::/129", "/8"})
    EXPECT_THROW(proxies_of({bad}), ListenError) << bad;
}

TEST(TrustedProxies, TheClientIsTheLastHopThatIsNoProxy) {
  EXPECT_EQ(source_behind({"192.0.2.1"}), "192.0.2.1");
  EXPECT_EQ(source_behind({"198.51.100.1, 192.0.2.1:4711 ,10.0.0.2"}), "192.0.2.1");
  EXPECT_EQ(source_behind({"\"nonsense, 2001:db8:1:2::3"}), "2001:db8:1:2::");
  EXPECT_EQ(source_behind({.forwarded = R"(for=198.51.100.1, For="[2001:db8::1]:80";proto=https)"}),
            "2001:db8::");
  EXPECT_EQ(source_behind({.x_real_ip = "192.0.2.1"}), "192.0.2.1");
  EXPECT_EQ(source_behind({"192.0.2.1, 10.0.0.2", "for=192.0.2.1", "10.0.0.2"}), "192.0.2.1");
  EXPECT_EQ(source_behind({"10.0.0.3, 10.0.0.2"}), "10.0.0.3");
  EXPECT_EQ(source_behind({}), "");
}

TEST(TrustedProxies, NothingThatAClientAddsGivesItAnotherAddress) {
  for (const char* forwarded :
       {R"(for=198.51.100.1;x=", for=192.0.2.1)", R"(for=192.0.2.1;host="a,for=198.51.100.1;")",
        R"(for=192.0.2.1;host="\";for=198.51.100.1;\\")"})
    EXPECT_EQ(source_behind({.forwarded = forwarded}), "192.0.2.1") << forwarded;
  EXPECT_EQ(source_behind({"127.0.0.1", "", "192.0.2.1"}), "192.0.2.1");
  EXPECT_NE(source_behind({"::1"}), "");
  for (const ForwardingHeaders& error :
       std::vector<ForwardingHeaders>{{"192.0.2.1", "for=198.51.100.1"},
                                      {"198.51.100.1", "", "192.0.2.1"},
                                      {"198.51.100.1, nonsense"},
                                      {.forwarded = "for=198.51.100.1, for=_hidden"}})
    EXPECT_THROW(source_behind(error), ForwardingError);
}

std::string from(const std::string& address) { return "X-Forwarded-For: " + address + "\r\n"; }

void tell_source(const http::Request& request, const http::Reply& reply) {
  reply(http::Response::text("<" + std::string{request.source} + ">"));
}

TEST(BehindAProxy, OnlyATrustedPeersHeadersAreRead) {
  const std::string headers = from("198.51.100.1") + from("192.0.2.1");
  const TestServer trusting({.trusted_proxies = {"127.0.0.0/8"}}, {.on_request = tell_source});
  EXPECT_THAT(ask(trusting.server.url(), "GET /", "", headers), EndsWith("<192.0.2.1>"));
  const TestServer wary({.trusted_proxies = {"10.0.0.0/8"}}, {.on_request = tell_source});
  EXPECT_THAT(ask(wary.server.url(), "GET /", "", headers), EndsWith("<>"));
}

TEST(BehindAProxy, HeadersThatDisagreeAreRefusedAndNamedInTheLogOnce) {
  const test::CapturedLog log;
  TestServer test_server({.trusted_proxies = {"127.0.0.1"}}, {.on_request = tell_source});
  const auto ask_with = [&](const char* line, const std::string& header) {
    return ask(test_server.server.url(), line, "", from("192.0.2.1") + header + "\r\n");
  };
  const std::string conflict = "X-Real-IP and X-Forwarded-For name different clients";
  EXPECT_THAT(ask_with("POST /join", "X-Real-IP: 198.51.100.1"),
              testing::AllOf(StartsWith("HTTP/1.1 400"), HasSubstr(conflict)));
  EXPECT_THAT(ask_with("POST /join", "Forwarded: nonsense"), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(ask_with("POST /join", "X-Real-IP: 192.0.2.1"), EndsWith("<192.0.2.1>"));
  EXPECT_THAT(ask_with("GET /healthz", "X-Real-IP: 198.51.100.1"), StartsWith("HTTP/1.1 200"));
  test_server.server.stop();
  test_server.wait();
  EXPECT_THAT(log.text(), HasSubstr(conflict + "; have the proxy write"));
  EXPECT_THAT(log.text(), testing::Not(HasSubstr("Forwarded does not give")));
}

TEST(BehindAProxy, EachClientHasItsOwnLimitAndTheHealthCheckNone) {
  const test::CapturedLog log;
  TestServer test_server({.max_per_address = 2, .trusted_proxies = {"127.0.0.1"}},
                         {.on_request = tell_source});
  std::list<BareWebSocket> clients;
  for (int i = 0; i < 100; ++i) {
    const std::string address = "192.0.2." + std::to_string(i / 2);
    ASSERT_EQ(clients.emplace_back(test_server, from(address)).echo("in"), "in");
  }
  const auto ask_as_first = [&](const char* line) {
    return ask(test_server.server.url(), line, "", from("192.0.2.0"));
  };
  EXPECT_THAT(ask_as_first("POST /join"), StartsWith("HTTP/1.1 429"));
  EXPECT_THAT(test_server.get("/metrics"), HasSubstr("refused_connections_total 1\n"));
  for (const char* line : {"GET /healthz", "GET /readyz"})
    EXPECT_THAT(ask_as_first(line), StartsWith("HTTP/1.1 200"));

  clients.pop_front();
  EXPECT_TRUE(eventually([&] { return ask_as_first("POST /join").starts_with("HTTP/1.1 200"); }));
  clients.clear();
  test_server.server.stop();
  test_server.wait();
  EXPECT_THAT(log.text(), HasSubstr("address 192.0.2.0 has met the limit of 2 connections"));
}

}  // namespace
}  // namespace statecast::net
