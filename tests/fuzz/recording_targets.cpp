// A recording: as a file, and as blocks whose checksums are made to match.
#include "network_targets.h"
#include "recording/keyframe.h"
#include "recording/restore.h"
#include "recording/stored_game.h"
#include "support/games.h"
#include "support/memory_recording.h"

namespace statecast::fuzz {
namespace {

/// It has every sort of field that a keyframe holds.
const Content& recorded_game() {
  static const Content content = test::game_of(
      {{"game.yaml", R"(
game: sample
settings: { tick_rate: 4, max_spawned: 20 }
level: { width: 12, depth: 12, entities: { door: { kind: door, at: [0, 0, 3], blocker: { size: [2, 2, 1] } } } }
inputs: { move: stick, jump: button }
events: { poke: { force: float } }
room: room.yaml
kinds: { player: player.yaml, beast: beast.yaml, door: door.yaml }
players: { kind: player }
spawn: { kind: beast, at: [2, 0, 2] })"},
       {"room.yaml", "behaviour: room\nvariables: { clock: float }\nrates: { clock: 1 }"},
       {"door.yaml", R"(
behaviour: door
senses: { near: { zone: { sphere: 4, kinds: player, holds: 2 } } }
states:
  Shut: { blocks: true, transitions: { to: Open, after: 1s } }
  Open: { transitions: { to: Shut, after: 1s } })"},
       {"player.yaml", R"(
behaviour: player
do: { move: { direction: input.move, speed: 3 } }
transitions:
  every: 1s
  run: [{ jump: 1 }, { find: { sphere: 9, kinds: beast, each: { send: { event: poke, to: other, delay: 1s, with: { force: 2 } } } } }])"},
       {"beast.yaml", R"(
behaviour: beast
animator:
  clips: { Slow: { length: 1s, loop: true, events: { step: 50% } }, Quick: { length: 0.5s } }
  layers: { Base: { states: { Slow: { transitions: { to: Quick, exit_time: 1, fade: 1s } }, Quick: { transitions: { to: Slow, exit_time: 1, fade: 1s } } } } }
senses: { prey: { sight: { notices: player, range: 9, path_distance: true } } }
states:
  Busy:
    transitions: { to: Dazed, event: poke, cooldown: 2s, run: { impulse: "[event.force, 0, 0]" } }
    states:
      Roam: { do: [{ wander: { within: 4, speed: 2, once: true } }, { wait: 1s }], transitions: { to: Hunt, when: prey.visible, for: 1s } }
      Hunt: { do: { follow: { target: prey.position, speed: 1 } } }
      Last: { history: deep }
  Dazed: { enter: { play: Quick }, transitions: { to: Last, after: 0.5s } })"}});
  return content;
}

/// It starts on tick 9, with a keyframe.
const test::MemoryRecording& sample_recording() {
  static const test::MemoryRecording cassette = [] {
    const Content& content = recorded_game();
    test::MemoryRecording made;
    World world{*content.game};
    Bots bots{world, 2, 1};
    while (world.now().number < 9) world.step(bots.next_commands());
    Recorder recorder{made.sink(), content.sources, world};
    while (world.now().number < 17) {
      std::vector<Command> commands{Identify{{4}, "ada", "c0ffee"},
                                    Order{Order::Type::SendEvent, {3}, "poke", {1}},
                                    Order{Order::Type::Place, {4}, "", {1, 2, 3, 4}}, Join{}};
      std::ranges::copy(bots.next_commands(), std::back_inserter(commands));
      world.step(commands);
      recorder.record(commands);
    }
    recorder.finish();
    return made;
  }();
  return cassette;
}

void run_file(Bytes input) {
  static const Vocabulary vocabulary = Vocabulary::standard();
  std::istringstream file{std::string{input.begin(), input.end()}};
  try {
    const RecordingIndex index = read_index(file);
    // Files of the fuzzer's own could ask for any amount of honest work.
    if (index.sources != recorded_game().sources || !index.reloads.empty() ||
        index.last - index.first > 100)
      return;
    require(!replay(file, vocabulary).ok() || index.damage.empty());
  } catch (const RecordingError& error) {
    require(*error.what() != '\0');
  }
}

std::vector<Input> file_seeds() {
  const std::string& bytes = sample_recording().bytes;
  require(test::replay_bytes(bytes).ok());
  return {Input(bytes.begin(), bytes.end())};
}

enum class BlockStep : std::uint8_t { Block, Count };

/// The input is the blocks after the first. A keyframe is restored whatever its digest, and run.
void run_blocks(Bytes input) {
  const test::MemoryRecording& sample = sample_recording();
  std::string blocks;
  for_each_step<BlockStep>(input, [&](BlockStep, const Input& block) {
    const StoredBytes packed = pack_block(block);
    blocks.append(packed.begin(), packed.end());
  });
  std::istringstream file{sample.bytes.substr(0, sample.ends[0]) + blocks};
  try {
    TickReader reader{file};
    const std::optional<DecodedKeyframe> keyframe =
        read_keyframe(reader.blocks(), *recorded_game().game);
    if (!keyframe) return;
    reader.resume_after(keyframe->snapshot.tick);
    World world{*recorded_game().game, keyframe->snapshot, {}};
    const TickReader::Listener listener{
        [&](const stored::Keyframe& later) { compare(later, world); }, sources_of};
    for (int ticks = 0; ticks < 100 && reader.advance(listener); ++ticks)
      world.step(reader.commands());
  } catch (const RecordingError& error) {
    require(*error.what() != '\0');
  }
}

std::vector<Input> block_seeds() {
  std::istringstream file{sample_recording().bytes};
  BlockReader blocks{file};
  blocks.next();
  Input seed;
  while (blocks.next() != nullptr) add_step(seed, BlockStep::Block, blocks.bytes());
  return {seed};
}

}  // namespace

const Target recording_file{run_file, file_seeds};
const Target recording_blocks{run_blocks, block_seeds};

}  // namespace statecast::fuzz
