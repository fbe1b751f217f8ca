// The rate limit for one WebSocket's frames. A room sees only whole messages, so the rest is
// counted here: control frames, fragments, and bytes that never become payload.
#pragma once

#include <cstdint>

#include "core/limits.h"
#include "net/tick_clock.h"

namespace statecast::net {

class FrameLimit {
 public:
  /// For a frame's header and a TLS record of its own.
  static constexpr std::uint64_t overhead_per_frame = 64;
  /// Bytes that TLS and Beast may have buffered but not yet delivered as payload.
  static constexpr std::uint64_t read_ahead_bytes = 36 << 10;

  /// `bytes_read`, here and below, is the socket's total so far.
  FrameLimit(int tick_rate, std::uint64_t bytes_read, Clock::time_point now)
      : frames_per_second_(limits::client_messages_per_tick * tick_rate),
        bytes_before_(bytes_read),
        second_began_(now) {}

  /// Counts more frames and bytes of payload, and returns whether the client is still within the
  /// limit. Beast reports no empty fragment, so those are limited by the overhead that they add.
  bool allow(std::uint64_t frames, std::uint64_t payload, std::uint64_t bytes_read,
             Clock::time_point now) {
    payload_ += payload;
    const std::uint64_t most_overhead = frames_per_second_ * overhead_per_frame + read_ahead_bytes;
    if (bytes_read - bytes_before_ > payload_ + most_overhead) return false;
    if (now - second_began_ >= std::chrono::seconds{1}) {
      frames_ = 0;
      payload_ = 0;
      bytes_before_ = bytes_read;
      second_began_ = now;
    }
    frames_ += frames;
    return frames_ <= frames_per_second_;
  }

 private:
  std::uint64_t frames_per_second_;
  std::uint64_t frames_ = 0;
  std::uint64_t payload_ = 0;
  std::uint64_t bytes_before_;
  Clock::time_point second_began_;
};

}  // namespace statecast::net
