// Strides and paces: the commonest pairs of records, in under half their bytes.
#pragma once

#include <span>
#include <vector>

#include "wire/codec.h"

namespace statecast::wire {

// Each moves what it can from the long records of a frame of tick `now` to the short, which it
// clears first. An entity's records keep their order, given that the short are read last.
void shorten(std::vector<Movement>& movements, std::vector<StateEntry>& states, Tick now,
             std::vector<Stride>& strides);
/// Those that enter have no last track to go on from.
void shorten(std::vector<Track>& tracks, std::vector<Value>& values, std::span<const Enter> enters,
             Tick now, std::vector<Pace>& paces);

// An age beyond `now` gives a tick that is later than `now`, which no frame may have.
Movement movement_of(const Stride& stride, Tick now);
StateEntry entry_of(const Stride& stride, Tick now);
Value value_of(const Pace& pace, Tick now);
/// The rest are those of the layer's last track 0.
Track track_of(const Pace& pace, Tick now, std::uint16_t state, Tick entered, Fixed32 fade);

}  // namespace statecast::wire
