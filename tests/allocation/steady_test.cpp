// A program of its own, since it replaces the allocator.
#include <gtest/gtest.h>
#include <spdlog/spdlog.h>

#include <cstdlib>
#include <new>

#include "allocation/counters.h"
#include "room/live_room.h"
#include "support/bot_clients.h"
#include "support/games.h"
#include "support/room_endpoint.h"

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  bytes_allocated += bytes;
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
  LiveRoom room{world};
  RoomEndpoint endpoint{room};
  BotClients clients{endpoint, *crowd.game, 2, {.predict = true}};
  for (int tick = 0; tick < 6000; ++tick) clients.tick();
  ASSERT_GT(allocations, 0) << "the allocator has not been replaced";

  const std::size_t before = allocations;
  std::size_t transitions = 0;
  for (int tick = 0; tick < 1000; ++tick) {
    clients.tick();
    transitions += world.changes().transitions;
  }
  EXPECT_LE(allocations - before, 3);
  EXPECT_GT(transitions, 100);
}

TEST(SteadyRoom, ListsAndMapsReuseTheirMemory) {
  // Building a text does allocate.
  const Content bazaar = example("../tests/determinism/bazaar", {{"cries", "false"}});
  World world{*bazaar.game};
  for (int tick = 0; tick < 2000; ++tick) world.step({});

  const std::size_t before = allocations;
  std::size_t edits = 0;
  for (int tick = 0; tick < 1000; ++tick) edits += world.step({}).edits.size();
  EXPECT_GT(edits, 2000);
  EXPECT_LE(allocations - before, 3);
}

std::size_t bytes_allocated_by(FunctionRef<void()> work) {
  const std::size_t before = bytes_allocated;
  work();
  return bytes_allocated - before;
}

TEST(Growth, LoadingTakesMemoryInProportionToAMachine) {
  const auto bytes_per_state = [](std::size_t states) {
    std::string transitions = "\ntransitions:";
    std::string tree = "\nstates:";
    for (std::size_t i = 0; i < states; ++i) {
      transitions += fmt::format("\n  - {{ event: go, to: S{} }}", i);
      tree += fmt::format("\n  S{}:", i);
    }
    return bytes_allocated_by([&] { game_of(alone(transitions + tree)); }) / states;
  };
  EXPECT_LT(bytes_per_state(1500), bytes_per_state(150) * 3 / 2);
}

/// A level of so many boxes and a door.
Files yard_of(int boxes) {
  std::string level = "level:\n  width: 40\n  depth: 40\n  boxes:";
  for (int i = 0; i < boxes; ++i)
    level += fmt::format("\n    - {{ at: [{} / 50, 0, 0], size: [1, 2, 1] }}", i);
  level += "\n  entities: { door: { kind: it, at: [0, 0, 9], blocker: { size: [2, 2, 1] } } }";
  return {{"game.yaml", "game: yard\nparameters: { prize: int }\nkinds: { it: it.yaml }\n" + level},
          {"it.yaml", "behaviour: it\nblocks: true"}};
}

TEST(Growth, AFurtherRoomTakesNoMemoryForItsLevel) {
  const auto bytes_per_room = [](int boxes) {
    const Content yard = game_of(yard_of(boxes));
    World first{*yard.game};
    const LiveRoom open{first};
    return bytes_allocated_by([&] {
      World world{*yard.game};
      const LiveRoom room{world};
    });
  };
  EXPECT_EQ(bytes_per_room(100), bytes_per_room(1));
}

TEST(Growth, GamesThatDifferInAParameterShareTheirLevel) {
  const Content usual = game_of(yard_of(3));
  const Content rich = game_of(yard_of(3), {{"prize", "9"}});
  EXPECT_EQ(rich.game->terrain, usual.game->terrain);
  EXPECT_EQ(&*rich.sources.files, &*usual.sources.files);
  EXPECT_EQ(WireLayout{*rich.game}.manifest_tail({}).bytes.data(),
            WireLayout{*usual.game}.manifest_tail({}).bytes.data());
  EXPECT_NE(game_of(yard_of(4)).game->terrain, usual.game->terrain);
}

}  // namespace
}  // namespace statecast::test
