// What senses say of the entities that they do and do not notice.
#include "builtins/sense_verdicts.h"

#include <gmock/gmock.h>

#include "support/seeds.h"
#include "support/watched_yard.h"

namespace statecast::test {
namespace {

using testing::ElementsAre;

/// Each verdict of the entity's first sense: its subject, "+" if that is noticed, and its text.
std::vector<std::string> sense_verdicts(const TestWorld& sim, EntityId of) {
  return names_of(sim.world().explain_senses(sim.entity(of)).at(0).verdicts, [](const auto& each) {
    return fmt::format("{}{} {}{}", each.subject.number, each.is_noticed ? "+" : "", each.text,
                       each.cause ? fmt::format(" #{}", each.cause.number) : "");
  });
}

TEST(ExplainedSight, NamesWhatHidesEachOfTheNearest) {
  Files files = level_game(R"(
  width: 60
  depth: 60
  boxes: { at: [-3, 0, 3], size: [2, 3, 2] }
  entities:
    gate: { kind: gate, at: [3, 0, 3], blocker: { size: [2, 3, 2] } })",
                           R"(spawn:
  - { kind: npc, at: [0, 0, 0] }
  - { kind: ghost, at: [0, 0, 1] }
  - { kind: player, at: [2, 0, -2] }
  - { kind: player, at: [-5, 0, 5] }
  - { kind: player, at: [6, 0, 6] }
  - { kind: player, at: [0, 0, 9] }
  - { kind: player, at: [0, 0, 10] }
  - { kind: player, at: [0, 0, 10.001] })",
                           R"(
senses: { eyes: { sight: { notices: [player, ghost], range: 10, field_of_view: 120 } } })");
  files = with_kind(with_kind(files, "gate", "{}", "\nblocks: true"), "ghost", "{}",
                    "\nnoticeable: false");
  const TestWorld sim{game_of(files)};
  EXPECT_THAT(
      sense_verdicts(sim, {2}),
      ElementsAre(R"(3 not noticeable: it has ended, or a state has "noticeable: false")",
                  "4 outside its field of view: 135 degrees to the side, and it sees 60 each way",
                  "5 hidden at 7.07 m: after 2.83 m, the line of sight meets a wall",
                  "6 hidden at 8.49 m: after 2.83 m, the line of sight meets #1", "7+ seen, at 9 m",
                  "8 in sight at 10 m, but it takes the nearest: #7",
                  "9 out of range: 10.01 m, and it sees 10 m"));
}

TEST(ExplainedSight, ListsWhatItSeesEvenBehindACrowdThatItDoesNot) {
  const Files files = level_game("{ width: 60, depth: 60 }", R"(spawn:
  - { kind: npc, at: [0, 0, 0] }
  - { kind: player, at: [0, 0, 9] }
  - { kind: player, at: [0, 0, -2], count: 20 })",
                                 R"(
senses: { eyes: { sight: { notices: player, range: 10, field_of_view: 120 } } })");
  const std::vector<std::string> verdicts = sense_verdicts(TestWorld{game_of(files)}, {1});
  EXPECT_EQ(verdicts.size(), builtins::explained_subjects + 1);
  EXPECT_EQ(verdicts.back(), "2+ seen, at 9 m");
}

TEST(ExplainedZone, TellsDistanceFromTeam) {
  Files files = level_game("{ width: 900, depth: 900 }", R"(spawn:
  - { kind: npc, at: [0, 0, 0] }
  - { kind: npc, at: [1, 0, 0] }
  - { kind: npc, at: [2, 0, 0], with: { team: 1 } }
  - { kind: npc, at: [400, 0, 0] })",
                           R"(
variables: { team: int }
senses: { yard: { zone: { sphere: 5, kinds: npc, team: other } } })");
  EXPECT_THAT(sense_verdicts(TestWorld{game_of(files)}, {1}),
              ElementsAre(R"(2 inside, but not of the "team" that it counts)", "3+ inside, at 2 m",
                          "4 outside: 400 m, and its sphere reaches 5 m"));
}

TEST(ExplainedZone, SaysWhoPassedThrough) {
  Files files = level_game("{ width: 90, depth: 90 }", R"(spawn:
  - { kind: npc, at: [0, 0, 0] }
  - { kind: npc, at: [-0.5, 0, 0], with: { pace: 10 } })",
                           R"(
variables: { pace: float }
senses: { wire: { zone: { sphere: 0.1, kinds: npc } } }
do: { move: { direction: [1, 0, 0], speed: pace } })");
  TestWorld sim{game_of(files)};
  sim.run();
  EXPECT_THAT(sense_verdicts(sim, {1}), ElementsAre("2+ passed through, at 0.17 m"));
}

TEST(ExplainedZone, SaysWhoHasNoPlace) {
  Files files = level_game("{ width: 90, depth: 90 }", R"(spawn:
  - { kind: npc, at: [0, 0, 0] }
  - { kind: npc, at: [1, 0, 0] }
  - { kind: npc, at: [-2, 0, 0] })",
                           "\nsenses: { yard: { zone: { sphere: 2, kinds: npc, holds: 1 } } }");
  TestWorld sim{game_of(files)};
  sim.run();
  EXPECT_THAT(sense_verdicts(sim, {1}),
              ElementsAre("2+ inside, at 1 m",
                          R"(3+ inside, at 2 m, but with no event: the zone "holds" no more)"));
}

TEST(ExplainedProbe, SaysWhatIsAhead) {
  const TestWorld sim{
      game_of(level_game("{ width: 20, depth: 20, boxes: { at: [0, 0, 2], size: [2, 3, 2] } }",
                         "spawn: [{ kind: npc, at: [0, 0, 0] }, { kind: npc, at: [5, 0, 0] }]",
                         "\nsenses: { ahead: { probe: { distance: 1 } } }"))};
  EXPECT_THAT(sense_verdicts(sim, {1}), ElementsAre("0+ a wall within 1 m ahead"));
  EXPECT_THAT(sense_verdicts(sim, {2}), ElementsAre("0 no wall or ledge within 1 m ahead"));
}

TEST(ExplainedSenses, AnExtensionMayExplainItselfAndNeedNot) {
  Vocabulary vocabulary = Vocabulary::standard();
  const auto make = [](Arguments& arguments) -> Sense {
    if (arguments.flag("explains")) {
      arguments.explain_with([](const Surroundings& world, const Sighting& self) {
        return std::vector<SenseVerdict>{{self.id, true, fmt::format("on {}", world.now().number)}};
      });
    }
    return [](Surroundings&) {};
  };
  vocabulary.add(SensePart{"clock", "", {{"explains", "flag", ""}}, make});
  TestWorld sim{
      game_of(alone("\nsenses: { a: { clock: false }, b: { clock: true } }"), {}, vocabulary)};
  sim.run(4);
  EXPECT_THAT(names_of(sim.world().explain_senses(sim.entity()), &SenseReport::name),
              ElementsAre("b"));
  EXPECT_THAT(sense_verdicts(sim, TestWorld::first), ElementsAre("1+ on 5"));
}

/// Whether a sense's outputs show what its report foretold.
bool agrees_with_outputs(const TestWorld& sim, EntityId of, const SenseReport& report) {
  const auto noticed = std::ranges::count_if(report.verdicts, &SenseVerdict::is_noticed);
  if (report.name == "yard" || report.name == "hall") {
    const auto count = static_cast<std::ptrdiff_t>(sim.number(report.name + ".count", of));
    return report.verdicts.size() < builtins::explained_subjects ? noticed == count
                                                                 : noticed <= count;
  }
  if (sim.get(report.name + ".visible", of) == "false") return noticed == 0;
  const auto seen = std::ranges::find_if(report.verdicts, &SenseVerdict::is_noticed);
  return noticed == 1 && sim.get(report.name, of) == fmt::format("#{}", seen->subject.number);
}

// TestWorld's twin is never asked, so this also shows that asking changes no hash.
TEST(ExplainedSenses, ForetellWhatTheSensesFindInARestlessYard) {
  const Content content = game_of(edited(watched_yard(), "game.yaml", "count: 150", "count: 40"));
  std::set<std::string> causes;
  for (std::uint64_t seed = 0; seed < seed_count(1); ++seed) {
    TestWorld sim{content, seed};
    while (sim.now() < 60) {
      std::map<EntityId, std::vector<SenseReport>> foretold;
      for (const Entity& entity : sim.world().population().slots()) {
        if (entity.id()) foretold[entity.id()] = sim.world().explain_senses(entity);
      }
      sim.run();
      for (const auto& [id, reports] : foretold) {
        for (const SenseReport& report : reports) {
          ASSERT_TRUE(agrees_with_outputs(sim, id, report)) << fmt::format(
              "seed {}, tick {}, #{}\n{}", seed, sim.now(), id.number, describe(report));
          for (const SenseVerdict& verdict : report.verdicts)
            causes.insert(verdict.text.substr(0, verdict.text.find_first_of(" ,:")));
        }
      }
    }
  }
  EXPECT_THAT(causes, ElementsAre("hidden", "in", "inside", "not", "out", "outside", "seen"));
}

}  // namespace
}  // namespace statecast::test
