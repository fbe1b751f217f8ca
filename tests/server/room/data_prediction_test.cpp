// Prediction of lists, maps, tables, loops, named actions and times that vary.
#include <gmock/gmock.h>

#include "model/program.h"
#include "support/room_simulator.h"

namespace statecast::test {
namespace {

/// One player, 167 ms from the server, that runs `actions` on each tap.
class Collector {
 public:
  explicit Collector(const std::string& actions, const std::string& rest = "")
      : ground(game_of({{"game.yaml", R"(
game: collector
level: { width: 200, depth: 200 }
inputs: { tap: button }
tables:
  items:
    rows:
      sword: { secret: 1, name: Sword, price: 50, delay: 0.2 }
      herb: { secret: 2, name: Herb, price: 2, delay: 0.5 }
    visible: [name, price, delay]
  ranks: { rows: { 3: { pay: 1 }, 7: { pay: 2 } } }
kinds: { p: p.yaml }
players: { kind: p, predict: true })"},
                        {"p.yaml", R"y(
behaviour: p
variables:
  n: { type: int, visible_to: owner }
  held: { type: items, initial: herb, visible_to: owner }
  slot: { type: { item: items, count: int }, visible_to: owner }
  line: { type: text, max: 200, visible_to: owner }
  unseen: { type: list, of: int, max: 2 }
  deck: { type: list, of: int, max: 8, initial: [4, 9, 2], visible_to: owner }
  vast: { type: list, of: int, max: 10000, initial: [1], visible_to: owner }
  bag: { type: list, of: { item: items, count: int }, max: 4, visible_to: all }
  tally: { type: map, key: items, of: int, max: 2, visible_to: owner }
define: { worth: sum(s in bag by s.count * s.item.price) }
actions:
  gain(item, count):
    - append: { to: bag, value: { item: item, count: count } }
    - set: { "tally[item]": "tally[item] + count" }
transitions: { when: input.tap.pressed, run: )y" +
                                       actions + " }\n" + rest}})) {
    ground.run(30);
  }

  void tap() {
    player.session.set_button("tap", true);
    player.session.set_button("tap", false);
    ground.run();
  }
  client::Sample predicted() const {
    client::Sample sample;
    EXPECT_TRUE(player.session.sample_player(sample));
    return sample;
  }
  client::Sample confirmed() const {
    return player.session.sample(player.id().number, player.session.complete_tick()).value();
  }

  RoomSimulator ground;
  Player& player = ground.connect({.delay = 2, .is_live = true});
};

client::List variables_of(const client::Sample& sample) {
  client::List values;
  for (std::size_t i = 0; i < sample.variables().size(); ++i) values.push_back(*sample.get(i));
  return values;
}

TEST(DataPrediction, ShowsAtOnceWhatTheServerLaterConfirms) {
  for (const char* actions : {
           "{ append: { to: deck, value: size(deck), at: 1 } }",
           "{ erase: 'deck[0]' }",
           "{ erase: c in deck where c == best(deck) }",
           "{ set: { 'deck[index(deck, 9)]': sum(deck) } }",
           "{ set: { deck: [n, first(c in deck where c > 5)] } }",
           "{ sort: c in deck by c }",
           "{ clear: deck }",
           "{ set: { n: sum(rank in ranks by rank.key) } }",
           "[{ gain: { item: held, count: n + 2 } }, { set: { n: worth } }]",
           "{ for: it in items, do: { gain: { item: it, count: it.price } } }",
           "{ for: 'i, c in deck', do: { for: j in range(2), do: { set: { n: n + c * i + j } } } }",
           "[{ let: { c: 'deck[1]' } }, { set: { slot: { item: held, count: c } } }]",
           "{ set: { line: held.name, held: sword } }",
           "{ set: { n: 'count(c in [1, 2, 3] where contains(deck, c))' } }",
       }) {
    SCOPED_TRACE(actions);
    Collector it{actions};
    ASSERT_TRUE(it.player.session.statistics().is_predicting);
    const client::List before = variables_of(it.predicted());
    it.tap();
    const client::List at_once = variables_of(it.predicted());
    EXPECT_NE(at_once, before);
    EXPECT_EQ(variables_of(it.confirmed()), before);
    for (int tick = 0; tick < 15; ++tick) {
      it.ground.run();
      ASSERT_EQ(variables_of(it.predicted()), at_once);
    }
    EXPECT_EQ(variables_of(it.confirmed()), at_once);
  }
}

TEST(DataPrediction, LeavesToTheServerWhatItCannotKnow) {
  for (const char* actions : {"{ set: { n: held.secret } }", "{ set: { n: size(unseen) + 1 } }",
                              "{ append: { to: deck, value: pick(deck) } }"}) {
    SCOPED_TRACE(actions);
    Collector it{actions};
    const client::List before = variables_of(it.predicted());
    it.tap();
    EXPECT_EQ(variables_of(it.predicted()), before);
    it.ground.run(15);
    EXPECT_NE(variables_of(it.predicted()), before);
    EXPECT_EQ(variables_of(it.predicted()), variables_of(it.confirmed()));
  }
}

TEST(DataPrediction, TimesFromATableNeedNoCorrection) {
  Collector it{"{ clear: bag }", R"(
states:
  Rest:
    transitions: { to: Dash, every: held.delay, cooldown: held.delay * size(deck) }
  Dash:
    do: { move: { direction: [1, 0, 0], speed: 3 } }
    exit: { set: { held: best(it in items where it != held by 1) } }
    transitions: { to: Rest, after: held.delay })"};
  it.ground.run(150);
  EXPECT_THAT(it.ground.world().game().program->kinds[0].left_to_server, testing::IsEmpty());
  EXPECT_GT(it.confirmed().position().x, 3);
  EXPECT_TRUE(it.player.session.statistics().is_predicting);
  EXPECT_EQ(it.player.session.statistics().corrections, 0);
}

TEST(DataPrediction, AProgramThatCouldTakeTooLongIsNotRun) {
  Collector it{"{ for: a in vast, do: { set: { n: n + sum(b in vast by a * b) } } }"};
  it.tap();
  it.ground.run(15);
  EXPECT_FALSE(it.player.session.statistics().is_predicting);
  EXPECT_EQ(it.predicted().get_int("n"), 1);
}

TEST(DataPrediction, ADamagedProgramEndsTheSessionOrIsRun) {
  Collector it{R"y([{ for: it in items, do: { gain: { item: it, count: it.price } } },
                    { sort: s in bag by -s.count }, { erase: c in deck where c > size(bag) },
                    { erase: "tally[held]" }, { set: { "deck[0]": worth, n: "index(deck, 2)" } }])y"};
  const std::string& bytes = it.player.all_bytes;
  Random random{1};
  int predicting = 0;
  for (int round = 0; round < 1500; ++round) {
    std::vector<std::uint8_t> frame{bytes.begin(), bytes.end()};
    frame.resize(it.player.first_frame_bytes);
    frame[random.between(0, std::ssize(frame) - 1)] =
        static_cast<std::uint8_t>(random.between(0, round % 2 == 0 ? 4 : 255));
    client::Session session;
    session.receive(frame, {});
    for (int tick = 0; tick < 4; ++tick) {
      session.set_button("tap", tick % 2 == 1);
      session.update(client::Seconds{tick / 30.0});
    }
    client::Sample sample;
    if (!session.statistics().is_predicting || !session.sample_player(sample)) continue;
    for (std::size_t i = 0; i < sample.variables().size(); ++i) sample.get(i);
    predicting += sample.get_list("bag").value_or(client::List{}).empty() ? 0 : 1;
  }
  EXPECT_GT(predicting, 100) << "too few rounds ran the actions";
}

}  // namespace
}  // namespace statecast::test
