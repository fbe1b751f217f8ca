// One version of a game taking over from another. That a game which has not changed changes nothing
// is shown by the twin of every `TestWorld`.
#include <gmock/gmock.h>

#include "recording/stored_game.h"
#include "support/memory_recording.h"
#include "support/room_simulator.h"
#include "world/migration.h"
#include "world/transition_log.h"

namespace statecast::test {
namespace {

/// One entity, whose behaviour is rewritten as it runs.
class Rewritten {
 public:
  explicit Rewritten(const Files& files) : first_(game_of(files)), world(*first_.game) {}
  explicit Rewritten(const std::string& yaml) : Rewritten(alone(yaml)) {}

  void run(Ticks ticks) {
    for (; ticks > 0; --ticks) world.step();
  }
  void send(const std::string& event) {
    world.step(std::vector<Command>{Order{.entity = {1}, .name = event}});
  }
  void reload(const Files& files) { world.step(std::vector<Command>{reload_of(game_of(files))}); }
  void reload(const std::string& yaml) { reload(alone(yaml)); }

  EntityView self() const { return world.inspect(*world.population().find({1})); }
  std::string states() const { return leaves_of(self()); }
  std::string get(const std::string& name) const {
    return format_value(self().variable(name).type, self().value(self().variable(name)));
  }

 private:
  Content first_;

 public:
  World world;
};

Files with_items(const std::string& items, const std::string& variables) {
  return {
      {"game.yaml",
       "{ game: g, tables: { items: items.csv }, kinds: { it: it.yaml }, spawn: { kind: it } }"},
      {"items.csv", items},
      {"it.yaml", "behaviour: it\nvariables:\n  worth: int\n" + variables}};
}

TEST(Reload, KeepsTheElementsThatStillFitAndReadsTheNewTable) {
  Rewritten it{with_items("id,price\nsword,10\nherb,1\ngem,50", R"(
  bag:
    type: list
    of: { item: items, count: int, worn: bool }
    max: 4
    initial: [{ item: gem, count: 2 }, { item: herb, count: 3 }, { item: sword, count: 1, worn: true }]
  deck: { type: list, of: int, max: 9, initial: [1, 2, 3, 4] }
  stock: { type: map, key: items, of: int, max: 3, initial: { herb: 5, gem: 6 } }
  weapon: { type: items, initial: herb }
  line: { type: text, max: 80, initial: Hello }
  was_list: { type: list, of: int, max: 1, initial: [7] })")};
  it.reload(with_items("id,price\ngem,70\nsword,10", R"(
  bag: { type: list, of: { count: float, quality: int, item: items }, max: 4 }
  deck: { type: list, of: int, max: 2 }
  stock: { type: map, key: items, of: int, max: 3 }
  weapon: { type: items, initial: sword }
  line: text
  was_list: { type: int, initial: 3 }
transitions: { event: weigh, run: { set: { worth: round(sum(s in bag by s.count * s.item.price)) } } })"));
  it.send("weigh");
  EXPECT_EQ(it.get("bag"),
            "[{count: 2, quality: 0, item: gem}, {count: 1, quality: 0, item: sword}]");
  EXPECT_EQ(it.get("worth"), "150");
  EXPECT_EQ(it.get("deck"), "[1, 2]");
  EXPECT_EQ(it.get("stock"), "{gem: 6}");
  EXPECT_EQ(it.get("weapon") + it.get("line") + it.get("was_list"), "sword'Hello'3");
  EXPECT_EQ(through_keyframe(it.world).digest(), it.world.digest());
}

TEST(Reload, KeepsVariablesByNameWhereTheirValuesStillFit) {
  Rewritten it{R"(
variables:
  kept: { type: int, initial: 5 }
  widened: { type: int, initial: 3 }
  bounded: { type: float, initial: 80 }
  retyped: { type: float, initial: 2 }
  mood: { type: enum, choices: [calm, cross], initial: cross }
  hat: { type: enum, choices: [cap, crown], initial: crown }
  gone: int)"};
  it.reload(R"(
variables:
  fresh: { type: int, initial: 9 }
  hat: { type: enum, choices: [helm, cap] }
  mood: { type: enum, choices: [glad, cross, calm] }
  retyped: bool
  bounded: { type: float, max: 50 }
  widened: float
  kept: { type: int, initial: 1 })");
  const std::map<std::string, std::string> expected{
      {"fresh", "9"},    {"hat", "helm"},  {"mood", "cross"}, {"retyped", "false"},
      {"bounded", "50"}, {"widened", "3"}, {"kept", "5"}};
  for (const auto& [name, value] : expected) EXPECT_EQ(it.get(name), value) << name;
}

TEST(Reload, AStateThatIsKeptKeepsItsTimersAndRunsNoAction) {
  const std::string yaml = R"(
variables: { entries: int, blows: int }
states:
  Wait:
    enter: { set: { entries: entries + 1 } }
    transitions:
      - { cooldown: 40 ticks, run: { set: { blows: blows + 1 } } }
      - { to: Done, after: 50 ticks }
  Done:)";
  Rewritten it{yaml};
  it.run(20);
  it.reload(edited(edited(alone(yaml), "it.yaml", "      - { cooldown",
                          "      - { to: Spare, event: never }\n      - { cooldown"),
                   "it.yaml", "  Done:", "  Spare:\n  Done:"));
  it.run(18);
  EXPECT_EQ(it.get("blows"), "1");
  it.run(10);
  EXPECT_EQ(it.get("blows"), "2");
  EXPECT_EQ(it.states(), "Wait");
  it.run(1);
  EXPECT_EQ(it.states(), "Done");
  EXPECT_EQ(it.get("entries"), "1");
}

TEST(Reload, FromAStateThatHasGoneItEntersTheInitialStateOfTheNearestThatHasNot) {
  Rewritten it{R"(
variables: { log: int }
states:
  Calm:
    transitions: { to: Kick, event: go }
  Fight:
    enter: { set: { log: log + 1 } }
    states: { Punch: , Kick: { exit: { set: { log: log + 100 } } } })"};
  it.send("go");
  it.reload(R"(
variables: { log: int }
states:
  Calm:
  Fight:
    enter: { set: { log: log + 1 } }
    states: { Punch: { enter: { set: { log: log + 10 } } } })");
  EXPECT_EQ(it.states(), "Fight/Punch");
  EXPECT_EQ(it.get("log"), "11");
}

TEST(Reload, MendsTheShapeOfWhatIsActive) {
  Rewritten it{"\nstates: { A: { states: { X: , Y: } } }"};
  it.reload("\nstates: { A: { parallel: true, states: { W: , X: { states: { X1: } }, Y: } } }");
  EXPECT_EQ(it.states(), "A/W, A/X/X1, A/Y");
  it.reload("\nstates: { A: { states: { Y: , X: } } }");
  EXPECT_EQ(it.states(), "A/X") << "the first of the regions that it was in";
  it.reload("\nstates: { A: }");
  EXPECT_EQ(it.states(), "A");
}

TEST(Reload, AHistoryForgetsAStateThatHasGone) {
  const std::string yaml = R"(
states:
  On:
    transitions: [{ to: Off, event: off }, { to: Two, event: two }]
    states: { One: , Two: , Last: { history: shallow } }
  Off:
    transitions: { to: Last, event: on })";
  Rewritten it{yaml};
  it.send("two");
  it.send("off");
  it.reload(edited(edited(alone(yaml), "it.yaml", "Two: ,", ""), "it.yaml", "to: Two", "to: One"));
  it.send("on");
  EXPECT_EQ(it.states(), "On/One");
}

TEST(Reload, AnActivityOrARateStartsAgainOnlyIfItOrAConstantThatItReadsHasChanged) {
  const Files files = alone(R"(
tuning: { pace: 3, gain: 30, other: 1 }
variables: { heat: float, starts: int }
parallel: true
states:
  Going: { do: [{ set: { starts: starts + 1 } }, { move_to: { target: [100, 0, 0], speed: pace } }] }
  Warming: { rates: { heat: gain } })");
  Rewritten it{files};
  it.run(9);
  it.reload(edited(files, "it.yaml", "other: 1", "other: 2"));
  EXPECT_EQ(it.get("starts"), "1");
  EXPECT_EQ(it.get("heat"), "10");

  it.reload(edited(files, "it.yaml", "pace: 3, gain: 30", "pace: 6, gain: -60"));
  it.run(2);
  EXPECT_EQ(it.get("starts"), "2");
  EXPECT_EQ(it.self().actor().body.segment.velocity.x.raw(), Fixed::ratio(6, 30).raw());
  EXPECT_EQ(it.get("heat"), "6");
}

TEST(Reload, ASlowRateStartsAgainThoughItsConstantRoundsToTheSameFloat) {
  const Files files = alone(R"(
tuning: { gain: 1 / 60000 }
variables: { heat: float }
rates: { heat: gain })");
  Rewritten it{files};
  it.reload(edited(files, "it.yaml", "1 / 60000", "1 / 100000"));
  it.run(310);
  EXPECT_EQ(it.get("heat"), "0.0001");
}

TEST(Reload, TwoRatesOfOneVariableInOneStateStayApart) {
  Files files = alone(R"(
states:
  Warming: { include: base.yaml, rates: { heat: 60 }, transitions: { to: Done, event: stop } }
  Done:)");
  files["base.yaml"] = "behaviour: base\nvariables: { heat: float }\nrates: { heat: 30 }";
  Rewritten it{files};
  it.reload(files);
  it.send("stop");
  const std::string heat = it.get("heat");
  it.run(10);
  EXPECT_EQ(it.get("heat"), heat);
}

TEST(Reload, AnEventOnItsWayKeepsItsValuesByName) {
  Files files = alone(R"(
variables: { got: float }
enter: { send: { event: gift, delay: 1s, with: { size: 7 } } }
transitions: { event: gift, run: { set: { got: event.size } } })");
  files = edited(files, "game.yaml", "kinds:", "events: { gift: { size: float } }, kinds:");
  Rewritten it{files};
  it.reload(
      edited(files, "game.yaml", "gift: { size", "news: { n: int }, gift: { from: text, size"));
  it.run(30);
  EXPECT_EQ(it.get("got"), "7");
}

TEST(Reload, AWalkerGoesRoundAWallThatWasNotThere) {
  Files files = alone("\ndo: { move_to: { target: [0, 0, 10], speed: 5 } }");
  files = edited(
      files, "game.yaml", "kinds:",
      "level: { width: 30, depth: 30, boxes: [{ at: [12, 0, 12], size: [1, 2, 1] }] }, kinds:");
  Rewritten it{files};
  it.run(5);
  it.reload(edited(files, "game.yaml", "[12, 0, 12], size: [1,", "[0, 0, 5], size: [8,"));
  Fixed widest;
  for (int i = 0; i < 120; ++i, it.run(1)) widest = std::max(widest, abs(it.self().position().x));
  EXPECT_GT(widest.to_double(), 4);
  EXPECT_NEAR(it.self().position().z.to_double(), 10, 0.1);
}

TEST(Reload, EntitiesOfAKindThatHasGoneAreRemovedAndTheirIdsAreNotGivenAgain) {
  Files files{{"game.yaml",
               "game: two\nkinds: { a: it.yaml, b: it.yaml }\nspawn: [{ kind: a }, { kind: b }]"},
              {"it.yaml", "behaviour: it"}};
  Rewritten it{files};
  files["game.yaml"] = "game: one\nkinds: { a: it.yaml }";
  it.reload(files);
  EXPECT_THAT(it.world.changes().removed, testing::ElementsAre(EntityId{2}));
  EXPECT_EQ(it.world.population().size(), 1);
  EXPECT_EQ(it.world.population().upcoming(0), EntityId::of(2, 1));
}

TEST(Reload, SaysWhatItCannotChange) {
  const Content dungeon = example("dungeon");
  const auto obstacle = [&](const std::string& from, const std::string& to) {
    return obstacle_to_reload(*dungeon.game,
                              *game_of(edited(dungeon.sources.files, "game.yaml", from, to)).game);
  };
  EXPECT_EQ(obstacle("max_players: 4", "max_players: 5"), "");
  EXPECT_THAT(obstacle("max_players: 4", "tick_rate: 60"), testing::HasSubstr("tick_rate was 30"));
  EXPECT_THAT(obstacle("    dummy: { kind: dummy, at", "    doll: { kind: dummy, at"),
              testing::HasSubstr("the level's entities"));
}

/// It has one more layer, a variable and a control before the others, and no Patrol.
Content keep_rewritten(const Content& keep) {
  Files files = edited(keep.sources.files, "humanoid.yaml", "layers:\n",
                       "layers:\n  Breath: { states: { Calm: { clip: Idle } } }\n");
  files = edited(files, "guard.yaml", "variables:\n",
                 "variables:\n  pride: { type: int, initial: 3, visible_to: all }\n");
  files = edited(files, "game.yaml", "inputs:\n", "inputs:\n  lean: axis\n  wave: button\n");
  while (files.at("guard.yaml").find("Patrol") != std::string::npos)
    files = edited(files, "guard.yaml", "Patrol", "March");
  return game_of(files);
}

TEST(Reload, OneTickMigratesAllNoClientDecodesWithTheWrongLayoutAndTheRecordingReplays) {
  RoomSimulator ground{example("keep", {{"send_interval", "3"}})};
  const Content next = keep_rewritten(ground.content());
  MemoryRecording recording;
  Recorder recorder{recording.sink(), ground.content().sources, ground.world()};
  ground.observer = [&](std::span<const Command> commands) { recorder.record(commands); };
  Player& near = ground.connect();
  Player& far = ground.connect({.delay = 5, .jitter = 3});
  Player& runner = ground.connect({.delay = 2, .is_live = true});
  ground.run(20);
  runner.session.set_stick("move", -1, 0);
  runner.session.set_button("run", true);
  ground.run_to(50);
  const client::GameInfo* old_game = near.session.game();
  near.take_log({2});

  ground.room().reload(reload_of(next));
  for (int tick = 0; tick < 40; ++tick) {
    ground.run();  // It holds each client's every sample against the server.
    ASSERT_EQ(leaves_of(ground.world().inspect(*ground.world().population().find(runner.id()))),
              "Alive/Able/Legs/Ground/Run, Alive/Able/Arms/Ready")
        << "its controls hold on tick " << ground.now();
  }
  EXPECT_THAT(near.take_log({2}), testing::StartsWith("leave@51 enter@51 March@51"));
  for (const Player* player : {&near, &far, &runner}) {
    ASSERT_EQ(player->gaps.size(), 1);
    EXPECT_TRUE(player->gaps[0].reloaded);
    EXPECT_EQ(player->gaps[0].from, 51) << "nothing was missed";
    EXPECT_EQ(player->gaps[0].tick, 51);
    const client::Sample guard = player->session.sample(2, player->session.time()).value();
    EXPECT_EQ(guard.layers().size(), 3);
    EXPECT_TRUE(guard.state("March"));
  }
  EXPECT_EQ(old_game->controls.size(), 4);
  EXPECT_EQ(near.session.game()->controls.size(), 6);
  EXPECT_TRUE(runner.session.statistics().is_predicting);

  recorder.finish();
  const ReplayResult result = replay_bytes(recording.bytes);
  EXPECT_TRUE(result.ok()) << result.failure();
  EXPECT_EQ(result.hash, ground.world().changes().hash);
}

TEST(Reload, OfWhatClientsAreNeverToldLeavesThemTheirDefinitions) {
  RoomSimulator ground{example("keep")};
  Player& player = ground.connect();
  ground.run(5);
  const client::GameInfo* game = player.session.game();
  ground.room().reload(reload_of(example("keep", {{"guard.reach", "3"}})));
  ground.run(5);
  ASSERT_EQ(player.gaps.size(), 1);
  EXPECT_TRUE(player.gaps[0].restarted);
  EXPECT_FALSE(player.gaps[0].reloaded);
  EXPECT_EQ(player.session.game(), game);
}

TEST(Reload, WaitsForThoseWhoCameDuringAPauseToGetTheirPlayers) {
  const std::string players = "\nplayers: { kind: a }";
  Files files{
      {"game.yaml", "game: g\nkinds: { a: it.yaml, b: it.yaml }\nspawn: { kind: b }" + players},
      {"it.yaml", "behaviour: it"}};
  RoomSimulator ground{game_of(files)};
  ground.room().clock().pause();
  const Player& player = ground.connect();
  ground.run(2);
  files["game.yaml"] = "game: g\nkinds: { a: it.yaml }" + players;
  ground.room().reload(reload_of(game_of(files)));
  ground.room().clock().resume();
  ground.run(3);
  EXPECT_EQ(ground.world().population().size(), 1);
  EXPECT_NE(ground.world().population().find(player.id()), nullptr);
}

TEST(Reload, AClientThatWasAwayOrBehindGetsTheNewGameWhenItIsBack) {
  RoomSimulator ground{example("keep")};
  Player& away = ground.connect({.is_live = true});
  Player& behind = ground.connect();
  ground.run(10);
  ground.hang_up(away, DisconnectCause::Dropped);
  away.session.lose({client::Reason::ConnectionLost, "gone"}, client::Seconds{0.3});
  behind.congested = true;
  ground.run(3);
  ground.room().reload(reload_of(keep_rewritten(ground.content())));
  ground.run(10);
  behind.congested = false;
  const Player& back = ground.reconnect(away);
  ground.run(20);
  EXPECT_EQ(back.session.game()->controls.size(), 6);
  EXPECT_TRUE(back.session.statistics().is_predicting);
  EXPECT_EQ(behind.session.game()->controls.size(), 6);
  EXPECT_EQ(behind.gaps.size(), 1);
}

}  // namespace
}  // namespace statecast::test
