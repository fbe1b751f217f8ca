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
  std::optional<BlockPlace> row;
  std::optional<Sources> coming;
  const TickReader::Listener listener{
      .on_keyframe =
          [&](const stored::Keyframe& keyframe) {
            row = row.value_or(reader.blocks().place());
            if (keyframe.remainder() != nullptr)
              outline.keyframes.push_back({reader.tick(), *std::exchange(row, std::nullopt), game});
          },
      .on_reload =
          [&](const stored::Files& files) {
            game = reader.blocks().place();
            coming = sources_of(files);
          }};
  try {
    while (reader.advance(listener)) {
      for (const Command& command : reader.commands()) {
        outline.joins += std::holds_alternative<Join>(command) ? 1 : 0;
        outline.inputs += std::holds_alternative<Input>(command) ? 1 : 0;
        outline.orders += std::holds_alternative<Order>(command) ? 1 : 0;
      }
      if (!coming) continue;
      outline.sources = *std::exchange(coming, std::nullopt);
      outline.reloads.push_back(reader.tick());
    }
  } catch (const RecordingError& error) {
    outline.damage = error.what();
  }
  outline.last = reader.tick();
  outline.truncated = reader.ending() == Ending::CutShort;
  outline.is_continued = reader.ending() == Ending::Continued;
  reader.blocks().seek({});
  return outline;
}

}  // namespace statecast
