#include "world/memory_estimate.h"

#include "world/population.h"

namespace statecast {
namespace {

std::string size_text(std::uint64_t bytes) {
  constexpr double megabyte = 1e6;
  const double megabytes = static_cast<double>(bytes) / megabyte;
  return megabytes < 1000 ? fmt::format("{:.0f} MB", megabytes)
                          : fmt::format("{:.1f} GB", megabytes / 1000);
}

}  // namespace

bool entities_fit_in_memory(const Game& game, std::uint64_t available, Diagnostics& diagnostics) {
  struct Group {
    const Placement* placement = nullptr;
    std::uint64_t count = 0;
    std::uint64_t bytes_each = 0;
    const char* setting = "";
  };
  Group largest;
  std::uint64_t needed = 0;
  const auto add = [&](const Placement& placement, std::uint64_t count, const char* setting) {
    const std::uint64_t each = Population::bytes_per_entity(game[placement.kind]);
    needed += count * each;
    if (count * each > largest.count * largest.bytes_each)
      largest = {&placement, count, each, setting};
  };
  for (const Placement& placement : game.placements) add(placement, placement.count, "count");
  if (game.players) {
    const auto size_of = [&](const Placement& one) {
      return Population::bytes_per_entity(game[one.kind]);
    };
    add(*std::ranges::max_element(game.players->placements, {}, size_of), game.settings.max_players,
        "max_players");
  }
  if (needed <= available) return true;
  diagnostics.error(largest.placement->place,
                    R"(the game's entities need {} of memory, and this process may have {}; {} of )"
                    R"("{}" take {} bytes each, so lower "{}" or give that kind fewer variables)",
                    size_text(needed), size_text(available), largest.count,
                    game[largest.placement->kind].name.text, largest.bytes_each, largest.setting);
  return false;
}

}  // namespace statecast
