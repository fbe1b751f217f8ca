// When keyframes are written, and that encoding one later gives the same recording.
#include <gmock/gmock.h>

#include <thread>

#include "recording/keyframe_schedule.h"
#include "recording/stored_game.h"
#include "support/games.h"
#include "support/memory_recording.h"

namespace statecast::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

/// A sink that stores nothing until it is drained, as if its thread were busy.
struct QueuedRecording {
  RecordingSink sink(std::uint64_t file_bytes = UINT64_MAX) {
    return {[this](StoredBytes bytes) {
              jobs.emplace_back([this, bytes = std::move(bytes)] { disk.sink().write(bytes); });
            },
            [this] { jobs.emplace_back(disk.sink().next_file); }, file_bytes,
            [this](std::function<std::vector<StoredBytes>()> encode) {
              ++deferred;
              jobs.emplace_back([this, encode = std::move(encode)] {
                for (const StoredBytes& block : encode()) disk.sink().write(block);
              });
            }};
  }
  void drain() {
    for (const auto& job : std::exchange(jobs, {})) job();
  }

  MemoryRecording disk;
  std::vector<std::function<void()>> jobs;
  int deferred = 0;
};

std::vector<std::uint32_t> keyframe_ticks_in(const std::string& bytes) {
  std::istringstream stream{bytes};
  std::vector<std::uint32_t> ticks;
  for (const auto& keyframe : read_index(stream).keyframes) ticks.push_back(keyframe.tick.number);
  return ticks;
}

void record_ticks(World& world, Recorder& recorder, int ticks, std::chrono::nanoseconds work = {}) {
  for (int i = 0; i < ticks; ++i) {
    world.step();
    recorder.record({}, work);
  }
}

TEST(Keyframes, EncodedLaterTheyAreTheSameBytes) {
  for (const char* name : {"keep", "dungeon"}) {
    const Content content = example(name);
    World world{*content.game};
    world.step();
    MemoryRecording at_once;
    QueuedRecording later;
    Recorder immediate{at_once.sink(), content.sources, world};
    Recorder deferring{later.sink(), content.sources, world};
    Bots bots{world, 3, 1};
    while (world.now().number < 100) {
      const auto commands = bots.next_commands();
      world.step(commands);
      for (Recorder* recorder : {&immediate, &deferring}) {
        recorder->record(commands);
        if (world.now().number % 20 == 0) recorder->write_keyframe();
      }
    }
    later.drain();
    EXPECT_EQ(later.deferred, 6);
    EXPECT_TRUE(later.disk.bytes == at_once.bytes) << name;
    EXPECT_TRUE(replay_bytes(later.disk.bytes).ok()) << name;
  }
}

TEST(Keyframes, AnotherThreadEncodesOneWhileTheWorldRuns) {
  const Content content = example("keep");
  World world{*content.game};
  QueuedRecording recording;
  Recorder recorder{recording.sink(), content.sources, world};
  record_ticks(world, recorder, 1, 1s);
  std::jthread writer{[jobs = std::exchange(recording.jobs, {})] {
    for (const auto& job : jobs) job();
  }};
  record_ticks(world, recorder, 30);
  writer.join();
  recording.drain();
  EXPECT_THAT(keyframe_ticks_in(recording.disk.bytes), ElementsAre(1));
  EXPECT_TRUE(replay_bytes(recording.disk.bytes).ok());
}

TEST(Keyframes, ALargeWorldIsCopiedWhetherOrNotItsMemoryIsReady) {
  const Content content = example("crowd", {{"guards", "3200"}});
  World world{*content.game};
  QueuedRecording later;
  MemoryRecording at_once;
  Recorder deferring{later.sink(), content.sources, world};
  Recorder immediate{at_once.sink(), content.sources, world};
  const auto tick = [&](std::chrono::nanoseconds work) {
    world.step();
    for (Recorder* recorder : {&immediate, &deferring}) recorder->record({}, work);
  };
  for (const bool is_ready : {true, false}) {
    tick(900ms);
    if (is_ready) later.drain();
    tick(100ms);
    later.drain();
  }
  EXPECT_EQ(later.deferred, 4) << "the memory, and then the keyframe";
  EXPECT_THAT(keyframe_ticks_in(later.disk.bytes), ElementsAre(2, 4));
  EXPECT_TRUE(later.disk.bytes == at_once.bytes);
}

TEST(Keyframes, ACopyKeepsAReloadedGameAliveUntilItIsEncoded) {
  const Content content = example("crowd", {{"guards", "5"}});
  QueuedRecording recording;
  std::weak_ptr<const Game> reloaded;
  {
    World world{*content.game};
    Recorder recorder{recording.sink(), content.sources, world};
    const Content next = example("crowd", {{"guards", "6"}});
    reloaded = next.game;
    const std::vector<Command> commands{reload_of(next)};
    world.step(commands);
    recorder.record(commands, 1s);
  }
  EXPECT_FALSE(reloaded.expired());
  recording.drain();
  EXPECT_TRUE(reloaded.expired());
  EXPECT_TRUE(replay_bytes(recording.disk.bytes).ok());
}

class KeyframeSpacing : public testing::Test {
 protected:
  const Content content = example("crowd", {{"guards", "20"}});
  World world{*content.game};
};

TEST_F(KeyframeSpacing, OneFollowsEachSecondOfWorkOnAnyTick) {
  MemoryRecording recording;
  Recorder recorder{recording.sink(), content.sources, world};
  record_ticks(world, recorder, 9, 300ms);
  record_ticks(world, recorder, 2, 3s);
  record_ticks(world, recorder, 20, 1ms);
  EXPECT_THAT(keyframe_ticks_in(recording.bytes), ElementsAre(4, 8, 10, 11));
  EXPECT_TRUE(replay_bytes(recording.bytes).ok());
}

TEST_F(KeyframeSpacing, NoneIsDueUntilTheLastIsEncoded) {
  QueuedRecording recording;
  Recorder recorder{recording.sink(), content.sources, world};
  record_ticks(world, recorder, 20, 1s);
  EXPECT_EQ(recording.deferred, 1);
  recording.drain();
  record_ticks(world, recorder, 1);
  recording.drain();
  EXPECT_THAT(keyframe_ticks_in(recording.disk.bytes), ElementsAre(1, 21));
}

TEST_F(KeyframeSpacing, AskingForOneWritesItOnlyIfTheTickHasNone) {
  MemoryRecording recording;
  Recorder recorder{recording.sink(), content.sources, world};
  recorder.write_keyframe();
  record_ticks(world, recorder, 7);
  recorder.write_keyframe();
  recorder.write_keyframe();
  recorder.finish();
  EXPECT_THAT(keyframe_ticks_in(recording.bytes), ElementsAre(7));
  EXPECT_TRUE(replay_bytes(recording.bytes).ok());
}

TEST_F(KeyframeSpacing, RollingOverEndsTheFileOnThePresentTick) {
  MemoryRecording recording;
  Recorder recorder{recording.sink(), content.sources, world};
  record_ticks(world, recorder, 7);
  recorder.roll_over();
  recorder.write_keyframe();
  ASSERT_EQ(recording.earlier.size(), 1);
  EXPECT_EQ(replay_bytes(recording.earlier[0]).hash, world.hash());
  EXPECT_THAT(keyframe_ticks_in(recording.bytes), ElementsAre(7));

  const std::size_t opening = recording.bytes.size();
  while (recording.bytes.size() < 2 * opening) {
    EXPECT_FALSE(recorder.may_roll_over());
    record_ticks(world, recorder, 1, 1s);
  }
  EXPECT_TRUE(recorder.may_roll_over());
}

TEST_F(KeyframeSpacing, FilesKeepToTheirLimitWhenSizesAreKnownLate) {
  constexpr std::size_t limit = 20'000;
  QueuedRecording recording;
  Recorder recorder{recording.sink(limit), content.sources, world};
  for (int i = 0; i < 30; ++i) {
    record_ticks(world, recorder, 20, 100ms);
    recording.drain();
  }
  ASSERT_GT(recording.disk.earlier.size(), 1);
  for (const std::string& bytes : recording.disk.earlier) {
    EXPECT_THAT(bytes.size(), testing::AllOf(testing::Gt(limit / 2), testing::Le(limit)));
    EXPECT_TRUE(replay_bytes(bytes).ok());
  }
}

TEST(Keyframes, AHugeWorldDoesMoreWorkBetweenThem) {
  EXPECT_EQ(work_between_keyframes(0), 1s);
  EXPECT_EQ(work_between_keyframes(10'000'000), 1s);
  EXPECT_GT(work_between_keyframes(400'000'000), 4s);
}

}  // namespace
}  // namespace statecast::test
