// Short forms save bytes and change nothing that a client sees. The simulator compares every sample
// with the server's state on every tick.
#include <gmock/gmock.h>

#include "server/world/random_machine.h"
#include "support/bot_clients.h"
#include "support/room_simulator.h"
#include "support/seeds.h"

namespace statecast::test {
namespace {

wire::PatternBody walking_at(int speed) { return {.speed = static_cast<std::int16_t>(speed)}; }

/// What the table says on a pattern's third sighting.
PatternTable::Found sight_thrice(PatternTable& table, int speed, Tick now, Tick idle_since) {
  table.find(walking_at(speed), now, idle_since);
  table.find(walking_at(speed), now, idle_since);
  return table.find(walking_at(speed), now, idle_since);
}

TEST(PatternTable, NumbersOnlyWhatRecurs) {
  PatternTable table;
  for (int speed = 1; speed < 2000; ++speed)
    EXPECT_EQ(table.find(walking_at(speed), {}, {}).number, 0);
  EXPECT_TRUE(sight_thrice(table, 5000, {}, {}).is_new);
  const PatternTable::Found again = table.find(walking_at(5000), {}, {});
  EXPECT_FALSE(again.is_new);
  EXPECT_EQ(table[again.number], walking_at(5000));
}

TEST(PatternTable, WhenFullReplacesOnlyAPatternThatIsIdle) {
  PatternTable table;
  for (int speed = 1; speed <= 255; ++speed)
    ASSERT_EQ(sight_thrice(table, speed, Tick{speed == 9 ? 10U : 20U}, {}).number, speed);
  const auto number_given = [&](Tick idle_since) {
    int number = 0;
    for (int i = 0; i < 300; ++i) number = table.find(walking_at(999), Tick{30}, idle_since).number;
    return number;
  };
  EXPECT_EQ(number_given(Tick{10}), 0);
  EXPECT_EQ(number_given(Tick{11}), 9);
}

TEST(HandlePool, ReusesIdleHandlesOldestFirstAndThenRunsOut) {
  HandlePool pool;
  for (int handle = 1; handle <= UINT16_MAX; ++handle) ASSERT_EQ(pool.acquire({}), handle);
  pool.release(7, Tick{10});
  pool.release(0, Tick{11});
  pool.release(5, Tick{12});
  EXPECT_EQ(pool.acquire(Tick{10}), 0);
  EXPECT_EQ(pool.acquire(Tick{13}), 7);
  EXPECT_EQ(pool.acquire(Tick{13}), 5);
  EXPECT_EQ(pool.acquire(Tick{13}), 0);
}

DraftMovement stride(std::uint32_t entity, std::uint32_t tick, bool has_records) {
  return {{entity, tick, 0, 0, 0, 0, 0, 0, 0, 0, false}, MovementForm::Stride, 1, 1, has_records};
}

TEST(ShortForms, ThinnedMovementsLeaveTheirRecordsInOrder) {
  FrameDraft draft;
  for (const std::uint32_t tick : {10, 11, 13}) draft.add(stride(5, tick, true));
  draft.add(DraftRepeat{{5}, Tick{12}, 1, 1});
  keep_newest(draft, [](const wire::Value&) { return false; });
  EXPECT_EQ(draft.records<DraftMovement>().size(), 1);
  std::vector<std::uint32_t> ticks;
  for (const DraftRepeat& each : draft.records<DraftRepeat>()) ticks.push_back(each.tick.number);
  EXPECT_THAT(ticks, testing::ElementsAre(10, 11, 12, 13));
}

TEST(ShortForms, AMovementIsNotDelayedBehindItsEntitysRepeat) {
  FrameDraft draft;
  for (const std::uint32_t entity : {5, 6, 7}) draft.add(stride(entity, 10, false));
  draft.add(DraftRepeat{{7}, Tick{12}, 1, 1});
  const auto delayed = BandwidthBudget{}.defer_movements(draft, 0, {}, {}, Tick{12});
  ASSERT_EQ(delayed.size(), 1);
  EXPECT_EQ(delayed[0].entity(), 6);
}

/// Clients join late, on links of all sorts, and are congested for long enough to have gaps.
/// Returns how many gaps they had.
std::size_t watch_through_congestion(RoomSimulator& ground, std::uint64_t seed, Ticks ticks) {
  Random random{seed};
  std::vector<Player*> players{&ground.connect()};
  while (ground.now() < ticks) {
    if (players.size() < 4 && random.between(0, 40) == 0)
      players.push_back(&ground.connect({random.between(0, 3), random.between(0, 3)}));
    for (Player* player : std::span{players}.subspan(1)) {
      // Each spell outlasts the link's delay, so that the simulator knows which frame was held.
      if (ground.now() % 8 == 0 && random.between(0, 4) == 0)
        player->congested = !player->congested;
    }
    ground.run();
  }
  std::size_t gaps = 0;
  for (const Player* player : players) {
    EXPECT_EQ(player->session.closure(), nullptr);
    gaps += player->gaps.size();
  }
  return gaps;
}

TEST(ShortForms, ClientsOfRandomMachinesSampleWhatTheServerHas) {
  const std::uint64_t seeds = seed_count(12);
  std::size_t gaps = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    RoomSimulator ground{
        game_of(random_game(seed),
                {{"send_interval", std::to_string(1 + seed % 3)}, {"view_radius", "6"}}),
        seed};
    EXPECT_NO_THROW(gaps += watch_through_congestion(ground, seed, 300));
  }
  EXPECT_GT(gaps, 0);
}

TEST(ShortForms, HandlesAndPatternsAreReusedWithNoClientMistakingThem) {
  // All count together, so each tick brings a new pattern. They come and go as well.
  RoomSimulator ground{game_of({{"game.yaml", R"(
game: counters
settings: { view_radius: 10, send_interval: 2 }
level: { width: 24, depth: 24 }
kinds: { it: it.yaml }
spawn: { kind: it, at: anywhere, count: 30 })"},
                                {"it.yaml", R"yaml(
behaviour: it
variables: { count: { type: int, visible_to: all } }
do: { wander: { within: 12, speed: 6 } }
transitions: { every: 1 tick, run: { set: { count: count + 1 } } })yaml"}})};
  Player& steady = ground.connect();
  watch_through_congestion(ground, 1, 700);
  const std::size_t before = steady.bytes_received;
  ground.run(20);
  const std::size_t long_bytes = 20 * steady.session.entities().size() * sizeof(wire::Value);
  EXPECT_LT(steady.bytes_received - before, long_bytes) << "new patterns still get numbers";
}

TEST(ShortForms, AFrameThatIsHeldForLongerThanTheyReachStillAppliesInOrder) {
  RoomSimulator ground{example("crowd", {{"guards", "6"}})};
  Player& steady = ground.connect();
  ground.run(200);
  Player& loading = ground.connect();
  ground.run();
  loading.congested = true;
  ground.run(50);
  ground.connect();
  ground.run(wire::short_form_ticks);
  ground.connect();
  ground.run(50);
  loading.congested = false;
  ground.run(30);
  EXPECT_THAT(loading.gaps, testing::IsEmpty());
  EXPECT_GE(loading.session.complete_tick() + 7, steady.session.complete_tick());
}

/// Runners that change course all the time. On tick 41 they all teleport across the level.
Content restless_runners() {
  return game_of({{"game.yaml", R"(
game: runners
settings: { view_radius: 500 }
level: { width: 400, depth: 400 }
kinds: { it: it.yaml, player: player.yaml }
players: { kind: player }
spawn: { kind: it, at: anywhere, count: 8 })"},
                  {"player.yaml", "behaviour: player"},
                  {"it.yaml", R"yaml(
behaviour: it
variables: { heading: vector }
do: { move: { direction: heading, speed: 4 } }
transitions:
  - { every: 2 ticks, run: { set: { heading: "vector(random(-1, 1), 0, random(-1, 1))" } } }
  - { after: 41 ticks, run: { teleport: "position * -1" } })yaml"}});
}

/// The frames after that of tick `lost` overtake it. `disturb` acts on the room before that tick.
void expect_true_previews(std::uint32_t lost, const std::function<void(LiveRoom&)>& disturb) {
  const Content content = restless_runners();
  World world{*content.game};
  LiveRoom room{world};
  RoomEndpoint endpoint{room};
  BotClients clients{endpoint, *content.game, 1};
  client::Session lossy;
  while (world.now().number < lost + 6) {
    if (world.now().number + 1 == lost) disturb(room);
    clients.tick();
    if (clients.first_frame().empty()) continue;
    if (world.now().number < lost) lossy.receive(clients.first_frame(), {});
    if (world.now().number > lost) lossy.preview(clients.first_frame(), {});
  }
  lossy.advance_to(lost - 1);
  ASSERT_EQ(lossy.entities().size(), 9);
  for (const client::Entity entity : lossy.entities()) {
    const auto guess = lossy.sample(entity, lost + 6).value().position();
    const Vec3 truth =
        world.population().find({entity})->actor.body.segment.position_after(world.now());
    EXPECT_NEAR(guess.x, truth.x.to_double(), 0.2) << entity;
    EXPECT_NEAR(guess.z, truth.z.to_double(), 0.2) << entity;
  }
}

TEST(ShortForms, AFrameThatOvertakesAnotherGivesTruePositions) {
  expect_true_previews(21, [](LiveRoom&) {});
}

TEST(ShortForms, AFrameThatOvertakesATeleportGivesTruePositions) {
  expect_true_previews(41, [](LiveRoom&) {});
}

TEST(ShortForms, AFrameThatOvertakesAReloadGivesTruePositions) {
  expect_true_previews(121, [](LiveRoom& room) { room.reload({restless_runners().game}); });
}

TEST(ShortForms, ACrowdTakesAtMost28BytesForEachVisibleEntityAndSecond) {
  // As dense as the benchmark's, with a player to every 100 guards.
  const Content crowd = example("crowd", {{"guards", "1000"}});
  World world{*crowd.game};
  LiveRoom room{world};
  RoomEndpoint endpoint{room};
  constexpr int players = 10;
  BotClients clients{endpoint, *crowd.game, players};
  for (int tick = 0; tick < 900; ++tick) clients.tick();
  const std::uint64_t before = clients.bytes_sent();
  constexpr int ticks = 300;
  for (int tick = 0; tick < ticks; ++tick) clients.tick();
  // Of the 76 entities that a view holds, with WebSocket's 2 bytes for each frame.
  EXPECT_LE((clients.bytes_sent() - before) / players / ticks + 2, 28 * 76 / 30);
}

}  // namespace
}  // namespace statecast::test
