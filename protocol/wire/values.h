// Converts between a Value record and the ramp that it encodes.
#pragma once

#include "core/ramp.h"
#include "wire/frame_generated.h"

namespace statecast::wire {

/// As `Splice::removed`: every word from the index on.
inline constexpr std::uint32_t all_words = UINT32_MAX;

/// A Value together with its fractions, which a frame keeps in a vector of their own.
struct FullValue {
  Value value;
  Fractions fractions;
};

inline FullValue value_of(EntityId entity, std::size_t word, const Ramp& ramp) {
  const auto rate = std::clamp<Word>(ramp.rate.whole, -INT32_MAX, INT32_MAX);
  // With no fraction to add to it, a carry never shows.
  return {{entity.number, ramp.since.number, ramp.base, static_cast<std::int32_t>(rate),
           static_cast<std::uint16_t>(word), ramp.rate.fraction != 0},
          {ramp.rate.fraction, ramp.carry}};
}

inline Ramp ramp_of(const Value& value, const Fractions& fractions) {
  return {
      saturate(value.value()), {value.rate(), fractions.rate()}, {value.tick()}, fractions.carry()};
}

}  // namespace statecast::wire
