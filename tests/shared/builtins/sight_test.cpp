#include <gtest/gtest.h>

#include "support/levels.h"

namespace statecast::test {
namespace {

/// Whom a watcher at the origin sees, facing +Z with a wall to its left and a low one ahead.
std::string seen_by(const std::string& sight, std::initializer_list<const char*> places) {
  std::string spawn = "spawn: [{ kind: npc }";
  for (const char* place : places) spawn += fmt::format(", {{ kind: player, at: {} }}", place);
  TestWorld sim{game_of(level_game(
      "{ boxes: [{ at: [2, 0, 2], size: [0.1, 3, 4] }, { at: [0, 0, 3], size: [2, 1, 0.5] }] }",
      spawn + "]",
      "\nsenses: { target: { sight: { notices: player, range: 10" + sight + " } } }"))};
  sim.run();
  return sim.get("target");
}

TEST(Sight, AWallHidesAndALowOneDoesNot) {
  EXPECT_EQ(seen_by("", {"[3, 0, 3]"}), "nobody");
  EXPECT_EQ(seen_by("", {"[3, 0, 3]", "[0, 0, 8]"}), "#3");
  EXPECT_EQ(seen_by(", through_walls: true", {"[3, 0, 3]", "[0, 0, 8]"}), "#2");
}

TEST(Sight, TheFieldOfViewEndsButForThoseVeryNear) {
  EXPECT_EQ(seen_by(", field_of_view: 90", {"[-4, 0, 3.9]", "[-5, 0, 5.1]"}), "#3");
  EXPECT_EQ(seen_by(", field_of_view: 90, all_round_within: 2", {"[0, 0, -2.1]"}), "nobody");
  EXPECT_EQ(seen_by(", field_of_view: 90, all_round_within: 2", {"[0, 0, -1.9]"}), "#2");
}

TEST(Sight, NpcsNoticeEachOtherAndNotThemselves) {
  TestWorld sim{game_of(level_game(
      "{ boxes: { at: [1, 0, 0], size: [0.1, 3, 4] } }",
      "spawn: [{ kind: npc }, { kind: npc, at: [2, 0, 0] }, { kind: npc, at: [-5, 0, 0] }]",
      "\nsenses: { foe: { sight: { notices: npc, range: 10 } } }"))};
  sim.run();
  EXPECT_EQ(sim.get("foe", {1}), "#3");
  EXPECT_EQ(sim.get("foe", {2}), "nobody");
  EXPECT_EQ(sim.get("foe", {3}), "#1");
}

}  // namespace
}  // namespace statecast::test
