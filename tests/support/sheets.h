// Sprite sheets for tests, and a game that plays one.
#pragma once

#include <fmt/format.h>

#include "support/games.h"

namespace statecast::test {

/// Aseprite's hash form, with a line for each frame and then one for `tags`, which are JSON
/// objects. Beyond ten frames, the keys do not sort into the frames' order.
inline std::string sheet_of(const std::vector<int>& durations, std::string_view tags) {
  std::vector<std::string> frames;
  for (const int duration : durations) {
    frames.push_back(fmt::format(
        R"("hero {}.ase": {{"frame": {{"x": {}, "y": 0, "w": 8, "h": 8}}, "duration": {}}})",
        frames.size(), 8 * frames.size(), duration));
  }
  return fmt::format(
      "{{\"frames\": {{\n{}}},\n\"meta\": {{\"image\": \"hero.png\", \"frameTags\": [{}]}}}}",
      fmt::join(frames, ",\n"), tags);
}

/// Entity 1 has an animator with `keys`, which plays the clip `clip`. So does each player, which
/// faces the way that its stick points.
inline Files sprite_game(const std::string& sheet, std::string_view clip,
                         std::string_view keys = "sheet: art/hero.json") {
  return {
      {"game.yaml", R"(
game: sprites
inputs: { move: stick }
kinds: { it: it.yaml }
players: { kind: it, at: [0, 0, 0] }
spawn: { kind: it, at: [0, 0, 0] })"},
      {"it.yaml", R"(
behaviour: it
animator: body.yaml
states: { Walk: { do: { move: { direction: input.move, speed: 1 } } } })"},
      {"body.yaml",
       fmt::format("{}\nlayers: {{ Base: {{ states: {{ Only: {{ clip: {} }} }} }} }}", keys, clip)},
      {"art/hero.json", sheet}};
}

}  // namespace statecast::test
