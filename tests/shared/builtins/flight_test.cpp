// Launched bodies, and impulses.
#include <gmock/gmock.h>

#include "support/levels.h"

namespace statecast::test {
namespace {

constexpr EntityId mark{2};
constexpr const char* open_ground = "{ width: 400, depth: 400 }";

/// An archer at the origin shoots on tick 1. Whatever else is spawned is a "mark".
class Butts : public TestWorld {
 public:
  Butts(const std::string& level, const std::string& flight, const std::string& marks = "",
        const std::string& moving = "")
      : TestWorld(game_of({{"game.yaml", fmt::format(R"(
game: range
level: {}
kinds: {{ archer: archer.yaml, arrow: arrow.yaml, mark: mark.yaml }}
spawn: [{{ kind: archer }}, {}])",
                                                     level, marks)},
                           {"archer.yaml", R"(
behaviour: archer
transitions: { after: 1 tick, run: { spawn: { kind: arrow, at: [0, 1, 0] } } })"},
                           {"mark.yaml", R"(
behaviour: mark
variables: { team: int, hits: int }
transitions: { event: hit, run: { set: { hits: hits + 1 } } }
)" + moving},
                           {"arrow.yaml", fmt::format(R"(
behaviour: arrow
variables: {{ team: int, end: vector }}
states:
  Flying:
    do: {{ fly: {{ {}, hit: {{ send: {{ event: hit, to: other }} }} }} }}
    exit: {{ set: {{ end: position }} }}
    transitions: [{{ to: Struck, when: done }}, {{ to: Missed, when: failed }}]
  Struck:
  Missed:)",
                                                      flight)}})) {
    run();
    arrow = world().changes().spawned.at(0);
    for (int i = 0; i < 300 && state(arrow) == "Flying"; ++i) run();
    const EntityView self = world().inspect(entity(arrow));
    const auto part = [&](std::size_t i) {
      return Fixed::from_raw(self.get(self.variable("end"), i));
    };
    end = {part(0), part(1), part(2)};
    run();
  }

  EntityId arrow;
  Vec3 end;
};

TEST(Flight, NoSpeedTakesAnArrowThroughAThinWall) {
  for (const int speed : {3, 29, 30, 117, 300, 5000}) {
    Butts butts{"{ boxes: { at: [0, 0, 7], size: [8, 3, 0.01], yaw: 20 } }",
                fmt::format("velocity: [0, 0, {}]", speed), "{ kind: mark, at: [0, 0, 7.9] }"};
    EXPECT_EQ(butts.state(butts.arrow), "Missed") << speed;
    EXPECT_NEAR(butts.end.z.to_double(), 6.985, 0.011) << speed;
    EXPECT_EQ(butts.number("hits", mark), 0) << speed;
  }
}

TEST(Flight, AWideOneDoesNotReachSomeoneWhoLeansOnTheFarSideOfAWall) {
  Butts butts{"{ boxes: { at: [0, 0, 7], size: [8, 3, 0.1] } }",
              "velocity: [0, 0, 40], radius: 0.5", "{ kind: mark, at: [0, 0, 7.46] }"};
  EXPECT_EQ(butts.state(butts.arrow), "Missed");
}

TEST(Flight, TheFirstInItsWayIsHitOnceAndItsOwnerNever) {
  Butts butts{open_ground, "velocity: [0, 0, 300]",
              "{ kind: mark, at: [0.3, 0, 16] }, { kind: mark, at: [0, 0, 15] }"};
  EXPECT_EQ(butts.state(butts.arrow), "Struck");
  EXPECT_EQ(butts.number("hits", mark), 0);
  EXPECT_EQ(butts.number("hits", {3}), 1);
  EXPECT_LT(metres_between(butts.end, point(0, 1, 14.6)), 0.02);
}

TEST(Flight, ItPassesAlliesAndWhatItsRadiusDoesNotReach) {
  Butts butts{open_ground, "velocity: [0, 0, 50], radius: 0.5, team: other",
              "{ kind: mark, at: [0, 0, 5] }, { kind: mark, at: [0.95, 0, 10], with: { team: 1 } },"
              "{ kind: mark, at: [0.85, 0, 15], with: { team: 1 } }"};
  EXPECT_EQ(butts.get("hits", mark) + butts.get("hits", {3}) + butts.get("hits", {4}), "001");
}

TEST(Flight, TwoFastThingsDoNotStepOverEachOther) {
  for (const int start : {100, 103, 106}) {
    Butts butts{open_ground, "velocity: [0, 0, 40]",
                fmt::format("{{ kind: mark, at: [0, 0, {}] }}", start),
                "do: { move: { direction: [0, 0, -1], speed: 250 } }"};
    EXPECT_EQ(butts.number("hits", mark), 1) << start;
  }
}

TEST(Flight, ABallisticOneLandsWhereItsParabolaDoes) {
  // From 1 m up at 9 m/s, under 20 m/s², it is down after one second.
  Butts butts{open_ground, "velocity: [12, 9, 0], ballistic: true"};
  EXPECT_EQ(butts.state(butts.arrow), "Missed");
  EXPECT_LT(metres_between(butts.end, point(12, 0, 0)), 0.03);
}

TEST(Flight, TheEdgeOfTheLevelEndsIt) {
  Butts butts{open_ground, "velocity: [-100, 0, 0]"};
  EXPECT_EQ(butts.state(butts.arrow), "Missed");
  EXPECT_NEAR(butts.end.x.to_double(), -200, 0.02);
}

Files knocked(const std::string& level, const std::string& velocity, const std::string& rest = "") {
  return level_game(level, "spawn: { kind: npc }",
                    "\ntransitions: { event: knock, run: { impulse: " + velocity + " } }" + rest);
}

TEST(Impulse, FrictionWearsItOffAndTheEntitySleepsAgain) {
  TestWorld sim{game_of(knocked(open_ground, "[10, 0, 0]"))};
  sim.handle("knock");
  sim.run(20);
  const int wakes = sim.wakes();
  sim.run(100);
  EXPECT_NEAR(sim.position().x.to_double(), 10 * 10 / (2 * 20.0), 0.2);
  EXPECT_EQ(sim.wakes(), wakes);
}

TEST(Impulse, InTheAirNothingSlowsIt) {
  TestWorld sim{game_of(knocked(open_ground, "[3, 10, 0]"))};
  sim.handle("knock");
  sim.run(14);
  EXPECT_LT(metres_between(sim.position(), point(1.5, 2.5, 0)), 0.01);
}

TEST(Impulse, AWallStopsItAndAWalkerThenGoesOn) {
  TestWorld sim{game_of(knocked("{ boxes: { at: [2, 0, 0], size: [0.01, 3, 30] } }", "[25, 0, 0]",
                                "\ndo: { move_to: { target: [0, 0, 12], speed: 3 } }"))};
  sim.run(5);
  sim.handle("knock");
  sim.run(2);
  EXPECT_NEAR(sim.position().x.to_double(), 1.6, 0.02);
  sim.run(200);
  EXPECT_LT(metres_between(sim.position(), point(0, 0, 12)), 0.5);
}

}  // namespace
}  // namespace statecast::test
