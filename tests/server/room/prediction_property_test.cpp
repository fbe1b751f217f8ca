// What must hold of any player's prediction. Set STATECAST_SEEDS to try more than the usual few.
#include <gtest/gtest.h>

#include <cstdlib>
#include <regex>

#include "model/program.h"
#include "server/world/random_machine.h"
#include "support/room_simulator.h"
#include "support/seeds.h"

namespace statecast::test {
namespace {

/// One player, and a room that does nothing. Unless it `keeps_secrets`, a client may know
/// everything.
Content random_player(std::uint64_t seed, bool keeps_secrets) {
  std::string machine = random_game(seed).at("it.yaml");
  const auto replace = [&](const char* pattern, const char* with) {
    machine = std::regex_replace(machine, std::regex{pattern}, with);
  };
  if (keeps_secrets) {
    replace("flag: bool", "flag: { type: bool, visible_to: nobody }");
  } else {
    replace(R"(random\(-3.0, 3.0\))", "b % 5 - 2");
    replace(R"(near\.a)", "a");
    replace(R"(patrol: \{ within: 5, speed: 9, wait: 3 ticks)",
            "move_to: { target: [3, 0, 2], speed: 9");
  }
  return game_of(
      {{"game.yaml",
        "{ game: g, level: { width: 16, depth: 16 }, room: room.yaml, kinds: { it: it.yaml },"
        "players: { kind: it, predict: true } }"},
       {"room.yaml",
        "{ behaviour: room, states: { S2: {} }, variables: {"
        "a: { type: float, visible_to: all }, flag: { type: bool, visible_to: all } } }"},
       {"it.yaml", machine}});
}

TEST(RandomMachines, ArePredictedWithoutACorrectionUnlessTheyKeepSecrets) {
  const std::uint64_t seeds = seed_count(20);
  for (std::uint64_t seed = 0; seed < 2 * seeds; ++seed) {
    const bool keeps_secrets = seed % 2 == 1;
    RoomSimulator ground{random_player(seed, keeps_secrets)};
    const Player& player = ground.connect({.delay = 2, .is_live = true});
    ground.run(90);
    const client::Statistics statistics = player.session.statistics();
    ASSERT_TRUE(statistics.is_predicting) << "seed " << seed;
    if (keeps_secrets) continue;
    EXPECT_TRUE(ground.world().game().program->kinds[0].left_to_server.empty()) << "seed " << seed;
    EXPECT_EQ(statistics.corrections, 0) << "seed " << seed;
  }
}

}  // namespace
}  // namespace statecast::test
