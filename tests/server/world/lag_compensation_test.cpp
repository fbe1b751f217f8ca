// Hits, judged by what the player was looking at.
#include <gtest/gtest.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

constexpr EntityId duellist{1};

/// The guard is open from tick 100 through 105, and dashes out of reach from 120.
Content duel(const std::string& max_rewind) {
  return game_of({{"game.yaml", R"(
game: duel
inputs: { stab: button, shoot: button }
kinds: { guard: guard.yaml, player: player.yaml, dart: dart.yaml }
players: { kind: player }
spawn: { kind: guard, at: [0, 0, 2] }
settings: { max_rewind: )" + max_rewind +
                                    " }"},
                  {"guard.yaml", R"(
behaviour: guard
variables: { hits: int }
transitions: { event: hit, run: { set: { hits: hits + 1 } } }
states:
  Wary: { transitions: { to: Open, after: 100 ticks } }
  Open: { transitions: { to: Closed, after: 6 ticks } }
  Closed: { transitions: { to: Away, after: 14 ticks } }
  Away: { do: { move: { direction: [1, 0, 0], speed: 15 } } })"},
                  {"dart.yaml", R"(
behaviour: dart
do: [{ fly: { velocity: [0, 0, 300], kinds: guard, hit: { send: { event: hit, to: other } } } }, remove])"},
                  {"player.yaml", R"(
behaviour: player
transitions:
  - when: input.stab.pressed
    run: { find: { sphere: 3, where: in(other.Open), each: { send: { event: hit, to: other } } } }
  - { when: input.shoot.pressed, run: { spawn: { kind: dart, at: [0, 1, 0] } } })"}});
}

bool lands(std::uint32_t button, std::uint32_t viewing, Ticks arrives,
           const std::string& max_rewind = "0.4s") {
  TestWorld sim{duel(max_rewind)};
  const EntityId player = sim.join();
  sim.run_to(arrives - 1);
  sim.command(Input{player, 1, Tick{viewing}, {.pressed = button}});
  sim.run(4);
  return sim.number("hits", duellist) == 1;
}

constexpr std::uint32_t stab = 1;
constexpr std::uint32_t shoot = 2;

TEST(LagHistory, AnAttackMeetsTheStateThatItsPlayerSaw) {
  EXPECT_TRUE(lands(stab, 103, 109));
  EXPECT_TRUE(lands(stab, 105, 109));
  EXPECT_FALSE(lands(stab, 106, 109));
  EXPECT_FALSE(lands(stab, 99, 104));
  EXPECT_FALSE(lands(stab, 200, 109)) << "the future is the present";
}

TEST(LagHistory, AViewBeyondTheLimitIsClampedToIt) {
  EXPECT_TRUE(lands(stab, 50, 109, "4 ticks"));
  EXPECT_FALSE(lands(stab, 103, 109, "2 ticks"));
  EXPECT_FALSE(lands(stab, 103, 109, "0"));
}

TEST(LagHistory, WhatAPlayerLaunchesMeetsThePlacesThatItSaw) {
  EXPECT_TRUE(lands(shoot, 119, 128));
  EXPECT_FALSE(lands(shoot, 124, 128));
}

TEST(LagHistory, ASolidBoxThatApproachesDoesNotHideItselfFromARay) {
  TestWorld sim{game_of({{"game.yaml", R"(
game: g
inputs: { shoot: button }
kinds: { cart: { behaviour: cart.yaml, body: { box: [2, 2, 2], solid: true } }, p: p.yaml }
players: { kind: p }
spawn: { kind: cart, at: [0, 0, 20] })"},
                         {"cart.yaml", R"(
behaviour: cart
do: { move: { direction: [0, 0, -1], speed: 5 } })"},
                         {"p.yaml", R"(
behaviour: p
variables: { hits: int }
transitions: { when: input.shoot.pressed, run: { find: { ray: 30, kinds: cart, count: hits } } })"}})};
  const EntityId player = sim.join();
  sim.run_to(30);
  sim.command(Input{player, 1, Tick{26}, {.pressed = 1}});
  sim.run(2);
  EXPECT_EQ(sim.number("hits", player), 1);
}

TEST(LagHistory, WhatHasBeenTakenIsNotFoundAgain) {
  for (const auto& [coin, keys] :
       {std::pair{"noticeable: false", ""},
        {"enter: { set: { taken: true } }", "where: not other.taken, rewind: false,"}}) {
    TestWorld sim{game_of(
        {{"game.yaml",
          "{ game: g, inputs: { go: button }, kinds: { coin: c.yaml, p: p.yaml }, players: { kind: "
          "p }, spawn: { kind: coin } }"},
         {"c.yaml", std::string{"{ behaviour: c, variables: { taken: bool }, states: { Lying: { "
                                "transitions: { to: Gone, event: take } }, Gone: { "} +
                        coin + " } } }"},
         {"p.yaml", std::string{"{ behaviour: p, variables: { gold: int }, enter: { find: { "
                                "sphere: 1, count: gold } }, transitions: { when: input.go.held, "
                                "cooldown: 2 ticks, run: { find: { sphere: 1, "} +
                        keys +
                        " each: [{ send: { event: take, to: other } }, { set: { gold: gold + 10 } "
                        "}] } } } }"}})};
    const EntityId player = sim.join();
    sim.run(30);
    sim.command(Input{player, 1, Tick{20}, {.held = 1}});
    sim.run(30);
    EXPECT_EQ(sim.number("gold", player), 1 + 10) << coin;
  }
}

TEST(LagHistory, IsKeptOnlyNearPlayersAndOnlyForItsDepth) {
  TestWorld sim{duel("0.4s")};
  const auto samples = [&] { return sim.world().lag_samples(sim.entity(duellist)).size(); };
  sim.run(20);
  EXPECT_EQ(samples(), 0);
  sim.join();
  for (int i = 1; i < 60; ++i) {
    sim.set("hits", i, duellist);
    sim.run();
  }
  EXPECT_EQ(samples(), 13);
  sim.run_to(250);
  EXPECT_EQ(samples(), 0);
}

}  // namespace
}  // namespace statecast::test
