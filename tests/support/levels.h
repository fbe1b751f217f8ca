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

/// Gives a kind of a `level_game` a body.
inline Files with_body(const Files& files, const std::string& kind, const std::string& body) {
  return edited(files, "game.yaml", fmt::format("{0}: {0}.yaml", kind),
                fmt::format("{0}: {{ behaviour: {0}.yaml, body: {1} }}", kind, body));
}

/// Adds a kind with a body to a `level_game`.
inline Files with_kind(Files files, const std::string& kind, const std::string& body,
                       const std::string& behaviour = "") {
  files[kind + ".yaml"] = "behaviour: " + kind + behaviour;
  return edited(files, "game.yaml", "kinds: { ",
                fmt::format("kinds: {{ {0}: {{ behaviour: {0}.yaml, body: {1} }}, ", kind, body));
}

/// An NPC that goes to its variable `goal` on the event "go", and is then There or Stuck.
inline constexpr const char* errand_runner = R"(
tuning: { pace: 4 }
variables: { goal: vector }
transitions: { event: go, to: Going, reenter: true }
states:
  Idle:
  Going:
    do: { move_to: { target: goal, speed: pace } }
    transitions: [{ to: There, when: done }, { to: Stuck, when: failed }]
  There:
  Stuck:)";

inline void send_to(TestWorld& sim, const Vec3& goal, EntityId runner = TestWorld::first) {
  const std::array words = vector_words(goal);
  sim.command(Order{.type = Order::Type::SetVariable,
                    .entity = runner,
                    .name = "goal",
                    .words = {words.begin(), words.end()}});
  sim.send("go", runner);
  sim.run();
}

/// Sends an `errand_runner` off, and returns the state in which it ends.
inline std::string run_errand(TestWorld& sim, const Vec3& goal,
                              EntityId runner = TestWorld::first) {
  send_to(sim, goal, runner);
  for (const Ticks limit = sim.now() + 9000; sim.state(runner) == "Going" && sim.now() < limit;)
    sim.run();
  return sim.state(runner);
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
