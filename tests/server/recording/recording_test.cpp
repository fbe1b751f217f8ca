#include <gmock/gmock.h>
#include <xxhash.h>

#include "recording/keyframe.h"
#include "statecast/arguments.h"
#include "support/games.h"
#include "support/memory_recording.h"
#include "support/process.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

Content tiny_game() {
  return game_of(alone(R"(
variables: { n: int }
states:
  A: { transitions: [{ event: add, run: { set: { n: n + 1 } } }] }
  B:)"));
}

TEST(Recording, ReplaysToTheSameHashThroughAKeyframe) {
  const MemoryRecording recording =
      MemoryRecording::of_bots(example("keep", {{"guard.sight", "25"}}), 1900);
  EXPECT_EQ(recording.ends.size(), 1 + 1 + 127 + 1 + 1)
      << "the header, Start, Ticks, a Keyframe and End";
  const ReplayResult result = replay_bytes(recording.bytes);
  EXPECT_TRUE(result.ok()) << result.error;
  EXPECT_FALSE(result.truncated);
  EXPECT_EQ(result.ticks.number, 1900);
  EXPECT_EQ(result.hash, recording.hashes.back());
}

std::map<std::pair<std::uint32_t, std::string>, Word> fields_of(const stored::Keyframe& keyframe) {
  std::map<std::pair<std::uint32_t, std::string>, Word> fields;
  for (std::uint32_t at = 0; const stored::Entity* entity : *keyframe.entities()) {
    for (const std::uint32_t end = at + entity->fields(); at < end; ++at) {
      const std::string name = keyframe.names()->Get(keyframe.fields()->Get(at))->str();
      fields[{entity->id(), name}] = keyframe.values()->Get(at);
    }
  }
  return fields;
}

/// This file is never made again. It is of two bots in the platformer, with its map and sheets.
TEST(Recording, OneOfATileMapStillVerifies) {
  std::ifstream file{STATECAST_SOURCE_DIR "/tests/server/recording/golden/tile-map.screc",
                     std::ios::binary};
  const ReplayResult result = replay(file, Vocabulary::standard());
  EXPECT_TRUE(result.ok()) << result.error;
  EXPECT_EQ(result.hash, 0xde8aef3f1321c01e);
}

/// Users keep their recordings, so this file is never made again. It is of three clients in the
/// keep, with a reload and then a keyframe. Its guards walk the paths of simulation 1.
TEST(Recording, OneOfFormatVersionOneStillOpensWhole) {
  std::ifstream file{STATECAST_SOURCE_DIR "/tests/server/recording/golden/format-1.screc",
                     std::ios::binary};
  const Vocabulary vocabulary = Vocabulary::standard();
  const RecordingIndex index = read_index(file);
  file.clear();
  file.seekg(0);
  Replayer replayer{file, vocabulary};
  while (replayer.step()) continue;
  EXPECT_EQ(replayer.world().now().number, 1918);
  EXPECT_TRUE(replayer.divergence().value().is_expected());

  replayer.go_to({}, index);
  ASSERT_TRUE(replayer.seek_near(index.last, index)) << "by restoring the keyframe";
  EXPECT_EQ(replayer.world().seats().size(), 3);
  flatbuffers::FlatBufferBuilder builder;
  std::size_t slot = 0;
  builder.Finish(write_keyframe(builder, replayer.world(), slot));
  const auto restored =
      fields_of(*flatbuffers::GetRoot<stored::Keyframe>(builder.GetBufferPointer()));

  file.clear();
  file.seekg(0);
  BlockReader blocks{file};
  blocks.seek(index.keyframes.back().place);
  auto recorded = fields_of(*blocks.next()->keyframe());
  // It switched collision off for a body on a path.
  const auto is_guided = [](const auto& field) { return field.first.second.ends_with("(guided)"); };
  EXPECT_GT(std::erase_if(recorded, is_guided), 0);
  EXPECT_EQ(restored, recorded);
}

TEST(Recording, KeepsEverySortOfCommand) {
  TickBatch run{.first = {5}};
  run.add({}, 11);
  const std::vector<Command> commands{
      Join{},
      Leave{{4}},
      Input{{2}, 9, {3}, {.axes = {0, -7, 0, 10'000}, .held = 1, .pressed = 2, .released = 4}},
      Order{Order::Type::SendEvent, {1}, "hurt", {3, -4}},
      Order{Order::Type::SetVariable, {1}, "n", {5}},
      Input{{3}, 1, {}, {.axes = {1}}},
      Order{Order::Type::ForceState, {1}, "A/B"},
      Identify{{2}, "ada", "c0ffee"},
      Presence{{2}, false},
      Order{Order::Type::Spawn, {}, "guard", {1, 2, 3, 4}},
      Order{Order::Type::Remove, {1}},
      Order{Order::Type::Stop, {1}}};
  run.add(commands, 12);
  flatbuffers::FlatBufferBuilder builder;
  builder.Finish(run.write(builder));
  const auto read =
      TickBatch::read(*flatbuffers::GetRoot<stored::Ticks>(builder.GetBufferPointer()));
  ASSERT_TRUE(read);
  EXPECT_EQ(read->hashes, run.hashes);
  EXPECT_TRUE(read->commands_of(0).empty());
  EXPECT_TRUE(std::ranges::equal(read->commands_of(1), commands));
}

TEST(Recording, ACommandThatWasNotRecordedShowsOnItsTick) {
  const Content content = tiny_game();
  MemoryRecording recording;
  World world{*content.game};
  Recorder recorder{recording.sink(), content.sources, world};
  const std::vector<Command> meddling{Order{Order::Type::SendEvent, {1}, "add"}};
  for (int tick = 1; tick <= 1800; ++tick) {
    world.step(std::span{meddling}.first(tick == 42 ? 1 : 0));
    recorder.record({});
  }
  recorder.finish();
  const ReplayResult result = replay_bytes(recording.bytes);
  ASSERT_TRUE(result.divergence);
  EXPECT_EQ(result.divergence->tick.number, 42);
  EXPECT_EQ(result.ticks.number, 41);
  EXPECT_EQ(result.divergence->entity.number, 1);
  EXPECT_EQ(result.divergence->field, "n");
}

TEST(Recording, DamageToAnyByteIsReportedWithItsBlock) {
  const MemoryRecording recording = MemoryRecording::of_bots(tiny_game(), 40, 0);
  for (std::size_t at = 0; at < recording.bytes.size(); ++at) {
    std::string bytes = recording.bytes;
    bytes[at] ^= 0x10;
    const auto block = std::ranges::upper_bound(recording.ends, at) - recording.ends.begin();
    const std::string place = block == 0 ? "damaged"
                                         : fmt::format("block {}, at byte {}, is damaged", block,
                                                       recording.ends[block - 1]);
    const ReplayResult result = replay_bytes(bytes);
    EXPECT_THAT(result.error, HasSubstr(place)) << "byte " << at;
    EXPECT_EQ(result.ticks.number, std::clamp<Ticks>(15 * (block - 2), 0, 40)) << "its good prefix";
  }
}

TEST(Recording, OneThatIsCutShortPlaysAsFarAsItGoes) {
  const MemoryRecording recording = MemoryRecording::of_bots(tiny_game(), 40, 0);
  for (std::size_t size = 0; size < recording.bytes.size(); ++size) {
    const ReplayResult result = replay_bytes(recording.bytes.substr(0, size));
    EXPECT_EQ(result.ok(), size >= recording.ends[1]) << size;
    EXPECT_EQ(result.truncated, result.ok());
    EXPECT_EQ(result.ticks.number, size >= recording.ends[4]   ? 40
                                   : size >= recording.ends[3] ? 30
                                   : size >= recording.ends[2] ? 15
                                                               : 0);
  }
}

TEST(Recording, AMissingBlockOrATailIsDamage) {
  const MemoryRecording recording = MemoryRecording::of_bots(tiny_game(), 70, 0);
  const std::string gap =
      recording.bytes.substr(0, recording.ends[2]) + recording.bytes.substr(recording.ends[3]);
  EXPECT_THAT(replay_bytes(gap).error, HasSubstr("it follows tick 15, but should follow tick 30"));
  EXPECT_THAT(replay_bytes(recording.bytes + "x").error, HasSubstr("after the end"));
}

TEST(Recording, OneAlteredInputFailsOnItsTick) {
  const Content content = example("keep");
  MemoryRecording recording;
  World world{*content.game};
  Recorder recorder{recording.sink(), content.sources, world};
  Bots bots{world, 2, 1};
  std::optional<Tick> altered;
  while (world.now().number < 150) {
    const auto real = bots.next_commands();
    world.step(real);
    std::vector<Command> written{real.begin(), real.end()};
    if (!altered && world.now().number > 60 && !written.empty()) {
      std::get<Input>(written.front()).state.held ^= 1;
      altered = world.now();
    }
    recorder.record(written);
  }
  const ReplayResult result = replay_bytes(recording.bytes);
  ASSERT_TRUE(result.divergence);
  EXPECT_EQ(result.divergence->tick, altered);
}

TEST(Recording, ALaterFormatIsRefusedByItsVersion) {
  std::string bytes = MemoryRecording::of_bots(tiny_game(), 1, 0).bytes;
  bytes[8] = 2;
  EXPECT_THAT(replay_bytes(bytes).error,
              HasSubstr("format version 2, and this program reads version 1"));
}

/// With checksums that match.
std::string block_of(const std::string& payload, std::uint32_t length) {
  const auto bytes_of = [](auto number) {
    return std::string{reinterpret_cast<const char*>(&number), sizeof number};
  };
  return bytes_of(length) + bytes_of(XXH32(&length, sizeof length, 0)) +
         bytes_of(XXH3_64bits(payload.data(), payload.size())) + payload;
}

TEST(Recording, ABlockThatClaimsAHugeSizeIsRefused) {
  const MemoryRecording recording = MemoryRecording::of_bots(tiny_game(), 20, 0);
  const std::string start = recording.bytes.substr(0, recording.ends[2]);
  EXPECT_THAT(replay_bytes(start + block_of("", 4'000'000'000)).error,
              HasSubstr("it claims 4000000000 bytes"));
  // A zstd frame whose header says that it unpacks to a terabyte.
  const std::string frame{"\x28\xb5\x2f\xfd\xc0\x00\x00\x00\x00\x00\x00\x01\x00\x00\x01\x00\x00",
                          17};
  const ReplayResult result = replay_bytes(start + block_of(frame, 17));
  EXPECT_THAT(result.error, HasSubstr("it claims 1099511627776 bytes"));
  EXPECT_EQ(result.ticks.number, 15);
}

TEST(Recording, NamesTheExtensionThatAProgramLacks) {
  Vocabulary vocabulary = Vocabulary::standard();
  vocabulary.add(ActionPart{
      "shout", "", {}, [](Arguments&) { return [](Self& self) { self.random().next(); }; }});
  const MemoryRecording recording =
      MemoryRecording::of_bots(game_of(alone("\nenter: shout"), {}, vocabulary), 5, 0);
  EXPECT_TRUE(replay_bytes(recording.bytes, vocabulary).ok());
  EXPECT_THAT(replay_bytes(recording.bytes).error,
              HasSubstr("it needs action shout, which this program lacks"));
}

}  // namespace
}  // namespace statecast::test
