#include "recording/replay.h"

#include <fmt/format.h>

#include "content/load.h"
#include "recording/blocks.h"
#include "recording/keyframe.h"
#include "recording/tick_run.h"

namespace statecast {
namespace {

void require_extensions(const stored::Start& start, const Vocabulary& vocabulary) {
  std::vector<std::string> missing;
  for (const flatbuffers::String* name : *start.extensions()) {
    if (!vocabulary.has(name->str())) missing.push_back(printable(name->str()));
  }
  if (missing.empty()) return;
  throw RecordingError{fmt::format(
      "it needs {}, which this program lacks; replay it with the program that recorded it",
      fmt::join(missing, ", "))};
}

std::shared_ptr<const Game> game_of(const stored::Start& start, const Vocabulary& vocabulary) {
  require_extensions(start, vocabulary);
  Sources sources{start.main()->str()};
  for (const stored::File* file : *start.files())
    sources.files[file->path()->str()] = file->bytes()->str();
  for (const stored::Override* item : *start.overrides())
    sources.overrides.push_back({item->key()->str(), item->value()->str()});
  Diagnostics diagnostics;
  if (auto content = load_game(sources, vocabulary, diagnostics)) return content->game;
  throw RecordingError{"the game inside it does not load: " +
                       to_string(diagnostics.errors().front())};
}

class Playback {
 public:
  Playback(std::istream& recording, ReplayResult& result) : blocks_(recording), result_(result) {}

  void play(const Vocabulary& vocabulary, const ReplayOptions& options) {
    const stored::Block* block = next_block();
    if (block == nullptr) blocks_.damaged("the file ends before the game inside it does");
    const stored::Start* start = block->start();
    if (start == nullptr) blocks_.damaged("it should hold the game");
    result_.recorded_simulation_version = start->simulation_version();
    const auto game = game_of(*start, vocabulary);
    World world{*game, {.seed = start->seed(), .wake_everyone = options.wake_everyone}};
    check(world.changes(), start->hash());

    // After a difference it plays on to the next keyframe, which can tell where that lies.
    while (!result_.divergence || !result_.divergence->entity) {
      block = next_block();
      if (block == nullptr) {
        result_.truncated = true;
        return;
      }
      if (block->end() != nullptr) return check_end(*block->end(), world);
      if (block->ticks() != nullptr) play_ticks(*block->ticks(), world);
      if (block->keyframe() != nullptr) check_keyframe(*block->keyframe(), world);
    }
  }

 private:
  const stored::Block* next_block() {
    const std::span<const std::uint8_t> bytes = blocks_.next();
    if (bytes.empty()) return nullptr;
    flatbuffers::Verifier verifier{bytes.data(), bytes.size()};
    if (!stored::VerifyBlockBuffer(verifier)) blocks_.damaged("it is not laid out as a block");
    return stored::GetBlock(bytes.data());
  }

  void play_ticks(const stored::Ticks& block, World& world) {
    const auto run = TickRun::read(block);
    if (!run) blocks_.damaged("its commands do not fit its ticks");
    expect_tick(run->first - 1, world);
    for (std::size_t i = 0; i < run->hashes.size(); ++i) {
      check(world.step(run->commands_of(i)), run->hashes[i]);
    }
  }

  void check(const Changes& changes, Hash recorded) {
    if (!result_.divergence && changes.hash != recorded) result_.divergence = {changes.tick};
    if (result_.divergence) return;
    result_.ticks = changes.tick;
    result_.hash = changes.hash;
  }

  void check_keyframe(const stored::Keyframe& keyframe, const World& world) {
    if (!is_whole(keyframe)) blocks_.damaged("its fields do not fit its entities");
    expect_tick({keyframe.tick()}, world);
    if (auto difference = compare(keyframe, world)) {
      const Tick tick = result_.divergence ? result_.divergence->tick : world.now();
      result_.divergence = {tick, difference->entity, std::move(difference->field), world.now()};
    }
  }

  void check_end(const stored::End& end, const World& world) {
    expect_tick({end.tick()}, world);
    blocks_.next();
    if (!blocks_.is_exhausted()) blocks_.damaged("it comes after the end of the recording");
  }

  void expect_tick(Tick tick, const World& world) const {
    if (tick == world.now()) return;
    blocks_.damaged(fmt::format("it follows tick {}, but should follow tick {}", world.now().number,
                                tick.number));
  }

  BlockReader blocks_;
  ReplayResult& result_;
};

}  // namespace

ReplayResult replay(std::istream& recording, const Vocabulary& vocabulary,
                    const ReplayOptions& options) {
  ReplayResult result;
  try {
    Playback{recording, result}.play(vocabulary, options);
  } catch (const RecordingError& error) {
    result.error = error.what();
  }
  return result;
}

}  // namespace statecast
