// Lists, maps, tables, owners and hidden states on their way to clients. RoomSimulator itself
// compares every sample with the server on every tick.
#include <gmock/gmock.h>

#include <cstdlib>

#include "core/text.h"
#include "support/room_simulator.h"
#include "support/seeds.h"

namespace statecast::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

bool has_been_sent(const Player& player, Word word) {
  return player.all_bytes.find({reinterpret_cast<const char*>(&word), sizeof word}) !=
         std::string::npos;
}

/// Two players and a box, which runs `actions` when one of them says "go". Its owner is Ada.
struct BoxRoom {
  BoxRoom(const std::string& variables, const std::string& actions, const std::string& rest = "")
      : ground(game_of({{"game.yaml", R"(
game: boxes
tables:
  items:
    rows: { sword: { price: 4242, margin: 987654321 }, herb: { price: 2, margin: 1 } }
    visible: price
  plots: { rows: { regicide: { cost: 1 } } }
events:
  go: { who: entity, item: items }
  claim: { who: entity }
  dealt: { cards: { type: list, of: int, max: 9 }, line: { type: text, max: 300 } }
messages: { press: { with: { item: items, words: { type: text, max: 300 } } }, take: {} }
kinds: { p: p.yaml, box: box.yaml }
level: { width: 20, depth: 20, entities: { box: { kind: box, at: [0, 0, 0] } } }
players: { kind: p })"},
                        {"p.yaml", R"(
behaviour: p
variables: { said: { type: text, max: 300, visible_to: all } }
transitions:
  - event: press
    run:
      - set: { said: event.words }
      - send: { event: go, to: level.box, with: { who: self, item: event.item } }
  - { event: take, run: { send: { event: claim, to: level.box, with: { who: self } } } })"},
                        {"box.yaml", "behaviour: box\nvariables: " + variables + R"(
transitions:
  - { event: claim, run: { set: { owner: event.who } } }
  - { event: go, run: )" + actions + " }\n" +
                                         rest}})) {
    ground.run(5);
    ada.session.send("take");
    ground.run(10);
  }

  /// Returns the bytes of the splices, with their words, that Ada is sent as a result.
  std::size_t go(Player& player, const client::Values& values = {}) {
    const std::size_t before = ada.splice_bytes;
    player.session.send("press", values);
    ground.run(10);
    return ada.splice_bytes - before;
  }
  client::Sample box_seen_by(const Player& player) const {
    return player.session.sample(box.number, player.session.time()).value();
  }

  RoomSimulator ground;
  Player& ada = ground.connect();
  Player& bob = ground.connect();
  EntityId box{
      static_cast<std::uint32_t>(ground.world().game().constants.at("level.box").words[0])};
};

TEST(CollectionReplication, SendsOnlyWhatChanged) {
  const std::vector<std::pair<const char*, std::size_t>> cases{
      {"{ set: { 'bag[500].count': 7 } }", 32},
      {"{ set: { 'bag[500].count': 500 } }", 0},
      {"{ set: { 'bag[1].count': 7, 'bag[998].count': 7 } }", 64},
      {"{ erase: 'bag[0]' }", 24},
      {"{ clear: bag }", 24},
      {"{ append: { to: bag, value: { count: 7 } } }", 24 + 8 * 12},
      {"[{ erase: 'bag[0]' }, { append: { to: bag, value: { count: 7 } } }]", 48 + 8 * 12},
      {"[{ append: { to: bag, value: { count: 7 }, at: 3 } }, { erase: 'bag[3]' }]", 0}};
  for (const auto& [actions, bytes] : cases) {
    BoxRoom room{
        "{ bag: { type: list, of: { item: items, count: int, note: text }, max: 1001, "
        "visible_to: all } }",
        actions,
        "enter: { for: i in range(1000), do: { append: { to: bag, value: { count: i } } } }"};
    EXPECT_EQ(room.go(room.ada), bytes) << actions;
  }
}

TEST(CollectionReplication, AChangeOfOwnerSendsNeitherSideTheOthersCards) {
  BoxRoom room{"{ hand: { type: list, of: int, max: 9, initial: [111222333], visible_to: owner } }",
               "{ set: { 'hand[0]': 777888999, owner: event.who, hand: [444555666] } }"};
  room.go(room.bob);
  EXPECT_EQ(room.box_seen_by(room.bob).get_list("hand"), client::List{444555666});
  EXPECT_EQ(room.box_seen_by(room.ada).get_list("hand"), std::nullopt);
  EXPECT_EQ(room.box_seen_by(room.ada).owner(), room.bob.id().number);
  EXPECT_TRUE(has_been_sent(room.ada, 111222333));
  EXPECT_FALSE(has_been_sent(room.bob, 111222333));
  EXPECT_FALSE(has_been_sent(room.ada, 444555666));
  for (const Player* player : {&room.ada, &room.bob})
    EXPECT_FALSE(has_been_sent(*player, 777888999)) << "it lasted for part of a tick";
}

TEST(HiddenStates, LeaveNoTraceButTheEndOfTheStateBefore) {
  const auto bytes_to_bob = [](const std::string& inside) {
    BoxRoom room{"{}", "[]",
                 R"(
states:
  Idle: { transitions: { to: Plot, after: 1s } }
  Plot: { visible_to: owner, )" +
                     inside + R"(, transitions: { to: Flee, after: 1s } }
  Flee: { visible_to: owner, transitions: { to: Idle, after: 1s } })"};
    room.bob.all_bytes.clear();
    room.ground.run(30);
    EXPECT_THAT(room.box_seen_by(room.bob).states(), IsEmpty());
    room.ground.run(60);
    EXPECT_EQ(room.bob.take_log(room.box), "enter@1 Idle@90");
    EXPECT_THAT(room.ada.take_log(room.box), HasSubstr("A@30"));
    return room.bob.all_bytes;
  };
  EXPECT_EQ(bytes_to_bob("states: { A: {}, B: {} }"),
            bytes_to_bob("states: { A: { transitions: { to: B, after: 0.2s } },"
                         " B: { transitions: { to: A, after: 0.1s } } }"));
}

TEST(TableReplication, SendsTheKeysInUseAndOnlyVisibleColumns) {
  BoxRoom room{"{ held: { type: items, visible_to: all }, plot: plots }",
               "{ set: { held: event.item } }"};
  EXPECT_EQ(room.box_seen_by(room.bob).get_row("held"), "none");
  const std::string words(280, 'w');
  room.go(room.ada, {{"item", "sword"}, {"words", words}});
  EXPECT_EQ(room.box_seen_by(room.bob).get_row("held"), "sword");
  EXPECT_EQ(
      room.bob.session.sample(room.ada.id().number, room.bob.session.time())->get_text("said"),
      words);
  EXPECT_EQ(*room.bob.session.game()->find_row("items", "sword"),
            (client::Values{{"key", "sword"}, {"price", 4242}}));
  EXPECT_FALSE(has_been_sent(room.bob, 987654321));
  EXPECT_THAT(room.bob.all_bytes, Not(HasSubstr("regicide")));

  room.go(room.ada, {{"item", "axe"}});
  EXPECT_THAT(room.ada.refusals, ElementsAre(HasSubstr("item")));
  room.go(room.ada, {{"item", "none"}});
  EXPECT_EQ(room.box_seen_by(room.bob).get_row("held"), "none");
}

TEST(EventForOnePlayer, CarriesItsListToNobodyElse) {
  BoxRoom room{"{}", R"({ emit: { event: dealt, to: event.who,
                                  with: { cards: [111222333, 2], line: "'Yours'" } } })"};
  room.go(room.bob);
  ASSERT_EQ(room.bob.events.size(), 1);
  EXPECT_EQ(room.bob.events[0].values,
            (client::Values{{"cards", client::List{111222333, 2}}, {"line", "Yours"}}));
  EXPECT_FALSE(has_been_sent(room.ada, 111222333));
}

/// Packs that wander in and out of view, and change at random all that a viewer may be sent.
Content random_packs(const std::string& setting) {
  return game_of({{"game.yaml", "settings: { view_radius: 6, resume_grace: 10s, " + setting + R"( }
game: packs
level: { width: 18, depth: 18 }
tables: { items: { rows: { sword: { price: 5 }, herb: { price: 2 } }, visible: price } }
kinds: { p: p.yaml, pack: pack.yaml }
players: { kind: p, at: [0, 0, 0] }
spawn: { kind: pack, at: anywhere, count: 5 })"},
                  {"p.yaml", R"y(
behaviour: p
variables: { team: { type: int, visible_to: all } }
transitions:
  - { every: 7 ticks, run: { set: { team: "random_int(0, 2)" } } }
  - { every: 40 ticks, run: { spawn: { kind: pack, with: { cards: [1, 2], leaves: true } } } })y"},
                  {"pack.yaml", R"y(
behaviour: pack
variables:
  team: { type: int, visible_to: all }
  leaves: bool
  cards: { type: list, of: int, max: 600, visible_to: all }
  bag: { type: list, of: { item: items, count: int, note: text }, max: 9, visible_to: team }
  tally: { type: map, key: int, of: vector, max: 5, visible_to: owner }
  best_slot: { type: { item: items, count: int }, visible_to: owner }
define: { any_index(list): "random_int(0, size(list))", roll: "random_int(0, 6)" }
actions:
  meddle:
    - choose:
        - run: { append: { to: cards, value: roll, at: any_index(cards) } }
        - run: { erase: "cards[any_index(cards)]" }
        - run: { set: { "cards[any_index(cards)]": roll } }
        - run: { for: "i in range(random_int(0, 1) * 200)", do: { append: { to: cards, value: i } } }
        - run: { for: "i, c in cards where i % 2 == 0", do: { set: { "cards[i]": c + 1 } } }
        - run: { erase: c in cards where c % 3 == 0 }
        - run: { shuffle: cards }
        - run: { append: { to: bag, value: { item: pick(items), count: roll, note: "'n'" }, at: any_index(bag) } }
        - run: { set: { "bag[any_index(bag)].count": roll } }
        - run: { erase: "bag[any_index(bag)]" }
        - run: { sort: s in bag by s.count }
        - run: { set: { "tally[roll]": "vector(1, roll, 2)" } }
        - run: { erase: "tally[roll]" }
        - run: { clear: tally }
        - run: { set: { best_slot: { item: pick(items), count: roll } } }
        - run: { set: { team: "random_int(0, 2)" } }
        - run: { set: { owner: nobody } }
        - run: { find: { kinds: p, sphere: 3, each: { set: { owner: other } } } }
parallel: true
states:
  Legs:
    do: { patrol: { within: 8, speed: 9, wait: 1 ticks } }
    transitions:
      - { every: 2 ticks, run: { for: "i in range(random_int(0, 5))", do: meddle } }
      - { when: leaves, after: 25 ticks, run: [meddle, remove] }
  Mind:
    states:
      Calm: { transitions: { to: Wary, when: size(bag) % 2 == 1, after: 2 ticks } }
      Wary:
        visible_to: team
        transitions: { to: Calm, when: team == 0, after: 3 ticks }
        states:
          Look: { transitions: { to: Plot, after: 2 ticks } }
          Plot:
            visible_to: owner
            transitions: { to: Look, after: 5 ticks }
            states: { A: { transitions: { to: B, after: 1 ticks } }, B: {} })y"}});
}

TEST(RandomData, ReachEveryClientThroughJoinsOwnersGapsAndReloads) {
  for (std::uint64_t seed = 0; seed < seed_count(4); ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    RoomSimulator ground{random_packs(fmt::format("send_interval: {}", random.between(1, 4))),
                         seed};
    std::vector<Player*> players;
    for (int round = 0; round < 20; ++round) {
      if (players.size() < 3)
        players.push_back(&ground.connect(
            {.delay = random.between(0, 3), .jitter = random.between(0, 3), .resumes = true}));
      ground.run(random.between(8, 20));
      Player*& player = players[random.between(0, std::ssize(players) - 1)];
      const Word accident = player->id() ? random.between(0, 5) : -1;
      if (accident == 0) ground.room().reload({ground.content().game});
      if (accident == 1 || accident == 2) {
        player->congested = true;
        ground.run(accident == 1 ? 8 : 70);
        player->congested = false;
      }
      if (accident == 3) {
        ground.hang_up(*player, DisconnectCause::Dropped);
        ground.run(8);
        player = &ground.reconnect(*player);
      }
    }
    ground.run(10);
    for (const Player* player : players) EXPECT_EQ(player->session.closure(), nullptr);
    EXPECT_GT(ground.samples_checked(), 1000);
  }
}

TEST(RandomData, StaysExactForAClientThatIsOverItsBudget) {
  RoomSimulator ground{random_packs("send_interval: 1, client_bytes_per_second: 2000")};
  const Player& player = ground.connect({.is_live = true});
  int compared = 0;
  for (int tick = 0; tick < 200; ++tick) {
    ground.run();
    if (player.session.complete_tick() != ground.now()) continue;
    for (const Entity& entity : ground.world().population().slots()) {
      const auto sample = player.session.sample(entity.id().number, player.session.complete_tick());
      if (!sample || sample->kind() != "pack") continue;
      const ExpectedSample expected{ground.world(), entity};
      for (std::size_t i = 0; i < sample->variables().size(); ++i) {
        if (!sample->revision(i)) continue;
        ASSERT_EQ(sample->get(i), expected.variables.at(sample->variables()[i].name).first);
        ++compared;
      }
    }
  }
  EXPECT_GT(compared, 200);
  EXPECT_GT(player.bytes_received, 2 * 2000 * 200 / 30) << "the budget was never the limit";
}

}  // namespace
}  // namespace statecast::test
