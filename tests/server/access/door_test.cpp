// POST /join on virtual time.
#include "access/door.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "access/encoding.h"
#include "access/refusal.h"

namespace statecast::access {
namespace {

using nlohmann::json;
using std::chrono::seconds;
using testing::HasSubstr;

class DoorTest : public testing::Test {
 protected:
  static constexpr std::int64_t start = 2'000'000'000;

  Door door_with(std::optional<Secret> key, bool allow_anyone = false) {
    return Door{{.game = "keep",
                 .secret = std::move(key),
                 .allow_anyone = allow_anyone,
                 .host = "My-Laptop",
                 .can_resume = [](std::string_view given) { return given == "good key"; },
                 .connect_token =
                     [this](std::string_view ticket, std::string_view user) {
                       if (!offers_udp) throw Refusal{Status::Malformed, "no UDP"};
                       udp_ticket = ticket;
                       return std::string{user};
                     }}};
  }

  json post(const json& body, std::string_view source = "") {
    const std::string text = body.dump();
    const Response response =
        door.answer({.source = source, .host = "localhost", .body = text}, now);
    status = response.status;
    return json::parse(response.json);
  }

  std::optional<Identity> redeem(const json& answer) {
    return door.redeem(answer.value("ticket", ""), now);
  }

  /// A good token, but for the changes.
  std::string token(const json& changes = json::object(), const json& header = {{"alg", "HS256"}}) {
    json claims{{"sub", "ada"}, {"exp", start + 60}, {"jti", ++tokens}};
    claims.merge_patch(changes);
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
  Door door = door_with(secret);
  Moment now{.date = Date{seconds{start}}};
  Status status = Status::Ok;
  int tokens = 0;
  bool offers_udp = true;
  std::string udp_ticket;
};

TEST_F(DoorTest, ATokenBuysOneTicketAndThatOneJoin) {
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

TEST_F(DoorTest, TakesATokenMadeByTheManualsPython) {
  const char* made =
      "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9."
      "eyJzdWIiOiAiYWRhIiwgImV4cCI6IDIwMDAwMDAwNjAsICJqdGkiOiAiNzQ5MWRlYjhkOTFkN2Y3YiIsICJwYXJhbWV0"
      "ZXJzIjogeyJ0ZWFtIjogInJlZCJ9fQ.JwF7FNhPJh3XphIPLHzEfWgHXeqz2BFoTJF8sHwCZq8";
  EXPECT_EQ(redeem(post({{"token", made}})).value().parameters, (NamedArguments{{"team", "red"}}));
}

TEST_F(DoorTest, AUsedTokenHasNoOtherSpelling) {
  const std::string good = token();
  post({{"token", good}});
  expect_refusal(good + "=", "not signed");
  for (std::size_t at = 0; at < good.size(); ++at) {
    for (const int bit : {1, 2, 32, 128}) {
      std::string changed = good;
      changed[at] = static_cast<char>(changed[at] ^ bit);
      EXPECT_THROW(read_token(secret, changed, "keep", now.date), Refusal);
    }
  }
}

TEST_F(DoorTest, SettingTheCalendarBackRevivesNoUsedToken) {
  const std::string used = token();
  post({{"token", used}});
  wait(100);
  post({{"token", token({{"exp", start + 160}})}});
  ASSERT_EQ(status, Status::Ok);
  now.date -= seconds{100};
  expect_refusal(used, "expired");
}

TEST_F(DoorTest, WhatAProxyPassesOnIsNotFromThisMachine) {
  const Request request{.host = "localhost", .is_forwarded = true};
  EXPECT_EQ(door_with(std::nullopt).answer(request, now).status, Status::Unauthorized);
  EXPECT_EQ(door_with(std::nullopt, true).answer(request, now).status, Status::Ok);
}

TEST_F(DoorTest, BadTokensAreRefusedWithTheCause) {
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
  expect_refusal(token({{"parameters", {{"at", {1, 2}}}}}), "[x, y, z]");
  expect_refusal(token({{"pad", std::string(3000, 'x')}}), "at most 3072 bytes");
}

TEST_F(DoorTest, ItsOwnTokensAllDifferAndAreAllGood) {
  const Claims claims{{"ada", {{"team", "red"}}}, now.date + seconds{limits::token_seconds}};
  for (int i = 0; i < 2; ++i) {
    const auto identity = redeem(post({{"token", make_token(secret, claims, "keep")}}));
    ASSERT_TRUE(identity);
    EXPECT_EQ(identity->parameters, claims.identity.parameters);
  }
}

TEST_F(DoorTest, AResumeKeyNeedsNoTokenAndLetsNobodyNewIn) {
  EXPECT_FALSE(redeem(post({{"resume_key", "good key"}})).value().may_join);
  EXPECT_EQ(post({{"resume_key", "bad key"}, {"token", token()}})["reason"], "expired");
  EXPECT_EQ(status, Status::Expired);
}

TEST_F(DoorTest, ARefusalOfUdpLeavesTheTokenGood) {
  const json body{{"token", token()}, {"transport", "udp"}};
  offers_udp = false;
  EXPECT_EQ(post(body)["error"], "no UDP");
  offers_udp = true;
  EXPECT_EQ(post(body), (json{{"connect_token", "YWRh"}, {"expires_in", limits::ticket_seconds}}));
  EXPECT_EQ(door.redeem(udp_ticket, now).value().user, "ada");
}

TEST_F(DoorTest, MalformedBodiesAreRefused) {
  for (const std::string& body :
       {std::string(4000, '['), std::string{"[]"}, std::string{R"({"token": 1})"},
        std::string{"{\"\xff\": 1}"}, std::string{R"({"transport": "pigeon"})"}}) {
    EXPECT_EQ(door.answer({.body = body}, now).status, Status::Malformed) << body;
  }
}

TEST_F(DoorTest, WithoutASecretOnlyThisMachineMayJoinUnlessAnyoneMay) {
  Door local = door_with({});
  Door open = door_with({}, true);
  for (const Request& request :
       {Request{"", "127.0.0.1:7777"}, Request{"", "[::1]:7777", "http://[::1]:5173"},
        Request{"", "localhost:7777", "https://localhost:5173"},
        Request{"", "my-laptop:7777", "http://my-laptop:7777"}}) {
    EXPECT_EQ(local.answer(request, now).status, Status::Ok) << request.host;
  }
  for (const Request& request :
       {Request{"192.0.2.1", "localhost"}, Request{"", "rebound.example", "http://rebound.example"},
        Request{"", "localhost", "https://site.example"}, Request{"", "localhost", "null"},
        Request{"", "localhost", "http://localhost.example"},
        Request{"", "localhost", "http://127.0.0.1.example"},
        Request{"", "localhost", "http://192.0.2.1"}}) {
    EXPECT_THAT(local.answer(request, now).json, HasSubstr("--allow-anyone"));
    EXPECT_EQ(open.answer(request, now).status, Status::Ok);
  }
}

TEST_F(DoorTest, EachAddressHasARateOfItsOwn) {
  door = door_with({}, true);
  const auto tickets_for = [&](const char* source) {
    int count = 0;
    while (post(json::object(), source).contains("ticket")) ++count;
    EXPECT_EQ(status, Status::TooFast);
    return count;
  };
  EXPECT_EQ(tickets_for("192.0.2.1"), limits::join_burst);
  EXPECT_EQ(tickets_for("192.0.2.2"), limits::join_burst);
  wait(1);
  EXPECT_EQ(tickets_for("192.0.2.1"), limits::joins_per_second);
}

TEST(Throttle, LetsAFullServerInFromLoopbackAndIsBoundedAgainstManyAddresses) {
  Throttle throttle{limits::joins_per_second, limits::join_burst};
  for (std::size_t i = 0; i < limits::connections; ++i) ASSERT_TRUE(throttle.admit("", {}));
  std::size_t admitted = 0;
  while (admitted < 100'000 && throttle.admit(std::to_string(admitted), {})) ++admitted;
  EXPECT_EQ(admitted, limits::throttled_sources + limits::join_burst);
  EXPECT_TRUE(throttle.admit("newcomer", Throttle::Instant{seconds{1}}));
}

TEST(Tickets, AreBoundedInNumberAndAge) {
  Tickets tickets;
  const std::string first = tickets.issue({}, {});
  const std::string second = tickets.issue({}, {});
  for (std::size_t i = 2; i < limits::tickets; ++i) tickets.issue({}, {});
  EXPECT_THROW(tickets.issue({}, {}), Refusal);
  const Tickets::Instant expiry{seconds{limits::ticket_seconds}};
  EXPECT_TRUE(tickets.redeem(first, expiry - seconds{1}));
  EXPECT_FALSE(tickets.redeem(second, expiry));
  EXPECT_TRUE(tickets.redeem(tickets.issue({}, expiry), expiry));
}

}  // namespace
}  // namespace statecast::access
