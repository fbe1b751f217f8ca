#include "server/net/served.h"

namespace statecast::net {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

std::optional<HttpReply> one_page(std::string_view path) {
  if (path != "/page") return std::nullopt;
  return HttpReply::of("text/html", "<p>Hi");
}

TEST(Http, HealthCheckAnswers) {
  EXPECT_THAT(Served{}.get("/healthz"), AllOf(StartsWith("HTTP/1.1 200"), EndsWith("\r\nok\n")));
}

TEST(Http, OtherPathsGoToTheHandler) {
  const Served served({.http_get = one_page});
  EXPECT_THAT(served.get("/page?x=1"),
              AllOf(HasSubstr("Content-Type: text/html\r\n"), EndsWith("\r\n<p>Hi")));
  EXPECT_THAT(served.request("HEAD /page HTTP/1.1\r\n\r\n"),
              AllOf(HasSubstr("Content-Length: 5\r\n"), EndsWith("\r\n\r\n")));
  EXPECT_THAT(served.get("/other"), StartsWith("HTTP/1.1 404"));
}

TEST(Http, BadRequestsAreRefusedWithTheirStatus) {
  const Served served;
  EXPECT_THAT(served.get("/page"), StartsWith("HTTP/1.1 404"));
  EXPECT_THAT(served.request("POST /healthz HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi"),
              StartsWith("HTTP/1.1 405"));
  EXPECT_THAT(served.request("\x01 nonsense\r\n\r\n"), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(served.request("GET / HTTP/1.1\r\nCookie: " + std::string(50'000, 'x') + "\r\n\r\n"),
              StartsWith("HTTP/1.1 431"));
}

TEST(Http, AdminRequestsReachTheirHandlerWholeAndWithinALimit) {
  const Served served({.admin = [](const admin::Request& request) {
    std::string all;
    for (const std::string_view part :
         {request.method, request.target, request.host, request.origin.value_or("none"),
          request.authorization, request.body})
      all.append(part).append("|");
    return admin::Response{admin::Status::Forbidden, all};
  }});
  EXPECT_THAT(
      served.request("POST /admin/x?y HTTP/1.1\r\nHost: h\r\nOrigin: o\r\n"
                     "Authorization: a\r\nContent-Length: 2\r\n\r\n{}"),
      AllOf(StartsWith("HTTP/1.1 403"), HasSubstr("Cache-Control: no-store"),
            testing::Not(HasSubstr("Access-Control")), EndsWith("POST|/admin/x?y|h|o|a|{}|")));
  EXPECT_THAT(served.request("GET /admin/ HTTP/1.1\r\n\r\n"), EndsWith("GET|/admin/||none|||"));
  EXPECT_THAT(served.request("POST /admin/ HTTP/1.1\r\nContent-Length: 4097\r\n\r\n" +
                             std::string(4097, 'x')),
              StartsWith("HTTP/1.1 413"));
}

TEST(Http, PagesOfOtherOriginsMayAskToJoin) {
  const Served served({.join = [](const access::Request& request) {
    std::string all;
    for (const auto part : {request.source, request.host, request.origin.value(), request.body})
      all.append(part).append("|");
    return access::Response{access::Status::Expired, all};
  }});
  const auto is_open_to_all = HasSubstr("Access-Control-Allow-Origin: *\r\n");
  EXPECT_THAT(
      served.request("OPTIONS /join HTTP/1.1\r\n\r\n"),
      AllOf(StartsWith("HTTP/1.1 200"), is_open_to_all, HasSubstr("Headers: Content-Type")));
  EXPECT_THAT(
      served.request("POST /join HTTP/1.1\r\nHost: h\r\nOrigin: o\r\nContent-Length: 2\r\n\r\n{}"),
      AllOf(StartsWith("HTTP/1.1 410"), is_open_to_all, HasSubstr("no-store"),
            EndsWith("\n|h|o|{}|")));
  EXPECT_THAT(served.get("/metrics"), HasSubstr(R"(join_requests_total{status="410"} 1)"));
}

TEST(Http, UnfinishedRequestIsDroppedButAJoinedClientIsNot) {
  const Served served({.handshake_time = std::chrono::milliseconds{500}});
  const BareWebSocket client(served);
  EXPECT_EQ(served.request("GET /healthz HT"), "");
  EXPECT_EQ(client.echo("still here"), "still here");
}

TEST(Http, MetricsCoverTicksBytesCpuAndGauges) {
  const Served served({.gauges = {{"statecast_rooms", "Rooms.", [] { return 3; }}}});
  BareWebSocket(served).echo("12345");
  ASSERT_TRUE(eventually([&] { return served.endpoint.ticks > 0; }));
  EXPECT_THAT(
      served.get("/metrics"),
      AllOf(ContainsRegex("\nstatecast_ticks_total [1-9]"),
            ContainsRegex("\nstatecast_tick_duration_seconds_count [1-9]"),
            ContainsRegex("\nprocess_cpu_seconds_total [0.]*[1-9]"),
            HasSubstr("\nstatecast_sent_bytes_total 5\n"),
            HasSubstr("\nstatecast_received_bytes_total 5\n"), HasSubstr("\nstatecast_rooms 3\n")));
}

}  // namespace
}  // namespace statecast::net
