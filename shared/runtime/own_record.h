// A player's exact state as a row of words, which the server sends for client-side prediction.
#pragma once

#include "model/game.h"
#include "model/program.h"
#include "runtime/entity_ref.h"

namespace statecast {

struct OwnRecord {
  Actor actor;
  std::vector<Word> words;
  std::vector<LayerState> layers;
  std::vector<SolidBody> solids;             ///< Those near it, by rising id.
  std::vector<PendingEvent> pending_events;  ///< The events that it has sent itself, by due time.
};

/// Appends to `packed` only what the program uses, with zeros for the record's other words. The
/// entity's random state is never packed, and nor are the events that others have sent it.
void pack_own(const EntityView& self, const KindProgram& program, std::span<LayerState> layers,
              std::span<SolidBody> solids, std::span<const PendingEvent> pending_events,
              std::vector<Word>& packed);
/// Empty unless the words could be those of an entity of this kind.
std::optional<OwnRecord> unpack_own(std::span<const Word> packed, const Game& game,
                                    const Kind& kind);

}  // namespace statecast
