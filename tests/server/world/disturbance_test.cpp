// Senses skip the entities near which nothing has changed. TestWorld's twin skips none.
#include <gtest/gtest.h>

#include "support/levels.h"
#include "support/seeds.h"
#include "support/watched_yard.h"

namespace statecast::test {
namespace {

TEST(Disturbances, SensesThatSkipReportWhatSensesThatPollDo) {
  const Content content = game_of(watched_yard());
  for (std::uint64_t seed = 0; seed < seed_count(2); ++seed) {
    TestWorld sim{content, seed};
    ASSERT_NO_THROW(sim.run(200)) << "seed " << seed;
    double changes = 0;
    for (const Entity& entity : sim.world().population().slots()) {
      if (entity.id() && sim.world().game()[entity.kind].name.text == "npc")
        changes += sim.number("changes", entity.id());
    }
    EXPECT_GT(changes, 150);
  }
}

TEST(Disturbances, ASolidBoxThatIsPlacedFarAwayHidesNobody) {
  const Files files = level_game(
      "{ width: 300, depth: 300 }",
      "spawn: [{ kind: npc }, { kind: player, at: [0, 0, 6] }, { kind: crate, at: [0, 0, 3] }, "
      "{ kind: npc, at: [-100, 0, 0], count: 30 }]",
      "\nsenses: { eye: { sight: { notices: player, range: 10 } } }");
  TestWorld sim{game_of(with_kind(files, "crate", "{ box: [4, 3, 1], solid: true }"))};
  sim.run(10);
  ASSERT_EQ(sim.get("eye.visible"), "false");
  const Word far = Fixed::from_int(100).raw();
  sim.command(Order{.type = Order::Type::Place, .entity = {3}, .words = {far, 0, far, 0}});
  sim.run(3);
  EXPECT_EQ(sim.get("eye.visible"), "true");
}

TEST(Disturbances, ASenseIsShownOnlyThoseNearAChange) {
  std::optional<std::vector<std::uint32_t>> shown;
  Vocabulary vocabulary = Vocabulary::standard();
  vocabulary.add(SensePart{"probe", "", {}, [&](Arguments& arguments) {
                             return [&, kinds = arguments.all_kinds()](Surroundings& world) {
                               shown.emplace();
                               const auto note = [&](const Sighting& own) {
                                 shown->push_back(own.id.number);
                               };
                               if (!world.each_disturbed(kinds, Fixed::from_int(15), note))
                                 shown.reset();
                             };
                           }});
  std::string spawn = "spawn:";
  for (int i = 0; i < 90; ++i)
    spawn += fmt::format("\n  - {{ kind: npc, at: [{}, 0, 0] }}", 10 * i);
  const Content content = game_of(level_game("{ width: 2000, depth: 10 }", spawn,
                                             R"(
senses: { near: { probe: {} } }
transitions: { event: go, run: remove })"),
                                  {}, vocabulary);
  World world{*content.game};
  const auto shown_after = [&](std::span<const Command> commands) {
    world.step(commands);
    world.step();
    return shown;
  };
  using Ids = std::vector<std::uint32_t>;
  EXPECT_EQ(shown, std::nullopt) << "everyone is new";
  EXPECT_EQ(shown_after({}), Ids{});
  EXPECT_EQ(shown_after(std::array{Command{Order{Order::Type::SendEvent, {50}, "go"}}}),
            (Ids{49, 51}));
  EXPECT_EQ(shown_after({}), Ids{});
}

}  // namespace
}  // namespace statecast::test
