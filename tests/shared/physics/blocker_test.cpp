// Doors, and what they stop.
#include <gmock/gmock.h>

#include "support/levels.h"
#include "world/bots.h"

namespace statecast::test {
namespace {

constexpr EntityId door{1};
constexpr EntityId behind_door{2};

/// A wall along X with a doorway in its middle. If it is not `whole`, there is a way round its end.
Files doorway_game(const std::string& npc, bool whole = true, const std::string& first = "Shut") {
  Files files = level_game(
      fmt::format(R"(
  width: 30
  depth: 30
  boxes: [{{ at: [-9, 0, 0], size: [14, 3, 0.5] }}, {{ at: [{}, 0, 0], size: [{}, 3, 0.5] }}]
  entities:
    door: {{ kind: door, at: [0, 0, 0], blocker: {{ size: [4, 3, 0.02] }} }})",
                  whole ? 9 : 6, whole ? 14 : 8),
      "players: { kind: player, at: [0, 0, -3] }\nspawn: { kind: npc, at: [0, 0, 8] }", npc);
  std::string& game = files["game.yaml"];
  game.insert(game.find("npc: npc.yaml"), "door: door.yaml, ");
  files["door.yaml"] = "behaviour: door\nnoticeable: false\ninitial: " + first + R"(
transitions: { event: vanish, run: remove }
states: { Shut: { blocks: true }, Open: })";
  return files;
}

constexpr const char* crosser = R"(
states:
  Cross:
    do: { move_to: { target: [0, 0, -8], speed: 4 } }
    transitions: [{ to: There, when: done }, { to: Stuck, when: failed }]
  There:
  Stuck:)";

TEST(Blockers, ADoorThatClosesOnAPathMakesTheWalkerPlanAgain) {
  TestWorld sim{game_of(doorway_game(crosser, false, "Open"))};
  sim.run(30);
  EXPECT_EQ(sim.position(behind_door).x, Fixed{}) << "it is going straight through";
  sim.force("Shut", door);
  double furthest = 0;
  for (int i = 0; i < 400; ++i) {
    sim.run();
    furthest = std::max(furthest, sim.position(behind_door).x.to_double());
  }
  EXPECT_GT(furthest, 10) << "round the end of the wall";
  EXPECT_EQ(sim.state(behind_door), "There");
}

TEST(Blockers, WorldsOfOneGameEachKeepTheirOwnDoors) {
  const Content content = game_of(doorway_game(crosser));
  const auto shut = content.game->kinds[0].navmesh->pathfinder();
  const auto open = content.game->kinds[0].navmesh->pathfinder();
  shut->set_closed(0, true);
  for (int turn = 0; turn < 2; ++turn) {
    const Path& blocked = shut->search({point(0, 0, 8), point(0, 0, -8)}).path;
    EXPECT_TRUE(open->search({point(0, 0, 8), point(0, 0, -8)}).path.arrives);
    EXPECT_FALSE(blocked.arrives);
  }
}

TEST(Blockers, ADoorThatClosesBehindAWalkerCostsItNoSearch) {
  TestWorld sim{game_of(doorway_game(crosser, false, "Open"))};
  sim.run(80);
  sim.force("Shut", door);
  sim.run(50);
  EXPECT_EQ(sim.world().level().searches(), 0);
  EXPECT_EQ(sim.state(behind_door), "There");
}

TEST(Blockers, WithNoOtherWayTheWalkerFailsAtTheDoor) {
  TestWorld sim{game_of(doorway_game(crosser))};
  sim.run(120);
  EXPECT_EQ(sim.state(behind_door), "Stuck");
  EXPECT_NEAR(sim.position(behind_door).z.to_double(), 0.6, 0.25);
}

TEST(Blockers, ADoorThatOpensInTimeLetsTheWalkerThrough) {
  TestWorld sim{game_of(doorway_game(crosser))};
  sim.run(30);
  sim.force("Open", door);
  sim.run(120);
  EXPECT_EQ(sim.state(behind_door), "There");
}

TEST(Blockers, APlayerWhoLeansOnADoorGoesOnWhenItOpensOrIsRemoved) {
  for (const bool removed : {false, true}) {
    TestWorld sim{game_of(doorway_game("", true), {{"player.speed", "250"}})};
    const EntityId player = sim.join();
    push(sim, player, 0, 1);
    sim.run(60);
    EXPECT_NEAR(sim.position(player).z.to_double(), -0.41, 0.01);
    removed ? sim.send("vanish", door) : sim.force("Open", door);
    sim.run(3);
    EXPECT_GT(sim.position(player).z.to_double(), 5);
  }
}

TEST(Blockers, OneWhoIsShutInWalksOutAndCannotComeBack) {
  TestWorld sim{game_of(doorway_game("", true, "Open"))};
  const EntityId player = sim.join();
  push(sim, player, 0, 1);
  sim.run(15);
  ASSERT_EQ(sim.position(player).z, Fixed{});
  push(sim, player, 0, 0);
  sim.force("Shut", door);
  sim.run(5);
  push(sim, player, 0, 1);
  sim.run(10);
  EXPECT_GT(sim.position(player).z.to_double(), 1);
  push(sim, player, 0.3, -1);
  sim.run(60);
  EXPECT_GT(sim.position(player).z.to_double(), 0.4);
}

TEST(Blockers, AShutDoorHidesWhatIsBehindIt) {
  TestWorld sim{
      game_of(doorway_game("\nsenses: { seen: { sight: { notices: player, range: 20 } } }"))};
  sim.join();
  sim.run(3);
  EXPECT_EQ(sim.get("seen.visible", behind_door), "false");
  sim.force("Open", door);
  sim.run(2);
  EXPECT_EQ(sim.get("seen.visible", behind_door), "true");
}

TEST(Blockers, AShutDoorCanSeeBeFoundAndBeShotAnywhere) {
  Files files = doorway_game(R"(
variables: { near: int, shot: entity }
transitions:
  event: look
  run:
    - find: { sphere: 9, kinds: door, count: near }
    - find: { ray: 20, direction: [1.5, 0, -8], nearest: shot })");
  files["door.yaml"] =
      "behaviour: door\nblocks: true\nsenses: { seen: { sight: { notices: npc, range: 9 } } }";
  TestWorld sim{game_of(files)};
  sim.run();
  sim.send("look", behind_door);
  sim.run();
  EXPECT_EQ(sim.get("near", behind_door) + " " + sim.get("shot", behind_door), "1 #1");
  EXPECT_EQ(sim.get("seen.visible", door), "true");
}

TEST(Blockers, OneThatNothingWouldCloseIsRefused) {
  Files files = doorway_game("");
  files["door.yaml"] = "behaviour: door";
  EXPECT_THAT(errors_of(files), testing::HasSubstr(R"(no state of door has "blocks: true")"));
}

TEST(Blockers, TheyNeedNoOtherSolid) {
  Files files = doorway_game(crosser);
  std::string& game = files["game.yaml"];
  game.erase(game.find("  boxes"), game.find("  entities") - game.find("  boxes"));
  TestWorld sim{game_of(files)};
  sim.run(200);
  EXPECT_EQ(sim.state(behind_door), "There");
  EXPECT_GT(sim.world().level().searches(), 0);
}

TEST(Brawl, SleepingEqualsPollingWithDoorsZonesStonesAndKnockback) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    TestWorld sim{example("../tests/determinism/brawl"), seed};
    Bots bots{sim.world(), 3, seed};
    while (sim.now() < 900) {
      for (const Command& command : bots.next_commands()) sim.command(command);
      sim.run();
    }
    double blows = 0;
    for (std::uint32_t fighter = 2; fighter < 10; ++fighter)
      blows += sim.number("blows", {fighter});
    EXPECT_GT(blows, 0);
    EXPECT_GT(sim.number("passed", door), 0);
    EXPECT_THAT(sim.faults(), testing::IsEmpty());
  }
}

}  // namespace
}  // namespace statecast::test
