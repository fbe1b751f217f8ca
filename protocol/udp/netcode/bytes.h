// Little-endian numbers and runs of bytes, read from and written to a buffer of fixed size.
#pragma once

#include <algorithm>
#include <cassert>
#include <concepts>
#include <cstdint>
#include <span>

namespace statecast::netcode {

using Bytes = std::span<const std::uint8_t>;

/// Reading past the end gives zeros or nothing, and is remembered.
class Reader {
 public:
  explicit Reader(Bytes bytes) : rest_(bytes) {}

  bool has_failed() const { return has_failed_; }
  Bytes rest() const { return rest_; }

  Bytes bytes(std::size_t count) {
    if (count > rest_.size()) {
      has_failed_ = true;
      rest_ = {};
      return {};
    }
    const Bytes taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  void fill(std::span<std::uint8_t> into) { std::ranges::copy(bytes(into.size()), into.data()); }

  template <std::unsigned_integral Number>
  Number number(std::size_t size = sizeof(Number)) {
    const Bytes digits = bytes(size);
    std::uint64_t value = 0;
    for (std::size_t i = digits.size(); i-- > 0;) value = value << 8 | digits[i];
    return static_cast<Number>(value);
  }

 private:
  Bytes rest_;
  bool has_failed_ = false;
};

/// The caller must ensure that there is room.
class Writer {
 public:
  explicit Writer(std::span<std::uint8_t> buffer) : buffer_(buffer) {}

  Bytes written() const { return buffer_.first(size_); }
  std::size_t room() const { return buffer_.size() - size_; }

  /// The next `count` bytes, for the caller to fill.
  std::uint8_t* claim(std::size_t count) {
    assert(count <= room());
    size_ += count;
    return buffer_.data() + (size_ - count);
  }

  void bytes(Bytes bytes) { std::copy_n(bytes.data(), bytes.size(), claim(bytes.size())); }

  template <std::unsigned_integral Number>
  void number(Number value, std::size_t size = sizeof(Number)) {
    std::uint8_t* digits = claim(size);
    for (std::size_t i = 0; i < size; ++i) digits[i] = static_cast<std::uint8_t>(value >> 8 * i);
  }

 private:
  std::span<std::uint8_t> buffer_;
  std::size_t size_ = 0;
};

}  // namespace statecast::netcode
