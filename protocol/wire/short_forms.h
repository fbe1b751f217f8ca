// Converts between the short forms and the Enter and Movement records that they stand for.
#pragma once

#include <cstddef>
#include <cstdint>

#include "statecast/ids.h"
#include "wire/frame_generated.h"

namespace statecast::wire {

/// Stands for an entity in short forms. Zero stands for none.
using Handle = std::uint16_t;

/// A short form's tick is at most this far after the previous frame's.
inline constexpr Ticks short_form_ticks = UINT8_MAX;
/// Of all four types together, in one frame.
inline constexpr std::size_t most_short_forms = 1 << 20;

/// The tick of a short form that has these `low` bits, in the frame after that of `previous`.
inline Tick tick_after(Tick previous, std::uint8_t low) {
  return {previous.number + static_cast<std::uint8_t>(low - previous.number)};
}

/// `movement` with the velocity that a Stride gives it: `speed`, along its yaw.
Movement straight_ahead(const Movement& movement, std::int16_t speed);

/// Whether a client can restore `movement` from a Move, given the entity's `previous` movement.
bool fits_move(const Movement& movement, const Movement& previous, Ticks tick_rate);
/// Whether a Stride has the right height for a `movement` that fits a Move.
bool keeps_level(const Movement& movement, const Movement& previous);

Stride stride_of(const Movement& movement, Handle handle, std::uint8_t pattern);
Move move_of(const Movement& movement, Handle handle, std::uint8_t pattern);
Repeat repeat_of(Handle handle, std::uint8_t pattern, Tick tick);
Arrival arrival_of(const Enter& enter, const Movement& movement, std::uint8_t pattern);

Movement movement_of(const Stride& stride, std::int16_t speed, Tick tick, const Movement& previous,
                     Ticks tick_rate);
Movement movement_of(const Move& move, Tick tick, const Movement& previous, Ticks tick_rate);
Movement movement_of(const Arrival& arrival);
Enter enter_of(const Arrival& arrival, Tick tick);

}  // namespace statecast::wire
