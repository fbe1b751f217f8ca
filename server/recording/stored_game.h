// Stores a game's source files in a recording, and loads the game from them again.
#pragma once

#include "content/load.h"
#include "stored/recording_generated.h"
#include "world/commands.h"

namespace statecast {

flatbuffers::Offset<stored::Files> write_game(flatbuffers::FlatBufferBuilder& builder,
                                              const Sources& sources, const Game& game);

Sources sources_of(const stored::Files& files);
/// Throws RecordingError.
Content load_stored_game(const stored::Files& files, const Vocabulary& vocabulary);

inline Reload reload_of(const Content& content) {
  return {content.game, std::make_shared<const Sources>(content.sources)};
}

}  // namespace statecast
