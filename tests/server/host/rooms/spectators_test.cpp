// Admins in a process's rooms: watching with no seat, rewinding, and saving a moment as a scenario.
#include "server/host/admin/inspector_harness.h"
#include "server/host/rooms/rooms_harness.h"
#include "support/process.h"
#include "tools/scenario/suite.h"

namespace statecast::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Spectators : public testing::Test {
 protected:
  static Files files() {
    return edited(watch_files, "game.yaml", "inputs:", "settings: { max_players: 1 }\ninputs:");
  }

  Json post(const std::string& path, const Json& body = Json::object()) {
    return server.ask_as_admin(path, body);
  }
  Json invite(const std::string& room = "main") { return post("/" + room + "/spectators"); }
  DirectClient& enter(const Json& invitation) {
    return server.enter(server.ask({{"token", invitation["token"]}}));
  }
  std::string rewind(Ticks tick) { return post("/main/rewind", {{"tick", tick}}).at("room"); }
  Json history(const std::string& room) {
    for (;;) {
      Json answer = server.ask_as_admin("/" + room + "/entities/3/history");
      if (answer.at("complete") == true) return answer;
    }
  }
  /// The far guard looks up on tick 21.
  void play() {
    server.run(20);
    post("/main/entities/3/set", {{"variable", "noise"}, {"value", 5}});
    server.run(20);
  }

  Scratch folder;
  RoomsHarness server{{.max_rooms = 2}, files(),      Vocabulary::standard(), {},
                      nullptr,          folder.path()};
};

TEST_F(Spectators, OneTakesNoSeatAndEntersAFullRoom) {
  const DirectClient& first = enter(invite());
  EXPECT_THAT(server.census(), ElementsAre("main:0"));
  EXPECT_NE(server.join("main").session.game()->player, 0U);
  DirectClient& second = enter(invite());
  EXPECT_THAT(server.census(), ElementsAre("main:1"));
  EXPECT_EQ(first.session.game()->player, 0U);
  EXPECT_EQ(second.session.game()->player, 0U);
  EXPECT_EQ(server.world("main").seats().size(), 1U);
  server.hang_up(second, DisconnectCause::Dropped);
  server.run();
  EXPECT_THAT(server.census(), ElementsAre("main:1"));
}

TEST_F(Spectators, InvitationIsGoodOnceAndAPlayersTicketIsNone) {
  const Json invitation = invite();
  enter(invitation);
  EXPECT_EQ(server.ask({{"token", invitation["token"]}})["reason"], "unauthorized");
  const std::string ticket = server.ask(Json::object())["ticket"];
  EXPECT_EQ(server.ask({{"token", "spectator:" + ticket}})["reason"], "unauthorized");
}

TEST_F(Spectators, ViewGoesToAnyEntityOrPointEvenDuringAPause) {
  const Json invitation = invite();
  const DirectClient& admin = enter(invitation);
  const auto look_at = [&](const Json& centre) {
    post(fmt::format("/main/spectators/{}/view", invitation["id"].dump()), centre);
    server.run(10);
    return admin.session.entities();
  };
  for (const char* pace : {"/main/resume", "/main/pause"}) {
    post(pace);
    EXPECT_THAT(look_at({{"entity", 3}}), ElementsAre(1, 3)) << pace;
    EXPECT_THAT(look_at({{"point", {200.5, 0, 0}}}), ElementsAre(1, 2)) << pace;
  }
  post("/main/resume");
  EXPECT_THAT(look_at({{"entity", 3}}), ElementsAre(1, 3));
  EXPECT_EQ(admin.session.closure(), nullptr);
}

TEST_F(Spectators, EntityThatNobodyWasWatchingHasItsReasonsFromTheRecording) {
  play();
  EXPECT_THAT(lines_of(history("main")), ElementsAre("0 [Calm] start", "21 [] set noise to 5",
                                                     "21 [Alert/Look] Calm#0 noise=5"));
  EXPECT_EQ(history("main")["gap"], "");
}

TEST_F(Spectators, RewindShowsThePastWhileTheRoomPlaysOnAndOnlyAdminsCanReachIt) {
  play();
  const DirectClient& player = server.join("main");
  const std::string past = rewind(20);
  const DirectClient& admin = enter(invite(past));
  EXPECT_TRUE(admin.session.game()->is_replay);
  EXPECT_EQ(admin.session.time(), 20);
  EXPECT_THAT(lines_of(history(past)), ElementsAre("0 [Calm] start"));
  EXPECT_EQ(post("/" + past + "/seek", {{"tick", 50}})["tick"], 50);
  EXPECT_EQ(history(past), history("main"));
  EXPECT_EQ(server.world("main").now(), Tick{60});
  EXPECT_FALSE(player.session.is_paused());

  EXPECT_THAT(server.census(), ElementsAre("main:1"));
  EXPECT_EQ(server.ask({{"room", past}})["reason"], "bad_parameters");
  EXPECT_NE(server.join("*").room, past) << "and it takes none of --max-rooms";
  EXPECT_THAT(post("/" + past + "/rewind", {{"tick", 1}}).dump(), HasSubstr("is a replay"));
}

TEST_F(Spectators, RewindsAreFewAndCloseOnceNobodyWatchesThem) {
  std::vector<DirectClient*> admins;
  for (int i = 0; i < 4; ++i) admins.push_back(&enter(invite(rewind(0))));
  EXPECT_THAT(post("/main/rewind", {{"tick", 0}}).dump(), HasSubstr("at most 4 rewinds"));
  server.hang_up(*admins[0]);
  server.run(10);
  rewind(0);
  server.run(20 * RoomsHarness::second);
  EXPECT_EQ(server.rooms.slots().size(), 1U + 3U);
}

TEST_F(Spectators, SavedScenarioStartsOnThatTickAndPassesAndReplacesNoFile) {
  for (const auto& [name, text] : files()) folder.write(name, text);
  server.run(7 * RoomsHarness::second);
  play();
  const std::string past = rewind(231);
  EXPECT_EQ(post("/" + past + "/scenario", {{"entity", 3}})["file"],
            "tests/night_guard-tick-231.yaml");
  EXPECT_EQ(post("/" + past + "/scenario", {{"entity", 3}})["file"],
            "tests/night_guard-tick-231-2.yaml");
  post("/main/scenario", {{"entity", 2}});

  scenario::Suite suite{folder.path(), Vocabulary::standard()};
  std::vector<std::string> results;
  for (const scenario::Test& test : scenario::find_tests(folder.path() / "tests")) {
    std::optional<Tick> first;
    const scenario::Verdict verdict =
        suite.run(test, [&](const World& world) { first = first.value_or(world.now()); });
    results.push_back(fmt::format("{} from {}{}", test.name, first.value().number, verdict.report));
  }
  EXPECT_THAT(results, ElementsAre("The night guard is in Alert/Look at 7.7s from 231",
                                   "The night guard is in Alert/Look at 7.7s from 231",
                                   "The night guard is in Calm at 8.333s from 250"));
}

TEST(UnrecordedRoom, CannotBeRewoundAndReportsTheErrorsOfAnEarlierSave) {
  RoomsHarness server;
  server.rooms.show_errors({{Place::in_file("game.yaml"), "it is broken"}});
  server.join("late");
  EXPECT_THAT(server.ask_as_admin("/late/rewind", {{"tick", 0}}).dump(),
              HasSubstr("not being recorded"));
  EXPECT_EQ(server.ask_as_admin("/late")["errors"][0]["message"], "it is broken");
}

}  // namespace
}  // namespace statecast::test
