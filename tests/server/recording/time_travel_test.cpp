// A recording played to clients. The simulator holds all that they sample against the world.
#include "recording/stored_game.h"
#include "server/host/admin/inspector_harness.h"
#include "support/memory_recording.h"
#include "support/process.h"

namespace statecast::test {
namespace {

/// At 5 Hz, so that keyframes come every 300 ticks. The near guard looks up on tick 640, and the
/// game gains a state on tick 700.
MemoryRecording session_to_travel_in() {
  const std::vector<Override> slow{{"tick_rate", "5"}};
  const Content grown =
      game_of(edited(watch_files, "guard.yaml",
                     "states:\n  Calm:", "initial: Calm\nstates:\n  Asleep:\n  Calm:"),
              slow);
  return MemoryRecording::of_bots(
      game_of(watch_files, slow), 1000, 1, UINT64_MAX,
      [&](Ticks tick, std::vector<Command>& commands) {
        if (tick == 640)
          commands.emplace_back(
              Order{Order::Type::SetVariable, {2}, "noise", {Fixed::from_int(4).raw()}});
        if (tick == 700) commands.insert(commands.begin(), reload_of(grown));
      });
}

class TimeTravel : public testing::Test {
 protected:
  TimeTravel() {
    folder.write("a.screc", recording.bytes);
    ground.observer = [this](std::span<const Command> commands) { inspector.observe(commands); };
  }

  http::Response ask(std::string_view method, const std::string& path, std::string_view body = {}) {
    return answer_admin({method, "/admin/rooms" + path, "127.0.0.1", std::nullopt,
                         "Bearer " + std::string{admin_token}, body},
                        admin::Access{std::string{admin_token}, "localhost"},
                        [this](admin::ApiCall& call) { return session.answer(inspector, call); });
  }
  Json post(const std::string& path, std::string_view body = {}) {
    return Json::parse(*ask("POST", path, body).body);
  }
  /// Asks until the past has been worked out.
  Json complete(const std::string& path) {
    for (;;) {
      Json answer = Json::parse(*ask("GET", path).body);
      if (answer.at("complete") == true) return answer;
    }
  }
  Json account() {
    return {Json::parse(*ask("GET", "/entities/2").body), complete("/entities/2/history"),
            post("/pause")["reloaded_on"]};
  }
  void seek(Ticks tick) {
    ASSERT_EQ(post("/seek", fmt::format(R"({{"tick": {}}})", tick))["tick"], tick);
  }

  MemoryRecording recording = session_to_travel_in();
  std::istringstream file{recording.bytes};
  const Vocabulary vocabulary = Vocabulary::standard();
  admin::RecordingPlayback playback{file, vocabulary};
  RoomSimulator ground{playback.world(), &playback};
  Scratch folder;
  TestSession session{playback.content(), folder.path("a.screc")};
  admin::Inspector inspector{ground.replay_room(), playback, session};
};

TEST_F(TimeTravel, ItPlaysOnlyWhileSomeoneWatchesFollowsAPlayerAndStopsAtItsEnd) {
  ground.run(10);
  EXPECT_EQ(ground.now(), 0);
  Player& viewer = ground.connect();
  ground.run(20);
  EXPECT_TRUE(viewer.session.game()->is_replay);
  EXPECT_EQ(viewer.id(), EntityId{});
  EXPECT_THAT(viewer.session.entities(), testing::ElementsAre(1, 2, 4))
      << "the room, and those round the player";
  viewer.session.send("hello");
  post("/speed", R"({"speed": 16})");
  ground.run(70);
  EXPECT_EQ(ground.world().changes().hash, recording.hashes.back());
  EXPECT_TRUE(viewer.session.is_paused());
  EXPECT_THAT(viewer.take_log({2}), testing::HasSubstr("Look@640"));
  EXPECT_THAT(viewer.refusals, testing::ElementsAre("hello: this is a replay"));
}

TEST_F(TimeTravel, ASeekToAnyTickGivesItsHashAndCostsOneKeyframeIntervalAtMost) {
  Random random{5};
  for (const Ticks target : {Ticks{1000}, Ticks{0}, Ticks{600}, Ticks{601}, Ticks{700}, Ticks{699},
                             Ticks{901}, random.between(0, 1000)}) {
    Ticks steps = 0;
    playback.seek(Tick::from_word(target), [] {}, [&](std::span<const Command>) { ++steps; });
    EXPECT_EQ(ground.world().changes().hash, recording.hashes.at(target)) << target;
    EXPECT_LE(steps, 300) << target;
  }
  EXPECT_EQ(playback.problem(), "");
}

TEST_F(TimeTravel, ClientsAndTheInspectorShowTheTickThatWasSoughtOnEitherSideOfAReload) {
  const Player& viewer = ground.connect();
  ground.run(3);
  post("/pause");
  const auto shown = [&] {
    ground.run(2);
    const Json account = Json::parse(*ask("GET", "/entities/2").body);
    EXPECT_EQ(viewer.session.time(), ground.now());
    EXPECT_TRUE(viewer.session.sample(2, viewer.session.time())
                    .value()
                    .state(account["leaves"][0].get<std::string>()));
    return account;
  };
  seek(950);
  EXPECT_EQ(shown()["leaves"][0], "Look");
  EXPECT_TRUE(viewer.gaps.back().reloaded);

  seek(640);
  EXPECT_EQ(shown()["leaves"][0], "Look");
  EXPECT_EQ(post("/step", R"({"ticks": -1})")["tick"], 639);
  EXPECT_EQ(shown()["leaves"][0], "Calm");
  EXPECT_FALSE(viewer.gaps.back().reloaded);
  post("/step");
  EXPECT_EQ(shown()["leaves"][0], "Look");
}

TEST_F(TimeTravel, AnEntitysAccountIsTheSameHoweverItsTickIsReached) {
  ground.connect();
  complete("/entities/2/history");
  while (ground.now() < 901) ground.run();
  const Json played = account();
  EXPECT_THAT(lines_of(played[1]),
              testing::ElementsAre("0 [Calm] start", "640 [] set noise to 4",
                                   "640 [Alert/Look] Calm#0 noise=4", "700 [] reload"));
  post("/step", R"({"ticks": -1})");
  post("/step");
  ground.run();
  EXPECT_EQ(account(), played) << "back over a keyframe, and forward";
  for (const Ticks elsewhere : {0, 650, 1000}) {
    seek(elsewhere);
    seek(901);
    EXPECT_EQ(account(), played) << elsewhere;
  }
}

TEST_F(TimeTravel, TimelineMarksTheWholeRecording) {
  EXPECT_EQ(complete("/timeline?entity=2"), Json::parse(R"({
    "joins": [1], "reloads": [700], "complete": true,
    "transitions": [{"tick": 0, "state": "Calm"}, {"tick": 640, "state": "Look"}]})"));
}

TEST_F(TimeTravel, BreakpointStopsAFastReplayOnTheVeryTickAndNoSeek) {
  ground.connect();
  post("/breakpoints", R"({"entity": 2, "on": "condition", "what": "noise > 0"})");
  seek(1000);
  seek(603);
  post("/speed", R"({"speed": 16})");
  ground.run(10);
  EXPECT_EQ(ground.now(), 640);
}

TEST_F(TimeTravel, AClientsTimelineKeepsUpAtEachSpeed) {
  const Player& viewer = ground.connect({.is_live = true});
  for (const double speed : {4.0, 0.5, 1.0}) {
    post("/speed", fmt::format(R"({{"speed": {}}})", speed));
    ground.run(20);
    const double before = viewer.session.time();
    ground.run(20);
    EXPECT_NEAR(viewer.session.time() - before, 20 * speed, 1);
    EXPECT_EQ(viewer.session.speed(), speed);
  }
}

TEST_F(TimeTravel, ViewsCanFollowAnyEntity) {
  const Player& viewer = ground.connect();
  ground.run(3);
  EXPECT_EQ(post("/follow", R"({"entity": 3})")["replay"]["following"], 3);
  ground.run(2);
  EXPECT_THAT(viewer.session.entities(), testing::ElementsAre(1, 3));
}

TEST_F(TimeTravel, RefusesChangesAndWhatIsOutOfRange) {
  EXPECT_EQ(ask("POST", "/entities/2/force", R"({"state": "Look"})").status, Status::Conflict);
  EXPECT_EQ(post("/seek", R"({"tick": 1001})")["error"],
            R"("tick" must be a whole number from 0 to 1000)");
  EXPECT_EQ(ask("POST", "/speed", R"({"speed": 0})").status, Status::BadRequest);
  EXPECT_EQ(ask("POST", "/speed", R"({"speed": "2"})").status, Status::BadRequest);
}

}  // namespace
}  // namespace statecast::test
