// Godot's dynamically typed value. This header does not need Godot's own.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "statecast/value.h"

namespace statecast::godot {

struct Colour {
  std::uint32_t rgb = 0;  ///< 0xRRGGBB.
  double opacity = 1;
};

/// It has the layout of Godot's own Variant, so a pointer to either is a pointer to the other.
class Variant {
 public:
  /// Null.
  Variant() = default;
  // NOLINTBEGIN(google-explicit-constructor): so that braces can list a dictionary's entries.
  Variant(bool flag);
  Variant(std::int64_t integer);
  template <std::integral Integer>
  Variant(Integer integer) : Variant(static_cast<std::int64_t>(integer)) {}
  Variant(double number);
  Variant(std::string_view text);
  Variant(const std::string& text) : Variant(std::string_view{text}) {}
  Variant(const char* text) : Variant(std::string_view{text}) {}
  Variant(const client::Vector& vector);
  Variant(const Colour& colour);
  Variant(std::span<const std::byte> bytes);
  // NOLINTEND(google-explicit-constructor)

  static Variant string_name(std::string_view text);
  /// Of that many nulls.
  static Variant array(std::size_t size);
  static Variant dictionary();

  Variant(const Variant& other);
  Variant(Variant&& other) noexcept : storage_(std::exchange(other.storage_, {})) {}
  Variant& operator=(Variant other) noexcept {
    storage_.swap(other.storage_);
    return *this;
  }
  ~Variant();

  /// Sets an entry of a dictionary, or an element of an array.
  void set(const Variant& key, const Variant& value);

  // Each of these is empty if the value has another type.

  std::optional<bool> to_bool() const;
  /// Of an int or a float.
  std::optional<double> to_number() const;
  /// Of a String or a StringName.
  std::optional<std::string> to_text() const;
  std::optional<client::Vector> to_vector() const;
  /// They last as long as the value.
  std::optional<std::span<const std::uint8_t>> to_bytes() const;
  std::optional<std::vector<std::pair<Variant, Variant>>> to_entries() const;

 private:
  /// The size in a single-precision build. All zeros are null.
  alignas(8) std::array<std::byte, 24> storage_{};
};

}  // namespace statecast::godot
