// Exchanges, and the other ways in which one entity names or reaches another.
#include <gmock/gmock.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

constexpr EntityId early_trader{1};
constexpr EntityId middle_trader{2};
constexpr EntityId late_trader{3};

/// On "buy", a trader pays `price` for the seller's first ware.
Files market(const std::string& more = "") {
  return {
      {"game.yaml", "game: g\nkinds: { trader: trader.yaml }\nspawn: { kind: trader, count: 3 }"},
      {"trader.yaml", R"(
behaviour: trader
events: { buy: { seller: entity, price: int } }
variables:
  gold: { type: int, initial: 10, min: 0 }
  wares: { type: list, of: int, max: 2, initial: [7], visible_to: all }
transitions:
  - event: buy
    run:
      exchange:
        do:
          - require: size(event.seller.wares) > 0
          - set: { event.seller.gold: event.seller.gold + event.price }
          - append: { to: wares, value: "event.seller.wares[0]" }
          - erase: event.seller.wares[0]
          - set: { gold: gold - event.price }
        then: { emit: bought }
        else: { emit: failed }
)" + more}};
}

std::string holdings(const TestWorld& sim, EntityId trader) {
  return sim.get("gold", trader) + " " + sim.get("wares", trader);
}

TEST(Exchange, ChangesBothSidesAtOnce) {
  TestWorld sim{game_of(market())};
  sim.send("buy", middle_trader, {early_trader.number, 4});
  sim.run();
  EXPECT_EQ(holdings(sim, middle_trader), "6 [7, 7]");
  EXPECT_EQ(holdings(sim, early_trader), "14 []");
  EXPECT_EQ(sim.take_log(middle_trader), "bought@1");
}

TEST(Exchange, ChangesNothingIfAnyPartFails) {
  TestWorld sim{game_of(market())};
  const auto expect_failure = [&](EntityId seller, Word price) {
    const auto all = [&] {
      return holdings(sim, early_trader) + holdings(sim, middle_trader) +
             holdings(sim, late_trader);
    };
    const std::string before = all();
    sim.send("buy", middle_trader, {seller.number, price});
    sim.run();
    EXPECT_EQ(all(), before);
    EXPECT_THAT(sim.take_log(middle_trader), testing::StartsWith("failed"));
    EXPECT_TRUE(sim.world().changes().edits.empty());
  };
  expect_failure(early_trader, 11);  // The gold would be clamped.
  expect_failure({99}, 1);
  sim.send("buy", middle_trader, {early_trader.number, 1});
  sim.run();
  sim.take_log(middle_trader);
  expect_failure(early_trader, 1);  // It has nothing left.
  expect_failure(late_trader, 1);   // The buyer's list is full.
}

TEST(Exchange, ASellerWhoLeavesOnTheTickOfTheSaleTakesNoGold) {
  TestWorld sim{game_of(market())};
  sim.run();
  sim.send("buy", middle_trader, {late_trader.number, 4});
  sim.command(Order{Order::Type::Remove, late_trader});
  sim.run();
  EXPECT_EQ(holdings(sim, middle_trader), "10 [7]");
}

TEST(Exchange, OfTwoBuyersOnOneTickOnlyTheFirstGetsTheLastWare) {
  TestWorld sim{game_of(market())};
  sim.send("buy", late_trader, {middle_trader.number, 9});
  sim.send("buy", early_trader, {middle_trader.number, 2});
  sim.run();
  EXPECT_EQ(holdings(sim, early_trader), "8 [7, 7]");
  EXPECT_EQ(holdings(sim, middle_trader), "12 []");
  EXPECT_EQ(holdings(sim, late_trader), "10 [7]");
}

TEST(Exchange, ASleeperWakesJustWhenItWouldHaveSeenTheChange) {
  const Files files = market(R"(
states:
  Poor: { transitions: { to: Rich, when: gold > 10 } }
  Rich: { do: { move: { direction: [1, 0, 0], speed: gold } } })");
  for (const auto& [seller, log] :
       {std::pair{early_trader, "Poor@0 Rich@12"}, {late_trader, "Poor@0 Rich@11"}}) {
    TestWorld sim{game_of(files)};
    sim.run(10);
    sim.send("buy", middle_trader, {seller.number, 1});
    sim.run(10);
    EXPECT_EQ(sim.take_log(seller), log);
  }
}

TEST(Exchange, ASleeperThatItChangesSendsInItsUsualTurn) {
  TestWorld sim{
      game_of({{"game.yaml", "{ game: g, kinds: { it: it.yaml }, spawn: { kind: it, count: 4 } }"},
               {"it.yaml", R"(
behaviour: it
events: { poke: { who: entity, last: entity }, tell: { last: entity } }
variables: { last: entity, heard: { type: list, of: entity, max: 2 } }
transitions:
  - { event: poke, run: { exchange: { do: { set: { event.who.last: event.last } } } } }
  - { event: tell, run: { set: { last: event.last } } }
  - when: last != nobody
    run: [{ send: { event: word, to: last, delay: 1 ticks } }, { set: { last: nobody } }]
  - { event: word, run: { append: { to: heard, value: event.sender } } })"}})};
  sim.run();
  sim.send("poke", {1}, {2, 4});
  sim.send("tell", {3}, {4});
  sim.run(3);
  const EntityView listener = sim.world().inspect(sim.entity({4}));
  EXPECT_EQ(listener.value(listener.variable("heard")), (std::vector<Word>{2, 3}));
}

/// A purse, a chest that holds more, and an entity with this behaviour that is told of both.
Files purse_and_chest(const std::string& actions) {
  return {{"game.yaml", R"(
game: g
kinds: { it: it.yaml, purse: purse.yaml, chest: chest.yaml }
spawn: [{ kind: it }, { kind: purse }, { kind: chest }])"},
          {"purse.yaml", R"(
behaviour: purse
variables: { coins: { type: list, of: int, max: 1, initial: [1] }, note: text })"},
          {"chest.yaml", R"(
behaviour: chest
variables: { coins: { type: list, of: int, max: 5, initial: [1] }, note: { type: text, max: 200 } })"},
          {"it.yaml", R"(
behaviour: it
events: { look: { small: entity, large: entity } }
variables: { yes: bool, keys: { type: map, key: { type: entity, kind: chest }, of: int, max: 2 } }
transitions:
  event: look
  run: )" + actions}};
}

std::string after_a_look(const std::string& actions, const std::string& variable) {
  TestWorld sim{game_of(purse_and_chest(actions))};
  sim.send("look", {1}, {2, 3});
  sim.run();
  return sim.get(variable);
}

TEST(OtherKinds, EachHasItsOwnMax) {
  EXPECT_EQ(after_a_look(
                "{ set: { yes: full(event.small.coins) and not full(event.large.coins) } }", "yes"),
            "true");
  EXPECT_THAT(
      errors_of(purse_and_chest(R"({ exchange: { do: { set: { event.small.note: "'hi'" } } } })")),
      HasSubstr("as(entity, KIND).note"));
}

TEST(OtherKinds, AreNoKeysOfANarrowedMap) {
  EXPECT_EQ(after_a_look("{ set: { 'keys[event.small]': 5 } }", "keys"), "{}");
  EXPECT_THAT(after_a_look("{ set: { 'keys[event.large]': 5 } }", "keys"), HasSubstr(": 5}"));
}

TEST(Exchange, OnlyWhatCanBeUndoneGoesInOne) {
  const std::initializer_list<std::pair<const char*, const char*>> cases{
      {"{ exchange: { do: { emit: sold } } }", "move it to \"then\""},
      {"{ exchange: { do: { set: { velocity.y: 1 } } } }", "set it in \"then\""},
      {"{ exchange: { do: [], then: { require: gold > 0 } } }", "goes in an exchange's \"do\""},
      {"{ exchange: { do: [], then: { set: { owner.gold: 1 } } } }", "belongs to another entity"},
      {"{ find: { sphere: 5, each: { set: { other.gold: 5 } } } }",
       "\"other.gold\" belongs to another entity; \"send\" that entity an event"},
  };
  for (const auto& [actions, message] : cases)
    EXPECT_THAT(errors_of(market(std::string{"enter: "} + actions)), HasSubstr(message)) << actions;
}

Files two_kinds_of_level(const std::string& hunter) {
  return {{"game.yaml", R"(
game: g
kinds: { goblin: goblin.yaml, well: well.yaml, hunter: hunter.yaml }
spawn: [{ kind: goblin }, { kind: well }, { kind: hunter }])"},
          {"goblin.yaml", "behaviour: goblin\nvariables: { level: { type: int, initial: 3 } }"},
          {"well.yaml", "behaviour: well\nvariables: { level: { type: float, initial: 0.5 } }"},
          {"hunter.yaml", "behaviour: hunter\nevents: { meet: { who: entity } }\n" + hunter}};
}

TEST(NarrowedEntities, ReadTheirOwnKindsVariablesAndHoldNoOtherKind) {
  TestWorld sim{game_of(two_kinds_of_level(R"(
variables: { target: { type: entity, kind: goblin }, n: int, depth: float }
transitions:
  event: meet
  run: { set: { target: event.who, n: target.level, depth: "as(event.who, well).level" } })"))};
  const auto meet = [&](Word who) {
    sim.send("meet", {3}, {who});
    sim.run();
    return sim.get("target", {3}) + " " + sim.get("n", {3}) + " " + sim.get("depth", {3});
  };
  EXPECT_EQ(meet(1), "#1 3 0");
  EXPECT_EQ(meet(2), "nobody 0 0.5");
}

TEST(NarrowedEntities, AClashOfTypesSaysHowToNarrow) {
  EXPECT_THAT(errors_of(two_kinds_of_level("variables: { target: entity, n: int }\n"
                                           "enter: { set: { n: target.level } }")),
              HasSubstr("declare the entity with \"kind: well\", or write as(entity, well).level"));
}

TEST(Extensions, ReplaceABuiltInPartOfTheirName) {
  const ActionPart own{
      "shuffle", "Dances.", {{"step", "text", "which"}}, [](Arguments& arguments) {
        const Variable* step = arguments.variable("step");
        return Action{[=](Self& self) { self.set(*step, Fixed::from_int(4).raw()); }};
      }};
  Vocabulary vocabulary = Vocabulary::standard();
  vocabulary.add(own);
  const Files files = alone("\nvariables: { x: float }\nenter: { shuffle: x }");
  EXPECT_EQ(TestWorld{game_of(files, {}, vocabulary)}.get("x"), "4");
  EXPECT_THROW(vocabulary.add(own), std::invalid_argument);
}

TEST(Owners, CanChange) {
  TestWorld sim{game_of(two_kinds_of_level(R"(
transitions: { event: meet, run: { set: { owner: event.who } } }
states:
  Wild: { transitions: { to: Tame, when: owner != nobody } }
  Tame:)"))};
  sim.send("meet", {3}, {2});
  sim.run();
  EXPECT_EQ(sim.entity({3}).actor.owner, EntityId{2});
  EXPECT_EQ(sim.state({3}), "Tame");
}

}  // namespace
}  // namespace statecast::test
