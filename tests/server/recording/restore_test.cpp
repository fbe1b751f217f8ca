// Worlds that go on from keyframes, and rooms that take their players back.
#include <gmock/gmock.h>

#include "support/memory_recording.h"
#include "support/room_simulator.h"

namespace statecast::test {
namespace {

Content game_in(const std::string& folder) {
  Diagnostics diagnostics;
  return load_game(STATECAST_SOURCE_DIR "/" + folder, {}, Vocabulary::standard(), diagnostics)
      .value();
}

/// Restores a copy on every `stride`th tick, and runs each copy beside the world for a while.
void hold_copies_against(World& world, Bots& bots, Ticks ticks,
                         const std::function<void(std::vector<Command>&)>& add = {}) {
  const Ticks stride = std::getenv("STATECAST_SEEDS") != nullptr ? 1 : 13;
  constexpr Ticks lifetime = 40;
  std::deque<std::pair<Tick, World>> copies;
  while (world.now().number < ticks) {
    if (world.now().number % stride == 0) copies.emplace_back(world.now(), through_keyframe(world));
    if (world.now() - copies.front().first > lifetime) copies.pop_front();
    const auto theirs = bots.next_commands();
    std::vector<Command> commands{theirs.begin(), theirs.end()};
    if (add) add(commands);
    world.step(commands);
    for (auto& [from, copy] : copies)
      ASSERT_EQ(copy.step(commands).hash, world.changes().hash)
          << "restored on " << from.number << ", on tick " << world.now().number;
  }
}

TEST(Restore, AtAnyTickOfABrawlGivesTheSameLaterHashes) {
  const Content content = game_in("tests/determinism/brawl");
  World world{*content.game};
  Bots bots{world, 3, 1};
  hold_copies_against(world, bots, 300);
}

TEST(Restore, AtAnyTickOfTheKeepGivesTheSameLaterHashesThoughHitsLookBack) {
  const Content content = example("keep", {{"guard.sight", "40"}});
  World world{*content.game};
  Bots bots{world, 4, 2};
  hold_copies_against(world, bots, 450, [](std::vector<Command>& commands) {
    for (Command& command : commands) {
      if (auto* input = std::get_if<Input>(&command)) input->view_tick = input->view_tick - 8;
    }
  });
}

TEST(Restore, AtAnyTickOfTheDungeonGivesTheSameLaterHashes) {
  const Content content = example("dungeon");
  World world{*content.game};
  Bots bots{world, 3, 3};
  hold_copies_against(world, bots, 300, [&](std::vector<Command>& commands) {
    for (const auto& [player, seat] : world.seats()) {
      if (world.now().number == 3)
        commands.emplace_back(Order{Order::Type::SendEvent, player, "ready", {}, player});
      if (world.now().number == 20)
        commands.emplace_back(
            Order{Order::Type::Place,
                  player,
                  "",
                  {0, 0, Fixed::from_int(Word{player.number} * 8 - 50).raw(), 0}});
    }
  });
  EXPECT_GT(world.population().slots().size(), 18) << "the round began, and arrows flew";
}

TEST(Restore, TimersAndDeepHistorySurviveAndNoEntryActionRepeats) {
  const Content content = game_of(alone(R"(
variables: { entries: int }
states:
  Patrol:
    transitions: { to: Away, after: 100 ticks, when: entries < 4 }
    states:
      Leg1: { enter: { set: { entries: entries + 1 } }, transitions: { to: Leg2, after: 30 ticks } }
      Leg2: { enter: { set: { entries: entries + 1 } }, transitions: { to: Leg3, after: 30 ticks } }
      Leg3: { enter: { set: { entries: entries + 1 } } }
      Last: { history: deep }
  Away:
    enter: { set: { entries: entries + 10 } }
    transitions: { to: Last, after: 60 ticks })"));
  World world{*content.game};
  while (world.now().number < 120) world.step();
  MemoryRecording recording;
  Recorder{recording.sink(), content.sources, world}.finish();

  std::istringstream file{recording.bytes};
  const Vocabulary vocabulary = Vocabulary::standard();
  Replayer replayer{file, vocabulary};  // It has nothing but the bytes.
  World& restored = replayer.world();
  const auto self = [&] { return restored.inspect(*restored.population().find({1})); };
  std::vector<std::uint32_t> entries;
  while (world.now().number < 300) {
    ASSERT_EQ(restored.step().hash, world.step().hash);
    if (!restored.changes().entries.empty()) entries.push_back(restored.now().number);
  }
  EXPECT_THAT(entries, testing::ElementsAre(160));
  EXPECT_TRUE(self().states().is_active(self().behaviour().find_states("Leg3").at(0)));
  EXPECT_EQ(self().get(self().variable("entries")), 14);
}

class AfterACrash : public testing::Test {
 protected:
  AfterACrash() {
    before.observer = [this](std::span<const Command> commands) { recorder.record(commands); };
  }

  /// With no more than the recording has.
  RoomSimulator& restart() {
    file.str(recording.bytes);
    const RecordingIndex index = read_index(file);
    replayer.emplace(file, vocabulary).go_to(index.last, index);
    after.emplace(replayer->world()).follow(before);
    after->room().await_players();
    return *after;
  }

  RoomSimulator before{example("keep", {{"resume_grace", "2s"}})};
  MemoryRecording recording;
  Recorder recorder{recording.sink(), before.content().sources, before.world()};
  const Vocabulary vocabulary = Vocabulary::standard();
  std::istringstream file;
  std::optional<Replayer> replayer;
  std::optional<RoomSimulator> after;
};

TEST_F(AfterACrash, AClientResumesItsEntityInANewEpochAndIsToldOfTheGap) {
  Player& player = before.connect({.is_live = true});
  before.run(10);
  player.session.set_stick("move", 1, 0);
  before.run_to(44);
  const EntityId id = player.id();
  const client::GameInfo* game = player.session.game();
  player.session.lose({client::Reason::ConnectionLost, "gone"}, client::Seconds{1.5});

  RoomSimulator& ground = restart();
  EXPECT_EQ(ground.now(), 30);
  Player& again = ground.reconnect(player);
  ground.run(3);
  ASSERT_EQ(player.gaps.size(), 1);
  EXPECT_TRUE(player.gaps[0].restarted);
  EXPECT_FALSE(player.gaps[0].reloaded);
  EXPECT_LT(player.gaps[0].tick, player.gaps[0].from) << "time has gone back";
  EXPECT_EQ(again.session.game(), game);

  ground.run(90);
  EXPECT_EQ(again.id(), id);
  EXPECT_EQ(ground.world().seats().size(), 1);
  EXPECT_GT(again.session.sample(id.number, again.session.time()).value().position().x, 6)
      << "the stick is still held";
  EXPECT_TRUE(again.session.statistics().is_predicting);
}

TEST_F(AfterACrash, APlayerWhoseClientStaysAwayStopsAndThenLeaves) {
  Player& player = before.connect({.is_live = true});
  before.run(10);
  player.session.set_stick("move", 1, 0);
  before.run_to(30);
  RoomSimulator& ground = restart();
  ground.run(5);
  EXPECT_EQ(ground.world().population().find(player.id())->actor.body.segment.velocity,
            Vec3Packed{});
  ground.run(60);
  EXPECT_EQ(ground.world().population().find(player.id()), nullptr);
  EXPECT_FALSE(ground.room().resume_keys()->contains(player.session.resume_key()));
}

TEST_F(AfterACrash, TheRecordingKnowsAKeyOnlyByItsHash) {
  const Player& player = before.connect({.is_live = true});
  before.run_to(30);
  const std::string key{player.session.resume_key()};
  RoomSimulator& ground = restart();
  const std::string hash = ground.world().seats().at(player.id()).key_hash;
  EXPECT_TRUE(ground.room().resume_keys()->contains(key));
  EXPECT_FALSE(ground.room().resume_keys()->contains(hash));
  EXPECT_THAT(hash, testing::Not(testing::HasSubstr(key)));
}

}  // namespace
}  // namespace statecast::test
