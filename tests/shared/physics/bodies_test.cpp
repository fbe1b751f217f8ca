// Kinds with bodies of their own: sizes, gravity and floating.
#include "support/bodies.h"

#include <gmock/gmock.h>

namespace statecast::test::bodies {
namespace {

TEST(Bodies, EachSizeHasItsOwnWayThroughAWall) {
  // The wall has a hole for a rat at x = 0, a door at x = 6, and an end at x = 14.
  const std::string level = R"({ width: 40, depth: 30, boxes: [
    { at: [-10.1, 0, 0], size: [19.8, 5, 1] }, { at: [0, 0.4, 0], size: [0.4, 4.6, 1] },
    { at: [2.85, 0, 0], size: [5.3, 5, 1] }, { at: [10.25, 0, 0], size: [7.5, 5, 1] }] })";
  for (const auto& [body, crossing] :
       {std::pair{"{ radius: 0.1, height: 0.3 }", 0}, {"{}", 6}, {ogre_body, 16}}) {
    TestWorld sim{game_of(with_body(
        level_game(level, "spawn: { kind: npc, at: [0, 0, -6] }", errand_runner), "npc", body))};
    send_to(sim, point(0, 0, 6));
    while (sim.position().z < Fixed{} && sim.state() == "Going") sim.run();
    EXPECT_NEAR(sim.position().x.to_double(), crossing, 0.5) << body;
    sim.run(300);
    EXPECT_EQ(sim.state(), "There") << body;
  }
}

TEST(Bodies, ACorridorOfOneMetreIsWalkedByAnyBodyThatFitsIt) {
  for (const int yaw : {0, 7, 20, 33, 45}) {
    // It has a right-angled bend, and no way round.
    const auto wall = [&](double x, double z, double width, double depth) {
      const Vec3 at = turned_to(point(x, 0, z), heading(Fixed::from_int(yaw)));
      return fmt::format("{{ at: [{}, 0, {}], size: [{}, 3, {}], yaw: {} }},", to_string(at.x),
                         to_string(at.z), width, depth, yaw);
    };
    const std::string level = "{ width: 24, depth: 24, boxes: [" + wall(-1, -1, 1, 7) +
                              wall(1, -2, 1, 5) + wall(2, 2, 7, 1) + wall(3, 0, 5, 1) +
                              wall(6, 1, 1, 3) + "] }";
    for (const auto& [radius, fits] : {std::pair{0.4, true}, {0.48, true}, {0.52, false}}) {
      const Files files = level_game(level, "spawn: { kind: npc, at: [-4, 0, -8] }", errand_runner);
      TestWorld sim{game_of(with_body(files, "npc", fmt::format("{{ radius: {} }}", radius)))};
      const Vec3 goal = turned_to(point(4, 0, 1), heading(Fixed::from_int(yaw)));
      EXPECT_EQ(run_errand(sim, goal), fits ? "There" : "Stuck") << radius << " at " << yaw;
    }
  }
}

TEST(Bodies, EyesAndRaysGoByTheBodysSize) {
  const std::string watcher = R"(
senses: { seen: { sight: { notices: player, range: 20 } } }
variables: { shot: entity }
update: { find: { ray: 20, at: "position + [0, 3, 0]", direction: [0, 0, -1], nearest: shot } })";
  const std::string level = "{ boxes: { at: [0, 0, 0], size: [9, 2, 0.5] } }";
  TestWorld tall = beside("[0, 0, -5]", "[0, 0, 3]", ogre_body, watcher, level);
  TestWorld small = beside("[0, 0, -5]", "[0, 0, 3]", "{}", watcher, level);
  Files files = level_game(
      level, "spawn: [{ kind: player, at: [1.2, 0, -5] }, { kind: npc, at: [0, 0, 3] }]", watcher);
  TestWorld giant{game_of(with_body(files, "player", ogre_body))};
  for (TestWorld* sim : {&tall, &small, &giant}) sim->run();
  EXPECT_EQ(tall.get("seen.visible", other_body) + " " + tall.get("shot", other_body),
            "true nobody");
  EXPECT_EQ(small.get("seen.visible", other_body), "false");
  EXPECT_EQ(giant.get("seen.visible", other_body) + " " + giant.get("shot", other_body), "true #1");
}

TEST(Bodies, AKindWithNoLookIsDrawnAsItsBody) {
  const auto look_of = [](const std::string& body) {
    const Content content = game_of(with_kind(level_game("{}", ""), "thing", body));
    return content.game->find_kind("thing")->look.value();
  };
  const Look ogre = look_of("{ radius: 1.5, height: 4 }");
  EXPECT_EQ(ogre.shape, Look::Shape::Figure);
  EXPECT_EQ(ogre.size, point(3, 4, 3));
  const Look raft = look_of("{ box: [3, 1, 2] }");
  EXPECT_EQ(raft.shape, Look::Shape::Box);
  EXPECT_EQ(raft.size, point(3, 1, 2));
}

TEST(Bodies, GravityIsTheBodysOwn) {
  TestWorld sim = beside("[0, 20, 0]", "[5, 20, 0]", "{ gravity: 5 }");
  sim.run(29);
  EXPECT_NEAR(sim.position(hero).y.to_double(), 10, 0.001);
  EXPECT_NEAR(sim.position(other_body).y.to_double(), 17.5, 0.001);
}

TEST(Bodies, APickupFloatsAndSleeps) {
  TestWorld sim = beside("[0, 0, 0]", "[5, 0.3, 0]", "{ gravity: 0 }", "", far_rock);
  sim.run(60);
  EXPECT_EQ(sim.position(other_body), point(5, 0.3, 0));
  EXPECT_EQ(sim.wakes(other_body), 0);
}

TEST(Bodies, WhatFloatsFliesStraightToAPointButNotThroughAWall) {
  const std::string level = "{ boxes: { at: [0, 0, 5], size: [9, 9, 1] } }";
  TestWorld sim =
      beside("[9, 0, 0]", "[0, 1, 0]", "{ gravity: 0, height: 0.5 }", errand_runner, level);
  EXPECT_EQ(run_errand(sim, point(1, 6, 2), other_body), "There");
  EXPECT_LT(metres_between(sim.position(other_body), point(1, 6, 2)), 0.001);
  EXPECT_EQ(run_errand(sim, point(1, 6, 9), other_body), "Stuck");
}

TEST(Bodies, APropNeedsNoNavmeshButCannotBePutInsideASolid) {
  const auto with_crate_at = [](const std::string& place) {
    return with_kind(level_game(far_rock, "spawn: { kind: crate, at: " + place + " }"), "crate",
                     "{ box: [0.5, 0.5, 0.5], solid: true }");
  };
  EXPECT_EQ(game_of(with_crate_at("[25, 1, 25]")).game->find_kind("crate")->navmesh, nullptr);
  EXPECT_THAT(errors_of(with_crate_at("[25, 0, 25]")), testing::HasSubstr("is inside a solid"));
}

TEST(Bodies, ABlastStopsAtACeilingThatIsLowerThanTheUsualStep) {
  const Files files = level_game(
      "{ boxes: { at: [0, 0.35, 0], size: [20, 0.05, 20] } }",
      "spawn: [{ kind: npc }, { kind: npc, at: [3, 0, 0] }, { kind: npc, at: [1, 0.4, 0] }]",
      "\nvariables: { near: entity }\nupdate: { find: { sphere: 8, nearest: near } }");
  TestWorld sim{game_of(with_body(files, "npc", "{ radius: 0.1, height: 0.3 }"))};
  sim.run();
  EXPECT_EQ(sim.get("near"), "#2");
}

TEST(Bodies, AReloadThatChangesABodyPlansItsPathsAgain) {
  const std::string level =
      "{ width: 30, depth: 30, boxes: [{ at: [-5, 0, 0], size: [8, 3, 1] }, { at: [5, 0, 0], "
      "size: [8, 3, 1] }] }";
  const Files files =
      level_game(level, "spawn: { kind: npc, at: [0, 0, -8], with: { goal: [0, 0, 8] } }",
                 std::string{errand_runner} + "\ninitial: Going");
  const Content small = game_of(files);
  const Content large = game_of(with_body(files, "npc", "{ radius: 1.2 }"));
  World world{*small.game};
  world.step(std::array{Command{Reload{.game = large.game}}});
  while (world.now().number < 400) world.step();
  EXPECT_LT(
      metres_between(world.inspect(*world.population().find(hero)).position(), point(0, 0, 8)),
      0.2);
}

TEST(Bodies, MistakesAreNamed) {
  const auto errors = [](const std::string& body) {
    return errors_of(with_body(level_game("{}", ""), "npc", body));
  };
  using testing::HasSubstr;
  EXPECT_THAT(errors("{ box: [1, 1, 1], radius: 2 }"),
              HasSubstr(R"(a "box" gives the whole size; remove "radius")"));
  EXPECT_THAT(errors("{ height: 0.4, step: 0.45 }"),
              HasSubstr("step must be less than its height"));
  EXPECT_THAT(errors("{ one_way: true }"), HasSubstr(R"(only a solid "box" can be one-way)"));
  EXPECT_THAT(errors("{ slope: 90 }"), HasSubstr("85"));
  EXPECT_THAT(errors("{ links: ladders }"), HasSubstr(R"(did you mean "ladder")"));
}

}  // namespace
}  // namespace statecast::test::bodies
