#include "builtins/sense_verdicts.h"

#include <algorithm>

namespace statecast::builtins {

std::vector<Sighting> nearest_subjects(const Surroundings& world, const KindSet& kinds,
                                       const Sighting& self, Fixed radius) {
  constexpr Fixed whole_world = Fixed::from_int(4 * limits::world_metres);
  std::size_t others = 0;
  for (const KindId kind : kinds) others += world.count(kind) - (kind == world.kind() ? 1 : 0);
  const std::size_t wanted = std::min(others, explained_subjects);

  std::vector<Sighting> found;
  for (radius = std::max(radius, Fixed::one()); found.size() < wanted; radius = radius * 2) {
    found.clear();
    world.within(kinds, self.position, radius, [&](const Sighting& other) {
      if (other.id != self.id) found.push_back(other);
    });
    if (radius > whole_world) break;
  }
  const auto kept = found.begin() + static_cast<std::ptrdiff_t>(std::min(found.size(), wanted));
  std::ranges::partial_sort(found, kept, {}, [&](const Sighting& other) {
    return std::pair{raw_square(other.position - self.position), other.id};
  });
  found.erase(kept, found.end());
  return found;
}

SenseVerdict not_noticeable(const Sighting& subject) {
  return {subject.id, false, R"(not noticeable: it has ended, or a state has "noticeable: false")"};
}

std::string in_metres(Fixed length, Rounding rounding) {
  const Fixed centimetres = length * 100;
  const Word whole = rounding == Rounding::Up     ? centimetres.ceil()
                     : rounding == Rounding::Down ? centimetres.floor()
                                                  : centimetres.round();
  return to_string(Fixed::ratio(whole, 100)) + " m";
}

}  // namespace statecast::builtins
