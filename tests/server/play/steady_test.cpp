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

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(bytes);
}

void* operator new(std::size_t bytes) {
  if (void* memory = operator new(bytes, std::nothrow)) return memory;
  throw std::bad_alloc{};
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace statecast::test {
namespace {

TEST(SteadyRoom, AllocatesOnlyOnTheRareTickThatOutgrowsABuffer) {
  spdlog::set_level(spdlog::level::warn);
  const Content crowd = example("crowd", {{"guards", "9"}, {"view_radius", "20"}});
  World world{*crowd.game};
  Room room{world};
  Throng throng{room, *crowd.game, 2, {.predict = true}};
  for (int tick = 0; tick < 6000; ++tick) throng.tick();
  ASSERT_GT(allocations, 0) << "the allocator has not been replaced";

  const std::size_t before = allocations;
  std::size_t transitions = 0;
  for (int tick = 0; tick < 1000; ++tick) {
    throng.tick();
    transitions += world.changes().transitions;
  }
  EXPECT_LE(allocations - before, 3);
  EXPECT_GT(transitions, 100);
}

}  // namespace
}  // namespace statecast::test
