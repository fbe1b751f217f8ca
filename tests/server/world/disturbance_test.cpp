// Senses skip the entities near which nothing has changed. TestWorld's twin skips none.
#include <gtest/gtest.h>

#include "support/levels.h"
#include "support/seeds.h"

namespace statecast::test {
namespace {

constexpr const char* sentry = R"yaml(
variables: { changes: int }
senses:
  eyes: { sight: { notices: [npc, thief], range: 7, field_of_view: 200 } }
  thieves: { sight: { notices: thief, range: 9 } }
  yard: { zone: { sphere: 4, kinds: [npc, thief] } }
  hall: { zone: { box: [3, 2, 8], kinds: thief } }
transitions:
  - { event: [yard.entered, yard.left, hall.entered, hall.left], run: { set: { changes: changes + 1 } } }
states:
  Stand:
    transitions: { to: Turn, after: "random(1s, 100s)" }
  Turn:
    do: { face: { target: [0, 0, 0], turn_rate: 90 } }
    transitions: { to: Stand, after: 0.3s })yaml";

/// It does each thing that a sense could notice, with rests between.
constexpr const char* restless = R"yaml(
states:
  Rest:
    transitions: { choose: { Walk: 3, Dash: 1, Jump: 1, Hide: 1, Blink: 1, Split: 1 }, after: "random(0.1s, 0.6s)" }
  Walk:
    do: { patrol: { within: 12, speed: 6 } }
    transitions: { to: Rest, after: 0.7s }
  Dash:
    do: { patrol: { within: 30, speed: 200 } }
    transitions: { to: Rest, after: 3 ticks }
  Jump:
    enter: { jump: 3 }
    transitions: { to: Rest, after: 0.2s }
  Hide:
    noticeable: false
    transitions: { to: Rest, after: 0.4s }
  Blink:
    enter: { teleport: "[random(-15.0, 15.0), 0, random(-15.0, 15.0)]" }
    transitions: { to: Rest, after: 1 tick }
  Split:
    enter: [{ spawn: { kind: thief, at: "[random(-15.0, 15.0), 0, random(-15.0, 15.0)]" } }, remove])yaml";

constexpr const char* door = R"yaml(
noticeable: false
states:
  Shut: { blocks: true, transitions: { to: Open, after: "random(0.2s, 1s)" } }
  Open: { transitions: { to: Shut, after: "random(0.2s, 1s)" } })yaml";

Files watched_yard() {
  Files files = level_game(R"(
  width: 50
  depth: 50
  boxes: { at: [-9, 0, 0], size: [8, 3, 0.5] }
  entities:
    door: { kind: door, at: [5, 0, 5], blocker: { size: [12, 3, 0.1] } })",
                           R"(spawn:
  - { kind: npc, at: anywhere, count: 150 }
  - { kind: thief, at: anywhere, count: 2 }
  - { kind: shutter, at: [8, 0, -12] }
  - { kind: cart, at: [-10, 0, 12] })",
                           sentry);
  files = with_kind(files, "thief", "{}", restless);
  files = with_kind(files, "door", "{}", door);
  files = with_kind(files, "shutter", "{ box: [10, 3, 0.5], solid: true }", door);
  return with_kind(files, "cart", "{ box: [6, 3, 2], solid: true }",
                   "\ndo: { patrol: { within: 5, speed: 4, wait: 1s } }");
}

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
