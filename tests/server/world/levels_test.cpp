// A game with several levels, and what a world reports as players travel and leave.
#include <gmock/gmock.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

Files two_levels(const std::string& hero = "") {
  return {{"game.yaml", R"(
game: g
parameters: { depth: int }
kinds: { hero: hero.yaml, rock: rock.yaml }
levels:
  town:
    points: { start: [1, 0, 0] }
  cave:
    points: { start: [2, 0, 0], hoard: [0, 0, 9] }
    entities: { boulder: { kind: rock } }
    spawn: { kind: rock, count: 2 }
players: { kind: hero, at: level.start, parameters: { door: int } })"},
          {"rock.yaml", "behaviour: rock"},
          {"hero.yaml", R"(
behaviour: hero
variables:
  gold: { type: int, saved: true }
  bag: { type: list, of: int, max: 3, initial: [5], saved: true }
  goal: vector
  sees_boulder: bool
enter: { set: { goal: level.hoard, sees_boulder: level.boulder != nobody } }
)" + hero}};
}

TEST(SeveralLevels, ARoomHasTheFirstUnlessItChooses) {
  TestWorld town{game_of(two_levels())};
  const EntityId villager = town.join();
  EXPECT_EQ(villager, EntityId{1});
  EXPECT_EQ(town.position(villager).x, Fixed::from_int(1));
  EXPECT_EQ(town.get("goal", villager), "[0, 0, 0]");
  EXPECT_EQ(town.get("sees_boulder", villager), "false");

  TestWorld cave{game_of(two_levels(), {{"level", "cave"}})};
  const EntityId caver = cave.join();
  EXPECT_EQ(caver, EntityId{4});
  EXPECT_EQ(cave.position(caver).x, Fixed::from_int(2));
  EXPECT_EQ(cave.get("goal", caver), "[0, 0, 9]");
  EXPECT_EQ(cave.get("sees_boulder", caver), "true");
}

TEST(SeveralLevels, ANameThatNoLevelHasIsAMistake) {
  EXPECT_THAT(errors_of(edited(two_levels(), "hero.yaml", "level.hoard", "level.horde")),
              HasSubstr("level.hoard"));
  EXPECT_THAT(errors_of(two_levels("exit: { travel: cove }")), HasSubstr("\"cave\""));
  EXPECT_THAT(errors_of(alone("\nenter: { travel: cave }")), HasSubstr("has no \"levels\""));
}

TEST(TravelAction, ReportsWhereToWithItsValuesAsTheyWere) {
  TestWorld sim{game_of(two_levels(R"(
transitions:
  event: go
  run:
    - travel: { to: cave, room: "'lair'", parameters: { depth: gold + 2 }, with: { door: 7 } }
    - set: { gold: 50 })"))};
  const EntityId hero = sim.join();
  sim.send("go", hero);
  sim.run();
  ASSERT_EQ(sim.world().changes().travels.size(), 1);
  const Changes::Travel& travel = sim.world().changes().travels.front();
  EXPECT_EQ(travel.player, hero);
  EXPECT_EQ(travel.room, "lair");
  EXPECT_EQ(travel.room_parameters, (NamedArguments{{"depth", 2.0}, {"level", "cave"}}));
  EXPECT_EQ(travel.join_parameters, (NamedArguments{{"door", 7.0}}));
}

TEST(LastSaves, HoldWhatThePlayerDidOnItsLastTick) {
  TestWorld sim{game_of(two_levels(R"(
transitions:
  event: quit
  run: [{ set: { gold: 9 } }, remove, { append: { to: bag, value: 6 } }])"))};
  sim.send("quit", sim.join());
  sim.run();
  ASSERT_EQ(sim.world().changes().last_saves.size(), 1);
  std::map<std::string, std::vector<Word>> saved;
  for (const auto& [variable, words] : sim.world().changes().last_saves.front().values)
    saved[variable->name.text] = words;
  EXPECT_EQ(saved, (decltype(saved){{"gold", {9}}, {"bag", {5, 6}}}));
}

}  // namespace
}  // namespace statecast::test
