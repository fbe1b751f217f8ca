// Games with a level, a kind "npc" and a kind "player" that a stick drives.
#pragma once

#include <fmt/format.h>

#include "support/test_world.h"

namespace statecast::test {

/// `rest` is further lines of game.yaml.
inline Files level_game(const std::string& level, const std::string& rest,
                        const std::string& npc = "") {
  return {{"game.yaml",
           "game: test\ninputs: { move: stick, jump: button }\nkinds: { npc: npc.yaml, player: "
           "player.yaml }\nlevel: " +
               level + "\n" + rest},
          {"npc.yaml", "behaviour: npc" + npc},
          {"player.yaml", R"(
behaviour: player
tuning: { speed: 6 }
do: { move: { direction: input.move, speed: speed } }
transitions: { when: input.jump.pressed, run: { jump: 1.2 } })"}};
}

inline Vec3 point(double x, double y, double z) {
  const auto fixed = [](double metres) {
    return Fixed::ratio(static_cast<Word>(metres * 1000), 1000);
  };
  return {fixed(x), fixed(y), fixed(z)};
}

inline double metres_between(const Vec3& a, const Vec3& b) { return length(a - b).to_double(); }

inline void push(TestWorld& sim, EntityId player, double x, double z, bool jump = false) {
  const auto axis = [](double value) {
    return static_cast<std::int16_t>(value * InputState::full_axis);
  };
  sim.command(
      Input{.player = player, .state = {.axes = {axis(x), axis(z)}, .pressed = jump ? 1U : 0U}});
}

}  // namespace statecast::test
