// The grids find just what a look at every entity would.
#include <gtest/gtest.h>

#include "support/levels.h"

namespace statecast::test {
namespace {

/// `kinds` kinds of 150 wanderers, who now and then teleport, or are replaced.
Files wanderers(int kinds, int side) {
  std::string named;
  std::string spawn;
  for (int i = 0; i < kinds; ++i) {
    named += fmt::format("k{}: it.yaml, ", i);
    spawn += fmt::format("{{ kind: k{}, at: anywhere, count: 150 }}, ", i);
  }
  return {{"game.yaml", fmt::format("{{ game: it, level: {{ width: {0}, depth: {0} }}, "
                                    "kinds: {{ {1} }}, spawn: [{2}] }}",
                                    side, named, spawn)},
          {"it.yaml", R"yaml(
behaviour: it
do: { patrol: { within: 80, speed: 40 } }
transitions:
  - { every: "random(1s, 9s)", run: { teleport: home } }
  - { after: "random(1s, 20s)", run: [{ spawn: { kind: k0 } }, remove] })yaml"}};
}

/// By rising distance, and then by id.
std::vector<EntityIndex> by_looking_at_all(const World& world, const KindSet& kinds,
                                           const Vec3& centre, Fixed radius) {
  std::vector<std::pair<Wide, EntityId>> found;
  for (const Entity& entity : world.population().slots()) {
    const Wide square = raw_square(entity.actor.body.segment.position_after(world.now()) - centre);
    if (entity.id() && kinds.contains(entity.kind) && square <= raw_square(radius))
      found.emplace_back(square, entity.id());
  }
  std::ranges::sort(found);
  std::vector<EntityIndex> indices;
  indices.reserve(found.size());
  for (const auto& [square, id] : found) indices.push_back(id.index());
  return indices;
}

/// Enough searches for the index to sort itself. Returns how many entities they found.
std::size_t check_searches(const World& world, Random& random) {
  const Population& population = world.population();
  const KindSet kinds = world.game().kinds_that([](const Kind&) { return true; });
  const Word usual = Fixed::scale << random.between(0, 6);
  std::size_t count = 0;
  for (int i = 0; i < 120; ++i) {
    const auto members = population.of_kind(KindId{});
    const EntityIndex watcher = members[random.between(0, std::ssize(members) - 1)];
    const Vec3 centre = population.position_before(watcher, world.now() + 1);
    const Fixed radius = Fixed::from_raw(random.between(0, i % 10 == 9 ? 20 * usual : usual));
    std::vector<EntityIndex> wanted = by_looking_at_all(world, kinds, centre, radius);

    std::vector<EntityIndex> found;
    population.within(kinds, centre, radius, world.now() + 1,
                      [&](EntityIndex index, const Vec3&) { found.push_back(index); });
    EXPECT_TRUE(std::ranges::is_permutation(found, wanted));

    found.clear();
    population.nearest(kinds, watcher, centre, radius, world.now() + 1, [&](EntityIndex index) {
      found.push_back(index);
      return false;
    });
    std::erase(wanted, watcher);
    EXPECT_EQ(found, wanted);
    count += found.size();
  }
  return count;
}

TEST(Searches, FindWhatALookAtEveryEntityFinds) {
  for (const auto& [kinds, side] : {std::pair{1, 60}, {2, 3000}, {6, 300}}) {
    const Content content = game_of(wanderers(kinds, side));
    World world{*content.game};
    Random random{1};
    std::size_t found = 0;
    while (world.now().number < 90 && !HasFailure()) {
      if (world.step().tick.number % 15 == 0) found += check_searches(world, random);
    }
    EXPECT_GT(found, 100) << "too few searches found anything";
  }
}

TEST(Searches, TakeAnyCentreAndRadius) {
  const Content content = game_of(wanderers(1, 100));
  const World world{*content.game};
  const auto count = [&](const Vec3& centre, Fixed radius) {
    std::size_t found = 0;
    world.population().within(KindId{}, centre, radius, Tick{1},
                              [&](EntityIndex, const Vec3&) { ++found; });
    return found;
  };
  for (int i = 0; i < 100; ++i) {
    EXPECT_EQ(count({Fixed::one(), {}, {}}, Fixed::max()), 150);
    EXPECT_EQ(count({Fixed::max(), -Fixed::max(), Fixed::max()}, Fixed::one()), 0);
    EXPECT_EQ(count({}, -Fixed::one()), 0);
  }
}

}  // namespace
}  // namespace statecast::test
