#include "server/net/test_server.h"

namespace statecast::net {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

void one_page(const http::Request& request, const http::Reply& reply) {
  reply(request.path() == "/page"
            ? http::Response{.content_type = "text/html",
                             .body = std::make_shared<const std::string>("<p>Hi")}
            : http::Response::text("", http::Status::NotFound));
}

TEST(Http, HealthCheckAnswers) {
  EXPECT_THAT(TestServer{}.get("/healthz"),
              AllOf(StartsWith("HTTP/1.1 200"), EndsWith("\r\nok\n")));
}

TEST(Http, OtherPathsGoToTheHandler) {
  const TestServer test_server({}, {.on_request = one_page});
  EXPECT_THAT(test_server.get("/page?x=1"),
              AllOf(HasSubstr("Content-Type: text/html\r\n"), EndsWith("\r\n<p>Hi")));
  EXPECT_THAT(test_server.request("HEAD /page HTTP/1.1\r\n\r\n"),
              AllOf(HasSubstr("Content-Length: 5\r\n"), EndsWith("\r\n\r\n")));
  EXPECT_THAT(test_server.get("/other"), StartsWith("HTTP/1.1 404"));
}

TEST(Http, BadRequestsAreRefusedWithTheirStatus) {
  const TestServer test_server;
  EXPECT_THAT(test_server.get("/page"), StartsWith("HTTP/1.1 404"));
  EXPECT_THAT(test_server.request("\x01 nonsense\r\n\r\n"), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(
      test_server.request("GET / HTTP/1.1\r\nCookie: " + std::string(50'000, 'x') + "\r\n\r\n"),
      StartsWith("HTTP/1.1 431"));
}

TEST(Http, RequestsReachTheHandlerWholeAndWithinALimitAndMayBeAnsweredLater) {
  std::function<void()> later;
  const auto take = [&](const http::Request& request, const http::Reply& reply) {
    std::string all;
    for (const std::string_view part :
         {request.method, request.target, request.host, request.origin.value_or("none"),
          request.authorization, request.body})
      all.append(part).append("|");
    later = [=] { reply(http::Response::text(all, http::Status::Forbidden).with("X-A", "b")); };
  };
  const TestServer test_server({}, {.on_request = take, .update = [&] {
                                      if (later) std::exchange(later, nullptr)();
                                    }});
  EXPECT_THAT(test_server.request("POST /admin/x?y HTTP/1.1\r\nHost: h\r\nOrigin: o\r\n"
                                  "Authorization: a\r\nContent-Length: 2\r\n\r\n{}"),
              AllOf(StartsWith("HTTP/1.1 403"), HasSubstr("X-A: b"),
                    EndsWith("POST|/admin/x?y|h|o|a|{}|")));
  EXPECT_THAT(test_server.request("GET /admin/ HTTP/1.1\r\n\r\n"),
              EndsWith("GET|/admin/||none|||"));
  EXPECT_THAT(test_server.request("POST /admin/ HTTP/1.1\r\nContent-Length: 8193\r\n\r\n" +
                                  std::string(8193, 'x')),
              StartsWith("HTTP/1.1 413"));
}

TEST(Http, UnfinishedRequestIsDroppedButAJoinedClientIsNot) {
  const TestServer test_server({.handshake_time = std::chrono::milliseconds{500}});
  const BareWebSocket client(test_server);
  EXPECT_EQ(test_server.request("GET /healthz HT"), "");
  EXPECT_EQ(client.echo("still here"), "still here");
}

TEST(Http, MetricsCoverTicksBytesCpuAndMemory) {
  TestServer test_server;
  BareWebSocket(test_server).echo("12345");
  test_server.server.count_tick(std::chrono::milliseconds{2}, std::chrono::milliseconds{1});
  EXPECT_THAT(test_server.get("/metrics"),
              AllOf(ContainsRegex("\nstatecast_ticks_total [1-9]"),
                    ContainsRegex("\nstatecast_tick_duration_seconds_count [1-9]"),
                    ContainsRegex("\nprocess_cpu_seconds_total [0.]*[1-9]"),
                    HasSubstr("\nstatecast_ws_sent_bytes_total 5\n"),
                    HasSubstr("\nstatecast_ws_received_bytes_total 5\n"),
                    ContainsRegex("\nprocess_open_fds [1-9]"),
                    ContainsRegex("\nprocess_resident_memory_bytes [1-9]")));
}

}  // namespace
}  // namespace statecast::net
