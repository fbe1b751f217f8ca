// Recordings in memory.
#pragma once

#include <sstream>

#include "recording/recorder.h"
#include "recording/replay.h"
#include "world/bots.h"

namespace statecast::test {

struct Cassette {
  std::string bytes;                 ///< Of the file that is being written.
  std::vector<std::size_t> ends;     ///< Of its header, and of each block.
  std::vector<std::string> earlier;  ///< The files before it.
  std::vector<Hash> hashes;          ///< By tick, if `play` made it.

  Tape tape(std::uint64_t file_bytes = UINT64_MAX) {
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
  static Cassette play(const Content& content, Ticks ticks, Word bots = 2,
                       std::uint64_t file_bytes = UINT64_MAX,
                       const std::function<void(Ticks, std::vector<Command>&)>& meddle = {}) {
    Cassette cassette;
    World world{*content.game, {.seed = 7}};
    Recorder recorder{cassette.tape(file_bytes), content.sources, world};
    Bots players{world, bots, 7};
    for (cassette.hashes = {world.changes().hash}; world.now().number < ticks;) {
      const auto theirs = players.next_commands();
      std::vector<Command> commands{theirs.begin(), theirs.end()};
      if (meddle) meddle(world.now().number + 1, commands);
      cassette.hashes.push_back(world.step(commands).hash);
      recorder.record(commands);
    }
    recorder.finish();
    return cassette;
  }
};

inline ReplayResult replay_bytes(const std::string& bytes,
                                 const Vocabulary& vocabulary = Vocabulary::standard()) {
  std::istringstream stream{bytes};
  return replay(stream, vocabulary);
}

}  // namespace statecast::test
