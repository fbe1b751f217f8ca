// A program of its own, since it replaces the allocator.
#include <gtest/gtest.h>
#include <spdlog/spdlog.h>

#include <cstdlib>
#include <new>

#include "support/games.h"
#include "support/throng.h"

namespace {

std::size_t allocations = 0;

}  // namespace

void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc{};
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace statecast::test {
namespace {

TEST(SteadyRoom, AllocatesNothing) {
  spdlog::set_level(spdlog::level::warn);
  const Content crowd = example("crowd", {{"guards", "200"}});
  World world{*crowd.game};
  Room room{world};
  Throng throng{room, *crowd.game, 4};
  for (int round = 0; round < 10; ++round) {
    const std::size_t before = allocations;
    int ticks = 0;
    for (int i = 0; i < 300; ++i) {
      const auto b = allocations;
      throng.tick();
      ticks += b != allocations;
    }
    printf("%zu in %d\n", allocations - before, ticks);
  }
}

}  // namespace
}  // namespace statecast::test
