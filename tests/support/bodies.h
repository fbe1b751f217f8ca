// A player beside another body, and some bodies to use.
#pragma once

#include "support/levels.h"

namespace statecast::test::bodies {

inline constexpr EntityId hero{1};
inline constexpr EntityId other_body{2};
inline constexpr const char* ogre_body = "{ radius: 1.5, height: 4, solid: true }";
inline constexpr const char* raft_body = "{ box: [4, 0.3, 4], solid: true, gravity: 0 }";
inline constexpr const char* far_rock =
    "{ width: 60, depth: 60, boxes: { at: [25, 0, 25], size: [1, 1, 1] } }";

/// A level that a wall divides, with a door 4 m wide at the origin. `more` is further keys.
inline std::string doorway(int depth = 30, const std::string& more = "") {
  const char* walls = "[{ at: [-6, 0, 0], size: [8, 3, 1] }, { at: [6, 0, 0], size: [8, 3, 1] }]";
  return fmt::format("{{ width: 20, depth: {}, boxes: {}, {} }}", depth, walls, more);
}

/// A player and a "thing", on flat ground unless there is a level.
inline TestWorld beside(const std::string& player_at, const std::string& thing_at,
                        const std::string& body, const std::string& behaviour = "",
                        const std::string& level = "{}") {
  const Files files = level_game(
      level, fmt::format("spawn: [{{ kind: player, at: {} }}, {{ kind: thing, at: {} }}]",
                         player_at, thing_at));
  return TestWorld{game_of(with_kind(files, "thing", body, behaviour))};
}

inline Vec3 place_on(const TestWorld& sim) { return sim.position(hero) - sim.position(other_body); }

}  // namespace statecast::test::bodies
