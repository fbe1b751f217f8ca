#include "wire/plain_frame.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace statecast::wire {

std::span<const std::uint8_t> PlainFrameWriter::finish(Tick tick) {
  using flatbuffers::soffset_t;
  using flatbuffers::uoffset_t;
  using flatbuffers::voffset_t;
  static_assert(std::endian::native == std::endian::little);

  // The root's offset, the table, its vtable, and then the vectors. With the vtable after the
  // table, it fills the two bytes that follow `low_tick`.
  constexpr std::size_t table = sizeof(uoffset_t);
  const std::size_t low_tick = table + sizeof(soffset_t) + vectors_.size() * sizeof(uoffset_t);
  const std::size_t vtable = low_tick + sizeof(std::uint16_t);
  voffset_t last_field = Frame::VT_LOW_TICK;
  for (const Vector& vector : vectors_) last_field = std::max(last_field, vector.field);
  const std::size_t vtable_size = last_field + sizeof(voffset_t);
  std::size_t size = vtable + vtable_size;
  for (Vector& vector : vectors_) {
    const std::size_t alignment = std::max<std::size_t>(vector.alignment, sizeof(uoffset_t));
    vector.start = size + flatbuffers::PaddingBytes(size + sizeof(uoffset_t), alignment);
    size = vector.start + sizeof(uoffset_t) + vector.bytes.size();
  }

  buffer_.assign(size, 0);
  const auto put = [&](std::size_t at, auto scalar) {
    std::memcpy(&buffer_[at], &scalar, sizeof scalar);
  };
  put(0, uoffset_t{table});
  put(table, -static_cast<soffset_t>(vtable - table));
  put(low_tick, static_cast<std::uint16_t>(tick.number));
  put(vtable, static_cast<voffset_t>(vtable_size));
  put(vtable + sizeof(voffset_t), static_cast<voffset_t>(vtable - table));
  put(vtable + Frame::VT_LOW_TICK, static_cast<voffset_t>(low_tick - table));
  std::size_t offset = table + sizeof(soffset_t);
  for (const Vector& vector : vectors_) {
    put(vtable + vector.field, static_cast<voffset_t>(offset - table));
    put(offset, static_cast<uoffset_t>(vector.start - offset));
    put(vector.start, vector.count);
    std::memcpy(buffer_.data() + vector.start + sizeof(uoffset_t), vector.bytes.data(),
                vector.bytes.size());
    offset += sizeof(uoffset_t);
  }
  vectors_.clear();
  return buffer_;
}

}  // namespace statecast::wire
