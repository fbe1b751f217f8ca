// Long sessions, which take several files.
#include <gmock/gmock.h>

#include "recording/files.h"
#include "recording/stored_game.h"
#include "support/games.h"
#include "support/memory_recording.h"
#include "support/process.h"

namespace statecast::test {
namespace {

Content pacing_game() {
  return game_of(
      {{"game.yaml",
        "game: pace\ninputs: { move: stick }\nkinds: { it: it.yaml }\nplayers: { kind: it }"},
       {"it.yaml", "behaviour: it\ndo: { move: { direction: input.move, speed: 2 } }"}});
}

TEST(Rollover, EachFileIsUnderTheLimitStandsAloneAndStartsWhereTheLastEnded) {
  const Content content = pacing_game();
  constexpr std::size_t limit = 12'000;
  MemoryRecording recording = MemoryRecording::of_bots(
      content, 2000, 3, limit, [&](Ticks tick, std::vector<Command>& commands) {
        if (tick == 100) commands.insert(commands.begin(), reload_of(content));
      });
  recording.earlier.push_back(recording.bytes);
  EXPECT_GT(recording.earlier.size(), 3);
  Tick last;
  for (const std::string& bytes : recording.earlier) {
    EXPECT_LE(bytes.size(), limit);
    std::istringstream file{bytes};
    const RecordingIndex index = read_index(file);
    EXPECT_EQ(index.first, std::exchange(last, index.last));
    EXPECT_EQ(index.is_continued, &bytes != &recording.earlier.back());
    const ReplayResult result = replay_bytes(bytes);
    EXPECT_TRUE(result.ok()) << result.failure();
    EXPECT_EQ(result.hash, recording.hashes.at(last.number));
  }
  EXPECT_EQ(last.number, 2000);
}

TEST(Rollover, AReloadThatDoesNotFitStartsTheNextFile) {
  const Content content = pacing_game();
  Files files = content.sources.files;
  Random random{1};
  for (int line = 0; line < 300; ++line) files["it.yaml"] += fmt::format("\n# {:x}", random.next());
  const MemoryRecording recording = MemoryRecording::of_bots(
      content, 400, 1, 10'000, [&](Ticks tick, std::vector<Command>& commands) {
        if (tick == 380) commands.insert(commands.begin(), reload_of(game_of(files)));
      });
  ASSERT_EQ(recording.earlier.size(), 1);
  EXPECT_LE(recording.earlier[0].size(), 10'000);
  EXPECT_EQ(replay_bytes(recording.earlier[0]).hash, recording.hashes[379]);
  EXPECT_EQ(replay_bytes(recording.bytes).hash, recording.hashes[400]);
}

TEST(Rollover, OneBurstOfCommandsDoesNotShortenTheFilesAfterIt) {
  Random random{1};
  const MemoryRecording recording = MemoryRecording::of_bots(
      pacing_game(), 300, 1, 12'000, [&](Ticks tick, std::vector<Command>& commands) {
        for (int i = 0; tick == 20 && i < 700; ++i)
          commands.emplace_back(Order{.entity = {1}, .name = fmt::format("{:x}", random.next())});
      });
  EXPECT_EQ(recording.earlier.size(), 1);
}

TEST(Rollover, ItComesEvenIfEveryTickIsFlushed) {
  const Content content = pacing_game();
  MemoryRecording disk;
  World world{*content.game};
  Recorder recorder{disk.sink(12'000), content.sources, world};
  for (; world.now().number < 1000; recorder.flush()) {
    world.step();
    recorder.record({});
  }
  ASSERT_FALSE(disk.earlier.empty());
  for (const std::string& bytes : disk.earlier) EXPECT_LE(bytes.size(), 12'000);
}

TEST(RecordingFiles, OverwriteNothingAndDeleteOnlyTheirOwnWhenAskedTo) {
  const Scratch folder;
  folder.write("a.3.screc", "another session's");
  RecordingFiles files{folder.path("a.screc")};
  const auto names = [&] {
    std::set<std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator{folder.path()})
      found.insert(entry.path().filename());
    return found;
  };
  files.next_file();
  files.next_file();
  EXPECT_THAT(names(), testing::ElementsAre("a.2.screc", "a.3.screc", "a.4.screc", "a.screc"));
  files.keep_only(1);
  files.next_file();
  EXPECT_THAT(names(), testing::ElementsAre("a.3.screc", "a.4.screc", "a.5.screc"));
  EXPECT_EQ(folder.read("a.3.screc"), "another session's");
}

TEST(RecordingFiles, ASessionIsItsFirstFileAndTheNumberedOnesAfterIt) {
  SessionIndex index;
  for (const char* file : {"a.9.screc", "a.screc", "a.old.screc", "a-2.screc", "a.10.screc"})
    index.add(file);
  EXPECT_THAT(index.files_of("a.screc"),
              testing::ElementsAre("a.10.screc", "a.9.screc", "a.screc"));
}

}  // namespace
}  // namespace statecast::test
