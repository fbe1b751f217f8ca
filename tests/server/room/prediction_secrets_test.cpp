// What a client's prediction program holds, and what it leaves to the server.
#include <gmock/gmock.h>

#include "support/room_simulator.h"
#include "tools/prediction_report.h"

namespace statecast::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// One player with this behaviour, 167 ms from the server, whose prediction has settled.
class Solo {
 public:
  explicit Solo(const std::string& behaviour)
      : ground(game_of({{"game.yaml", R"(
game: solo
tuning: { prize: 918273645, stride: 3.25 }
level: { width: 200, depth: 200 }
inputs: { tap: button, move: stick }
events: { draw: { card: int, suit: int } }
kinds: { p: p.yaml }
players: { kind: p, predict: true })"},
                        {"p.yaml", "behaviour: p" + behaviour}})) {
    ground.run(30);
  }

  void tap() {
    player.session.set_button("tap", true);
    player.session.set_button("tap", false);
    ground.run();
  }
  client::Sample shown() const {
    client::Sample sample;
    EXPECT_TRUE(player.session.statistics().is_predicting);
    EXPECT_TRUE(player.session.sample_player(sample));
    return sample;
  }
  std::string_view leaf() const { return shown().leaves().front().name; }
  bool was_sent(Word word) const {
    return player.all_bytes.find({reinterpret_cast<const char*>(&word), sizeof word}) !=
           std::string::npos;
  }
  tools::PredictionReport report() const {
    return tools::report_prediction(ground.world().game()).at(0);
  }
  std::vector<std::string> left_to_server() const {
    std::vector<std::string> messages;
    for (const Diagnostic& each : report().left_to_server) messages.push_back(each.message);
    return messages;
  }

  RoomSimulator ground;
  Player& player = ground.connect({.delay = 2, .is_live = true});
};

TEST(PredictionSecrets, OnlyTheVariablesAndConstantsThatItUsesAreSent) {
  Solo solo{R"(
variables:
  fuel: { type: int, initial: 111222333 }
  hoard: { type: int, initial: 444555666 }
states:
  Rest:
    transitions: { to: Go, when: input.tap.pressed and fuel > 0, run: { set: { hoard: hoard + prize } } }
  Go: { do: { move: { direction: input.move, speed: stride } } })"};
  solo.tap();
  EXPECT_EQ(solo.leaf(), "Go");
  solo.ground.run(30);
  EXPECT_TRUE(solo.was_sent(111222333));
  EXPECT_TRUE(solo.was_sent(Fixed::ratio(13, 4).raw()));
  for (const Word word : {444555666, 918273645, 444555666 + 918273645})
    EXPECT_FALSE(solo.was_sent(word));
  for (const char* name : {"fuel", "hoard", "prize", "stride"})
    EXPECT_THAT(solo.player.all_bytes, Not(HasSubstr(name)));
  EXPECT_THAT(solo.report().variables, ElementsAre("fuel"));
  EXPECT_THAT(solo.report().constants, ElementsAre("stride"));
}

TEST(PredictionSecrets, WhatReadsAVariableForNobodyWaitsForTheServerAndSoDoesItsAlternative) {
  Solo solo{R"(
variables: { code: { type: int, initial: 123456789, visible_to: nobody } }
states:
  Locked:
    transitions:
      - { to: Open, when: input.tap.pressed and code == 123456789 }
      - { to: Jammed, when: input.tap.pressed }
  Open: {}
  Jammed: {})"};
  solo.tap();
  EXPECT_EQ(solo.leaf(), "Locked");
  for (int tick = 0; tick < 30; ++tick, solo.ground.run()) ASSERT_NE(solo.leaf(), "Jammed");
  EXPECT_EQ(solo.leaf(), "Open");
  EXPECT_FALSE(solo.was_sent(123456789));
  EXPECT_THAT(solo.left_to_server(),
              ElementsAre(HasSubstr(R"(reads "code", which is visible to nobody)"),
                          HasSubstr("is the alternative")));
}

TEST(PredictionSecrets, NoSecretGetsOutThroughAListALoopOrAnExchange) {
  for (const char* route : {
           "{ set: { top: 'deck[0]' } }",
           "[{ let: { card: 'deck[0]' } }, { set: { top: card } }]",
           "[{ let: { copy: deck } }, { set: { top: 'copy[0]' } }]",
           "{ for: card in deck, do: { set: { top: card } } }",
           "{ raise: { event: dealt, with: { cards: deck } } }",
           "[{ set: { me: self } }, { exchange: { do: { set: { me.top: 'deck[0]' } } } }]",
       }) {
    Solo solo{std::string{R"(
events: { dealt: { cards: { type: list, of: int, max: 1 } } }
variables:
  deck: { type: list, of: int, max: 1, initial: [123456789], visible_to: nobody }
  top: int
  me: entity
transitions: { event: dealt, run: { set: { top: "event.cards[0]" } } }
states:
  Rest: { transitions: { to: Won, when: input.tap.pressed and top > 5 } }
  Won: {}
enter: )"} + route};
    solo.tap();
    solo.ground.run(30);
    EXPECT_EQ(solo.leaf(), "Won") << route;
    EXPECT_FALSE(solo.was_sent(123456789)) << route;
  }
}

TEST(PredictionSecrets, NoRandomStateIsSentAndNoDrawIsGuessed) {
  Solo solo{R"yaml(
variables: { roll: { type: int, visible_to: owner } }
states:
  Rest: { transitions: { to: Rolled, when: input.tap.pressed } }
  Rolled:
    enter: { set: { roll: "random_int(1, 6)" } }
    transitions: { to: Missed, when: roll == 0 }
  Missed: {})yaml"};
  const auto state = [&] {
    return static_cast<Word>(
        solo.ground.world().population().find(solo.player.id())->actor.random.state());
  };
  const Word before = state();
  solo.tap();
  EXPECT_EQ(solo.shown().get_int("roll"), 0);
  for (int tick = 0; tick < 30; ++tick, solo.ground.run()) ASSERT_EQ(solo.leaf(), "Rolled");
  EXPECT_GT(solo.shown().get_int("roll"), 0);
  EXPECT_NE(state(), before);
  EXPECT_FALSE(solo.was_sent(before) || solo.was_sent(state()));
  EXPECT_THAT(solo.left_to_server(), Contains(HasSubstr("just after the server has set it")));
}

TEST(PredictionSecrets, AWaitingEventCarriesOnlyTheValuesThatItReads) {
  Solo solo{R"(
variables:
  top: { type: int, initial: 777888999, visible_to: nobody }
  suit: { type: int, visible_to: all }
  hand: int
transitions:
  - { when: input.tap.pressed, run: { send: { event: draw, with: { card: top, suit: 3 }, delay: 1s } } }
  - { event: draw, run: { set: { suit: event.suit, hand: event.card } } })"};
  solo.tap();
  solo.ground.run(29);
  EXPECT_EQ(solo.shown().get_int("suit"), 0);
  solo.ground.run();
  EXPECT_EQ(solo.shown().get_int("suit"), 3);
  solo.ground.run(30);
  EXPECT_FALSE(solo.was_sent(777888999));
}

TEST(PredictionSecrets, AVariableThatIsWorkedOutFromASecretIsOneToo) {
  Solo solo{R"(
variables:
  poison: { type: float, initial: 4242, visible_to: nobody }
  fuse: { type: float, initial: 1 }
  copy: float
rates: { fuse: poison }
enter: { send: { event: draw, with: { card: floor(poison) }, delay: 0.1s } }
transitions:
  - { event: draw, run: { set: { copy: event.card } } }
  - { when: fuse < 0 and input.tap.pressed, run: { jump: 1 } }
  - { when: copy < 0, run: { jump: 1 } })"};
  for (const Word word :
       {Fixed::from_int(4242).raw(), Fixed::from_int(4242).raw() / 30, Word{4242}})
    EXPECT_FALSE(solo.was_sent(word));
  EXPECT_THAT(solo.left_to_server(),
              ElementsAre(HasSubstr(R"("fuse", which would give "poison" away)"),
                          HasSubstr(R"("copy", which would give "poison" away)")));
}

TEST(PredictionSecrets, AnEventThatASecretDelaysIsNotShownInAdvance) {
  Solo solo{R"(
variables: { cursed: { type: bool, initial: true, visible_to: nobody } }
states:
  Free:
    transitions:
      - { after: 2 ticks, when: cursed, run: { send: { event: doom, delay: 1234s } } }
      - { to: Dead, event: doom }
  Dead: {})"};
  for (int tick = 0; tick < 30; ++tick)
    EXPECT_FALSE(solo.was_sent(Fixed::from_int(1234 * 30 + tick).raw()));
}

TEST(PredictionSecrets, WhatTheServerMaySetOrSendElsewhereCostsNoCorrection) {
  Solo solo{R"yaml(
variables: { pace: { type: float, initial: 5 }, foe: entity }
update: { find: { sphere: 3, nearest: foe } }
transitions: { every: 600s, run: { set: { pace: "random(4, 6)" } } }
states:
  Free:
    do: { move: { direction: input.move, speed: pace } }
    transitions: { to: Stunned, when: input.tap.pressed and foe == nobody }
  Stunned:
    enter:
      - send: { event: recover, delay: 0.5s }
      - { if: foe != nobody, then: { send: { event: recover, to: foe, delay: 1s } } }
    transitions: { to: Free, event: recover })yaml"};
  solo.player.session.set_stick("move", 1, 0);
  solo.ground.run(10);
  solo.tap();
  EXPECT_EQ(solo.leaf(), "Stunned");
  solo.ground.run(30);
  EXPECT_EQ(solo.leaf(), "Free");
  EXPECT_EQ(solo.player.session.statistics().corrections, 0);
}

TEST(PredictionSecrets, TheReportHasTheConstantsOfBoundsAndRatesAndEachSkippedAction) {
  const Solo solo{R"yaml(
variables: { energy: { type: float, max: prize } }
rates: { energy: stride }
transitions:
  - { when: input.tap.pressed and energy > 1, run: { choose: [{ run: { jump: 1 } }, { run: { jump: 2 } }] } }
  - { when: input.tap.released, run: { send: { event: go, delay: "random(1, 2)" } } }
  - { when: energy > 2, run: { jump: 1 } })yaml"};
  EXPECT_THAT(solo.report().constants, ElementsAre("prize", "stride"));
  EXPECT_THAT(solo.left_to_server(), ElementsAre(HasSubstr("choose"), HasSubstr("send")));
}

TEST(PredictionSecrets, AStateThatASecretHoldsIsNotLeftByALaterTransition) {
  Solo solo{R"(
variables: { cursed: { type: bool, initial: true, visible_to: nobody } }
transitions:
  - { to: Frozen, when: cursed }
  - { to: Walk, when: length(input.move) > 0.5 }
states:
  Frozen: {}
  Walk: { do: { move: { direction: input.move, speed: 3 } } })"};
  solo.player.session.set_stick("move", 1, 0);
  for (int tick = 0; tick < 30; ++tick, solo.ground.run()) ASSERT_EQ(solo.leaf(), "Frozen");
  EXPECT_EQ(solo.player.session.statistics().corrections, 0);
}

TEST(PredictionSecrets, APlayerThatOnlyTheServerCanSteerCoasts) {
  Solo solo{R"(
variables: { pace: { type: float, initial: 2, visible_to: nobody } }
do: { move: { direction: 'vector(1, 0, 0)', speed: pace } })"};
  for (int tick = 0; tick < 30; ++tick) {
    const double x = solo.shown().position().x;
    solo.ground.run();
    ASSERT_NEAR(solo.shown().position().x - x, 2.0 / 30, 0.02);
  }
  EXPECT_THAT(solo.left_to_server(), ElementsAre(HasSubstr(R"("move" reads "pace")")));
  EXPECT_THAT(solo.report().variables, IsEmpty());
}

TEST(PredictionSecrets, AGameThatDoesNotOptInSendsNoProgram) {
  RoomSimulator crowd{example("crowd", {{"guards", "10"}})};
  const Player& player = crowd.connect({.is_live = true});
  crowd.run(10);
  EXPECT_FALSE(player.session.statistics().is_predicting);
  const std::vector<std::uint8_t> bytes{player.all_bytes.begin(), player.all_bytes.end()};
  EXPECT_EQ(wire::read_frame(bytes)->manifest()->program(), nullptr);
}

}  // namespace
}  // namespace statecast::test
