// A world's logical state, field by field and by name, to its blocks and against them.
#pragma once

#include <optional>
#include <string>

#include "stored/recording_generated.h"
#include "world/fields.h"

namespace statecast {

/// "(past 2) health": a field of the second of the moments that are kept of an entity.
std::string past_field_name(std::size_t number, const FieldId& field);

/// Writes as many slots from `next_slot` on as make a block of modest size, and moves it past them.
flatbuffers::Offset<stored::Keyframe> write_keyframe(flatbuffers::FlatBufferBuilder& builder,
                                                     const World& world, std::size_t& next_slot);

/// Whether the parts of the block fit together.
bool is_consistent(const stored::Keyframe& keyframe);

struct FieldDifference {
  EntityId entity;
  std::string field;
};

/// The first field in which `world` is not what a whole keyframe says.
std::optional<FieldDifference> compare(const stored::Keyframe& keyframe, const World& world);

}  // namespace statecast
