// The bounds on saved players. docs/saves.md gives them for users.
#pragma once

#include <cstddef>
#include <cstdint>

namespace statecast::limits {

inline constexpr std::int64_t save_seconds = 1;  ///< From one write of a room to its next.
/// That a room has to store and give up a player, before the player is taken from it.
inline constexpr std::int64_t takeover_seconds = 3;
inline constexpr std::int64_t load_seconds = 8;        ///< That a client waits for its save.
inline constexpr std::int64_t statement_seconds = 5;   ///< After which the store counts as down.
inline constexpr std::int64_t last_save_seconds = 10;  ///< That a stopping server keeps trying.
inline constexpr std::size_t save_bytes = 16 << 20;    ///< Of a save that an admin sends.
inline constexpr std::size_t save_depth = 16;
inline constexpr std::size_t top_users = 1000;

}  // namespace statecast::limits
