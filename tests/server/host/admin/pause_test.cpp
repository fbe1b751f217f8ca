#include <sstream>

#include "recording/recorder.h"
#include "recording/replay.h"
#include "server/host/admin/inspector_harness.h"

namespace statecast::test {
namespace {

using Pause = InspectorHarness;

TEST_F(Pause, StopsTheWorldAndKeepsItsClients) {
  Player& player = ground.connect({.delay = 2});
  Player& mute = ground.connect();
  ground.run(10);
  EXPECT_EQ(post("/pause")["paused"], true);
  mute.muted = true;
  const std::size_t frames = player.frames_received;
  ground.run(20 * 30);
  EXPECT_EQ(ground.now(), 10);
  EXPECT_EQ(player.session.closure(), nullptr);
  EXPECT_TRUE(player.session.is_paused());
  EXPECT_EQ(player.session.complete_tick(), 10U);
  EXPECT_NEAR(static_cast<double>(player.frames_received - frames), 20 * 4, 10) << "heartbeats";
  EXPECT_NE(mute.session.closure(), nullptr) << "silence is still timed";

  post("/resume");
  ground.run(3);
  EXPECT_EQ(ground.now(), 13);
  EXPECT_FALSE(player.session.is_paused());
}

TEST_F(Pause, StepsAddUpAndEachReachesTheClients) {
  const Player& player = ground.connect();
  ground.run(10);
  post("/step");
  auto status = post("/step", R"({"ticks": 2})");
  EXPECT_EQ(status.erase("epoch"), 1U) << "its value is opaque";
  EXPECT_EQ(status.dump(),
            R"({"tick":10,"tick_rate":30,"paused":true,"steps_left":3,"waiting_orders":0,)"
            R"("reloaded_on":null,"errors":[],"replay":null,)"
            R"("recorded_from":null,"breakpoints":[],"reload_waiting":false,"stopped_by":null})");
  for (const std::uint32_t tick : {11, 12, 13, 13}) {
    ground.run();
    EXPECT_EQ(ground.now(), tick);
    EXPECT_EQ(player.session.complete_tick(), tick);
    EXPECT_TRUE(player.session.is_paused());
  }
}

TEST_F(Pause, NewcomersSeeTheStillWorldAndGetThePlayersThatTheyWerePromised) {
  Player& early = ground.connect();
  ground.run(3);
  ground.hang_up(early);  // So that one of them takes a slot that has been used.
  ground.run(3);
  post("/pause");
  Player& fickle = ground.connect();
  Player& patient = ground.connect();
  ground.run(2);
  EXPECT_EQ(ground.now(), 6);
  EXPECT_EQ(patient.take_log({2}), "enter@6");
  ground.hang_up(fickle);

  post("/resume");
  const Player& late = ground.connect();
  ground.run();
  EXPECT_EQ(ground.world().changes().joined, (std::vector{fickle.id(), patient.id(), late.id()}));
  EXPECT_EQ(patient.take_log(patient.id()), "enter@7 Here@7");
  ground.run();
  EXPECT_EQ(ground.world().population().find(fickle.id()), nullptr);
}

class PauseInASmallRoom : public InspectorHarness {
 protected:
  PauseInASmallRoom() : InspectorHarness(game_of(watch_files, {{"max_players", "1"}})) {}
};

TEST_F(PauseInASmallRoom, SeatThatWasPromisedIsTakenUntilTheNextTick) {
  post("/pause");
  Player& first = ground.connect();
  ground.run();
  ground.hang_up(first);
  const Player& second = ground.connect();
  ground.run();
  ASSERT_NE(second.session.closure(), nullptr);
  EXPECT_EQ(second.session.closure()->reason, client::Reason::Full);
}

TEST_F(Pause, SessionWithPausesStepsAndOrdersReplays) {
  std::stringstream recording;
  Recorder recorder{{[&](std::span<const std::uint8_t> bytes) {
                      recording << std::string{bytes.begin(), bytes.end()};
                    }},
                    ground.content().sources,
                    ground.world()};
  ground.observer = [&](std::span<const Command> commands) {
    inspector.observe(commands);
    recorder.record(commands);
  };
  ground.connect();
  ground.run(20);
  post("/pause");
  post("/entities/2/force", R"({"state": "Look"})");
  Player& newcomer = ground.connect();
  ground.run(50);
  newcomer.session.set_stick("move", 1, 0);
  post("/step", R"({"ticks": 5})");
  ground.run(50);
  post("/entities/3/set", R"({"variable": "noise", "value": 4})");
  post("/resume");
  ground.run(20);
  recorder.finish();

  const ReplayResult result = replay(recording, Vocabulary::standard());
  EXPECT_TRUE(result.ok()) << result.error;
  EXPECT_EQ(result.ticks.number, 45);
  EXPECT_EQ(result.hash, ground.world().changes().hash);
  EXPECT_EQ(get("/entities/3")["leaves"].dump(), R"(["Look"])");
}

}  // namespace
}  // namespace statecast::test
