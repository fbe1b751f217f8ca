// A world's logical state, field by field and by name, to its blocks and against them.
#pragma once

#include <optional>
#include <string>

#include "stored/recording_generated.h"
#include "world/world.h"

namespace statecast {

/// Writes as many slots from `next_slot` on as make a block of modest size, and moves it past them.
flatbuffers::Offset<stored::Keyframe> write_keyframe(flatbuffers::FlatBufferBuilder& builder,
                                                     const World& world, std::size_t& next_slot);

/// Whether the parts of the block fit together.
bool is_whole(const stored::Keyframe& keyframe);

struct Difference {
  EntityId entity;
  std::string field;
};

/// The first field in which `world` is not what a whole keyframe says.
std::optional<Difference> compare(const stored::Keyframe& keyframe, const World& world);

}  // namespace statecast
