// find, zones, and the level's named entities.
#include <gmock/gmock.h>

#include <set>

#include "support/test_world.h"

namespace statecast::test {
namespace {

/// "it" is at the origin, facing +Z, in team 1. Entities 2 to 7 stand round it.
Files surrounded(const std::string& it, const std::string& level = "{}") {
  return {{"game.yaml", "level: " + level + R"(
game: test
kinds: { it: it.yaml, pawn: pawn.yaml, rock: rock.yaml }
spawn:
  - { kind: it, with: { team: 1 } }
  - { kind: pawn, at: [0, 0, 4], with: { team: 2, health: 10 } }
  - { kind: pawn, at: [0, 0, 2], with: { team: 1, health: 20 } }
  - { kind: pawn, at: [3, 0, 0], with: { team: 2, health: 30 } }
  - { kind: pawn, at: [0, 0, -3], with: { team: 2, health: 40 } }
  - { kind: pawn, at: [0.3, 0, 9], with: { team: 2, health: 50 } }
  - { kind: rock, at: [-1, 0, 0] })"},
          {"it.yaml", "behaviour: it\nvariables: { team: int, n: int, who: entity }" + it},
          {"rock.yaml", "behaviour: rock"},
          {"pawn.yaml", R"(
behaviour: pawn
variables: { team: int, health: int }
events: { hurt: { amount: int } }
transitions:
  - { event: hurt, run: { set: { health: health - event.amount } } }
  - { event: leave, run: { teleport: [50, 0, 50] } }
  - { event: vanish, run: remove }
states: { Up: , Down: { noticeable: false } })"}};
}

/// The count, and the nearest.
std::string found_by(const std::string& keys, const std::string& level = "{}") {
  TestWorld sim{game_of(surrounded(
      "\ntransitions: { event: look, run: { find: { count: n, nearest: who, " + keys + " } } }",
      level))};
  sim.handle("look");
  return sim.get("n") + " " + sim.get("who");
}

TEST(Find, EachShapeHasWhatStandsInIt) {
  EXPECT_EQ(found_by("sphere: 3"), "4 #7");
  EXPECT_EQ(found_by("sphere: 0.5"), "0 nobody");
  EXPECT_EQ(found_by("sphere: 2, at: [0, 0, 8]"), "1 #6");
  EXPECT_EQ(found_by("box: [1, 2, 7]"), "2 #3");
  EXPECT_EQ(found_by("box: [1, 2, 7], direction: [1, 0, 0]"), "2 #7");
  EXPECT_EQ(found_by("cone: 5, angle: 60"), "2 #3");
  EXPECT_EQ(found_by("cone: 5, angle: 200"), "4 #7");
  EXPECT_EQ(found_by("cone: 5, angle: 360"), "5 #7");
  EXPECT_EQ(found_by("ray: 20"), "3 #3");
  EXPECT_EQ(found_by("ray: 20, direction: [0, 1, 1]"), "0 nobody");
}

TEST(Find, FiltersByKindTeamAndCondition) {
  EXPECT_EQ(found_by("sphere: 20, kinds: [pawn, pawn]"), "5 #3");
  EXPECT_EQ(found_by("sphere: 20, team: same"), "1 #3");
  EXPECT_EQ(found_by("sphere: 20, team: other"), "4 #4") << "of two as near, the lower id";
  EXPECT_EQ(found_by("sphere: 20, where: other.health > 30 * team"), "2 #5");
}

TEST(Find, WallsHideUnlessItGoesThroughThem) {
  const std::string wall = "{ boxes: { at: [0, 0, 3], size: [2, 3, 0.1] } }";
  EXPECT_EQ(found_by("cone: 20", wall), "1 #3");
  EXPECT_EQ(found_by("ray: 20", wall), "1 #3");
  EXPECT_EQ(found_by("ray: 20, through_walls: true", wall), "3 #3");
}

TEST(Find, ActsOnTheNearestThatAreNoticeable) {
  TestWorld sim{game_of(surrounded(R"yaml(
transitions:
  event: blast
  run:
    find:
      sphere: 20
      kinds: pawn
      limit: 3
      each: { send: { event: hurt, to: other, with: { amount: "10 - round(distance(self, other))" } } })yaml"))};
  sim.force("Down", {3});
  sim.run();
  sim.handle("blast");
  sim.run();
  std::string healths;
  for (std::uint32_t id = 2; id <= 6; ++id) healths += sim.get("health", {id}) + " ";
  EXPECT_EQ(healths, "4 20 23 33 50 ");
}

TEST(Find, OneThatTeleportsIsFoundWhereTheTickBegan) {
  Files files =
      surrounded("\ntransitions: { event: look, run: { find: { count: n, sphere: 5 } } }");
  // The searcher now takes its turn after the pawn that is entity 1.
  TestWorld sim{game_of(edited(files, "game.yaml", "spawn:", "spawn:\n  - { kind: pawn }"))};
  constexpr EntityId it{2};
  sim.send("leave", EntityId{1});
  for (const char* count : {"6", "5"}) {
    sim.send("look", it);
    sim.run();
    EXPECT_EQ(sim.get("n", it), count);
  }
}

TEST(Find, MissesNobodyWhoWalksOrTeleportsAsleepAcrossTheLevel) {
  TestWorld sim{game_of({{"game.yaml", R"(
game: test
level: { width: 300, depth: 300 }
kinds: { it: it.yaml }
spawn: { kind: it, at: anywhere, count: 30 })"},
                         {"it.yaml", R"yaml(
behaviour: it
states:
  Walk:
    do: { patrol: { within: 120, points: 3, speed: 20 } }
    transitions:
      - to: Walk
        after: 5s
        reenter: true
        run: { teleport: ["random(-150, 150)", 0, "random(-150, 150)"] })yaml"}})};
  const Population& population = sim.world().population();
  Random random{1};
  std::size_t total = 0;
  while (sim.now() < 400) {
    sim.run();
    const auto metres = [&](int low, int high) {
      return random.between(Fixed::from_int(low), Fixed::from_int(high));
    };
    const Vec3 centre{metres(-150, 150), {}, metres(-150, 150)};
    const Fixed radius = metres(-10, 100);
    std::vector<EntityIndex> expected;
    for (const EntityIndex index : population.of_kind(sim.entity().kind)) {
      if (radius >= Fixed{} &&
          raw_square(sim.position(population[index].id()) - centre) <= raw_square(radius))
        expected.push_back(index);
    }
    std::vector<EntityIndex> found;
    population.within(sim.entity().kind, centre, radius, sim.world().now() + 1,
                      [&](EntityIndex index, const Vec3&) { found.push_back(index); });
    ASSERT_THAT(found, testing::UnorderedElementsAreArray(expected)) << "tick " << sim.now();
    total += found.size();
  }
  EXPECT_GT(total, 500);
}

/// Seekers that each run `finds` on every tick, among wanderers of so many kinds.
Files among_wanderers(int kinds, int each, const std::string& finds) {
  std::string declared;
  std::string spawns;
  for (int i = 0; i < kinds; ++i) {
    declared += fmt::format(", k{}: other.yaml", i);
    spawns += fmt::format(", {{ kind: k{}, at: anywhere, count: {} }}", i, each);
  }
  const std::string wander = "do: { wander: { within: 90, speed: 60, wait: 0 } }\n";
  return {{"game.yaml", fmt::format("game: test\nlevel: {{ width: 200, depth: 200 }}\n"
                                    "kinds: {{ it: it.yaml{} }}\nspawn: [{{ kind: it }}{}]",
                                    declared, spawns)},
          {"other.yaml", "behaviour: other\nvariables: { luck: int }\n" + wander +
                             "enter: { set: { luck: \"random_int(0, 9)\" } }\n"
                             "transitions: { after: 30 ticks, when: luck == 0, run: remove }"},
          {"it.yaml", "behaviour: it\nvariables: { n: int, m: int, a: entity, b: entity }\n" +
                          wander + "update: [" + finds + "]"}};
}

TEST(Find, StoppingAtTheNearestGivesWhatAWholeSearchDoes) {
  for (const char* shape :
       {"sphere: 300", "cone: 300, angle: 20", "box: [9, 2, 150]", "ray: 300"}) {
    TestWorld sim{game_of(among_wanderers(1, 150,
                                          fmt::format(R"(
      {{ find: {{ {0}, where: other.luck > 2, nearest: a, count: n }} }},
      {{ find: {{ {0}, where: other.luck > 2, nearest: b }} }})",
                                                      shape)))};
    std::set<std::string> found;
    for (int tick = 0; tick < 40; ++tick) {
      sim.run();
      ASSERT_EQ(sim.get("b"), sim.get("a")) << shape << " on tick " << sim.now();
      found.insert(sim.get("a"));
    }
    EXPECT_GT(found.size(), 1) << shape;
  }
}

TEST(Find, AmongManyKindsItFindsWhatSearchesOfEachDo) {
  TestWorld sim{game_of(among_wanderers(8, 10, R"(
    { find: { sphere: 50, kinds: [k0, k1, k2, k3, k4, k5], count: n } },
    { set: { m: 0 } },
    { find: { sphere: 50, kinds: [k0, k1, k2], each: { set: { m: m + 1 } } } },
    { find: { sphere: 50, kinds: [k3, k4, k5], each: { set: { m: m + 1 } } } })"))};
  double total = 0;
  for (int tick = 0; tick < 90; ++tick) {
    sim.run();
    ASSERT_EQ(sim.get("n"), sim.get("m")) << "on tick " << sim.now();
    total += sim.number("n");
  }
  EXPECT_GT(total, 200);
}

TEST(Find, InAThrongEachCountsThoseThatStoodNearItAsTheTickBegan) {
  TestWorld sim{game_of({{"game.yaml", R"(
game: test
level: { width: 24, depth: 24 }
kinds: { it: it.yaml }
spawn: { kind: it, at: anywhere, count: 200 })"},
                         {"it.yaml", R"yaml(
behaviour: it
variables: { n: int }
do: { wander: { within: 10, speed: 20, wait: 0 } }
update: [{ find: { sphere: 2, count: n } }, { if: n == 4, then: { teleport: home } }])yaml"}})};
  const auto all = sim.world().population().slots().subspan(1);
  for (int tick = 0; tick < 5; ++tick) {
    std::vector<Vec3> places;
    for (const Entity& entity : all) places.push_back(sim.position(entity.id()));
    sim.run();
    for (std::size_t i = 0; i < all.size(); ++i) {
      const auto is_near = [&](const Vec3& place) {
        return raw_square(place - places[i]) <= raw_square(Fixed::from_int(2));
      };
      ASSERT_EQ(sim.number("n", all[i].id()), std::ranges::count_if(places, is_near) - 1);
    }
  }
}

TEST(Find, MistakesAreNamed) {
  const auto errors = [](const std::string& keys) {
    return errors_of(surrounded("\nenter: { find: { " + keys + " } }"));
  };
  using testing::HasSubstr;
  EXPECT_THAT(errors("count: n"), HasSubstr(R"(needs one of "sphere")"));
  EXPECT_THAT(errors("sphere: 1"), HasSubstr("does nothing"));
  EXPECT_THAT(errors("sphere: 1, count: who"),
              HasSubstr(R"("who" is an entity, but must be an int)"));
  EXPECT_THAT(errors("sphere: other.health, count: n"),
              HasSubstr(R"(nothing is named "other" here)"));
  EXPECT_THAT(errors("sphere: 1, each: { find: { sphere: 1, each: remove } }"),
              HasSubstr("a search inside another"));
  EXPECT_THAT(errors_of(alone("\nenter: { find: { sphere: 1, team: same, each: remove } }")),
              HasSubstr("it has no team"));
}

Files zoned(const std::string& keys) {
  return surrounded("\nsenses: { yard: { zone: { " + keys + R"( } } }
transitions:
  - { event: yard.entered, run: [{ emit: in }, { set: { who: event.sender } }] }
  - { event: yard.left, run: [{ emit: out }, { set: { who: event.sender } }] })");
}

TEST(Zone, ReportsEachEntryAndEveryWayOfLeavingOnce) {
  TestWorld sim{game_of(zoned("sphere: 4, team: other"))};
  sim.run(10);
  EXPECT_EQ(sim.take_log(), "in@1 in@1 in@1");
  EXPECT_EQ(sim.number("yard.count"), 3);
  EXPECT_EQ(sim.wakes(), 1) << "it sleeps while they stay";

  sim.send("leave", {2});
  sim.run(5);
  EXPECT_EQ(sim.get("who"), "#2");
  sim.send("vanish", {4});
  sim.run(5);
  sim.force("Down", {5});
  sim.run(5);
  sim.force("Up", {5});
  sim.run(5);
  EXPECT_EQ(sim.take_log(), "out@12 out@17 out@22 in@27");
  EXPECT_EQ(sim.number("yard.count"), 1);
}

TEST(Zone, ThoseBeyondWhatItHoldsWaitAndAreReported) {
  TestWorld sim{game_of(zoned("box: [1, 2, 9], holds: 2"))};
  sim.run(10);
  EXPECT_EQ(sim.take_log(), "in@1 in@1");
  EXPECT_EQ(sim.number("yard.count"), 3);
  EXPECT_THAT(sim.faults(), testing::ElementsAre(testing::HasSubstr(R"("holds" 2)")));
  sim.send("leave", {2});
  sim.run(5);
  EXPECT_EQ(sim.take_log(), "out@12 in@12");
  EXPECT_EQ(sim.get("who"), "#5");
}

Files linked(const std::string& entities) {
  return {{"game.yaml", R"(
game: test
room: room.yaml
kinds: { bell: bell.yaml }
spawn: { kind: bell }
level:
  points: { tower: [5, 0, 5] }
  entities: )" + entities},
          {"room.yaml", R"(
behaviour: room
enter: { send: { event: ring, to: level.first } }
states: { Quiet: { transitions: { to: Heard, when: level.second.rings > 0 } }, Heard: })"},
          {"bell.yaml", R"(
behaviour: bell
variables: { next: entity, rings: int }
transitions: { event: ring, run: [{ set: { rings: rings + 1 } }, { send: { event: ring, to: next } }] })"}};
}

TEST(NamedEntities, LinkToEachOtherAndAreReadByName) {
  TestWorld sim{
      game_of(linked("{ first: { kind: bell, with: { next: level.second } }, second: { kind: bell, "
                     "at: level.tower } }"))};
  sim.run(5);
  EXPECT_EQ(sim.state(), "Heard");
  EXPECT_EQ(sim.position({3}).x, Fixed::from_int(5));
  EXPECT_EQ(sim.number("rings", {4}), 0);
}

TEST(NamedEntities, AMisspeltOrTakenNameIsRefused) {
  const std::string errors =
      errors_of(linked("{ first: { kind: bell, with: { next: level.secnd } }, second: { kind: bell "
                       "}, tower: { kind: bell } }"));
  EXPECT_THAT(errors, testing::HasSubstr(R"(did you mean "level.second"?)"));
  EXPECT_THAT(errors, testing::HasSubstr(R"(already has something named "tower")"));
}

TEST(Spawning, AMachineThatSpawnsWithoutEndMeetsTheLimitUntilSomeAreRemoved) {
  TestWorld sim{game_of(alone("\nupdate: { spawn: it }\ntransitions: { event: die, run: remove }"),
                        {{"max_spawned", "50"}})};
  sim.run(10);
  EXPECT_EQ(sim.world().population().size(), 51);
  EXPECT_THAT(sim.faults(),
              testing::Contains(testing::HasSubstr("could not spawn it: max_spawned is 50")));
  sim.send("die", {7});
  sim.run();
  EXPECT_EQ(sim.world().population().size(), 50);
  sim.run(3);
  EXPECT_EQ(sim.world().population().size(), 51);
}

}  // namespace
}  // namespace statecast::test
