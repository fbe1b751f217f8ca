// Prints the hash of every tick of four games, for builds to be compared by.
#include <fmt/format.h>

#include "content/load.h"
#include "world/bots.h"

namespace statecast {
namespace {

bool print_hashes(const std::string& folder, Word players, Ticks ticks) {
  Diagnostics diagnostics;
  const auto content =
      load_game(STATECAST_SOURCE_DIR "/" + folder, {}, Vocabulary::standard(), diagnostics);
  for (const Diagnostic& error : diagnostics.errors()) fmt::print(stderr, "{}\n", to_string(error));
  if (!content) return false;
  World world{*content->game};
  Bots bots{world, players, 1};
  while (world.now().number < ticks) {
    const Changes& changes = world.step(bots.next_commands());
    fmt::print("{} {} {:016x}\n", folder, changes.tick.number, changes.hash);
  }
  return true;
}

}  // namespace
}  // namespace statecast

int main() {
  using statecast::print_hashes;
  const bool ok =
      print_hashes("tests/determinism/r3", 0, 10'000) && print_hashes("tests/determinism/brawl", 3, 3000) &&
      print_hashes("examples/keep", 8, 6000) && print_hashes("examples/crowd", 10, 1000);
  return ok ? 0 : 1;
}
