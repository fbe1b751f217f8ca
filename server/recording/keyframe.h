// Writes keyframes, which are snapshots of a world as named fields, and compares a world with one.
#pragma once

#include <optional>
#include <string>

#include "recording/blocks.h"
#include "world/fields.h"
#include "world/world_copy.h"

namespace statecast {

/// Names a field of an entity's lag history: "(past 2) health" is in the second entry.
std::string past_field_name(std::size_t number, const FieldId& field);

/// Writes one block of modest size, from the entity slot `next_slot` on, and advances `next_slot`.
flatbuffers::Offset<stored::Keyframe> write_keyframe(flatbuffers::FlatBufferBuilder& builder,
                                                     const World& world, std::size_t& next_slot);
/// All the blocks of a keyframe, compressed. `game_since` is described in recording.fbs.
std::vector<StoredBytes> pack_keyframe(const World& world, Tick game_since);
std::vector<StoredBytes> pack_keyframe(const WorldCopy& world, Tick game_since);

/// Whether the block's counts and indices agree, and its names are within the size limit.
bool is_consistent(const stored::Keyframe& keyframe);

struct FieldDifference {
  EntityId entity;
  std::string field;
};

/// The first field in which `world` differs from the keyframe, which must be consistent.
std::optional<FieldDifference> compare(const stored::Keyframe& keyframe, const World& world);

}  // namespace statecast
