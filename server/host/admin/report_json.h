// The small parts that the workbench's JSON shares: places, points, readings and verdicts.
#pragma once

#include <span>

#include "net/http/json.h"
#include "runtime/behaviour/explain.h"

namespace statecast::admin {

/// Gives the file from the game's folder, so that a place is the same on disk and in a recording.
Place place_in(const Game& game, const Place& place);
Json place_json(const Place& place);
/// As `place_in` gives it.
Json place_json(const Game& game, const Place& place);
/// [x, y, z], to the millimetre.
Json point_json(const Vec3& point);
Json readings_json(std::span<const TransitionReport::Reading> readings);
Json candidates_json(const Behaviour& behaviour, std::span<const TransitionReport> candidates);

}  // namespace statecast::admin
