#include "recording/outline.h"

#include "recording/stored_game.h"
#include "recording/tick_reader.h"

namespace statecast {

Outline outline_of(std::istream& recording) {
  TickReader reader{recording};
  const stored::Start& start = reader.start();
  Outline outline{.simulation_version = start.simulation_version(),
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
              outline.keyframes.push_back(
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
        outline.joins += std::holds_alternative<Join>(command) ? 1 : 0;
        outline.inputs += std::holds_alternative<Input>(command) ? 1 : 0;
        outline.orders += std::holds_alternative<Order>(command) ? 1 : 0;
      }
      if (!reloaded) continue;
      outline.sources = *std::exchange(reloaded, std::nullopt);
      outline.reloads.push_back(reader.tick());
    }
  } catch (const RecordingError& error) {
    outline.damage = error.what();
  }
  outline.last = reader.tick();
  outline.truncated = reader.ending() == RecordingEnd::Truncated;
  outline.is_continued = reader.ending() == RecordingEnd::Continued;
  reader.blocks().seek({});
  return outline;
}

}  // namespace statecast
