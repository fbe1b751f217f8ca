// A recording whose results today's rules correct. Release 0.1 made the file, which is never made
// again. Its queen's slow rate ran half as fast again as it should, so she spawned a bee every 6 s
// and not every 9 s. Two players joined on tick 601, as entities 5 and 6, and walked about.
#include <gmock/gmock.h>

#include "host/admin/recording_playback.h"
#include "recording/files.h"
#include "recording/regression.h"
#include "support/memory_recording.h"
#include "support/room_simulator.h"

namespace statecast::test {
namespace {

class EarlierSimulation : public testing::Test {
 protected:
  static constexpr Tick keyframe{1800};
  static constexpr Tick last{2099};

  static std::size_t bees_in(const World& world) {
    return world.population().of_kind(world.game().find_kind("bee")->id).size();
  }
  /// Where the players stand, in the order in which they joined.
  static std::vector<Vec3> places_in(const World& world) {
    std::vector<Vec3> places;
    for (const auto& [player, seat] : world.seats())
      places.push_back(
          world.population().find(player)->actor.body.segment.position_after(world.now()));
    return places;
  }

  std::ifstream file =
      open_recording(STATECAST_SOURCE_DIR "/tests/server/recording/golden/simulation-1.screc");
  const RecordingIndex index = read_index(file);
  const Vocabulary vocabulary = Vocabulary::standard();
};

TEST_F(EarlierSimulation, VerifyingSaysSoAndWhereItFirstDiffers) {
  const ReplayResult result = replay(file, vocabulary);
  EXPECT_FALSE(result.ok());
  EXPECT_TRUE(result.is_usable());
  EXPECT_EQ(result.last, last);
  EXPECT_THAT(
      result.failure(),
      testing::StartsWith("it is from an earlier simulation (version 1, and this is 2), and "
                          "first differs on tick 0; by tick 1800 that shows in"));
}

TEST_F(EarlierSimulation, ItRunsUnderTodaysRulesAndTakesUpItsKeyframe) {
  Replayer replayer{file, vocabulary};
  const World& world = replayer.world();
  while (world.now() < keyframe) ASSERT_TRUE(replayer.step() && !replayer.has_jumped());
  EXPECT_EQ(bees_in(world), 6);
  ASSERT_TRUE(replayer.step());
  EXPECT_TRUE(replayer.has_jumped());
  EXPECT_EQ(bees_in(world), 10);
  replayer.go_to({2069}, index);
  EXPECT_EQ(bees_in(world), 10) << "the keyframe's rate is corrected";
  replayer.go_to({2070}, index);
  EXPECT_EQ(bees_in(world), 11);
  EXPECT_NO_THROW(replayer.require_in_sync());
}

TEST_F(EarlierSimulation, PlayersWhoGetOtherIdsStillGetTheirInputs) {
  Replayer replayer{file, vocabulary};
  const World& world = replayer.world();
  replayer.disable_resync();
  while (world.now() < keyframe + 30) ASSERT_TRUE(replayer.step());
  EXPECT_EQ(world.seats().begin()->first, EntityId{4});
  const std::vector<Vec3> by_commands = places_in(world);
  EXPECT_THAT(by_commands, testing::ElementsAre(testing::Ne(Vec3{}), testing::Ne(Vec3{})));

  replayer.go_to(keyframe + 29, index);
  ASSERT_TRUE(replayer.step());
  EXPECT_EQ(world.seats().begin()->first, EntityId{5}) << "by way of the keyframe";
  EXPECT_EQ(places_in(world), by_commands);
}

TEST_F(EarlierSimulation, BotsAreKnownByTheirFirstInputs) {
  const Content hive = game_of(index.sources.files);
  const World world{*hive.game};
  CommandMapper ids;
  ids.infer_joins(std::vector<Command>{Join{}, Join{}, Input{{3}}, Input{{3}}, Input{{4}}}, world);
  EXPECT_EQ(ids.id_of({3}), EntityId{2});
  EXPECT_EQ(ids.id_of({4}), EntityId{3});
}

TEST_F(EarlierSimulation, RecordedAgainItVerifiesWithAllItsCommands) {
  MemoryRecording again;
  ASSERT_TRUE(record_again(file, vocabulary, again.sink()).is_usable());
  const ReplayResult result = replay_bytes(again.bytes);
  EXPECT_TRUE(result.ok()) << result.failure();
  EXPECT_EQ(result.ticks, last);
  EXPECT_FALSE(result.truncated);
  std::istringstream migrated{again.bytes};
  const RecordingIndex now = read_index(migrated);
  EXPECT_EQ(now.simulation_version, simulation_version);
  EXPECT_EQ(std::pair(now.joins, now.inputs), std::pair(index.joins, index.inputs));
}

TEST_F(EarlierSimulation, OnlyTodaysFilesMakeADifferenceBesideIt) {
  const Files& files = index.sources.files;
  const RegressionResult same = run_regression(file, index, game_of(files), vocabulary);
  EXPECT_TRUE(same.ok()) << same.failure(30);
  EXPECT_EQ(same.last, last);

  file.clear();
  file.seekg(0);
  const RegressionResult faster = run_regression(
      file, index, game_of(edited(files, "keeper.yaml", "speed: 3", "speed: 4")), vocabulary);
  ASSERT_TRUE(faster.first);
  EXPECT_EQ(faster.first->kind, "keeper");
}

TEST_F(EarlierSimulation, AViewerSeesTheWorldThatItJumpsTo) {
  admin::RecordingPlayback playback{file, vocabulary};
  playback.seek(keyframe - 20, [] {}, [](std::span<const Command>) {});
  RoomSimulator ground{playback.world(), &playback};
  const Player& viewer = ground.connect();
  ground.run(60);
  EXPECT_EQ(bees_in(ground.world()), 10);
  EXPECT_GT(viewer.session.entities().size(), 10);
}

}  // namespace
}  // namespace statecast::test
