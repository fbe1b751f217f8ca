// Named expressions, named actions, "let", and text with values put into it.
#include <gmock/gmock.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

TEST(NamedExpressions, TakeParametersAndUseEachOther) {
  TestWorld sim{R"y(
tuning: { base: 10 }
variables: { strength: { type: int, initial: 5 }, n: int, x: float, size: int }
define:
  attack: base + strength
  halved(n): n // 2
  mean(a, b): (a + b) / 2
  twice(roll): roll + roll
enter: { set: { n: halved(attack), x: "mean(n, 0.5)", size: "twice(random_int(0, 1000000)) % 2" } })y"};
  EXPECT_EQ(sim.get("n"), "7");
  EXPECT_EQ(sim.get("x"), "3.75");
  EXPECT_EQ(sim.get("size"), "0");
}

TEST(NamedExpressions, ASleeperWakesForWhatTheyRead) {
  TestWorld sim{R"y(
variables: { health: { type: float, initial: 100 }, other: float }
define: { weak: "below(30)", "below(level)": health < level }
rates: { health: -10 }
states: { Well: { transitions: { to: Weak, when: weak } }, Weak: })y"};
  sim.run(300);
  EXPECT_EQ(sim.take_log(), "Well@0 Weak@211");
  EXPECT_EQ(sim.wakes(), 1);
}

TEST(NamedExpressions, DoNotSeeTheNamesOfTheirCallers) {
  TestWorld sim{R"y(
variables: { n: { type: int, initial: 1 }, a: int, b: int }
define: { own: n, "plus(n)": n + own }
actions: { keep: { set: { b: n } } }
enter: [{ let: { n: a + 100 } }, { set: { a: plus(n * 2) } }, keep])y"};
  EXPECT_EQ(sim.get("a"), "201");
  EXPECT_EQ(sim.get("b"), "1");
}

const Files armoury{
    {"game.yaml", R"y(
game: g
libraries: rules.yaml
define: { "doubled(n)": 2 * n }
kinds:
  knight: knight.yaml
  captain: { behaviour: knight.yaml, tuning: { plate: 50 } }
  slime: slime.yaml
  judge: judge.yaml
spawn: [{ kind: knight }, { kind: captain }, { kind: slime }, { kind: judge }])y"},
    {"rules.yaml", R"y(
library: rules
events: { judge: { who: entity } }
define: { hurt: health < 5, unused: nonsense }
actions: { "note(n)": { set: { verdict: doubled(n) } } })y"},
    {"knight.yaml", R"y(
behaviour: knight
tuning: { plate: 10 }
variables: { health: { type: int, initial: 3 } }
define: { defence: plate + health, "soak(blow)": blow - defence })y"},
    {"slime.yaml", "behaviour: slime\nvariables: { defence: { type: int, initial: 1 } }"},
    {"judge.yaml", R"(
behaviour: judge
variables: { verdict: int, soaked: int, pity: bool }
transitions:
  event: judge
  run: [{ note: event.who.defence }, { set: { soaked: event.who.soak(100), pity: event.who.hurt } }])"}};

TEST(NamedExpressions, AreSharedBetweenFilesAndReadFromOtherEntities) {
  TestWorld sim{game_of(armoury)};
  const auto judge = [&](Word who) {
    sim.send("judge", {4}, {who});
    sim.run();
    return sim.get("verdict", {4}) + " " + sim.get("soaked", {4}) + " " + sim.get("pity", {4});
  };
  EXPECT_EQ(judge(1), "26 87 true");
  EXPECT_EQ(judge(2), "106 47 true");
  EXPECT_EQ(judge(3), "2 0 false");
  EXPECT_EQ(judge(99), "0 0 false");
}

TEST(NamedExpressions, AVariantReplacesOne) {
  Files files = armoury;
  files["slime.yaml"] = "behaviour: ghost\ninclude: knight.yaml\ndefine: { defence: 99 }";
  TestWorld sim{game_of(files)};
  sim.send("judge", {4}, {3});
  sim.run();
  EXPECT_EQ(sim.get("soaked", {4}), "1");
}

TEST(NamedActions, GetValuesAsTheyWereAtTheCallAndListsByName) {
  TestWorld sim{R"(
variables:
  gold: { type: int, initial: 8 }
  paid: int
  log: { type: list, of: int, max: 4 }
actions:
  pay(price): [{ set: { gold: gold - price } }, { set: { paid: price } }, { push: { onto: log, value: price } }]
  push(onto, value): { append: { to: onto, value: value } }
enter: [{ pay: 3 }, { pay: gold }])"};
  EXPECT_EQ(sim.get("paid"), "5");
  EXPECT_EQ(sim.get("log"), "[3, 5]");
}

TEST(NamedActions, KeepToTheEntityWhoseListTheyWereGiven) {
  TestWorld sim{
      game_of({{"game.yaml", "{ game: g, kinds: { it: it.yaml }, spawn: { kind: it, count: 2 } }"},
               {"it.yaml", R"(
behaviour: it
events: { rob: { victim: entity } }
variables: { mark: entity, bag: { type: list, of: int, max: 2, initial: [7] } }
actions:
  empty(list): [{ set: { mark: self } }, { clear: list }]
transitions:
  event: rob
  run: [{ set: { mark: event.victim } }, { exchange: { do: { empty: mark.bag } } }])"}})};
  sim.send("rob", {1}, {2});
  sim.run();
  EXPECT_EQ(sim.get("bag", {1}) + sim.get("bag", {2}), "[7][]");
}

TEST(NamedExpressions, KnowOnlyWhereASenseLastSawItsEntity) {
  TestWorld sim{
      game_of({{"game.yaml", R"(
game: g
kinds: { it: it.yaml, prey: prey.yaml }
spawn: [{ kind: it }, { kind: prey, at: [0, 0, 2] }])"},
               {"prey.yaml", "behaviour: prey\ndo: { move: { direction: [0, 0, 1], speed: 3 } }"},
               {"it.yaml", R"yaml(
behaviour: it
senses: { target: { sight: { notices: prey, range: 4 } } }
variables: { direct: float, named: float }
define:
  gap(e): distance(self, e)
transitions: { event: look, run: { set: { direct: "distance(self, target)", named: gap(target) } } })yaml"}})};
  sim.run(90);
  sim.handle("look");
  EXPECT_NEAR(sim.number("direct"), 4, 0.5);
  EXPECT_EQ(sim.get("named"), sim.get("direct"));
}

TEST(Definitions, ThatNestTooDeepOrWidenTooFarAreRefused) {
  std::string lets = "\nenter:";
  for (int i = 0; i < 4000; ++i) lets += "\n  - let: { v: time }";
  EXPECT_THAT(errors_of(alone(lets + "\n  - emit: e")), HasSubstr("nest at most 120 deep"));
  EXPECT_THAT(errors_of(alone(R"yaml(
variables: { long: { type: text, max: 1024 }, short: text, c: bool }
enter:
  - let: { p: { x: long, y: short }, q: { x: short, y: long }, v: "if(c, p, q)" }
  - emit: e)yaml")),
              HasSubstr("a record takes at most 255 words"));
}

TEST(NamedActions, AreStepsOfASequenceAndSeeTheEvent) {
  TestWorld sim{R"(
events: { hit: { amount: int } }
variables: { n: int }
actions:
  shout: [{ emit: one }, { emit: two }]
  suffer: { set: { n: event.amount } }
do: [{ wait: 1s }, shout, { wait: 1s }, shout]
transitions: { event: hit, run: suffer })"};
  sim.send("hit", TestWorld::first, {6});
  sim.run(70);
  EXPECT_EQ(sim.take_log(), "one@30 two@30 one@60 two@60");
  EXPECT_EQ(sim.get("n"), "6");
}

TEST(Definitions, MistakesAreExplained) {
  const std::initializer_list<std::pair<const char*, const char*>> cases{
      {"define: { a: b, b: a + 1 }\nenter: { set: { n: a } }", "cannot use itself: a -> b -> a"},
      {"actions: { a: b, b: a }\nenter: a", "cannot use itself: a -> b -> a"},
      {"define: { a: nn }\nenter: { set: { n: a } }",
       "it.yaml:3:14: nothing is named \"nn\"; did you mean \"n\"? (in \"a\", as used at "
       "it.yaml:4:20)"},
      {"actions: { a(x): { set: { n: x } } }\nenter: { a: 0.5 }",
       "(in \"a\", as used at it.yaml:4:10)"},
      {"define: { f(x): x }\nenter: { set: { n: f } }", "write it as f(x)"},
      {"define: { f(x): x }\nenter: { set: { n: 'f(1, 2)' } }", "write it as f(x)"},
      {"actions: { 'a(x, y)': [] }\nenter: { a: 1 }", "\"a\" needs \"y\""},
      {"actions: { pay: [] }\nenter: pya", "did you mean \"pay\""},
      {"define: { n: 1 }", "already declared"},
      {"define: { f(x: 1 }", "any parameters after it"},
  };
  for (const auto& [yaml, message] : cases)
    EXPECT_THAT(errors_of(alone(std::string{"\nvariables: { n: int }\n"} + yaml)),
                HasSubstr(message))
        << yaml;
}

TEST(Definitions, ThatDoubleAtEachLevelAreRefusedQuickly) {
  std::string expressions = "define:\n  e0: n\n";
  std::string actions = "actions:\n  a0: { set: { n: 1 } }\n";
  for (int i = 1; i < 30; ++i) {
    expressions += fmt::format("  e{0}: e{1} + e{1}\n", i, i - 1);
    actions += fmt::format("  a{0}: [a{1}, a{1}]\n", i, i - 1);
  }
  EXPECT_THAT(
      errors_of(alone("\nvariables: { n: int }\nenter: { set: { n: e29 } }\n" + expressions)),
      HasSubstr("more than 4096 steps"));
  EXPECT_THAT(errors_of(alone("\nvariables: { n: int }\nenter: a29\n" + actions)),
              HasSubstr("too large"));
}

TEST(Definitions, TheNewWordsCanStillBeNames) {
  TestWorld sim{R"(
tuning: { where: 2, by: 3 }
variables:
  size: int
  range: { type: int, initial: 4 }
  list: { type: enum, choices: [none, map, count], initial: count }
  owner: int
  format: bool
enter: { set: { size: where * by + range, owner: 5, list: none, format: list == none } })"};
  EXPECT_EQ(sim.get("size") + sim.get("owner") + sim.get("list") + sim.get("format"),
            "105nonetrue");
}

TEST(Format, PutsValuesIntoLongText) {
  TestWorld sim{R"(
variables:
  name: { type: text, initial: "{gold} Åsa" }
  gold: { type: int, initial: 12 }
  mood: { type: enum, choices: [calm, angry] }
  line: { type: text, max: 300 }
enter:
  set:
    line: format('Well met, {name}! You look {mood}, and that will be {gold / 8} of your {gold} {{coins}}, or else I shall have to call the watch.'))"};
  EXPECT_EQ(
      sim.get("line"),
      "'Well met, {gold} Åsa! You look calm, and that will be 1.5 of your 12 {coins}, or else "
      "I shall have to call the watch.'");
}

TEST(Format, TextIsNeverCutShortAndPlayersWriteNoPatterns) {
  const std::initializer_list<std::pair<const char*, const char*>> cases{
      {"format('Hello, {name}')",
       "may take 71 bytes, and what it goes into holds 64; declare that as { type: text, max: 71 "
       "}"},
      {"line", "may take 100 bytes"},
      {"format(name)", "takes text in quotes, or from a column"},
      {"format('{nmae}')",
       "in the text's {nmae}: nothing is named \"nmae\"; did you mean \"name\"?"},
      {"format('{name')", "a brace has no partner"},
  };
  for (const auto& [value, message] : cases) {
    EXPECT_THAT(
        errors_of(alone(std::string{"\nvariables: { name: text, line: { type: text, max: 100 } }\n"
                                    "enter:\n  set:\n    name: "} +
                        value)),
        HasSubstr(message))
        << value;
  }
}

}  // namespace
}  // namespace statecast::test
