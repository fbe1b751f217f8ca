// A lazy parser for the YAML that Unity writes: a value is parsed in place, and only when asked
// for.
//
// General YAML parsers do badly here: keys repeat, escapes may be surrogate pairs, and nearly all
// of a clip's many megabytes are curves that the importer never reads.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "document/node.h"
#include "statecast/fixed.h"

namespace statecast::assets {

/// Does not own its text. An absent value has no items, and reads as the given fallback. Reading
/// anything but a number as a number throws ContentError.
class UnityValue {
 public:
  UnityValue() = default;
  /// `text` has LF line ends, and starts at `place`.
  UnityValue(std::string_view text, Place place, std::string_view key = {});

  bool is_absent() const { return text_.empty(); }
  const Place& place() const { return place_; }
  std::string_view key() const { return key_; }

  /// The items of a list or a map, in order and with any repeated keys.
  std::vector<UnityValue> items() const;
  /// The first item of a map under `key`.
  UnityValue operator[](std::string_view key) const;

  std::string text() const;
  std::int64_t integer(std::int64_t fallback = 0) const;
  bool flag(bool fallback = false) const { return integer(fallback ? 1 : 0) != 0; }
  /// Clamps the number, since Unity's floats go far beyond the range of Fixed.
  Fixed number(Word low, Word high, Fixed fallback = {}) const;

 private:
  /// These stop when `visit` returns true.
  template <typename Visit>
  void for_each_item(const Visit& visit) const;
  template <typename Visit>
  void for_each_block_item(const Visit& visit) const;
  template <typename Visit>
  void for_each_flow_item(const Visit& visit) const;

  std::string_view text_;
  Place place_;
  std::string_view key_;
};

}  // namespace statecast::assets
