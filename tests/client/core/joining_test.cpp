// The session's decisions about tickets, redirects, retries and resuming, on virtual time.
#include <nlohmann/json.hpp>

#include "client/core/frames.h"
#include "statecast/rooms.h"

namespace statecast::client {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

/// A transport that the test works by hand.
struct Visitor {
  explicit Visitor(const Options& options = {}, std::string_view url = "http://door/game/play")
      : session({.on_refusal = [this](const Refusal& it) { refusals.push_back(it.reason); },
                 .on_gap = [this](const Gap& gap) { gaps.push_back(gap); }},
                options) {
    session.join(url);
  }

  /// Lets time pass until the session posts, and gives the URL.
  std::string next_post() {
    for (; session.closure() == nullptr; now += Seconds{0.05}) {
      session.update(now);
      while (const auto request = session.poll_request(now)) {
        if (request->type != Request::Type::Post) continue;
        body = nlohmann::json::parse(request->body);
        return request->url;
      }
    }
    return "closed";
  }
  void answer(std::string_view json, unsigned status = 200) { session.answer(status, json, now); }
  /// Opens the connection that the session asks for, and gives it a first frame.
  std::string open(const std::string& fields = "", const std::string& manifest_fields = "",
                   Entity player = guard) {
    const Request request = session.poll_request(now).value();
    EXPECT_EQ(request.type, Request::Type::Open);
    session.opened();
    const auto hello = session.poll_message(now);
    last_hello.assign(hello.begin(), hello.end());
    const std::string start = R"(manifest: { resume_key: "key", resume_seconds: 10, player: )" +
                              std::to_string(player) + ",";
    session.receive(first_frame(10, "manifest: {player: 7,", fields + start + manifest_fields),
                    now);
    return request.url;
  }
  const wire::Hello& hello() const { return *wire::read_client_message(last_hello)->hello(); }
  void cut() { session.lose({Reason::ConnectionLost, "cut"}, now); }

  std::vector<std::string> refusals;
  std::vector<Gap> gaps;
  Bytes last_hello;
  Session session;
  Seconds now{};
  nlohmann::json body;  ///< Of the last post.
};

TEST(Joiner, FollowsARedirectAndLearnsItsRoom) {
  Visitor visitor{{.room = "*", .room_parameters = {{"hard", true}}, .token = "signed"}};
  EXPECT_EQ(visitor.next_post(), "http://door/game/join");
  visitor.answer(R"({"redirect": "http://owner:81", "room": "r7"})");
  EXPECT_EQ(visitor.next_post(), "http://owner:81/join");
  EXPECT_EQ(visitor.body,
            R"({"transport": "ws", "token": "signed", "room": "r7", "redirected": true,
                              "room_parameters": {"hard": true}})"_json);
  visitor.answer(
      R"({"ticket": "t", "room": "r7", "room_parameters": {"hard": false, "at": [1, 2, 3]}})");
  EXPECT_EQ(visitor.open(), "ws://owner:81/");
  EXPECT_EQ(visitor.session.room(), "r7");
  EXPECT_EQ(visitor.session.room_parameters(), (Values{{"hard", false}, {"at", Vector{1, 2, 3}}}));
}

TEST(Joiner, NeverGivesUpTlsAndStopsGoingInCircles) {
  Visitor secure{{}, "https://door"};
  secure.next_post();
  secure.answer(R"({"redirect": "http://door"})");
  EXPECT_EQ(secure.next_post(), "closed");

  Visitor circling;
  int posts = 0;
  for (; circling.next_post() != "closed"; ++posts)
    circling.answer(R"({"redirect": "http://door"})");
  EXPECT_EQ(posts, 5);
  EXPECT_THAT(*circling.session.closure(), FieldsAre(Reason::Unreachable, HasSubstr("redirect")));
}

TEST(Joiner, ResumesAtTheNodesThatItHeardOfWhilePlaying) {
  Visitor visitor{{.token = "signed"}};
  visitor.next_post();
  visitor.answer(R"({"ticket": "t", "room": "main", "nodes": ["http://retired"]})");
  visitor.open(R"(nodes: ["http://new", "junk"], )");
  visitor.cut();
  std::vector<std::string> asked;
  for (int i = 0; i < 3; ++i) {
    asked.push_back(visitor.next_post());
    visitor.answer(R"({"reason": "unavailable"})", 503);
  }
  EXPECT_THAT(asked, ElementsAre("http://new/join", "http://door/game/join", "http://new/join"));
  EXPECT_EQ(visitor.body, R"({"transport": "ws", "resume_key": "key", "room": "main"})"_json);

  visitor.next_post();
  visitor.answer(R"({"ticket": "t", "room": "main"})");
  visitor.open("gap: { from: 10 }, ");
  EXPECT_FALSE(visitor.session.is_reconnecting());
  EXPECT_EQ(visitor.session.closure(), nullptr);
}

TEST(Joiner, KeepsTryingSilentNodesUntilTheGraceIsOver) {
  Visitor visitor;
  visitor.next_post();
  visitor.answer(R"({"ticket": "t", "room": "main"})");
  visitor.open();
  visitor.cut();
  int posts = 0;
  while (visitor.next_post() != "closed") ++posts;
  EXPECT_EQ(posts, 4);
  EXPECT_NEAR(visitor.now.count(), 10, 0.2);
  EXPECT_THAT(*visitor.session.closure(), FieldsAre(Reason::ConnectionLost, "cut"));
}

TEST(Joiner, TakesUpASavedPlayerOrElseJoinsAfresh) {
  const Options options{.room = "r7", .token = "signed", .resume_key = "saved"};
  Visitor in_time{options};
  in_time.next_post();
  EXPECT_EQ(in_time.body, R"({"transport": "ws", "resume_key": "saved", "room": "r7"})"_json);
  in_time.answer(R"({"ticket": "t", "room": "r7"})");
  in_time.open("gap: { from: 3 }, ");
  EXPECT_EQ(in_time.session.closure(), nullptr);

  Visitor late{options};
  late.next_post();
  late.answer(R"({"reason": "expired"})", 410);
  late.next_post();
  EXPECT_EQ(late.body, R"({"transport": "ws", "token": "signed", "room": "r7"})"_json);
}

TEST(Guest, IsKeptFromTheManifestAndGivenBack) {
  Visitor visitor{{.guest = "stale"}};
  visitor.next_post();
  EXPECT_EQ(visitor.body["guest"], "stale");
  visitor.answer(R"({"ticket": "t", "room": "main"})");
  visitor.open("", R"(guest: "fresh",)");
  EXPECT_EQ(visitor.hello().guest()->str(), "stale");
  EXPECT_EQ(visitor.session.guest(), "fresh");

  visitor.cut();
  visitor.next_post();
  visitor.answer(R"({"ticket": "t", "room": "main"})");
  visitor.open("gap: { from: 10 }, ");
  EXPECT_EQ(visitor.hello().guest()->str(), "fresh");
  EXPECT_EQ(visitor.session.guest(), "fresh") << "a manifest with no secret must not erase it";
}

struct Traveller : Visitor {
  Traveller() : Visitor({.room = "town", .room_parameters = {{"hard", true}}, .token = "signed"}) {
    next_post();
    answer(R"({"ticket": "t", "room": "town"})");
    open("", "revision: 9, edition: 5,");
    session.receive(guard_enters(11).bytes(), now);
    session.advance_to(11);
  }

  void hear(wire::Reason reason, std::string_view pass = {}) {
    flatbuffers::FlatBufferBuilder builder;
    session.receive(wire::write_goodbye(builder, reason, "why", pass), now);
  }
};

TEST(Travel, TakesThePassToAnotherRoomAndStartsAfreshThere) {
  Traveller traveller;
  Session& session = traveller.session;
  session.send("say");
  traveller.hear(wire::Reason::Travel, "pass");
  EXPECT_TRUE(session.is_travelling());
  EXPECT_FALSE(session.is_reconnecting());
  EXPECT_EQ(session.resume_key(), "");
  traveller.next_post();
  EXPECT_EQ(traveller.body, R"({"transport": "ws", "token": "signed", "travel": "pass"})"_json);
  EXPECT_THAT(traveller.refusals, ElementsAre(HasSubstr("another room")));

  traveller.answer(R"({"ticket": "t", "room": "cave"})");
  traveller.open("", "edition: 5,", 1234);
  EXPECT_EQ(traveller.hello().edition(), 0);
  session.update(traveller.now);
  ASSERT_EQ(session.closure(), nullptr) << session.closure()->message;
  EXPECT_THAT(traveller.gaps, ElementsAre(FieldsAre(12, 10, true, true, true)));
  EXPECT_THAT(session.entities(), testing::IsEmpty());
  EXPECT_EQ(session.game()->player, 1234);
  EXPECT_FALSE(session.is_travelling());

  traveller.cut();
  traveller.next_post();
  EXPECT_EQ(traveller.body, R"({"transport": "ws", "resume_key": "key", "room": "cave"})"_json);
}

TEST(Travel, TriesTheSamePassForTwentySeconds) {
  Traveller traveller;
  traveller.hear(wire::Reason::Travel, "pass");
  for (bool gets_ticket = false; traveller.next_post() != "closed"; gets_ticket = !gets_ticket) {
    EXPECT_EQ(traveller.body["travel"], "pass");
    traveller.answer(gets_ticket ? R"({"ticket": "t"})" : R"({"reason": "unavailable"})");
    traveller.session.opened();
    traveller.hear(wire::Reason::Unavailable);
  }
  EXPECT_NEAR(traveller.now.count(), 20, 0.2);
  EXPECT_EQ(traveller.session.closure()->reason, Reason::Travel);
}

TEST(Travel, EndsAtOnceIfThePassIsRefused) {
  Traveller traveller;
  traveller.hear(wire::Reason::Travel, "pass");
  traveller.next_post();
  traveller.answer(R"({"reason": "unauthorized"})", 401);
  EXPECT_EQ(traveller.session.closure()->reason, Reason::Unauthorized);
}

TEST(Joiner, OnlyALeavingPlayerHangsUp) {
  for (const Reason reason : {Reason::Left, Reason::BadFrame}) {
    Visitor visitor;
    visitor.next_post();
    visitor.answer(R"({"ticket": "t"})");
    visitor.open();
    visitor.session.close({reason, ""});
    EXPECT_EQ(visitor.session.poll_request({})->type,
              reason == Reason::Left ? Request::Type::HangUp : Request::Type::Drop);
    EXPECT_FALSE(visitor.session.poll_request(Seconds{60}));
  }
}

TEST(RoomList, AnythingButAListIsAnError) {
  const auto listed =
      read_rooms(200, R"({"rooms": [{"name": "a", "players": 1, "max_players": 4}]})");
  EXPECT_THAT(std::get<std::vector<RoomInfo>>(listed), ElementsAre(FieldsAre("a", 1, 4, Values{})));
  for (const char* body : {"", "<html>", "[]", R"({"rooms": 1})", R"({"rooms": [null]})"})
    EXPECT_EQ(std::get<Closure>(read_rooms(200, body)).reason, Reason::Unreachable) << body;
}

}  // namespace
}  // namespace statecast::client
