// Turns what the client core gives into Godot's dictionaries, arrays and scalars.
#pragma once

#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "statecast/game.h"
#include "statecast/rooms.h"
#include "statecast/sample.h"
#include "variant.h"

namespace statecast::godot {

/// An array with `convert(item)` for each item.
Variant to_array(const auto& items, auto convert) {
  Variant array = Variant::array(items.size());
  std::size_t index = 0;
  for (const auto& item : items) array.set(index++, convert(item));
  return array;
}

class Converter {
 public:
  /// A StringName. It is kept, so pass no text that players can choose.
  const Variant& name(std::string_view text);
  Variant dictionary(std::initializer_list<std::pair<std::string_view, Variant>> entries);

  /// The core gives every number as a double. `field`, unless it is null, says which are ints.
  Variant value(const client::Value& value, const client::FieldInfo* field);
  Variant values(const client::Values& values, std::span<const client::FieldInfo> fields = {});
  /// Null if the variable is hidden. `game` is the version that the sample is of.
  Variant variable(const client::Sample& sample, std::size_t index, const client::GameInfo& game);
  /// The fields of an event that `game` declares.
  Variant event_values(const client::Event& event, const client::GameInfo& game);

  Variant layer(const client::LayerSample& layer);
  Variant game(const client::GameInfo& game);
  Variant room(const client::RoomInfo& room);

 private:
  struct TextHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  /// A dictionary with `convert(item)` under the name of each item.
  Variant by_name(const auto& items, auto convert);
  Variant names(std::span<const std::string> texts);
  Variant fields(std::span<const client::FieldInfo> fields);
  Variant mask(const client::LayerMask* mask);
  Variant kind(const client::KindInfo& kind);
  Variant level(const client::LevelInfo& level);
  Variant tables(const client::GameInfo& game);

  std::unordered_map<std::string, Variant, TextHash, std::equal_to<>> names_;
};

}  // namespace statecast::godot
