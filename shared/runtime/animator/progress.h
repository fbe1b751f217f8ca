// How far an animator state has run, which is what exit times measure. It counts loops in either
// direction, and a change of speed never rounds it, so each point is passed on exactly one tick.
#pragma once

#include <optional>

#include "animation/layer_state.h"

namespace statecast {

/// The progress of the first or the second track of a layer.
class Progress {
 public:
  /// Progress in one loop.
  static constexpr Word loop = Fixed::scale << 14;

  static constexpr Word of_loops(Fixed loops) { return saturating_multiply(loops.raw(), 1 << 14); }

  /// Rounded up, so that a clip of 20 ticks ends on the twentieth however often it is retimed.
  static constexpr Word of_time(Fixed time, Fixed length) {
    // A 128-bit division is a library call.
    if (time >= Fixed{} && time.raw() <= UINT32_MAX)
      return (time.raw() * loop + length.raw() - 1) / length.raw();
    return saturate((Wide{time.raw()} * loop + length.raw() - 1) / length.raw());
  }

  Progress(const LayerState& state, std::size_t track)
      : base_(state.progress[track]),
        speed_(abs(state.storage[track].speed).raw()),
        length_(state.storage[track].length.raw()),
        since_(state.since) {}

  Word at(Tick tick) const {
    const Fixed run = Fixed::from_raw(speed_) * (tick - since_);
    return saturating_add(base_, of_time(run, Fixed::from_raw(length_)));
  }

  /// The first tick on which it is at least `mark`.
  Tick reaches(Word mark) const {
    if (mark <= base_) return since_;
    if (speed_ == 0) return Tick::never();
    return since_ + saturate((Wide{mark} - base_ - 1) * length_ / (Wide{speed_} * loop) + 1);
  }

  /// The first progress value beyond `now` at which an exit time applies. An exit time of at most
  /// one loop applies on every loop.
  static std::optional<Word> mark_after(Fixed exit_time, Word now) {
    const Word mark = of_loops(exit_time);
    if (mark > now) return mark;
    if (mark > loop || now == max_word) return std::nullopt;
    return saturating_add(now, loop - (now - mark) % loop);
  }

  /// The fractional ticks by which it has passed `mark` on `tick`.
  Fixed ticks_past(Word mark, Tick tick) const {
    const Wide past = (Wide{at(tick)} - mark) * length_ * Fixed::scale;
    return Fixed::from_raw(speed_ == 0 ? 0 : saturate(past / (Wide{speed_} * loop)));
  }

 private:
  Word base_;
  Word speed_;
  Word length_;
  Tick since_;
};

}  // namespace statecast
