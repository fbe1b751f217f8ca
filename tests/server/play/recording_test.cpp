#include <gmock/gmock.h>

#include "compiler/arguments.h"
#include "recording/recorder.h"
#include "recording/replay.h"
#include "support/games.h"
#include "support/process.h"
#include "world/bots.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

struct Tape {
  std::string bytes;
  std::vector<std::size_t> ends;  ///< Of the file's header, and of each block.
  Hash hash = 0;

  Sink sink() {
    return [this](std::span<const std::uint8_t> more) {
      bytes.append(more.begin(), more.end());
      ends.push_back(bytes.size());
    };
  }
};

Tape record_bots(const Content& content, Ticks ticks, Word count = 2) {
  Tape tape;
  World world{*content.game, {.seed = 7}};
  Recorder recorder{tape.sink(), content.sources, 7, world};
  Bots bots{world, count, 7};
  while (world.now().number < ticks) {
    const auto commands = bots.next_commands();
    world.step(commands);
    recorder.record(commands);
  }
  recorder.finish();
  tape.hash = world.changes().hash;
  return tape;
}

ReplayResult replay_bytes(const std::string& bytes,
                          const Vocabulary& vocabulary = Vocabulary::standard()) {
  std::istringstream stream{bytes};
  return replay(stream, vocabulary);
}

Content tiny_game() {
  return game_of(alone(R"(
variables: { n: int }
states:
  A: { transitions: [{ event: add, run: { set: { n: n + 1 } } }] }
  B:)"));
}

TEST(Recording, ReplaysToTheSameHashThroughAKeyframe) {
  const Tape tape = record_bots(example("keep", {{"guard.sight", "25"}}), 1900);
  EXPECT_EQ(tape.ends.size(), 1 + 1 + 64 + 1 + 1) << "the header, Start, Ticks, a Keyframe and End";
  const ReplayResult result = replay_bytes(tape.bytes);
  EXPECT_TRUE(result.ok()) << result.error;
  EXPECT_FALSE(result.truncated);
  EXPECT_EQ(result.ticks.number, 1900);
  EXPECT_EQ(result.hash, tape.hash);
}

/// Users keep their recordings, so this file is never made again: what it holds must go on
/// matching.
TEST(Recording, OneOfFormatVersionOneStillReplays) {
  std::ifstream file{STATECAST_SOURCE_DIR "/tests/server/play/golden/format-1.screc",
                     std::ios::binary};
  const ReplayResult result = replay(file, Vocabulary::standard());
  EXPECT_TRUE(result.ok()) << result.error;
  EXPECT_EQ(result.ticks.number, 1830);
  EXPECT_EQ(result.hash, 0xf6ce49bdaccf15d0);
}

TEST(Recording, KeepsEverySortOfCommand) {
  TickRun run{.first = {5}};
  run.add({}, 11);
  const std::vector<Command> commands{
      Join{},
      Leave{{4}},
      Input{{2}, 9, {3}, {.axes = {0, -7, 0, 10'000}, .held = 1, .pressed = 2, .released = 4}},
      Order{Order::Type::SendEvent, {1}, "hurt", {3, -4}},
      Order{Order::Type::SetVariable, {1}, "n", {5}},
      Input{{3}, 1, {}, {.axes = {1}}},
      Order{Order::Type::ForceState, {1}, "A/B"},
      Order{Order::Type::Stop, {1}}};
  run.add(commands, 12);
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(run.write(builder));
  const auto read = TickRun::read(*flatbuffers::GetRoot<stored::Ticks>(builder.GetBufferPointer()));
  ASSERT_TRUE(read);
  EXPECT_EQ(read->hashes, run.hashes);
  EXPECT_TRUE(read->commands_of(0).empty());
  EXPECT_TRUE(std::ranges::equal(read->commands_of(1), commands));
}

TEST(Recording, ACommandThatWasNotRecordedShowsOnItsTick) {
  const Content content = tiny_game();
  Tape tape;
  World world{*content.game};
  Recorder recorder{tape.sink(), content.sources, 1, world};
  const std::vector<Command> meddling{Order{Order::Type::SendEvent, {1}, "add"}};
  for (int tick = 1; tick <= 1800; ++tick) {
    world.step(std::span{meddling}.first(tick == 42 ? 1 : 0));
    recorder.record({});
  }
  recorder.finish();
  const ReplayResult result = replay_bytes(tape.bytes);
  ASSERT_TRUE(result.divergence);
  EXPECT_EQ(result.divergence->tick.number, 42);
  EXPECT_EQ(result.ticks.number, 41);
  EXPECT_EQ(result.divergence->entity.number, 1);
  EXPECT_EQ(result.divergence->field, "n");
}

TEST(Recording, DamageToAnyByteIsReportedWithItsBlock) {
  const Tape tape = record_bots(tiny_game(), 40, 0);
  for (std::size_t at = 0; at < tape.bytes.size(); ++at) {
    std::string bytes = tape.bytes;
    bytes[at] ^= 0x10;
    const auto block = std::ranges::upper_bound(tape.ends, at) - tape.ends.begin();
    const std::string place =
        block == 0 ? "damaged"
                   : fmt::format("block {}, at byte {}, is damaged", block, tape.ends[block - 1]);
    EXPECT_THAT(replay_bytes(bytes).error, HasSubstr(place)) << "byte " << at;
  }
}

TEST(Recording, OneThatIsCutShortPlaysAsFarAsItGoes) {
  const Tape tape = record_bots(tiny_game(), 40, 0);
  for (std::size_t size = 0; size < tape.bytes.size(); ++size) {
    const ReplayResult result = replay_bytes(tape.bytes.substr(0, size));
    EXPECT_EQ(result.ok(), size >= tape.ends[1]) << size;
    EXPECT_EQ(result.truncated, result.ok());
    EXPECT_EQ(result.ticks.number, size >= tape.ends[3] ? 40 : size >= tape.ends[2] ? 30 : 0);
  }
}

TEST(Recording, AMissingBlockOrATailIsDamage) {
  const Tape tape = record_bots(tiny_game(), 70, 0);
  const std::string gap = tape.bytes.substr(0, tape.ends[2]) + tape.bytes.substr(tape.ends[3]);
  EXPECT_THAT(replay_bytes(gap).error, HasSubstr("it follows tick 30, but should follow tick 60"));
  EXPECT_THAT(replay_bytes(tape.bytes + "x").error, HasSubstr("after the end"));
}

TEST(Recording, NamesTheExtensionThatAProgramLacks) {
  Vocabulary vocabulary = Vocabulary::standard();
  vocabulary.add(ActionPart{
      "shout", "", {}, [](Arguments&) { return [](Self& self) { self.random().next(); }; }});
  const Tape tape = record_bots(game_of(alone("\nenter: shout"), {}, vocabulary), 5, 0);
  EXPECT_TRUE(replay_bytes(tape.bytes, vocabulary).ok());
  EXPECT_THAT(replay_bytes(tape.bytes).error,
              HasSubstr("it needs action shout, which this program lacks"));
}

}  // namespace
}  // namespace statecast::test
