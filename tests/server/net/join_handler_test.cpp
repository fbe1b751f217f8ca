// POST /join on virtual time.
#include "net/auth/join_handler.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "net/auth/encoding.h"
#include "net/auth/join_error.h"
#include "support/captured_log.h"

namespace statecast::access {
namespace {

using http::Status;
using nlohmann::json;
using std::chrono::seconds;
using testing::HasSubstr;

class JoinHandlerTest : public testing::Test {
 protected:
  static constexpr std::int64_t start = 2'000'000'000;

  JoinHandler handler_with(std::optional<Secret> key, bool allow_anyone = false) {
    return JoinHandler{{.game = "keep",
                        .secret = std::move(key),
                        .allow_anyone = allow_anyone,
                        .host = "My-Laptop",
                        .find_room =
                            [this](RoomRequest& given) {
                              room_request = given;
                              if (given.resume_key == "bad key")
                                throw JoinError{Outcome::Expired, "gone"};
                              return whereabouts;
                            },
                        .connect_token =
                            [this](std::string_view ticket, std::string_view user) {
                              if (!offers_udp) throw JoinError{Outcome::Malformed, "no UDP"};
                              udp_ticket = ticket;
                              return std::string{user};
                            }},
                       tickets};
  }

  /// Null if the handler is holding the request; `last_answer` gets the response later.
  json ask(JoinHandler& which, const http::Request& request) {
    last_answer = nullptr;
    which.answer(
        request,
        [this](const http::Response& response) {
          status = response.status;
          last_answer = json::parse(*response.body);
        },
        now);
    return last_answer;
  }
  json post(const json& body, std::string_view source = "") {
    const std::string text = body.dump();
    return ask(*handler, {.host = "localhost", .body = text, .source = source});
  }

  std::optional<Identity> redeem(const json& answer) {
    return tickets.redeem(answer.value("ticket", ""));
  }

  /// A good token, but for the changes.
  std::string token(const json& changes = json::object(), const json& header = {{"alg", "HS256"}}) {
    json claims{{"sub", "ada"}, {"exp", start + 60}, {"jti", ++tokens}};
    claims.update(changes);
    const std::string text = to_base64url(header.dump()) + "." + to_base64url(claims.dump());
    return text + "." + to_base64url(secret.sign(text));
  }

  void expect_refusal(const std::string& bad, const std::string& words) {
    const json answer = post({{"token", bad}});
    EXPECT_EQ(status, Status::Unauthorized) << words;
    EXPECT_EQ(answer.value("reason", ""), "unauthorized");
    EXPECT_THAT(answer.value("error", ""), HasSubstr(words));
  }

  void wait(std::int64_t time) { now = {now.instant + seconds{time}, now.date + seconds{time}}; }

  Secret secret{"the secret of these tests, and no others"};
  Tickets tickets;
  RoomRequest room_request;
  std::optional<RoomLocation> whereabouts{{"main"}};
  json last_answer;
  std::optional<JoinHandler> handler = handler_with(secret);
  ClockReadings now{.date = Date{seconds{start}}};
  Status status = Status::Ok;
  int tokens = 0;
  bool offers_udp = true;
  std::string udp_ticket;
};

TEST_F(JoinHandlerTest, ATokenBuysOneTicketAndThatOneJoin) {
  const json parameters{{"team", "red"}, {"level", 3}, {"vip", true}, {"at", {1, 2, 3.5}}};
  const std::string good =
      token({{"parameters", parameters}, {"aud", {"other", "keep"}}, {"nbf", start + 5}});
  const json answer = post({{"token", good}});
  EXPECT_EQ(answer["expires_in"], limits::ticket_seconds);
  const auto identity = redeem(answer);
  ASSERT_TRUE(identity);
  EXPECT_EQ(identity->user, "ada");
  EXPECT_TRUE(identity->may_join);
  EXPECT_EQ(
      identity->parameters,
      (NamedArguments{
          {"team", "red"}, {"level", 3.0}, {"vip", true}, {"at", std::array{1.0, 2.0, 3.5}}}));
  EXPECT_FALSE(redeem(answer));
  wait(59);
  expect_refusal(good, "has been used");
  wait(1);
  expect_refusal(good, "expired");
}

TEST_F(JoinHandlerTest, TakesATokenMadeByTheManualsPython) {
  const char* made =
      "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9."
      "eyJzdWIiOiAiYWRhIiwgImV4cCI6IDIwMDAwMDAwNjAsICJqdGkiOiAiNzQ5MWRlYjhkOTFkN2Y3YiIsICJwYXJhbWV0"
      "ZXJzIjogeyJ0ZWFtIjogInJlZCJ9fQ.JwF7FNhPJh3XphIPLHzEfWgHXeqz2BFoTJF8sHwCZq8";
  EXPECT_EQ(redeem(post({{"token", made}})).value().parameters, (NamedArguments{{"team", "red"}}));
}

TEST_F(JoinHandlerTest, AnOptionalClaimThatIsNullIsAbsent) {
  for (const char* claim : {"nbf", "aud", "parameters", "room", "room_parameters", "jti"}) {
    const json answer = post({{"token", token({{claim, nullptr}})}, {"room", "mine"}});
    EXPECT_TRUE(redeem(answer)) << claim << ": " << answer;
    EXPECT_EQ(room_request.room, "mine");
  }
}

TEST_F(JoinHandlerTest, ASignedParameterThatIsNullIsAbsent) {
  const json given{{"team", "red"}, {"hat", nullptr}};
  const NamedArguments expected{{"team", "red"}};
  const json answer = post({{"token", token({{"parameters", given}, {"room_parameters", given}})}});
  EXPECT_EQ(redeem(answer).value().parameters, expected);
  EXPECT_EQ(room_request.trusted_parameters, expected);
}

TEST_F(JoinHandlerTest, AUsedTokenHasNoOtherSpelling) {
  const std::string good = token();
  post({{"token", good}});
  expect_refusal(good + "=", "not signed");
  for (std::size_t at = 0; at < good.size(); ++at) {
    for (const int bit : {1, 2, 32, 128}) {
      std::string changed = good;
      changed[at] = static_cast<char>(changed[at] ^ bit);
      EXPECT_THROW(read_token(secret, changed, "keep", now.date), JoinError);
    }
  }
}

TEST_F(JoinHandlerTest, SettingTheCalendarBackRevivesNoUsedToken) {
  const std::string used = token();
  post({{"token", used}});
  wait(100);
  post({{"token", token({{"exp", start + 160}})}});
  ASSERT_EQ(status, Status::Ok);
  now.date -= seconds{100};
  expect_refusal(used, "expired");
}

TEST_F(JoinHandlerTest, WhatAProxyPassesOnIsNotFromThisMachine) {
  const http::Request request{.host = "localhost", .is_forwarded = true};
  EXPECT_THROW(handler_with(std::nullopt).check_is_allowed(request), JoinError);
  EXPECT_NO_THROW(handler_with(std::nullopt, true).check_is_allowed(request));
}

TEST_F(JoinHandlerTest, BadTokensAreRefusedWithTheCause) {
  const std::string unsigned_one = token(json::object(), {{"alg", "none"}});
  const Claims claims{{"ada"}, now.date + seconds{60}};
  expect_refusal("", "needs a token");
  expect_refusal("a.b", "not a JWT");
  expect_refusal("..", "not a JWT");
  expect_refusal(make_token(Secret{std::string(32, 'x')}, claims, ""), "not signed");
  expect_refusal(make_token(secret, claims, "chess"), "another game");
  expect_refusal(unsigned_one.substr(0, unsigned_one.rfind('.') + 1), "HS256");
  expect_refusal(token(json::object(), {{"alg", "RS256"}}), "HS256");
  expect_refusal(token(json::object(), {{"alg", "HS256"}, {"crit", {"b64"}}}), "extension");
  expect_refusal(token({{"exp", nullptr}}), "needs an \"exp\"");
  expect_refusal(token({{"exp", start}}), "expired");
  expect_refusal(token({{"exp", start * 1000}}), "at most 3600 seconds");
  expect_refusal(token({{"nbf", start + 31}}), "not valid yet");
  for (const json& user : {json{}, json(7), json(""), json("a\nb"), json(std::string(65, 'x'))})
    expect_refusal(token({{"sub", user}}), "\"sub\"");
  expect_refusal(token({{"parameters", 1}}), "JSON object");
  expect_refusal(token({{"parameters", {{"at", {1, nullptr}}}}}), "lists or objects of those");
  expect_refusal(token({{"pad", std::string(3000, 'x')}}), "at most 3072 bytes");
}

TEST_F(JoinHandlerTest, ItsOwnTokensAllDifferAndAreAllGood) {
  const Claims claims{{"ada", {{"team", "red"}}}, now.date + seconds{limits::token_seconds}};
  for (int i = 0; i < 2; ++i) {
    const auto identity = redeem(post({{"token", make_token(secret, claims, "keep")}}));
    ASSERT_TRUE(identity);
    EXPECT_EQ(identity->parameters, claims.identity.parameters);
  }
}

TEST_F(JoinHandlerTest, AResumeKeyNeedsNoTokenAndLetsNobodyNewIn) {
  EXPECT_FALSE(redeem(post({{"resume_key", "good key"}})).value().may_join);
  EXPECT_EQ(post({{"resume_key", "bad key"}, {"token", token()}})["reason"], "expired");
  EXPECT_EQ(status, Status::Gone);
}

TEST_F(JoinHandlerTest, ATokensRoomOverridesTheClients) {
  whereabouts = {"arena", "", {"http://a", "http://b"}};
  const json answer = post({{"token", token({{"room", "arena"}, {"room_parameters", {{"a", 1}}}})},
                            {"room", "mine"},
                            {"room_parameters", {{"b", true}}}});
  EXPECT_EQ(room_request.room, "arena");
  EXPECT_EQ(room_request.trusted_parameters, (NamedArguments{{"a", 1.0}}));
  EXPECT_EQ(room_request.parameters, (NamedArguments{{"b", true}}));
  EXPECT_EQ(answer["nodes"], (json{"http://a", "http://b"}));
  EXPECT_EQ(tickets.newcomers_to("arena"), 1);
  EXPECT_EQ(redeem(answer).value().room, "arena");
  EXPECT_EQ(tickets.newcomers_to("arena"), 0);
}

TEST_F(JoinHandlerTest, ARequestWaitsAWhileForItsRoomAndOnlyATicketUsesItsTokenUp) {
  const std::string good = token();
  whereabouts.reset();
  EXPECT_TRUE(post({{"token", good}}).is_null());
  expect_refusal(good, "has been used");
  wait(limits::held_join_seconds);
  handler->poll(now);
  EXPECT_EQ(last_answer["reason"], "unavailable");

  post({{"token", good}});
  whereabouts = {"main", "http://other"};
  handler->poll(now);
  EXPECT_EQ(last_answer, (json{{"redirect", "http://other"}, {"room", "main"}}));
  whereabouts = {"main"};
  EXPECT_TRUE(redeem(post({{"token", good}})));
}

TEST_F(JoinHandlerTest, ARefusalOfUdpLeavesTheTokenGood) {
  const json body{{"token", token()}, {"transport", "udp"}};
  offers_udp = false;
  EXPECT_EQ(post(body)["error"], "no UDP");
  offers_udp = true;
  EXPECT_EQ(post(body)["connect_token"], "YWRh");
  EXPECT_EQ(tickets.redeem(udp_ticket).value().user, "ada");
}

TEST_F(JoinHandlerTest, MalformedBodiesAreRefused) {
  for (const std::string& body :
       {std::string(4000, '['), std::string{"[]"}, std::string{R"({"token": 1})"},
        std::string{"{\"\xff\": 1}"}, std::string{R"({"transport": "pigeon"})"},
        std::string{R"({"room_parameters": {"a": [null]}})"}}) {
    EXPECT_EQ(ask(*handler, {.body = body})["reason"], "malformed") << body;
  }
}

TEST_F(JoinHandlerTest, WithoutASecretOnlyThisMachineMayJoinUnlessAnyoneMay) {
  JoinHandler local = handler_with({});
  JoinHandler open = handler_with({}, true);
  const auto from = [](std::string_view source, std::string_view host,
                       std::optional<std::string_view> origin = {}) {
    return http::Request{.host = host, .origin = origin, .source = source};
  };
  for (const http::Request& request :
       {from("", "127.0.0.1:7777"), from("", "[::1]:7777", "http://[::1]:5173"),
        from("", "localhost:7777", "https://localhost:5173"),
        from("", "my-laptop:7777", "http://my-laptop:7777")}) {
    EXPECT_TRUE(ask(local, request).contains("ticket")) << request.host;
  }
  for (const http::Request& request :
       {from("192.0.2.1", "localhost"), from("", "rebound.example", "http://rebound.example"),
        from("", "localhost", "https://site.example"), from("", "localhost", "null"),
        from("", "localhost", "http://localhost.example"),
        from("", "localhost", "http://127.0.0.1.example"),
        from("", "localhost", "http://192.0.2.1")}) {
    EXPECT_THAT(ask(local, request).dump(), HasSubstr("--allow-anyone"));
    EXPECT_TRUE(ask(open, request).contains("ticket"));
  }
}

TEST_F(JoinHandlerTest, EachAddressHasARateOfItsOwnAndIsLoggedOnMeetingIt) {
  const test::CapturedLog log;
  handler.emplace(handler_with({}, true));
  const auto tickets_for = [&](const char* source) {
    int count = 0;
    while (post(json::object(), source).contains("ticket")) ++count;
    EXPECT_EQ(status, Status::TooManyRequests);
    return count;
  };
  EXPECT_EQ(tickets_for("192.0.2.1"), limits::join_burst);
  EXPECT_EQ(tickets_for("192.0.2.2"), limits::join_burst);
  wait(1);
  EXPECT_EQ(tickets_for("192.0.2.1"), limits::joins_per_second);
  EXPECT_THAT(log.text(), HasSubstr("address 192.0.2.2 has met the limit of 8 joins a second"));
  EXPECT_EQ(log.lines(), 2);
}

TEST(RateLimiter, LetsAFullServerInFromLoopbackAndIsBoundedAgainstManyAddresses) {
  RateLimiter limiter{limits::joins_per_second, limits::join_burst};
  for (std::size_t i = 0; i < limits::connections; ++i) ASSERT_TRUE(limiter.allow("", {}));
  std::size_t admitted = 0;
  while (admitted < 100'000 && limiter.allow(std::to_string(admitted), {})) ++admitted;
  EXPECT_EQ(admitted, limits::throttled_sources + limits::join_burst);
  EXPECT_TRUE(limiter.allow("newcomer", RateLimiter::Instant{seconds{1}}));
}

TEST(Tickets, AreBoundedInNumberAndAge) {
  Tickets tickets;
  const std::string first = tickets.issue({}, {});
  const std::string second = tickets.issue({}, {});
  for (std::size_t i = 2; i < limits::tickets; ++i) tickets.issue({}, {});
  EXPECT_THROW(tickets.issue({}, {}), JoinError);
  const Tickets::Instant expiry{seconds{limits::ticket_seconds}};
  tickets.forget_old(expiry - seconds{1});
  EXPECT_TRUE(tickets.redeem(first));
  tickets.forget_old(expiry);
  EXPECT_FALSE(tickets.redeem(second));
  EXPECT_EQ(tickets.newcomers_to(""), 0);
  EXPECT_TRUE(tickets.redeem(tickets.issue({}, expiry)));
}

}  // namespace
}  // namespace statecast::access
