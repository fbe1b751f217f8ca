// Animators on the wire: their definitions for the manifest, and their layers as tracks.
#pragma once

#include "room/replication/wire_layout.h"
#include "statecast/function_ref.h"
#include "wire/frame_generated.h"

namespace statecast {

/// Null if the kind has none.
flatbuffers::Offset<wire::Animator> write_animator(flatbuffers::FlatBufferBuilder& builder,
                                                   const Kind& kind, const WireLayout& layout);

void each_track(EntityId entity, std::size_t layer, const LayerState& state,
                FunctionRef<void(const wire::Track&)> visit);

/// The first later tick on which one of an entity's clips may fire an event, if nothing changes.
Tick next_clip_event(const EntityView& self, std::span<const LayerState> layers);

}  // namespace statecast
