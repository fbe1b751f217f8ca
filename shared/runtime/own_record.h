// A player's exact state as a row of words: what a server sends, and a client predicts from.
#pragma once

#include "model/game.h"
#include "runtime/entity_ref.h"

namespace statecast {

struct OwnRecord {
  Actor actor;
  std::vector<Word> words;
  std::vector<LayerState> layers;
  std::vector<PendingEvent>
      letters;  ///< Those that it has sent itself, in the order in which they are due.
};

/// Appends to `packed`. Of `letters`, it keeps only the entity's own to itself. The rest may hold
/// what others know.
void pack_own(const EntityView& self, std::span<LayerState> layers,
              std::span<const PendingEvent> letters, std::vector<Word>& packed);
/// Empty unless the words could be those of an entity of this kind.
std::optional<OwnRecord> unpack_own(std::span<const Word> packed, const Game& game,
                                    const Kind& kind);

}  // namespace statecast
