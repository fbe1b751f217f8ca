// Lists, maps and records: reading them, changing them, and sending them in events.
#include <gmock/gmock.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

const std::string some_collections = R"(
variables:
  n: int
  x: float
  yes: bool
  word: text
  deck: { type: list, of: int, max: 5, initial: [4, 9, 2, 9] }
  empty: { type: list, of: float, max: 3 }
  bag:
    type: list
    of: { item: [sword, herb, gem], count: int, at: vector }
    max: 3
    initial: [{ item: herb, count: 3 }, { item: gem, count: 1, at: [1, 2, 3] }]
  ages: { type: map, key: text, of: int, max: 3, initial: { Ada: 36, Alan: 41 } }
  slot: { type: { item: [sword, herb, gem], count: int } }
)";

/// Runs the actions once, and gives a variable.
std::string after_actions(const std::string& actions, const std::string& variable) {
  return TestWorld{some_collections + "enter: " + actions}.get(variable);
}

std::string collection_value(const std::string& into, const std::string& expression) {
  return after_actions("{ set: { " + into + ": \"" + expression + "\" } }", into);
}

TEST(Collections, ExpressionsReadThem) {
  const std::initializer_list<std::array<const char*, 3>> cases{
      {"n", "size(deck) * 10 + deck[1]", "49"},
      {"n", "deck[size(deck) - 1]", "9"},
      {"n", "sum(deck)", "24"},
      {"n", "best(deck)", "9"},
      {"n", "first(deck)", "4"},
      {"n", "best(c in deck by -c)", "2"},
      {"n", "index(deck, 9)", "1"},
      {"n", "index(deck, 7)", "-1"},
      {"n", "count(c in deck where c > 3)", "3"},
      {"n", "sum(i, c in deck by i * c)", "40"},
      {"n", "sum(c in deck where c < 5 by 2 * c)", "12"},
      {"n", "sum(a in deck by count(b in deck where b < a))", "5"},
      {"n", "index(s in bag where s.item == gem)", "1"},
      {"n", "first(s in bag where s.item == herb).count", "3"},
      {"n", "sum(i in range(deck[0]) by i)", "6"},
      {"n", "ages['Alan']", "41"},
      {"n", "sum(ages)", "77"},
      {"yes", "all(c in deck where c > 1) and not all(c in deck where c > 2)", "true"},
      {"yes", "all(e in empty where e > 1)", "true"},
      {"yes", "contains([herb, gem], bag[0].item) and not contains([herb, gem], slot.item)",
       "true"},
      {"word", "best(name, age in ages by age)", "'Alan'"},
      {"x", "bag[1].at.y", "2"},
      {"yes", "any(s in bag where s.count > 2)", "true"},
      {"yes", "contains(ages, 'Ada') and not contains(ages, 'Bob')", "true"},
      {"yes", "deck == [4, 9, 2, 9] and empty == [] and deck != [4, 9, 2]", "true"},
      {"yes", "full(deck)", "false"},
  };
  for (const auto& [into, expression, value] : cases)
    EXPECT_EQ(collection_value(into, expression), value) << expression;
}

TEST(Collections, WhatIsNotThereReadsAsZero) {
  for (const char* expression : {"deck[4]", "deck[n - 1]", "bag[2].count", "ages['Bob']",
                                 "best(c in deck where c > 9)", "pick(c in deck by 0)"})
    EXPECT_EQ(collection_value("n", expression), "0") << expression;
  EXPECT_EQ(collection_value("x", "sum(empty) + best(empty)"), "0");
  EXPECT_EQ(after_actions("{ set: { slot.item: 'bag[2].item' } }", "slot"),
            "{item: sword, count: 0}");
}

TEST(Collections, ActionsChangeThem) {
  const std::initializer_list<std::array<const char*, 3>> cases{
      {"{ append: { to: deck, value: 7 } }", "deck", "[4, 9, 2, 9, 7]"},
      {"{ append: { to: deck, value: 7, at: 0 } }", "deck", "[7, 4, 9, 2, 9]"},
      {"{ set: { 'deck[2]': 'deck[0] + 1' } }", "deck", "[4, 9, 5, 9]"},
      {"{ set: { deck: [n + 1, 'deck[0]'] } }", "deck", "[1, 4]"},
      {"{ set: { deck: range(3) } }", "deck", "[0, 1, 2]"},
      {"{ erase: 'deck[0]' }", "deck", "[9, 2, 9]"},
      {"{ erase: 'deck[index(deck, 9)]' }", "deck", "[4, 2, 9]"},
      {"{ erase: c in deck where c == 9 }", "deck", "[4, 2]"},
      {"{ erase: c in deck where c < best(deck) }", "deck", "[9, 9]"},
      {"{ sort: c in deck by -c }", "deck", "[9, 9, 4, 2]"},
      {"{ sort: deck }", "deck", "[2, 4, 9, 9]"},
      {"{ clear: deck }", "deck", "[]"},
      {"[{ let: { old: deck } }, { clear: deck }, { append: { to: deck, value: sum(old) } }]",
       "deck", "[24]"},
      {"[{ let: { old: deck } }, { erase: 'deck[0]' }, { set: { deck: old } }]", "deck",
       "[4, 9, 2, 9]"},
      {"[{ let: { r: 'range(deck[0])' } }, { clear: deck }, { set: { n: sum(r) } }]", "n", "6"},
      {"{ set: { empty: [1, 2, 3] } }", "empty", "[1, 2, 3]"},
      {"{ set: { 'bag[1].count': 5, 'bag[1].at.z': 0 } }", "bag",
       "[{item: herb, count: 3, at: [0, 0, 0]}, {item: gem, count: 5, at: [1, 2, 0]}]"},
      {"{ set: { \"ages['Bob']\": 1, \"ages['Ada']\": 2 } }", "ages", "{Ada: 2, Alan: 41, Bob: 1}"},
      {"{ erase: \"ages['Ada']\" }", "ages", "{Alan: 41}"},
      {"{ sort: 'name, age in ages by -age' }", "ages", "{Alan: 41, Ada: 36}"},
      {"{ set: { slot.count: 2 } }", "slot", "{item: sword, count: 2}"},
      {"{ set: { slot: { item: gem, count: 'deck[0]' } } }", "slot", "{item: gem, count: 4}"},
  };
  for (const auto& [actions, variable, value] : cases)
    EXPECT_EQ(after_actions(actions, variable), value) << actions;
}

TEST(Collections, AChangeThatDoesNotFitChangesNothing) {
  for (const char* actions : {"{ set: { 'deck[4]': 1, 'deck[n - 1]': 1 } }", "{ erase: 'deck[4]' }",
                              "{ append: { to: deck, value: 1, at: 5 } }"})
    EXPECT_EQ(after_actions(actions, "deck"), "[4, 9, 2, 9]") << actions;
  EXPECT_EQ(after_actions("{ for: i in range(3), do: { append: { to: deck, value: i } } }", "deck"),
            "[4, 9, 2, 9, 0]");
  EXPECT_EQ(after_actions("{ set: { \"ages['B']\": 1, \"ages['C']\": 2 } }", "ages"),
            "{Ada: 36, Alan: 41, B: 1}");
}

TEST(Collections, ALoopGoesThroughTheListAsItWasAtTheStart) {
  EXPECT_EQ(
      after_actions("{ for: c in deck, do: [{ clear: deck }, { set: { n: n * 10 + c } }] }", "n"),
      "4929");
  EXPECT_EQ(
      after_actions("{ for: 'i, c in deck where c == 9', do: { set: { 'deck[i]': i } } }", "deck"),
      "[4, 1, 2, 3]");
  EXPECT_EQ(
      after_actions("{ for: 'who, age in ages', do: { set: { word: who, n: n + age } } }", "n"),
      "77");
  EXPECT_EQ(after_actions("{ for: i in range(size(bag)), do: { for: j in range(i + 2), do: { set: "
                          "{ n: n + j } } } }",
                          "n"),
            "4");
}

TEST(Collections, LoopsThatRunAwayAreStoppedAndReported) {
  TestWorld sim{R"(
variables: { n: int }
transitions:
  event: go
  run: { for: i in range(10000), do: { for: j in range(10000), do: { set: { n: n + 1 } } } })"};
  sim.handle("go");
  EXPECT_EQ(sim.get("n"), "90000");
  EXPECT_THAT(sim.faults(), testing::ElementsAre(HasSubstr("100000 a tick")));
}

TEST(Collections, EveryOrderOfAShuffleIsAsLikely) {
  TestWorld sim{R"y(
variables:
  deck: { type: list, of: int, max: 3 }
  seen: { type: map, key: int, of: int, max: 9 }
  fair: bool
enter:
  - for: i in range(6000)
    do:
      - set: { deck: [1, 2, 3] }
      - shuffle: deck
      - let: { order: "deck[0] * 100 + deck[1] * 10 + deck[2]" }
      - set: { "seen[order]": "seen[order] + 1" }
  - set: { fair: "size(seen) == 6 and not any(k, n in seen where abs(n - 1000) > 120)" })y"};
  EXPECT_EQ(sim.get("fair"), "true") << sim.get("seen");
}

TEST(Collections, APickFollowsItsWeightsAndGivesOneWholeRecord) {
  TestWorld sim{R"y(
variables:
  loot: { type: list, of: { a: int, b: int }, max: 4, initial: [{ a: 1, b: 1 }, { a: 0, b: 0 }, { a: 3, b: 3 }] }
  drawn: { type: { a: int, b: int } }
  threes: int
  torn: int
enter:
  for: i in range(4000)
  do:
    - set: { drawn: pick(x in loot by x.a) }
    - set: { threes: threes + drawn.a // 3, torn: "torn + if(drawn.a != drawn.b or drawn.a == 0, 1, 0)" })y"};
  EXPECT_NEAR(sim.number("threes"), 3000, 120);
  EXPECT_EQ(sim.get("torn"), "0");
}

TEST(Collections, AConditionOnElementsSleepsUntilOneChangesOrItsTimeComes) {
  TestWorld sim{R"(
variables:
  buffs: { type: list, of: { until: float }, max: 8, initial: [{ until: 5 }, { until: 2 }] }
transitions:
  - when: any(b in buffs where b.until <= time)
    run: [{ erase: b in buffs where b.until <= time }, { emit: expired }])"};
  sim.run(400);
  EXPECT_EQ(sim.take_log(), "expired@60 expired@150");
  EXPECT_EQ(sim.wakes(), 2);
}

TEST(Collections, TheyTravelInEventsHoweverLongTheyWait) {
  TestWorld sim{R"(
events:
  dealt:
    cards: { type: list, of: int, max: 400 }
    by: int
    names: { type: map, key: int, of: text, max: 2 }
variables:
  deck: { type: list, of: int, max: 400, initial: range(400) }
  names: { type: map, key: int, of: text, max: 2 }
  total: int
enter:
  - send: { event: dealt, delay: 2s, with: { names: { 7: "'seven'" }, by: 3, cards: deck } }
  - clear: deck
transitions:
  event: dealt
  run: { set: { deck: event.cards, total: sum(event.cards) + event.by, names: event.names } })"};
  sim.run(61);
  EXPECT_EQ(sim.get("total"), "79803");
  EXPECT_EQ(sim.get("names"), "{7: 'seven'}");
}

TEST(Collections, AnEntityReadsThoseOfOthersAndGivesThemToWhatItSpawns) {
  TestWorld sim{game_of({{"game.yaml", R"(
game: g
room: room.yaml
kinds: { parent: parent.yaml, child: child.yaml }
spawn: { kind: parent, with: { toys: [1, 2] } })"},
                         {"room.yaml", R"(
behaviour: room
variables: { scores: { type: list, of: int, max: 4 } }
transitions: { after: 1s, run: { append: { to: scores, value: 5 } } })"},
                         {"parent.yaml", R"(
behaviour: parent
variables: { toys: { type: list, of: int, max: 4 } }
enter: { spawn: { kind: child, with: { toys: toys } } }
transitions: { after: 2s, run: { append: { to: toys, value: 3 } } })"},
                         {"child.yaml", R"(
behaviour: child
variables: { toys: { type: list, of: int, max: 8 } }
states:
  A: { transitions: { to: B, when: sum(room.scores) == 5 } }
  B: { transitions: { to: C, when: owner.toys != toys } }
  C:)"}})};
  sim.run(90);
  EXPECT_EQ(sim.get("toys", {3}), "[1, 2]");
  EXPECT_EQ(sim.take_log({3}), "A@0 B@30 C@60");
}

TEST(Collections, MemoryFollowsWhatIsHeld) {
  TestWorld sim{R"(
variables: { big: { type: list, of: int, max: 10000 } }
transitions:
  - { event: fill, run: { set: { big: range(10000) } } }
  - { event: trim, run: { erase: x in big where x >= 10 } })"};
  const auto words = [&] {
    return sim.world().population().collections(sim.entity())[0].capacity();
  };
  EXPECT_EQ(words(), 0);
  sim.handle("fill");
  EXPECT_GE(words(), 10000);
  sim.handle("trim");
  EXPECT_LT(words(), 100);
}

TEST(Collections, MistakesAreExplained) {
  const std::initializer_list<std::pair<const char*, const char*>> cases{
      {"enter: { set: { n: deck } }", "which is a list, each of an int"},
      {"enter: { set: { n: 'n[0]' } }", "expected a list, a map or a table"},
      {"enter: { set: { n: deck.size } }", "size()"},
      {"enter: { set: { n: 'deck[0.5]' } }", "use round()"},
      {"enter: { set: { n: 'bag[0].cuont' } }", "no part named \"cuont\""},
      {"enter: { set: { empty: deck } }", "may have 5 elements, and what it goes into holds 3"},
      {"enter: { set: { n: [5, 50, 7, 9] } }", "has type: list"},
      {"enter: { append: { to: ages, value: 1 } }", "this is a map"},
      {"enter: { append: { to: bag, value: { itme: gem } } }", "did you mean \"item\""},
      {"enter: { erase: deck }", "\"clear\" empties a list"},
      {"enter: { for: s in bag, do: { set: { s.count: 1 } } }", "is a copy"},
      {"enter: [{ let: { old: deck } }, { clear: old }]", "is a copy"},
      {"enter: { set: { n: 'deck[-1]' } }", "list[size(list) - 1]"},
      {"enter: { set: { n: max(deck) } }", "best(list)"},
      {"enter: { set: { yes: 3 in deck } }", "contains(list, value)"},
      {"enter: { for: deck, do: [] }", "expected a loop"},
      {"enter: { set: { n: 'sum(s in bag)' } }", "needs a number after \"by\""},
      {"enter: { set: { yes: n in deck } }", "contains(list, value)"},
      {"enter: { set: { n: 'sum(c in deck by random_int(1, c))' } }", "cannot be used here"},
      {"transitions: { when: pick(deck) > 0, run: { emit: e } }", "pick() cannot be used here"},
      {"enter: { set: { n: 'count(a in range(n) where any(b in range(n) where a == b))' } }",
       "with its lists full"},
  };
  for (const auto& [yaml, message] : cases)
    EXPECT_THAT(errors_of(alone(some_collections + yaml)), HasSubstr(message)) << yaml;

  const std::initializer_list<std::pair<const char*, const char*>> declarations{
      {"{ type: list, of: int }", "needs \"of\" and \"max\""},
      {"list", "needs \"of\" and \"max\""},
      {"{ type: list, of: int, max: 10001 }", "from 1 to 10000"},
      {"{ type: list, of: { type: list }, max: 2 }", "needs \"of\""},
      {"{ type: map, key: float, of: int, max: 2 }", "a map's key"},
      {"{ type: list, of: int, max: 2, initial: [1, 2, 3] }", "has 3 elements"},
      {"{ type: list, of: entity, max: 2, saved: true }", "cannot be saved"},
      {"{ type: list, of: { type: int, max: 9 }, max: 2 }", "only a variable can have \"max\""},
      {"{ type: { n: { type: int, min: 0 } } }", "only a variable can have \"min\""},
      {"{ type: int, of: int }", "only a list or a map"},
      {"[5, 50, 7, 9]", "{ type: list, of: int, max: 4"},
  };
  for (const auto& [type, message] : declarations)
    EXPECT_THAT(errors_of(alone(std::string{"\nvariables:\n  v: "} + type)), HasSubstr(message))
        << type;
}

TEST(Collections, AKindMayTuneTheirSize) {
  TestWorld sim{R"(
tuning: { slots: 2 }
variables: { bag: { type: list, of: int, max: slots } }
enter: { for: i in range(5), do: { append: { to: bag, value: i } } })"};
  EXPECT_EQ(sim.get("bag"), "[0, 1]");
}

TEST(Collections, ALoopThroughALargeMapFindsItsOwnKeysAtOnce) {
  TestWorld sim{R"y(
variables: { m: { type: map, key: int, of: int, max: 10000, initial: { 7: 2, 3: 5 } }, n: int }
enter: { set: { n: "best(k in m by m[k]) * 100 + sum(k in m by m[k])" } })y"};
  EXPECT_EQ(sim.get("n"), "307");
}

TEST(Collections, ALoopThroughTooLongARangeIsReported) {
  TestWorld sim{R"(
variables: { end: { type: int, initial: 10001 }, n: int }
enter: { for: i in range(end), do: { set: { n: n + 1 } } })"};
  EXPECT_EQ(sim.get("n"), "0");
  EXPECT_THAT(sim.faults(), testing::ElementsAre(HasSubstr("at most 10000 rounds")));
}

TEST(Collections, TuningMayBeAList) {
  TestWorld sim{R"(
tuning:
  prices: [5, 50, 7, 9]
  three: [10, 20, 30]
  rates: [1, 0.5]
  total: sum(prices)
variables: { i: { type: int, initial: 1 }, n: int, x: float }
enter: { set: { n: "prices[i] + three[i] + total", x: "rates[i] + three.x" } })"};
  EXPECT_EQ(sim.get("n"), "141");
  EXPECT_EQ(sim.get("x"), "10.5");
  EXPECT_THAT(errors_of(alone("\ntuning: { at: [1,5, 0, 2] }")), HasSubstr("decimal comma"));
}

}  // namespace
}  // namespace statecast::test
