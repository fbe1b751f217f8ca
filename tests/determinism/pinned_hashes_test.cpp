// Every compiler, optimisation level and processor must give these hashes. Each tick's hash chains
// onto the one before, so a pin covers every tick up to it. They change only with
// `simulation_version`, or with the games' own files.
#include <gtest/gtest.h>

#include <cstdlib>
#include <map>

#include "content/load.h"
#include "world/bots.h"

namespace statecast {
namespace {

void expect_hashes(const std::string& folder, Word players, const std::map<Ticks, Hash>& pins) {
  // With no cache folder, this build bakes its own navmeshes.
  unsetenv("XDG_CACHE_HOME");
  unsetenv("HOME");
  Diagnostics diagnostics;
  const auto content =
      load_game(STATECAST_SOURCE_DIR "/" + folder, {}, Vocabulary::standard(), diagnostics);
  ASSERT_TRUE(content) << to_string(diagnostics.errors().front());
  World world{*content->game};
  Bots bots{world, players, 1};
  for (const auto& [tick, hash] : pins) {
    while (world.now().number < tick) world.step(bots.next_commands());
    EXPECT_EQ(fmt::format("{:#018x}", world.changes().hash), fmt::format("{:#018x}", hash))
        << "on tick " << tick;
  }
}

TEST(PinnedHashes, Geometry) {
  expect_hashes("tests/determinism/r3", 0,
                {{1, 0x9874105455fb7499}, {100, 0x3c3026b99858c49e}, {10000, 0xef1836a8d4365cc5}});
}

TEST(PinnedHashes, Combat) {
  expect_hashes("tests/determinism/brawl", 3,
                {{1, 0x0f73d2a123d5042d}, {100, 0xacf288902a8db46b}, {3000, 0x5536d4753b467305}});
}

TEST(PinnedHashes, Keep) {
  expect_hashes("tests/determinism/keep", 8,
                {{1, 0x60b7d41aa5ba3c7a}, {100, 0x3ef976d3e3d0df4e}, {6000, 0xf2b8100223767496}});
}

TEST(PinnedHashes, Collections) {
  expect_hashes("tests/determinism/bazaar", 2,
                {{1, 0x5c58cf1ecdd0227b}, {100, 0xfc0a167130e803cc}, {2000, 0xd423f6652fdad51b}});
}

TEST(PinnedHashes, Crowd) {
  expect_hashes("examples/crowd", 10,
                {{1, 0xc1a7bcc951de6e85}, {100, 0x3e334cb31b67de8e}, {1000, 0x5cb09cacc241e193}});
}

}  // namespace
}  // namespace statecast
