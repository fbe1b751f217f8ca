#include "recording/resume.h"

#include <gmock/gmock.h>

#include "recording/files.h"
#include "recording/recording_tail.h"
#include "recording/stored_game.h"
#include "support/games.h"
#include "support/memory_recording.h"

namespace statecast::test {
namespace {

using testing::ElementsAre;

/// Each tick emits an event, and adds to a sum whose step differs between versions of the game.
Content adding_game(int step) {
  return game_of(alone(fmt::format(R"(
variables: {{ n: int }}
states:
  A: {{ transitions: [{{ event: add, run: [{{ set: {{ n: n + {} }} }}, {{ emit: added }}] }}] }})",
                                   step)));
}

class ResumingARecording : public testing::Test {
 protected:
  /// Records up to tick 100, with reloads on ticks 31 and 60, and keyframes on 30, 60 and 90.
  ResumingARecording() {
    while (world.now().number < 100) {
      std::vector<Command> commands{Order{Order::Type::SendEvent, {1}, "add"}};
      if (world.now().number == 30) commands.insert(commands.begin(), reload_of(second));
      if (world.now().number == 59) commands.insert(commands.begin(), reload_of(third));
      hashes.push_back(world.step(commands).hash);
      recorder.record(commands);
      if (world.now().number % 30 != 0) continue;
      recorder.write_keyframe();
      keyframe_ends.push_back(recording.bytes.size());
    }
    recorder.flush();
  }

  ResumedRecording resume(std::istream& stream, Tick until = Tick::never(), Content known = {}) {
    simulated.clear();
    return resume_recording(stream, vocabulary, {}, std::move(known), until,
                            [&](const World& now) { simulated.push_back(now.now().number); });
  }
  ResumedRecording resume(const std::string& bytes, Tick until = Tick::never(),
                          Content known = {}) {
    std::istringstream stream{bytes};
    return resume(stream, until, std::move(known));
  }
  std::string damaged_at(std::size_t byte) const {
    std::string bytes = recording.bytes;
    bytes[byte] ^= 1;
    return bytes;
  }

  const Vocabulary vocabulary = Vocabulary::standard();
  const Content first = adding_game(1);
  const Content second = adding_game(2);
  const Content third = adding_game(3);
  World world{*first.game, {.seed = 9}};
  MemoryRecording recording;
  Recorder recorder{recording.sink(), first.sources, world};
  std::vector<Hash> hashes{world.hash()};
  std::vector<std::size_t> keyframe_ends;
  std::vector<std::uint32_t> simulated;
};

TEST_F(ResumingARecording, ReachesAnyTickFromTheKeyframeAtOrBeforeIt) {
  for (const std::uint32_t tick : {0U, 1U, 29U, 30U, 31U, 59U, 60U, 61U, 90U, 99U, 100U}) {
    const ResumedRecording resumed = resume(recording.bytes, {tick});
    EXPECT_EQ(resumed.world.hash(), hashes[tick]) << tick;
    EXPECT_EQ(simulated.size(), tick < 30 ? tick + 1 : tick % 30) << tick;
    EXPECT_EQ(&resumed.world.game(), resumed.content.game.get());
    EXPECT_TRUE(resumed.content.sources == (tick < 31   ? first
                                            : tick < 60 ? second
                                                        : third)
                                               .sources);
    EXPECT_EQ(resumed.world.options().seed, 9);
    std::istringstream stream{recording.bytes};
    EXPECT_EQ(find_tail(stream, {tick}).has_value(), tick >= 30) << "with no index";
  }
}

TEST_F(ResumingARecording, GivesAWorldThatCarriesOnAndDoesNotRepeatItsEvents) {
  ResumedRecording resumed = resume(recording.bytes, Tick::never(), third);
  EXPECT_EQ(resumed.content.game, third.game);
  EXPECT_FALSE(world.changes().emitted.empty());
  EXPECT_TRUE(resumed.world.changes().emitted.empty());
  EXPECT_EQ(resumed.world.step().hash, world.step().hash);
}

TEST_F(ResumingARecording, SimulatesNothingAfterACleanStop) {
  recorder.write_keyframe();
  recorder.finish();
  const ResumedRecording resumed = resume(recording.bytes);
  EXPECT_EQ(resumed.world.hash(), world.hash());
  EXPECT_THAT(simulated, ElementsAre());
  EXPECT_FALSE(resumed.is_continued);
  EXPECT_EQ(resumed.damage, "");
}

TEST_F(ResumingARecording, AFileCutAnywhereGivesItsLastWholeTick) {
  for (std::size_t block = 2; block < recording.ends.size(); ++block) {
    for (const std::size_t size :
         {recording.ends[block - 1] + 5, recording.ends[block] - 1, recording.ends[block]}) {
      std::istringstream stream{recording.bytes.substr(0, size)};
      const Tick last = read_index(stream).last;
      const ResumedRecording resumed = resume(stream);
      EXPECT_EQ(resumed.world.hash(), hashes[last.number]) << size;
      EXPECT_EQ(resumed.damage, "");
    }
  }
}

TEST_F(ResumingARecording, StopsBeforeDamageInTheLastKeyframeOrAfterIt) {
  for (const std::size_t byte :
       {keyframe_ends[2] - 1, keyframe_ends[2], recording.bytes.size() - 1}) {
    const ResumedRecording resumed = resume(damaged_at(byte));
    EXPECT_EQ(resumed.world.hash(), hashes[90]);
    EXPECT_THAT(resumed.damage, testing::HasSubstr("is damaged"));
  }
}

TEST_F(ResumingARecording, StopsBeforeADamagedGame) {
  // The blocks before the second keyframe are the reload, and then tick 60.
  const auto reload_end = std::ranges::find(recording.ends, keyframe_ends[1]) - 2;
  const ResumedRecording resumed = resume(damaged_at(*reload_end - 1));
  EXPECT_EQ(resumed.world.hash(), hashes[59]);
  EXPECT_NE(resumed.damage, "");
}

TEST_F(ResumingARecording, DoesNotNeedTheTicksBeforeTheLastKeyframe) {
  const ResumedRecording resumed = resume(damaged_at(recording.ends[2] - 1));
  EXPECT_EQ(resumed.world.hash(), hashes[100]);
  EXPECT_EQ(resumed.damage, "");
}

TEST_F(ResumingARecording, AKeyframeThatLacksItsLastBlockIsPassedOver) {
  const Content crowd = example("crowd", {{"guards", "4000"}});
  World large{*crowd.game};
  MemoryRecording file;
  Recorder writer{file.sink(), crowd.sources, large};
  std::size_t blocks_before = 0;
  for (int tick = 1; tick <= 2; ++tick) {
    large.step();
    writer.record({});
    writer.flush();
    blocks_before = file.ends.size();
    writer.write_keyframe();
  }
  ASSERT_GT(file.ends.size(), blocks_before + 1);
  EXPECT_EQ(resume(file.bytes.substr(0, file.ends[blocks_before])).world.hash(), large.hash());
  EXPECT_THAT(simulated, ElementsAre(2));
}

TEST_F(ResumingARecording, ALaterFileNeedsItsOpeningKeyframe) {
  recorder.roll_over();
  EXPECT_TRUE(resume(recording.earlier[0]).is_continued);
  EXPECT_TRUE(resume(recording.earlier[0], {40}).is_continued);
  EXPECT_EQ(resume(recording.bytes).world.hash(), hashes[100]);
  EXPECT_THAT(simulated, ElementsAre());

  for (std::size_t size = 0; size <= recording.bytes.size(); ++size) {
    std::istringstream stream{recording.bytes.substr(0, size)};
    EXPECT_EQ(has_beginning(stream), size == recording.bytes.size()) << size;
  }
  EXPECT_THROW(resume(recording.bytes.substr(0, recording.bytes.size() - 1)), RecordingError);
  std::istringstream from_tick_0{recording.earlier[0]};
  EXPECT_TRUE(has_beginning(from_tick_0));
}

TEST_F(ResumingARecording, ADesyncIsAnError) {
  world.step(std::vector<Command>{Order{Order::Type::SendEvent, {1}, "add"}});
  recorder.record({});
  recorder.flush();
  EXPECT_THROW(resume(recording.bytes), RecordingError);
}

TEST_F(ResumingARecording, FilesOfEarlierReleasesStillResume) {
  const std::filesystem::path golden = STATECAST_SOURCE_DIR "/tests/server/recording/golden";
  std::ifstream reloaded = open_recording(golden / "format-1.screc");
  const ResumedRecording keep = resume(reloaded);
  EXPECT_EQ(keep.world.now().number, 1918);
  EXPECT_EQ(keep.world.seats().size(), 3);

  std::ifstream earlier = open_recording(golden / "simulation-1.screc");
  const ResumedRecording resumed = resume(earlier);
  EXPECT_EQ(resumed.world.now().number, 2099);
  EXPECT_EQ(simulated.front(), 1801);
  ASSERT_TRUE(resumed.divergence);
  EXPECT_TRUE(resumed.divergence->is_expected());
}

}  // namespace
}  // namespace statecast::test
