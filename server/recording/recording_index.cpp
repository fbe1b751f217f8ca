#include "recording/recording_index.h"

#include "recording/stored_game.h"
#include "recording/tick_reader.h"

namespace statecast {

std::optional<RecordingIndex::KeyframeEntry> RecordingIndex::keyframe_before(Tick tick) const {
  const auto later = std::ranges::lower_bound(keyframes, tick, {}, &KeyframeEntry::tick);
  return later == keyframes.begin() ? std::nullopt : std::optional{*(later - 1)};
}

RecordingIndex read_index(std::istream& recording) {
  TickReader reader{recording};
  const stored::Start& start = reader.start();
  RecordingIndex index{.simulation_version = start.simulation_version(),
                       .seed = start.seed(),
                       .sources = sources_of(*start.game()),
                       .first = {start.tick()}};
  BlockPlace game = reader.blocks().place();
  std::optional<BlockPlace> first_block;
  std::optional<Sources> reloaded;
  const TickReader::Listener listener{
      .on_keyframe =
          [&](const stored::Keyframe& keyframe) {
            first_block = first_block.value_or(reader.blocks().place());
            if (keyframe.remainder() != nullptr)
              index.keyframes.push_back(
                  {reader.tick(), *std::exchange(first_block, std::nullopt), game});
          },
      .on_reload =
          [&](const stored::Files& files) {
            game = reader.blocks().place();
            reloaded = sources_of(files);
          }};
  try {
    while (reader.advance(listener)) {
      for (const Command& command : reader.commands()) {
        if (std::holds_alternative<Join>(command)) index.joins.push_back(reader.tick());
        index.inputs += std::holds_alternative<Input>(command) ? 1 : 0;
        index.orders += std::holds_alternative<Order>(command) ? 1 : 0;
      }
      if (!reloaded) continue;
      index.sources = *std::exchange(reloaded, std::nullopt);
      index.reloads.push_back(reader.tick());
    }
  } catch (const RecordingError& error) {
    index.damage = error.what();
  }
  index.last = reader.tick();
  index.truncated = reader.ending() == RecordingEnd::Truncated;
  index.is_continued = reader.ending() == RecordingEnd::Continued;
  reader.blocks().seek({});
  return index;
}

}  // namespace statecast
