// Ticks and the ids of things, each a type of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "statecast/fixed.h"

namespace statecast {

/// A number of ticks.
using Ticks = std::int64_t;

/// A moment of the game. A world starts at tick 0, and its first step computes tick 1.
struct Tick {
  std::uint32_t number = 0;

  static constexpr Tick never() { return {UINT32_MAX}; }
  static constexpr Tick from_word(Word word) {
    return {static_cast<std::uint32_t>(std::clamp<Word>(word, 0, UINT32_MAX))};
  }

  constexpr auto operator<=>(const Tick&) const = default;
};

/// Saturates at tick 0 and at `never`.
constexpr Tick operator+(Tick tick, Ticks span) {
  constexpr Ticks longest = UINT32_MAX;
  return Tick::from_word(tick.number + std::min(span, longest));
}
constexpr Tick operator-(Tick tick, Ticks span) { return tick + -span; }
constexpr Ticks operator-(Tick a, Tick b) { return Ticks{a.number} - b.number; }

/// A slot of the world and how often it has been used, so that a stale id names nobody.
struct EntityId {
  static constexpr int index_bits = 22;
  static constexpr std::uint32_t last_generation = UINT32_MAX >> index_bits;

  std::uint32_t number = 0;  ///< Zero is nobody.

  static constexpr EntityId of(std::uint32_t index, std::uint32_t generation) {
    return {generation << index_bits | index};
  }
  static constexpr EntityId from_word(Word word) { return {static_cast<std::uint32_t>(word)}; }

  constexpr std::uint32_t index() const { return number & ((1U << index_bits) - 1); }
  constexpr std::uint32_t generation() const { return number >> index_bits; }
  /// The next in its slot. Nobody once that has run out of generations, so no id is given twice.
  constexpr EntityId successor() const {
    return generation() < last_generation ? of(index(), generation() + 1) : EntityId{};
  }
  constexpr explicit operator bool() const { return number != 0; }
  constexpr auto operator<=>(const EntityId&) const = default;
};

/// The room's own machine is the first entity of every world.
inline constexpr EntityId room_entity{1};

/// A behaviour's state, numbered in document order. State 0 is the machine itself.
enum class StateId : std::uint16_t { Root = 0, None = UINT16_MAX };
enum class KindId : std::uint16_t {};
enum class EventId : std::uint16_t { Any = 0 };

/// The place of a word in an entity's record.
using Slot = std::uint32_t;

/// An id, or a word that is known to be in range, as an index.
template <typename Id>
  requires std::is_enum_v<Id> || std::is_same_v<Id, std::int64_t>
constexpr std::size_t index_of(Id id) {
  return static_cast<std::size_t>(id);
}

}  // namespace statecast
