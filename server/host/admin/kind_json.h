// A game's kinds and events as JSON for the workbench. kinds.ts describes the shapes.
#pragma once

#include "net/http/json.h"
#include "world/world.h"

namespace statecast::admin {

/// `Catalogue`: every kind with its number of entities, and every event.
Json catalogue_json(const World& world);

/// `Kind`: its statechart, its animator's layers, its view cones and its body.
Json kind_json(const Game& game, const Kind& kind);

/// The triangles of a kind's navmesh or, if `kind` is null, of the first that any kind has. A game
/// on flat ground has none.
Json navmesh_json(const Game& game, const Kind* kind);

}  // namespace statecast::admin
