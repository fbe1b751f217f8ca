// What a part may know of its game. docs/games.md describes each setting.
#pragma once

#include <string>
#include <vector>

#include "statecast/hash.h"
#include "statecast/ids.h"
#include "statecast/maths.h"

namespace statecast {

struct Settings {
  Ticks tick_rate = 30;
  Ticks send_interval = 1;
  Fixed view_radius = Fixed::from_int(50);
  Fixed position_tolerance = Fixed::ratio(5, 100);
  Fixed yaw_tolerance = Fixed::from_int(2);
  Fixed gravity = Fixed::from_int(20);
  Fixed friction = Fixed::from_int(20);
  Word max_players = 1000;
  Word max_spawned = 10'000;
  Word paths_per_tick = 32;
  Word client_bytes_per_second = 256'000;
  Fixed max_rewind = Fixed::ratio(4, 10);
  Fixed resume_grace = Fixed::from_int(10);

  /// The bounds of `gravity` and `friction`.
  static constexpr Fixed least_acceleration = Fixed::ratio(1, 10);
  static constexpr Fixed most_acceleration = Fixed::from_int(1000);

  Fixed seconds(Ticks ticks) const { return Fixed::ratio(ticks, tick_rate); }
  /// Rounded up: nothing happens early.
  Ticks ticks(Fixed seconds) const { return (std::max(seconds, Fixed{}) * tick_rate).ceil(); }

  /// Gravity over one short tick is too small for a Fixed, so vertical speeds are scaled by this.
  static constexpr Word gravity_scale = 10'000;
  /// An acceleration in metres per tick squared, times `gravity_scale`.
  Fixed per_tick_squared(Fixed acceleration) const {
    return acceleration * gravity_scale / (tick_rate * tick_rate);
  }
};

struct Route {
  Name name;
  std::vector<Vec3> points;
};

struct Level {
  /// How a 2D level is seen. In a side view, its depth is 0. The values are those of `wire::View`.
  enum class View : std::uint8_t { None, Top, Side };

  Fixed width = Fixed::from_int(1000);
  Fixed depth = Fixed::from_int(1000);
  Vec3 centre;  ///< At height 0.
  View view = View::None;
  std::vector<Route> routes;
  bool has_solids = false;  ///< If not, it is flat ground at height 0, with no navmesh.
  /// It has solids, or bodies that are solid or float. If not, every walk is a timed straight line.
  bool has_paths = false;
};

struct GameDescription {
  std::string name;
  Settings settings;
  Level level;
  Fixed longest_extent;  ///< The greatest `BodyShape::extent` of its kinds.
};

/// A value in place of a setting, a parameter, a constant of the game's tuning, or KIND.NAME of
/// a kind's.
struct Override {
  std::string key;
  std::string value;

  bool operator==(const Override&) const = default;
};

}  // namespace statecast
