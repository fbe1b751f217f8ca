// Writes the commonest Frame, which has only a tick and vectors of records. The result is an
// ordinary FlatBuffer. It is laid out here because FlatBufferBuilder would pad it, and is slower.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "statecast/ids.h"
#include "wire/frame_generated.h"

namespace statecast::wire {

/// A plain frame's tick is at most this far after the previous frame's.
inline constexpr Ticks plain_frame_ticks = UINT16_MAX;

class PlainFrameWriter {
 public:
  /// `field` is one of Frame's `VT_` constants. The items must last until `finish`.
  template <typename Item>
  void add(flatbuffers::voffset_t field, std::span<const Item> items) {
    vectors_.push_back({std::as_bytes(items), static_cast<flatbuffers::uoffset_t>(items.size()),
                        field, alignof(Item)});
  }

  /// The bytes last until the next call.
  std::span<const std::uint8_t> finish(Tick tick);

 private:
  struct Vector {
    std::span<const std::byte> bytes;
    flatbuffers::uoffset_t count = 0;
    flatbuffers::voffset_t field = 0;
    std::uint8_t alignment = 0;
    std::size_t start = 0;  ///< Of its count, in the buffer.
  };

  std::vector<Vector> vectors_;
  std::vector<std::uint8_t> buffer_;
};

}  // namespace statecast::wire
