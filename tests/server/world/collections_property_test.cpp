// Random changes to lists and maps, against a plain model of them. TestWorld itself compares
// sleeping with polling, and restores and reloads its twin as it goes.
#include <gtest/gtest.h>

#include <cstdlib>

#include "support/seeds.h"
#include "support/test_world.h"

namespace statecast::test {
namespace {

constexpr Word most_held = 6;

const Files hoarders{
    {"game.yaml", "{ game: g, kinds: { it: it.yaml }, spawn: { kind: it, count: 4 } }"},
    {"it.yaml", R"(
behaviour: it
events:
  op: { a: int, b: int, who: entity }
  gift: { cards: { type: list, of: { value: int, twice: int }, max: 6 } }
variables:
  cards: { type: list, of: { value: int, twice: int }, max: 6, visible_to: all }
  tally: { type: map, key: int, of: int, max: 6, visible_to: all }
  timers: { type: list, of: float, max: 4 }
define:
  card(value): { value: value, twice: 2 * value }
  total: sum(c in cards by c.value)
transitions:
  - { event: op.insert, run: { append: { to: cards, value: card(event.b), at: event.a } } }
  - { event: op.erase, run: { erase: "cards[event.a]" } }
  - { event: op.put, run: { set: { "cards[event.a]": card(event.b) } } }
  - { event: op.filter, run: { erase: c in cards where c.value < event.a } }
  - { event: op.sort, run: [{ shuffle: cards }, { sort: c in cards by c.value }] }
  - { event: op.copy, run: { set: { cards: event.who.cards } } }
  - { event: op.count, run: { set: { "tally[event.b]": "tally[event.b] + event.a" } } }
  - { event: op.forget, run: { erase: "tally[event.b]" } }
  - event: op.steal
    run:
      exchange:
        do:
          - let: { card: "event.who.cards[event.a]" }
          - erase: event.who.cards[event.a]
          - append: { to: cards, value: card }
  - event: op.time
    run:
      - append: { to: timers, value: time + event.b / 10 }
      - send: { event: gift, to: event.who, delay: event.b / 10, with: { cards: cards } }
  - { event: gift, when: size(event.cards) > 2, run: { emit: thanks } }
  - when: any(t in timers where t <= time)
    run: { erase: t in timers where t <= time }
states:
  Poor: { transitions: { to: Rich, when: total > 12 } }
  Rich:
    do: { move: { direction: [1, 0, 0], speed: size(cards) } }
    transitions: { to: Poor, when: total <= 12 or full(tally), after: size(cards) / 10 })"}};

struct Hoard {
  std::vector<Word> cards;
  std::vector<std::pair<Word, Word>> tally;
};

void apply_to_model(std::string_view op, Word a, Word b, Hoard& own, Hoard& other) {
  std::vector<Word>& cards = own.cards;
  const auto has = [&](const std::vector<Word>& list) { return a >= 0 && a < std::ssize(list); };
  const auto entry = std::ranges::find(own.tally, b, &std::pair<Word, Word>::first);
  if (op == "insert" && a >= 0 && a <= std::ssize(cards) && std::ssize(cards) < most_held)
    cards.insert(cards.begin() + a, b);
  if (op == "erase" && has(cards)) cards.erase(cards.begin() + a);
  if (op == "put" && has(cards)) cards[a] = b;
  if (op == "filter") std::erase_if(cards, [&](Word card) { return card < a; });
  if (op == "sort") std::ranges::sort(cards);
  if (op == "copy") cards = other.cards;
  if (op == "count" && entry != own.tally.end()) entry->second += a;
  if (op == "count" && entry == own.tally.end() && std::ssize(own.tally) < most_held)
    own.tally.emplace_back(b, a);
  if (op == "forget" && entry != own.tally.end()) own.tally.erase(entry);
  if (op == "steal" && has(other.cards) && (&own == &other || std::ssize(cards) < most_held)) {
    const Word card = other.cards[a];
    other.cards.erase(other.cards.begin() + a);
    cards.push_back(card);
  }
}

/// Follows a tick's splices: whatever they did not replace must be as it was.
void expect_edits_explain(const World& world, EntityId id, std::span<const Word> before,
                          std::span<const Word> after) {
  std::vector<std::optional<Word>> kept(before.begin(), before.end());
  for (const auto& [entity, variable, splice] : world.changes().edits) {
    if (entity != id || variable->name.text != "cards") continue;
    ASSERT_LE(splice.index + splice.removed, kept.size());
    const auto first = kept.begin() + static_cast<std::ptrdiff_t>(splice.index);
    kept.insert(kept.erase(first, first + static_cast<std::ptrdiff_t>(splice.removed)),
                splice.inserted, {});
  }
  ASSERT_EQ(kept.size(), after.size());
  for (std::size_t i = 0; i < kept.size(); ++i) EXPECT_EQ(kept[i].value_or(after[i]), after[i]);
}

void hoard_at_random(const Content& content, std::uint64_t seed) {
  constexpr std::array ops{"insert", "insert", "insert", "erase",  "put",   "filter", "sort",
                           "copy",   "count",  "count",  "forget", "steal", "steal",  "time"};
  TestWorld sim{content, seed};
  Random random{seed};
  std::array<Hoard, 4> hoards;
  while (sim.now() < 150 && !testing::Test::HasFailure()) {
    const std::array<Hoard, 4> before = hoards;
    // Entities run in the order of their ids, and most sleep.
    for (std::uint32_t id = 1; id <= hoards.size(); ++id) {
      while (random.between(0, 3) == 0) {
        const char* op = ops.at(index_of(random.between(0, ops.size() - 1)));
        const std::vector<Word> payload{random.between(-1, 3), random.between(0, 8),
                                        random.between(1, 4)};
        sim.send(std::string{"op."} + op, {id}, payload);
        apply_to_model(op, payload[0], payload[1], hoards.at(id - 1),
                       hoards.at(index_of(payload[2] - 1)));
      }
    }
    sim.run();
    for (std::uint32_t id = 1; id <= hoards.size(); ++id) {
      const EntityView self = sim.world().inspect(sim.entity({id}));
      const Hoard& hoard = hoards.at(id - 1);
      std::vector<Word> cards;
      std::vector<Word> tally;
      for (const Word card : hoard.cards) cards.insert(cards.end(), {card, 2 * card});
      for (const auto& [key, count] : hoard.tally) tally.insert(tally.end(), {key, count});
      EXPECT_EQ(self.value(self.variable("cards")), cards) << "tick " << sim.now();
      EXPECT_EQ(self.value(self.variable("tally")), tally) << "tick " << sim.now();
      expect_edits_explain(sim.world(), {id}, before.at(id - 1).cards, hoard.cards);
    }
  }
}

TEST(RandomCollections, MatchAModelAndSleepAsTheyPoll) {
  const Content content = game_of(hoarders);
  for (std::uint64_t seed = 0; seed < seed_count(20); ++seed) {
    SCOPED_TRACE(testing::Message{} << "seed " << seed);
    hoard_at_random(content, seed);
  }
}

}  // namespace
}  // namespace statecast::test
