// Recordings in memory.
#pragma once

#include <sstream>

#include "recording/recorder.h"
#include "recording/replay.h"
#include "world/bots.h"

namespace statecast::test {

struct MemoryRecording {
  std::string bytes;                 ///< Of the file that is being written.
  std::vector<std::size_t> ends;     ///< Of its header, and of each block.
  std::vector<std::string> earlier;  ///< The files before it.
  std::vector<Hash> hashes;          ///< By tick, if `of_bots` made it.

  RecordingSink sink(std::uint64_t file_bytes = UINT64_MAX) {
    return {[this](const StoredBytes& more) {
              bytes.append(more.begin(), more.end());
              ends.push_back(bytes.size());
            },
            [this] {
              earlier.push_back(std::exchange(bytes, {}));
              ends.clear();
            },
            file_bytes};
  }

  /// A whole session of bots. `meddle` may change each tick's commands.
  static MemoryRecording of_bots(
      const Content& content, Ticks ticks, Word bots = 2, std::uint64_t file_bytes = UINT64_MAX,
      const std::function<void(Ticks, std::vector<Command>&)>& meddle = {}) {
    MemoryRecording recording;
    World world{*content.game, {.seed = 7}};
    Recorder recorder{recording.sink(file_bytes), content.sources, world};
    Bots players{world, bots, 7};
    for (recording.hashes = {world.changes().hash}; world.now().number < ticks;) {
      const auto theirs = players.next_commands();
      std::vector<Command> commands{theirs.begin(), theirs.end()};
      if (meddle) meddle(world.now().number + 1, commands);
      recording.hashes.push_back(world.step(commands).hash);
      recorder.record(commands);
    }
    recorder.finish();
    return recording;
  }
};

inline ReplayResult replay_bytes(const std::string& bytes,
                                 const Vocabulary& vocabulary = Vocabulary::standard()) {
  std::istringstream stream{bytes};
  return replay(stream, vocabulary);
}

}  // namespace statecast::test
