// What the built-in senses share when they explain themselves.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "builtins/builtins.h"

namespace statecast::builtins {

/// How many of the nearest entities a sense gives a verdict on.
inline constexpr std::size_t explained_subjects = 8;

/// The entities of `kinds` that are nearest to `self`, noticeable or not, and however far away.
/// The search starts within `radius`. Ties go by id.
std::vector<Sighting> nearest_subjects(const Surroundings& world, const KindSet& kinds,
                                       const Sighting& self, Fixed radius);

SenseVerdict not_noticeable(const Sighting& subject);

/// A value just past a limit is rounded away from the limit, so that the two never read the same.
enum class Rounding : std::uint8_t { Nearest, Up, Down };

/// "14.25 m", to the centimetre.
std::string in_metres(Fixed length, Rounding rounding = Rounding::Nearest);

}  // namespace statecast::builtins
