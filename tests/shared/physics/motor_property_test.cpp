// Random bodies with random inputs, on random levels of several storeys. Each TestWorld also checks
// that sleeping equals polling.
#include <gtest/gtest.h>

#include "support/random_level.h"
#include "support/seeds.h"

namespace statecast::test {
namespace {

constexpr double mover_slack = 0.003;

TEST(RandomLevels, ABodyIsNeverInsideASolidOrAboveItsSpeed) {
  for (std::uint64_t seed = 0; seed < seed_count(8); ++seed) {
    Random random{scramble(seed)};
    const RandomLevel level{random};
    const RandomBody body{random};
    const double speed = std::array{3, 6, 6, 40}.at(seed % 4);
    TestWorld sim{game_of(level.game(body, "spawn: { kind: player }"),
                          {{"player.speed", std::to_string(speed)}})};

    int hindered = 0;
    for (int tick = 0; tick < 1500; ++tick) {
      if (const double x = draw_between(random, -1, 1); random.between(0, 14) == 0)
        push(sim, TestWorld::first, x, draw_between(random, -1, 1), random.between(0, 1) == 0);
      const Vec3 from = sim.position();
      sim.run();
      const Vec3 to = sim.position();
      const double stride = metres_between(flat(from), flat(to));
      ASSERT_LE(stride, speed / 30 + 0.0005) << "seed " << seed << ", tick " << tick;
      ASSERT_LT(level.overlap(body, to), mover_slack) << "seed " << seed << ", tick " << tick;
      hindered += stride < speed / 40 ? 1 : 0;
    }
    EXPECT_GT(hindered, 20) << "the body met too few walls";
  }
}

TEST(RandomLevels, ASteadyPushNeverMovesABodyBackwards) {
  for (std::uint64_t seed = 0; seed < seed_count(6); ++seed) {
    Random random{scramble(seed + 1000)};
    const RandomLevel level{random};
    TestWorld sim{game_of(level.game(RandomBody{random}, "spawn: { kind: player }"))};
    for (int turn = 0; turn < 6; ++turn) {
      const double yaw = draw_between(random, 0, 2 * std::numbers::pi);
      const Vec3 ahead = point(std::sin(yaw), 0, std::cos(yaw));
      push(sim, TestWorld::first, ahead.x.to_double(), ahead.z.to_double());
      // A wall that is almost square on is slid along slowly, but never back and forth.
      for (int tick = 0; tick < 400; ++tick) {
        const Vec3 from = sim.position();
        const bool was_grounded = sim.entity().actor.body.grounded;
        sim.run();
        if (!was_grounded) continue;
        ASSERT_GE(dot(sim.position() - from, ahead).to_double(), -0.0002) << "seed " << seed;
      }
    }
  }
}

TEST(RandomLevels, ASteadyPushIntoACornerOfAnyAngleComesToRest) {
  for (std::uint64_t seed = 0; seed < seed_count(12); ++seed) {
    Random random{scramble(seed + 2000)};
    const double opening = draw_between(random, 15, 165);
    const double middle = draw_between(random, 0, 360);
    const auto towards = [](double degrees, double metres) {
      const double turn = degrees * std::numbers::pi / 180;
      return std::pair{std::sin(turn) * metres, std::cos(turn) * metres};
    };
    std::string boxes;
    for (const double yaw : {middle - opening / 2, middle + opening / 2}) {
      const auto [x, z] = towards(yaw, 6);
      boxes += RandomSolid{x, 0, z, 0.1, 3, 12.2, std::fmod(yaw, 360)}.yaml();
    }
    const auto [x, z] = towards(middle, 11);
    const Files files =
        level_game("{ width: 26, depth: 26, boxes: [" + boxes + "] }",
                   fmt::format("spawn: {{ kind: player, at: [{:.2f}, 0, {:.2f}] }}", x, z));
    TestWorld sim{game_of(with_body(files, "player", RandomBody{random}.yaml()))};
    // Well within the directions that both walls hold.
    const double spread = std::min(opening, 180 - opening) / 4;
    const auto [push_x, push_z] = towards(middle + draw_between(random, -spread, spread), -1);
    push(sim, TestWorld::first, push_x, push_z);
    sim.run(400);
    const int wakes = sim.wakes();
    const Vec3 rest = sim.position();
    sim.run(30);
    EXPECT_EQ(sim.position(), rest) << "seed " << seed;
    EXPECT_EQ(sim.wakes(), wakes) << "seed " << seed;
  }
}

TEST(RandomLevels, AGuardArrivesWhereverTheNavmeshSaysThatItCan) {
  int upstairs = 0;
  // These levels have a corner overhead, a marginal step, or a wedge that rises beside stairs.
  std::vector<std::uint64_t> seeds{181, 185, 534, 907, 973, 1265, 1461, 1494, 1941};
  for (std::uint64_t seed = 0; seed < seed_count(8); ++seed) seeds.push_back(seed);
  for (const std::uint64_t seed : seeds) {
    Random random{scramble(seed + 3000)};
    const RandomLevel level{random};
    const RandomBody body{random};
    const double pace = std::array{2, 4, 4, 12}.at(seed % 4);
    TestWorld sim{game_of(level.game(body, "spawn: { kind: npc }", errand_runner),
                          {{"npc.pace", std::to_string(pace)}})};
    const Kind& kind = *sim.world().game().find_kind("npc");
    const auto pathfinder = kind.navmesh->pathfinder();
    const std::vector<Vec3> corners = kind.navmesh->triangles();

    for (int trip = 0; trip < 12; ++trip) {
      const auto first = index_of(3 * random.between(0, std::ssize(corners) / 3 - 1));
      const Vec3 goal = kind.motor.landing(
          (corners[first] + corners[first + 1] + corners[first + 2]) * Fixed::ratio(1, 3));
      const Vec3 start = sim.position();
      const bool can_arrive = pathfinder->search({start, goal}).path.arrives;
      const std::string trace = fmt::format("seed {}, trip {}", seed, trip);
      send_to(sim, goal);
      for (const Ticks limit = sim.now() + 3000; sim.state() == "Going"; sim.run()) {
        ASSERT_LT(sim.now(), limit) << trace;
        ASSERT_LT(level.overlap(body, sim.position()), mover_slack) << trace;
      }
      if (!can_arrive) continue;
      EXPECT_EQ(sim.state(), "There") << trace;
      upstairs += goal.y > Fixed::one() ? 1 : 0;
    }
  }
  EXPECT_GT(upstairs, 3);
}

TEST(RandomLevels, SleepingEqualsPollingAmongSolidBodiesAndPlatforms) {
  for (std::uint64_t seed = 0; seed < seed_count(3); ++seed) {
    Random random{scramble(seed + 4000)};
    const RandomLevel level{random};
    const RandomBody body{random};
    const std::string wander = "\ndo: { wander: { within: 9, speed: 3, wait: 'random(0s, 3s)' } }";
    Files files = level.game(body, R"(spawn:
  - { kind: player }
  - { kind: npc, at: anywhere, count: 8 }
  - { kind: ogre, at: anywhere, count: 3 }
  - { kind: raft, at: [0, 0, -6] }
  - { kind: crate, at: "[random(-9, 9), 0, random(-9, 9)]", count: 3 })",
                             wander);
    files["npc.yaml"] +=
        "\ntransitions: { every: 7s, run: { impulse: 'vector(random(-9, 9), random(-3, 3), "
        "random(-9, 9))' } }";
    files = with_kind(files, "ogre", "{ radius: 0.8, height: 2.5, solid: true }", wander);
    files = with_kind(files, "crate", "{ box: [1, 0.8, 1], solid: true }",
                      "\ntransitions: { after: 15s, run: remove }");
    files = with_kind(files, "raft", "{ box: [4, 0.2, 4], solid: true, gravity: 0 }", R"(
do: { repeat: [{ move_to: { target: "[random(-8, 8), random(0, 1) * 2, random(-8, 8)]", speed: 2, turn_rate: 30 } }, { wait: 2s }] })");
    TestWorld sim{game_of(files), seed};
    for (int tick = 0; tick < 900; ++tick) {
      if (const double x = draw_between(random, -1, 1); random.between(0, 29) == 0)
        push(sim, TestWorld::first, x, draw_between(random, -1, 1), random.between(0, 2) == 0);
      sim.run();
      ASSERT_LT(level.overlap(body, sim.position()), mover_slack)
          << "seed " << seed << ", tick " << tick;
    }
    int least_wakes = 900;
    for (std::uint32_t npc = 2; npc <= 9; ++npc)
      least_wakes = std::min(least_wakes, sim.wakes({npc}));
    EXPECT_LT(least_wakes, 900) << "nobody slept";
  }
}

}  // namespace
}  // namespace statecast::test
