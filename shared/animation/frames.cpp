#include "animation/frames.h"

#include <algorithm>
#include <cstdlib>

namespace statecast {
namespace {

/// One repetition of a sequence: some frames out from its first, and then some back from its last.
struct Cycle {
  explicit Cycle(const FrameSequence& sequence)
      : step(sequence.last < sequence.first ? -1 : 1),
        back(sequence.ping_pong ? std::abs(Word{sequence.last} - sequence.first) : 0),
        out(back > 0 ? back : std::abs(Word{sequence.last} - sequence.first) + 1) {}

  Word size() const { return out + back; }

  Word step;
  Word back;
  Word out;
};

}  // namespace

std::uint32_t FrameSequence::frame_after(Word played) const {
  const Cycle cycle{*this};
  const Word rest = played % cycle.size();
  return static_cast<std::uint32_t>(rest < cycle.out ? first + cycle.step * rest
                                                     : last - cycle.step * (rest - cycle.out));
}

FrameTimes::FrameTimes(std::span<const std::uint16_t> durations) {
  Word end = 0;
  for (const std::uint16_t duration : durations) ends_.push_back(end += duration);
}

Word FrameTimes::start_of(Word frame) const {
  return frame == 0 ? 0 : ends_[static_cast<std::size_t>(frame - 1)];
}

std::vector<std::uint16_t> FrameTimes::durations() const {
  std::vector<std::uint16_t> each;
  for (Word frame = 0; frame < std::ssize(ends_); ++frame)
    each.push_back(static_cast<std::uint16_t>(start_of(frame + 1) - start_of(frame)));
  return each;
}

Word FrameTimes::duration(const FrameSequence& sequence, Word played) const {
  const Cycle cycle{sequence};
  const auto of_run = [&](Word from, Word step, Word frames) {
    const Word lowest = step > 0 ? from : from + 1 - frames;
    return start_of(lowest + frames) - start_of(lowest);
  };
  const auto into_cycle = [&](Word frames) {
    const Word out = std::min(frames, cycle.out);
    return of_run(sequence.first, cycle.step, out) +
           of_run(sequence.last, -cycle.step, frames - out);
  };
  return played / cycle.size() * into_cycle(cycle.size()) + into_cycle(played % cycle.size());
}

std::uint32_t FrameTimes::frame_at(const FrameSequence& sequence, Fixed time, Fixed length) const {
  // Frames last whole milliseconds, so rounding down to one moves no boundary.
  const Wide now = length > Fixed{} ? Wide{time.raw()} * duration(sequence) / length.raw() : 0;
  Word started = 0;
  for (Word unstarted = sequence.count; started + 1 < unstarted;) {
    const Word middle = (started + unstarted) / 2;
    (duration(sequence, middle) <= now ? started : unstarted) = middle;
  }
  return sequence.frame_after(started);
}

}  // namespace statecast
