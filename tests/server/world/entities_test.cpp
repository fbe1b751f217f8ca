// Entities among each other: events, senses, spawning, removal and the room.
#include <gmock/gmock.h>

#include "support/stage.h"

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
    Stage stage{game_with(
        a_first ? "spawn: [{ kind: a }, { kind: b }]" : "spawn: [{ kind: b }, { kind: a }]", hurts,
        suffers)};
    stage.run(5);
    const EntityId victim = a_first ? two : one;
    EXPECT_EQ(stage.take_story(victim), "ow@2");
    EXPECT_EQ(stage.get("wounds", victim), "7");
    EXPECT_EQ(stage.get("culprit", victim), a_first ? "#1" : "#2");
  }
}

TEST(Entities, ADelayedEventOutlivesItsSenderUnlessCancelled) {
  Stage stage{game_with("spawn: { kind: a }", R"(
enter: { spawn: b }
transitions: [{ event: boom, run: { emit: boom } }, { event: dud, run: { emit: dud } }])",
                        R"(
enter:
  - send: { event: boom, to: owner, delay: 10 ticks }
  - send: { event: dud, to: owner, delay: 4 ticks }
transitions: [{ after: 3 ticks, run: { cancel: dud } }, { after: 5 ticks, run: remove }])")};
  stage.run(20);
  EXPECT_EQ(stage.take_story(), "boom@10");
}

TEST(Entities, AnotherEntitysVariablesCanBeRead) {
  Stage stage{
      game_with("spawn: [{ kind: a }, { kind: b }]", std::string{sees_b} + R"(
states: { Wait: { transitions: { to: Pounce, when: target.exists and target.health < 50 } }, Pounce: })",
                "\nvariables: { health: { type: float, initial: 100 } }\nrates: { health: -30 }")};
  stage.run(60);
  EXPECT_EQ(stage.take_story(), "Wait@0 Pounce@51");
}

TEST(Entities, SightPicksTheNearestAndBreaksTiesById) {
  Stage stage{
      game_with("spawn: [{ kind: a }, { kind: b, at: [3, 0, 4] }, { kind: b, at: [-5, 0, 0] }]",
                sees_b, "\ntransitions: { event: hop, run: { teleport: [0, 0, 20] } }")};
  stage.run();
  EXPECT_EQ(stage.get("target"), "#2");
  EXPECT_EQ(stage.get("target.distance"), "5");
  stage.send("hop", two);
  stage.run(2);
  EXPECT_EQ(stage.get("target"), "#3");
  stage.send("hop", three);
  stage.run(2);
  EXPECT_EQ(stage.get("target.visible"), "false");
  EXPECT_EQ(stage.get("target.position"), "[-5, 0, 0]");
}

TEST(Entities, ASleepingWalkerIsSeenFarFromWhereItFellAsleep) {
  Stage stage{game_with(
      "spawn: [{ kind: a, at: [300, 0, 0] }, { kind: b }]",
      std::string{sees_b} +
          "\nstates: { Wait: { transitions: { to: Seen, when: target.visible } }, Seen: }",
      "\ndo: { move: { direction: [1, 0, 0], speed: 30 } }")};
  stage.run(300);
  EXPECT_EQ(stage.take_story(), "Wait@0 Seen@290");
  EXPECT_LE(stage.wakes(two), 10);
}

TEST(Entities, AnEndedMachineStaysUnnoticedUntilItIsRemoved) {
  Stage stage{game_with("spawn: [{ kind: a }, { kind: b }]", sees_b, R"(
states:
  Alive: { transitions: { to: Dead, after: 3 ticks } }
  Dead: { final: true, enter: { remove: { after: 5 ticks } } })")};
  stage.run(3);
  EXPECT_EQ(stage.get("target.visible"), "true");
  stage.run(4);
  EXPECT_EQ(stage.get("target.visible"), "false");
  EXPECT_EQ(stage.state(two), "Dead");
  stage.run();
  EXPECT_FALSE(stage.exists(two));
}

TEST(Entities, ASpawnHasItsPlaceOwnerAndVariablesAndANewId) {
  Stage stage{game_with("spawn: { kind: a, at: [1, 0, 0] }", R"(
variables: { count: int }
transitions:
  event: make
  run: [{ set: { count: count + 1 } }, { spawn: { kind: b, at: "position + [0, 0, 2]", yaw: 90, with: { number: count } } }])",
                        R"(
variables: { number: int, maker: entity }
enter: [{ set: { maker: owner } }, { remove: { after: 1 tick } }])")};
  stage.handle("make");
  EXPECT_EQ(stage.get("number", two), "1");
  EXPECT_EQ(stage.get("maker", two), "#1");
  EXPECT_EQ(stage.position(two), (Vec3{Fixed::one(), {}, Fixed::from_int(2)}));
  EXPECT_EQ(stage.yaw(two), 90);
  stage.run();
  stage.handle("make");
  EXPECT_FALSE(stage.exists(two));
  EXPECT_EQ(stage.get("number", EntityId::of(2, 1)), "2");
}

TEST(Entities, SpawningWithoutEndIsCapped) {
  Stage stage{"\nenter: { spawn: it }"};
  EXPECT_EQ(stage.world().population().size(), 1 + limits::spawns_per_tick);
  EXPECT_THAT(stage.faults(), testing::ElementsAre(testing::HasSubstr("could not spawn")));
}

TEST(Entities, AFullMailboxIsReported) {
  Stage stage{"\nupdate: { send: { event: later, delay: 1min } }"};
  stage.run(limits::waiting_events);
  EXPECT_THAT(stage.faults(), testing::ElementsAre(testing::HasSubstr("lost event \"later\"")));
}

TEST(Entities, TheRoomWakesThoseWhoWaitOnItOnTheSameTick) {
  Stage stage{
      game_with("spawn: [{ kind: a }, { kind: b }]\nplayers: { kind: b }",
                "\nstates: { Wait: { transitions: { to: Go, when: in(room.Playing) } }, Go: }",
                "\nstates: { Wait: { transitions: { to: Go, when: room.players == 2 } }, Go: }", R"(
variables: { players: int }
transitions: { event: player_joined, run: { set: { players: players + 1 } } }
states: { Waiting: { transitions: { to: Playing, after: 5 ticks } }, Playing: })")};
  stage.run(10);
  stage.join();
  stage.join();
  EXPECT_EQ(stage.take_story(two), "Wait@0 Go@5");
  EXPECT_EQ(stage.wakes(two), 1);
  EXPECT_EQ(stage.take_story(three), "Wait@0 Go@12");
}

}  // namespace
}  // namespace statecast::test
