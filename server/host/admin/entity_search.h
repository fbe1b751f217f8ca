// Finds a world's entities by words, nearest first.
#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "world/world.h"

namespace statecast::admin {

/// Bounds the work of one search.
inline constexpr std::size_t most_search_words = 16;

/// The names of the level's named entities, and the users of players. They last until the world's
/// next step.
using EntityNames = std::map<EntityId, std::string>;

EntityNames entity_names(const World& world);

struct EntityMatches {
  std::vector<const Entity*> nearest;  ///< At most `limits::listed_entities`. Ties go by id.
  std::size_t total = 0;
};

/// Each word of `text` must be an entity's id, or part of its kind, its name or an active state's
/// name, in either case. The room's machine is left out. Throws ApiError for too many words.
EntityMatches search_entities(const World& world, const EntityNames& names, std::string_view text,
                              const Vec3& near);

}  // namespace statecast::admin
