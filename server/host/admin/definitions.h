// What never changes in a game, as JSON for the inspector's page.
#pragma once

#include "host/admin/api_call.h"
#include "model/game.h"

namespace statecast::admin {

/// A kind's statechart and view cones. States are numbered by their places in the list.
Json kind_json(const Kind& kind);

/// A game on flat ground has no triangles.
Json navmesh_json(const Game& game);

/// Each as [x, y, z], to the millimetre.
Json points_json(std::span<const Vec3> points);

/// A transition's id in the JSON: "3.0" is the first transition of state 3.
std::string id_of(const Behaviour& behaviour, const Transition& transition);

}  // namespace statecast::admin
