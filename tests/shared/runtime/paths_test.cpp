// Links, floors, walks that cannot end well, and levels that are far away or closed.
#include <gmock/gmock.h>

#include "support/levels.h"

namespace statecast::test {
namespace {

/// Two towers 3 m apart. A ladder leads up the first, a jump across, and a drop off the second.
constexpr const char* towers = R"(
  width: 30
  depth: 30
  boxes: [{ at: [0, 0, 0], size: [4, 4, 4] }, { at: [7, 0, 0], size: [4, 5, 4] }]
  links:
    - { type: ladder, from: [-2.5, 0, 0], to: [-1.5, 4, 0] }
    - { type: jump, from: [1.5, 4, 0], to: [5.5, 5, 0] }
    - { type: drop, from: [8.5, 5, 0], to: [10, 0, 0] })";

Files climber(const std::string& level = towers) {
  const Files files = level_game(level, "spawn: { kind: npc, at: [-8, 0, 0] }", errand_runner);
  return edited(files, "npc.yaml", "transitions: { event: go, to: Going, reenter: true }",
                R"(transitions:
  - { event: go, to: Going, reenter: true }
  - { event: link.ladder, run: { emit: climbs } }
  - { event: link.jump, run: { emit: jumps } }
  - { event: link.drop, run: { emit: drops } }
  - { event: link.done, run: { emit: lands } })");
}

TEST(Links, AWalkerTakesThemAndItsBehaviourHears) {
  TestWorld sim{game_of(climber())};
  EXPECT_EQ(run_errand(sim, point(7, 5, 1)), "There");
  EXPECT_THAT(
      sim.take_log(),
      testing::MatchesRegex(
          "Idle@0 Going@1 climbs@[0-9]+ lands@[0-9]+ jumps@[0-9]+ lands@[0-9]+ There@[0-9]+"));
  EXPECT_LT(metres_between(sim.position(), point(7, 5, 1)), 0.1);
  EXPECT_EQ(run_errand(sim, point(12, 0, 0)), "There");
  EXPECT_THAT(sim.take_log(), testing::HasSubstr("drops"));
  EXPECT_EQ(run_errand(sim, point(7, 5, 1)), "There") << "a drop is not climbed";
  EXPECT_THAT(sim.take_log(), testing::HasSubstr("climbs"));
  EXPECT_EQ(run_errand(sim, point(-4, 0, 0)), "There");
  EXPECT_THAT(sim.take_log(), testing::MatchesRegex(".*jumps.*climbs.*")) << "both ways";
}

TEST(Links, ABodyTakesOnlyTheTypesThatItLists) {
  TestWorld sim{game_of(with_body(climber(), "npc", "{ links: [jump, drop] }"))};
  EXPECT_EQ(run_errand(sim, point(0, 4, 0)), "Stuck");
}

TEST(Links, OneThatLeadsThroughASolidIsGivenUp) {
  std::string level = towers;
  level.insert(level.find("{ at: [7"), "{ at: [3.5, 0, 0], size: [0.2, 12, 4] }, ");
  TestWorld sim{game_of(climber(level))};
  EXPECT_EQ(run_errand(sim, point(7, 5, 1)), "Stuck");
  EXPECT_LT(sim.position().x.to_double(), 3.1);
}

TEST(Links, AFollowerFinishesOneBeforeItTurns) {
  TestWorld sim{game_of(level_game(
      towers, "spawn: [{ kind: npc, at: [-8, 0, 0] }, { kind: player, at: [0, 4, 0] }]",
      "\nsenses: { prey: { sight: { notices: player, range: 50, through_walls: true } } }"
      "\ndo: [{ wait: 1 tick }, { follow: { target: prey, speed: 4, stop_at: 1 } }]"))};
  while (sim.position().y < Fixed::one() && sim.now() < 200) sim.run();
  push(sim, {2}, 0, 1);
  Fixed highest;
  for (int tick = 0; tick < 90; ++tick, sim.run()) highest = std::max(highest, sim.position().y);
  EXPECT_EQ(highest, Fixed::from_int(4));
}

TEST(Links, EveryBodyTakesOneWhoseEndsAreWithinTwoMetresOfTheFloor) {
  for (const char* body : {"{}", "{ radius: 0.1, height: 0.3 }"}) {
    for (const char* foot : {"[-2.5, 1.9, 0]", "[-1.9, 0, 0]"}) {
      const Files files = edited(climber(), "game.yaml", "[-2.5, 0, 0]", foot);
      TestWorld sim{game_of(with_body(files, "npc", body))};
      EXPECT_EQ(run_errand(sim, point(0, 4, 0)), "There") << body << foot;
    }
  }
}

TEST(Links, ALongJumpLandsAtAnyTickRate) {
  for (const char* rate : {"10", "13", "60"}) {
    for (const int gap : {4, 7, 10}) {
      const std::string level = fmt::format(
          "{{ boxes: [{{ at: [-2, 0, 0], size: [4, 5, 4] }}, "
          "{{ at: [{0} + 2, 0, 0], size: [4, 5, 4] }}], "
          "links: {{ type: jump, from: [-0.5, 5, 0], to: [{0} + 0.5, 5, 0] }} }}",
          gap);
      const Files files = level_game(level, "spawn: { kind: npc, at: [-3, 5, 0] }", errand_runner);
      TestWorld sim{
          game_of(with_body(files, "npc", "{ radius: 0.1, height: 0.3 }"), {{"tick_rate", rate}})};
      EXPECT_EQ(run_errand(sim, point(gap + 3, 5, 0)), "There") << gap << " m at " << rate;
    }
  }
}

TEST(Links, MistakesAreNamed) {
  const auto errors = [](const std::string& from, const std::string& to) {
    return errors_of(edited(climber(), "game.yaml", from, to));
  };
  EXPECT_THAT(errors("[5.5, 5, 0]", "[5.5, 9, 0]"),
              testing::HasSubstr("is more than 2 m from anywhere to stand"));
  EXPECT_THAT(errors("type: ladder", "type: drop"), testing::HasSubstr("a drop leads only down"));
}

TEST(Paths, AGoalBesideAThinWallIsOnItsOwnSideOfIt) {
  for (const double offset : {0.0, 0.05, 0.1, 0.15}) {
    const std::string level =
        fmt::format("{{ boxes: {{ at: [0, 0, {}], size: [12, 3, 0.02] }} }}", offset);
    for (const double side : {-1, 1}) {
      TestWorld sim{game_of(level_game(
          level, fmt::format("spawn: {{ kind: npc, at: [0, 0, {}] }}", -4 * side), errand_runner))};
      EXPECT_EQ(run_errand(sim, point(0, 0, offset + side * 0.03)), "There");
      EXPECT_GT(sim.position().z.to_double() * side, 0.2) << offset;
    }
  }
}

TEST(Paths, KeepingApartStopsAtWallsAndFloors) {
  const std::string level =
      "{ boxes: [{ at: [0, 0, 0], size: [9, 3, 0.1] }, { at: [9, 1, 0], size: [4, 0.1, 4] }] }";
  const Files files = level_game(level, R"(spawn:
  - { kind: npc, at: [0, 0, -0.6] }
  - { kind: npc, at: [0, 0, 0.6] }
  - { kind: npc, at: [9, 0, 0] }
  - { kind: npc, at: [9, 1.1, 0.1] })",
                                 "\nkeep_apart: 2");
  TestWorld sim{game_of(with_body(files, "npc", "{ height: 0.9 }"))};
  sim.run(30);
  for (std::uint32_t id = 1; id <= 4; ++id)
    EXPECT_EQ(metres_between(sim.position({id}), sim.entity({id}).actor.home), 0) << id;
}

TEST(Paths, ACrowdThatIsSentToOneSpotAllEnd) {
  TestWorld sim{
      game_of(level_game("{ width: 20, depth: 20, boxes: { at: [0, 0, 3], size: [6, 3, 1] } }",
                         "spawn: { kind: npc, at: anywhere, count: 12 }",
                         std::string{errand_runner} + "\nkeep_apart: 1.2"))};
  for (std::uint32_t id = 1; id <= 12; ++id) send_to(sim, {}, {id});
  sim.run(900);
  for (std::uint32_t id = 1; id <= 12; ++id) EXPECT_NE(sim.state({id}), "Going") << id;
}

TEST(Paths, ACrowdQueuesThroughADoor) {
  const std::string wall =
      "{ width: 40, depth: 40, boxes: [{ at: [-10.3, 0, 0], size: [19.4, 5, 0.4] }, "
      "{ at: [10.3, 0, 0], size: [19.4, 5, 0.4] }] }";
  for (const auto& [count, body, keys] :
       {std::tuple{20, "{}", "\nkeep_apart: 0.9"}, {5, "{ solid: true }", ""}}) {
    std::string spawns = "spawn:";
    for (int i = 0; i < count; ++i)
      spawns +=
          fmt::format("\n  - {{ kind: npc, at: [{} * 1.5 - 3, 0, -4 - {} * 1.5] }}", i % 5, i / 5);
    TestWorld sim{game_of(
        with_body(level_game(wall, spawns, std::string{errand_runner} + keys), "npc", body))};
    const auto walker = [](int i) { return EntityId{static_cast<std::uint32_t>(i + 1)}; };
    for (int i = 0; i < count; ++i) {
      const int row = i / 5;
      send_to(sim, point(i % 5 * 3 - 6, 0, 18 - row * 3), walker(i));
    }
    sim.run(900);
    for (int i = 0; i < count; ++i) EXPECT_EQ(sim.state(walker(i)), "There") << body << i;
  }
}

TEST(Paths, AFleeingBodyRunsPastItsThreatIfThatIsTheOnlyWayOut) {
  const std::string alley =
      "{ width: 40, depth: 60, boxes: [{ at: [-2, 0, 0], size: [0.3, 3, 12] }, { at: [2, 0, 0], "
      "size: [0.3, 3, 12] }, { at: [0, 0, 6], size: [4, 3, 0.3] }] }";
  TestWorld sim{
      game_of(level_game(alley, "spawn: { kind: npc, at: [0, 0, 3] }",
                         "\nstates: { Run: { do: { flee: { from: [0, 0, 0], speed: 6, distance: 15 "
                         "} }, transitions: { to: Safe, when: done } }, Safe: }"))};
  sim.run(200);
  EXPECT_EQ(sim.state(), "Safe");
  EXPECT_NEAR(length(sim.position()).to_double(), 15.5, 0.6);
}

/// Nobody can get onto the pen at [0, 2, 43], so a search for it visits the whole wood.
std::string wood() {
  std::string level = "{ width: 90, depth: 90, boxes: [{ at: [0, 0, 43], size: [3, 2, 3] },";
  for (int tree = 0; tree < 676; ++tree)
    level += fmt::format("{{ at: [{}, 0, {}], size: [0.5, 3, 0.5] }},", tree % 26 * 3 - 38,
                         tree / 26 * 3 - 38);
  return level + "] }";
}

TEST(Paths, LongSearchesOnEveryTickDoNotKeepAWalkerWaiting) {
  const Files files = level_game(wood(), R"(settings: { paths_per_tick: 2 }
spawn:
  - { kind: npc, at: [2.5, 0, 2.5] }
  - { kind: player, at: [0, 2, 43] }
  - { kind: watcher, count: 10 })",
                                 errand_runner);
  TestWorld sim{game_of(with_kind(files, "watcher", "{}",
                                  "\nsenses: { prey: { sight: { notices: player, range: 60, "
                                  "through_walls: true, path_distance: true } } }"))};
  sim.run(5);
  send_to(sim, point(5.5, 0, 5.5));
  sim.run(90);
  EXPECT_EQ(sim.state(), "There");
}

TEST(Paths, ALongSearchMakesTheOthersOfItsTickWait) {
  const Content content = game_of(level_game(
      wood(),
      "settings: { paths_per_tick: 2 }\nspawn: { kind: npc, count: 2, with: { goal: [0, 2, 43] } }",
      std::string{errand_runner} + "\ninitial: Going"));
  const auto pathfinder = content.game->kinds[0].navmesh->pathfinder();
  ASSERT_GT(pathfinder->search({{}, point(0, 2, 43)}).polygons_visited,
            2 * limits::polygons_per_search);
  TestWorld sim{content};
  EXPECT_NE(sim.position({1}), Vec3{});
  EXPECT_EQ(sim.position({2}), Vec3{});
  sim.run();
  EXPECT_NE(sim.position({2}), Vec3{});
}

TEST(Paths, ALevelFarFromTheOriginIsWalkedAsOneBesideIt) {
  const auto trip = [](int x, int y, int z) {
    const std::string level = fmt::format(
        "{{ ground: false, width: 30, depth: 30, boxes: [{{ at: [{0}, {1} - 1, {2}], size: [30, 1, "
        "30] }}, {{ at: [{0}, {1}, {2}], size: [9, 3, 1] }}] }}",
        x, y, z);
    Files files = level_game(
        level,
        fmt::format("room: room.yaml\nspawn: {{ kind: npc, at: [{}, {}, {}] }}", x, y, z - 5),
        errand_runner);
    files["room.yaml"] = fmt::format(
        "behaviour: room\nvariables: {{ near: int }}\nupdate: {{ find: {{ sphere: 2, at: [{}, {}, "
        "{}], count: near }} }}",
        x, y, z + 5);
    TestWorld sim{game_of(files)};
    EXPECT_EQ(run_errand(sim, point(x + 1, y, z + 5), {2}), "There");
    EXPECT_EQ(sim.get("near"), "1");
    return std::pair{sim.now(), sim.position({2}) - point(x, y, z)};
  };
  EXPECT_EQ(trip(15'000, -9000, -12'000), trip(0, 0, 0));
}

TEST(Zones, ASphereIsSweptAndSoIsAZoneThatMoves) {
  const std::string zone = R"(
variables: { entries: int }
senses: { near: { zone: { sphere: 0.2, kinds: player } } }
transitions: { event: near.entered, run: { set: { entries: entries + 1 } } })";
  TestWorld still{
      game_of(level_game("{}", "spawn: [{ kind: npc, at: [0, 0, 7] }, { kind: player }]", zone),
              {{"player.speed", "90"}})};
  push(still, {2}, 0, 1);
  TestWorld moving{game_of(level_game(
      "{}",
      "spawn: [{ kind: npc }, { kind: player, at: [0, 0, 7] }, { kind: player, at: [0.3, 0, 13] }]",
      zone + "\ndo: { move: { direction: [0, 0, 1], speed: 90 } }"))};
  for (TestWorld* sim : {&still, &moving}) {
    sim->run(10);
    EXPECT_EQ(sim->get("entries"), "1");
  }
}

}  // namespace
}  // namespace statecast::test
