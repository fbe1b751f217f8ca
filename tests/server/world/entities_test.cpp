// Entities among each other: events, senses, spawning, removal and the room.
#include <gmock/gmock.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

constexpr EntityId one{1};
constexpr EntityId two{2};
constexpr EntityId three{3};

Content game_with(const std::string& rest, const std::string& a, const std::string& b,
                  const std::string& room = "") {
  return game_of({{"game.yaml", "game: test\nkinds: { a: a.yaml, b: b.yaml }\n" +
                                    std::string{room.empty() ? "" : "room: room.yaml\n"} + rest},
                  {"a.yaml", "behaviour: a" + a},
                  {"b.yaml", "behaviour: b" + b},
                  {"room.yaml", "behaviour: room" + room}});
}

const char* const sees_b = "\nsenses: { target: { sight: { notices: b, range: 10 } } }";

TEST(Entities, AnEventCarriesItsSenderAndPayloadToTheNextTick) {
  const auto hurts = std::string{sees_b} + R"(
transitions: { when: target.visible, cooldown: 1min, run: { send: { event: hurt.fire, to: target, with: { amount: 7 } } } })";
  const std::string suffers = R"(
events: { hurt: { amount: int } }
variables: { wounds: int, culprit: entity }
transitions: { event: hurt, run: [{ set: { wounds: event.amount, culprit: event.sender } }, { emit: ow }] })";
  // Which of the two runs first makes no difference.
  for (const bool a_first : {true, false}) {
    TestWorld sim{game_with(
        a_first ? "spawn: [{ kind: a }, { kind: b }]" : "spawn: [{ kind: b }, { kind: a }]", hurts,
        suffers)};
    sim.run(5);
    const EntityId victim = a_first ? two : one;
    EXPECT_EQ(sim.take_log(victim), "ow@2");
    EXPECT_EQ(sim.get("wounds", victim), "7");
    EXPECT_EQ(sim.get("culprit", victim), a_first ? "#1" : "#2");
  }
}

TEST(Entities, ADelayedEventOutlivesItsSenderUnlessCancelled) {
  TestWorld sim{game_with("spawn: { kind: a }", R"(
enter: { spawn: b }
transitions: [{ event: boom, run: { emit: boom } }, { event: dud, run: { emit: dud } }])",
                          R"(
enter:
  - send: { event: boom, to: owner, delay: 10 ticks }
  - send: { event: dud, to: owner, delay: 4 ticks }
transitions: [{ after: 3 ticks, run: { cancel: dud } }, { after: 5 ticks, run: remove }])")};
  sim.run(20);
  EXPECT_EQ(sim.take_log(), "boom@10");
}

TEST(Entities, AnotherEntitysVariablesCanBeRead) {
  TestWorld sim{
      game_with("spawn: [{ kind: a }, { kind: b }]", std::string{sees_b} + R"(
states: { Wait: { transitions: { to: Pounce, when: target.exists and target.health < 50 } }, Pounce: })",
                "\nvariables: { health: { type: float, initial: 100 } }\nrates: { health: -30 }")};
  sim.run(60);
  EXPECT_EQ(sim.take_log(), "Wait@0 Pounce@51");
}

TEST(Entities, SightPicksTheNearestAndBreaksTiesById) {
  TestWorld sim{
      game_with("spawn: [{ kind: a }, { kind: b, at: [3, 0, 4] }, { kind: b, at: [-5, 0, 0] }]",
                sees_b, "\ntransitions: { event: hop, run: { teleport: [0, 0, 20] } }")};
  sim.run();
  EXPECT_EQ(sim.get("target"), "#2");
  EXPECT_EQ(sim.get("target.distance"), "5");
  sim.send("hop", two);
  sim.run(2);
  EXPECT_EQ(sim.get("target"), "#3");
  sim.send("hop", three);
  sim.run(2);
  EXPECT_EQ(sim.get("target.visible"), "false");
  EXPECT_EQ(sim.get("target.position"), "[-5, 0, 0]");
}

TEST(Entities, ASleepingWalkerIsSeenFarFromWhereItFellAsleep) {
  TestWorld sim{game_with(
      "spawn: [{ kind: a, at: [300, 0, 0] }, { kind: b }]",
      std::string{sees_b} +
          "\nstates: { Wait: { transitions: { to: Seen, when: target.visible } }, Seen: }",
      "\ndo: { move: { direction: [1, 0, 0], speed: 30 } }")};
  sim.run(300);
  EXPECT_EQ(sim.take_log(), "Wait@0 Seen@290");
  EXPECT_LE(sim.wakes(two), 10);
}

TEST(Entities, AnEndedMachineStaysUnnoticedUntilItIsRemoved) {
  TestWorld sim{game_with("spawn: [{ kind: a }, { kind: b }]", sees_b, R"(
states:
  Alive: { transitions: { to: Dead, after: 3 ticks } }
  Dead: { final: true, enter: { remove: { after: 5 ticks } } })")};
  sim.run(3);
  EXPECT_EQ(sim.get("target.visible"), "true");
  sim.run(4);
  EXPECT_EQ(sim.get("target.visible"), "false");
  EXPECT_EQ(sim.state(two), "Dead");
  sim.run();
  EXPECT_FALSE(sim.exists(two));
}

TEST(Entities, ASpawnHasItsPlaceOwnerAndVariablesAndANewId) {
  TestWorld sim{game_with("spawn: { kind: a, at: [1, 0, 0] }", R"(
variables: { count: int }
transitions:
  event: make
  run: [{ set: { count: count + 1 } }, { spawn: { kind: b, at: "position + [0, 0, 2]", yaw: 90, with: { number: count } } }])",
                          R"(
variables: { number: int, maker: entity }
enter: [{ set: { maker: owner } }, { remove: { after: 1 tick } }])")};
  sim.handle("make");
  EXPECT_EQ(sim.get("number", two), "1");
  EXPECT_EQ(sim.get("maker", two), "#1");
  EXPECT_EQ(sim.position(two), (Vec3{Fixed::one(), {}, Fixed::from_int(2)}));
  EXPECT_EQ(sim.yaw(two), 90);
  sim.run();
  sim.handle("make");
  EXPECT_FALSE(sim.exists(two));
  EXPECT_EQ(sim.get("number", EntityId::of(2, 1)), "2");
}

TEST(Entities, SpawningWithoutEndIsCapped) {
  TestWorld sim{"\nenter: { spawn: it }"};
  EXPECT_EQ(sim.world().population().size(), 1 + limits::spawns_per_tick);
  EXPECT_THAT(sim.faults(), testing::ElementsAre(testing::HasSubstr("could not spawn")));
}

TEST(Entities, AFullMailboxIsReported) {
  TestWorld sim{"\nupdate: { send: { event: later, delay: 1min } }"};
  sim.run(limits::waiting_events);
  EXPECT_THAT(sim.faults(), testing::ElementsAre(testing::HasSubstr("lost event \"later\"")));
}

TEST(Entities, TheRoomWakesThoseWhoWaitOnItOnTheSameTick) {
  TestWorld sim{
      game_with("spawn: [{ kind: a }, { kind: b }]\nplayers: { kind: b }",
                "\nstates: { Wait: { transitions: { to: Go, when: in(room.Playing) } }, Go: }",
                "\nstates: { Wait: { transitions: { to: Go, when: room.players == 2 } }, Go: }", R"(
variables: { players: int }
transitions: { event: player_joined, run: { set: { players: players + 1 } } }
states: { Waiting: { transitions: { to: Playing, after: 5 ticks } }, Playing: })")};
  sim.run(10);
  sim.join();
  sim.join();
  EXPECT_EQ(sim.take_log(two), "Wait@0 Go@5");
  EXPECT_EQ(sim.wakes(two), 1);
  EXPECT_EQ(sim.take_log(three), "Wait@0 Go@12");
}

}  // namespace
}  // namespace statecast::test
