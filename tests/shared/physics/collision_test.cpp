// Players against walls, ramps, ledges and ceilings.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "support/levels.h"

namespace statecast::test {
namespace {

TestWorld with_player_at(const std::string& at, const std::string& solids) {
  return TestWorld{game_of(level_game("{ width: 30, depth: 30, " + solids + " }",
                                      "spawn: { kind: player, at: " + at + " }"))};
}

TEST(Collision, AWallStopsAPlayerWhoThenSleeps) {
  TestWorld sim = with_player_at("[0, 0, 0]", "boxes: { at: [0, 0, 3], size: [20, 3, 0.02] }");
  push(sim, TestWorld::first, 0, 1);
  sim.run(100);
  EXPECT_NEAR(sim.position().z.to_double(), 2.59, 0.001);
  EXPECT_LT(sim.wakes(), 20);
}

TEST(Collision, APlayerSlidesAlongAWallAndRoundItsEnd) {
  TestWorld sim = with_player_at("[0, 0, 0]", "boxes: { at: [0, 0, 1], size: [10, 3, 0.2] }");
  push(sim, TestWorld::first, 1, 1);
  sim.run(30);
  EXPECT_LT(metres_between(sim.position(), point(6 / std::numbers::sqrt2, 0, 0.5)), 0.01);
  sim.run(30);
  EXPECT_GT(sim.position().z.to_double(), 3);
}

TEST(Collision, APlayerClimbsARampCrossesItsPlatformAndFallsOff) {
  TestWorld sim =
      with_player_at("[0, 0, -1]",
                     "ramps: { from: [0, 0, 0], to: [0, 2, 2], width: 2 }, boxes: { at: "
                     "[0, 0, 4], size: [4, 2, 4] }");
  push(sim, TestWorld::first, 0, 1);
  sim.run(10);
  EXPECT_EQ(sim.position(), point(0, 1, 1));
  sim.run(25);
  EXPECT_EQ(sim.position(), point(0, 2, 6));
  EXPECT_TRUE(sim.entity().actor.body.grounded);
  sim.run(5);
  EXPECT_FALSE(sim.entity().actor.body.grounded);
  sim.run(15);
  EXPECT_EQ(sim.position(), point(0, 0, 10));
}

TEST(Collision, AStepIsWalkedUpAndACrateNeedsAJump) {
  TestWorld sim = with_player_at(
      "[0, 0, 0]",
      "boxes: [{ at: [0, 0, 3], size: [4, 0.4, 4] }, { at: [0, 0, 9], size: [4, 1.5, 10] }]");
  push(sim, TestWorld::first, 0, 1);
  sim.run(40);
  EXPECT_LT(metres_between(sim.position(), point(0, 0.4, 3.6)), 0.001);
  push(sim, TestWorld::first, 0, 1, true);
  sim.run(30);
  EXPECT_EQ(sim.position().y.to_double(), 1.5);
}

TEST(Collision, NobodyFallsThroughACrack) {
  TestWorld sim = with_player_at(
      "[0, 2, 0]",
      "boxes: [{ at: [-1.1, 0, 5], size: [2, 2, 12] }, { at: [1.1, 0, 5], size: [2, 2, 12] }]");
  push(sim, TestWorld::first, 0, 1);
  sim.run(40);
  EXPECT_EQ(sim.position(), point(0, 2, 8));
}

TEST(Collision, WhoeverIsInASlotCanWalkOutAlongIt) {
  Files files = level_game(
      "{ boxes: [{ at: [-1.15, 0, 0], size: [2, 3, 4] }, { at: [1.15, 0, 0], size: [2, 3, 4] }] }",
      "spawn: { kind: npc, at: [0, 0, -5] }",
      "\nenter: { teleport: [0, 0, 0] }\ndo: { move: { direction: [0, 0, 1], speed: 3 } }");
  TestWorld sim{game_of(files)};
  sim.run(40);
  EXPECT_GT(sim.position().z.to_double(), 3);
}

TEST(Collision, ACeilingCutsAJumpShort) {
  TestWorld sim = with_player_at("[0, 0, 0]", "boxes: { at: [0, 2.2, 0], size: [6, 0.1, 6] }");
  push(sim, TestWorld::first, 0, 0, true);
  Fixed peak;
  for (int tick = 0; tick < 20; ++tick, sim.run()) peak = std::max(peak, sim.position().y);
  EXPECT_EQ(peak.to_double(), 0.4);
  EXPECT_EQ(sim.position().y, Fixed{});
}

TEST(Collision, AJumpTakesTheSameTimeAtAnyTickRate) {
  for (const int rate : {30, 240, 1000}) {
    TestWorld sim{game_of(alone("\nenter: { jump: 1.2 }"),
                          {{"tick_rate", std::to_string(rate)}, {"gravity", "1"}})};
    while (!sim.entity().actor.body.grounded) sim.run();
    EXPECT_NEAR(static_cast<double>(sim.now() + 1) / rate, 2 * std::sqrt(2 * 1.2), 0.04) << rate;
  }
}

/// Worked out in floats from the box itself, and not from its triangles.
struct Box {
  double x, y, z, width, height, depth, yaw;

  bool holds(double px, double py, double pz) const {
    const double turn = yaw * std::numbers::pi / 180;
    const double across = (px - x) * std::cos(turn) - (pz - z) * std::sin(turn);
    const double along = (px - x) * std::sin(turn) + (pz - z) * std::cos(turn);
    constexpr double rounding = 0.001;
    return std::abs(across) < width / 2 - rounding && std::abs(along) < depth / 2 - rounding &&
           py > y && py < y + height;
  }
};

std::vector<Box> random_boxes(Random& random) {
  const auto between = [&](Word low, Word high) {
    return static_cast<double>(random.between(low * 100, high * 100)) / 100;
  };
  std::vector<Box> boxes;
  while (boxes.size() < 14) {
    const double x = between(-5, 5);
    const double z = between(-5, 5);
    const double y = boxes.size() % 5 == 0 ? between(1, 3) : 0;
    const Box box{x,
                  y,
                  z,
                  between(1, 5),
                  between(1, 3),
                  boxes.size() % 2 == 0 ? 0.02 : between(1, 2),
                  between(0, 180)};
    if (std::hypot(x, z) > box.width / 2 + 1.8) boxes.push_back(box);
  }
  return boxes;
}

TEST(Collision, NoInputTakesAPlayerThroughAWallOrAboveItsSpeed) {
  const char* wanted = std::getenv("STATECAST_SEEDS");
  for (std::uint64_t seed = 0; seed < (wanted == nullptr ? 8 : std::stoull(wanted)); ++seed) {
    Random random{scramble(seed)};
    const std::vector<Box> boxes = random_boxes(random);
    std::string level =
        "{ width: 12, depth: 12, ramps: { from: [-5, 0, -5], to: [-5, 3, 2], width: 2 }, boxes: [";
    for (const Box& b : boxes)
      level += fmt::format("{{ at: [{}, {}, {}], size: [{}, {}, {}], yaw: {} }},", b.x, b.y, b.z,
                           b.width, b.height, b.depth, b.yaw);
    const double speed = seed % 4 == 3 ? 40 : 6;
    TestWorld sim{game_of(level_game(level + "] }", "spawn: { kind: player }"),
                          {{"player.speed", std::to_string(speed)}})};

    int slowed = 0;
    for (int tick = 0; tick < 900; ++tick) {
      const auto axis = [&] { return static_cast<double>(random.between(-100, 100)) / 100; };
      if (const double x = axis(); random.between(0, 11) == 0)
        push(sim, TestWorld::first, x, axis(), random.between(0, 1) == 0);
      const Vec3 from = sim.position();
      sim.run();
      const Vec3 to = sim.position();
      const double stride = metres_between(flat(from), flat(to));
      ASSERT_LE(stride, speed / 30 + 0.002) << "seed " << seed << ", tick " << tick;
      slowed += stride < speed / 40 ? 1 : 0;
      // A fast step can curve round a corner, so only its end is looked at.
      for (int part = speed > 6 ? 40 : 0; part <= 40; ++part) {
        const Vec3 at = from + (to - from) * Fixed::ratio(part, 40);
        for (const Box& box : boxes) {
          const auto holds = [&](double height) {
            return box.holds(at.x.to_double(), at.y.to_double() + height, at.z.to_double());
          };
          ASSERT_FALSE(holds(0.9) || holds(1.2)) << "seed " << seed << ", tick " << tick;
        }
      }
    }
    EXPECT_GT(slowed, 50) << "the player met too few walls";
  }
}

}  // namespace
}  // namespace statecast::test
