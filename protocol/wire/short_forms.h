// Packs the commonest pairs of records into a Stride or a Pace, in under half their bytes.
#pragma once

#include <span>
#include <vector>

#include "wire/codec.h"

namespace statecast::wire {

// Each clears the short records, then moves into them what it can from the long records of a frame
// of tick `now`. An entity's records keep their order, provided that short records are read last.
void shorten(std::vector<Movement>& movements, std::vector<StateEntry>& states, Tick now,
             std::vector<Stride>& strides);
/// Entities in `enters` get no Pace, since they have no previous track to continue.
void shorten(std::vector<Track>& tracks, std::vector<Value>& values, std::span<const Enter> enters,
             Tick now, std::vector<Pace>& paces);

// An age beyond `now` gives a tick that is later than `now`, which no frame may have.
Movement movement_of(const Stride& stride, Tick now);
StateEntry entry_of(const Stride& stride, Tick now);
Value value_of(const Pace& pace, Tick now);
/// `state`, `entered` and `fade` come from the layer's previous track 0.
Track track_of(const Pace& pace, Tick now, std::uint16_t state, Tick entered, Fixed32 fade);

}  // namespace statecast::wire
