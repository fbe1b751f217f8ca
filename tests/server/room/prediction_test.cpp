// A client that runs its own player ahead of the server.
#include <gmock/gmock.h>

#include "model/bot.h"
#include "model/program.h"
#include "statecast/arguments.h"
#include "support/room_simulator.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

/// A round trip of five ticks, which is 167 ms.
constexpr LinkOptions far_away{.delay = 2, .is_live = true};

client::Sample predicted(const Player& player) {
  client::Sample sample;
  if (!player.session.sample_player(sample)) throw std::logic_error{"there is no player to sample"};
  return sample;
}

double distance_from_truth(const RoomSimulator& ground, const Player& player) {
  const client::Vector truth =
      ExpectedSample{ground.world(), *ground.world().population().find(player.id())}.position;
  const client::Vector at = predicted(player).position();
  return std::hypot(at.x - truth.x, at.y - truth.y, at.z - truth.z);
}

void play_at_random(RoomSimulator& ground, Player& player, Ticks ticks) {
  const std::vector<Control>& controls = ground.world().game().controls;
  for (Bot bot{5, 30}; ticks > 0; --ticks, ground.run()) {
    const InputState& input = bot.next(controls);
    for (const auto& [name, type, index] : controls) {
      if (type == Control::Type::Button && name != "go")
        player.session.set_button(name, (input.held >> index & 1) != 0);
      if (type == Control::Type::Stick)
        player.session.set_stick(name, input.axes[index] / 1e4, input.axes[index + 1] / 1e4);
      if (type == Control::Type::Angle) player.session.set_angle(name, input.numbers[index] / 1e3);
    }
  }
}

Content quiet_keep() { return example("keep", {{"guard.sight", "0"}, {"captain.sight", "0"}}); }

TEST(Prediction, ThePlayerAnswersWithinATickWhileTheServerHasYetToHear) {
  RoomSimulator ground{quiet_keep()};
  Player& player = ground.connect(far_away);
  ground.run(60);
  ASSERT_TRUE(player.session.statistics().is_predicting);
  EXPECT_NEAR(player.session.statistics().round_trip.count(), 0.15, 0.035);
  const double z = predicted(player).position().z;

  player.session.set_stick("move", 0, 1);
  ground.run();
  EXPECT_TRUE(predicted(player).state("Walk"));
  EXPECT_EQ(predicted(player).layers()[0].state, "Walk");
  ground.run();
  EXPECT_GT(predicted(player).position().z, z);
  EXPECT_EQ(ground.world().population().find(player.id())->actor.body.segment.velocity,
            Vec3Packed{});
}

TEST(Prediction, NothingIsCorrectedWhileNothingElseTouchesThePlayer) {
  for (const Content& content : {quiet_keep(), example("dungeon")}) {
    RoomSimulator ground{content};
    Player& player = ground.connect(far_away);
    ground.run(10);
    play_at_random(ground, player, 900);
    EXPECT_TRUE(player.session.statistics().is_predicting);
    EXPECT_EQ(player.session.statistics().corrections, 0) << content.game->name;
    EXPECT_THAT(player.take_log(player.id()), HasSubstr("Attack"));
    player.session.set_stick("move", 0, 0);
    ground.run(45);
    EXPECT_LT(distance_from_truth(ground, player), 0.002);
  }
}

TEST(Prediction, TheClocksAllowForJitter) {
  RoomSimulator ground{quiet_keep()};
  Player& player = ground.connect({.delay = 2, .jitter = 3, .is_live = true});
  play_at_random(ground, player, 90);
  const std::uint64_t while_settling = player.session.statistics().corrections;
  play_at_random(ground, player, 600);
  EXPECT_EQ(player.session.statistics().corrections, while_settling);
  EXPECT_GT(player.session.statistics().interpolation_delay, 4);
  EXPECT_LE(player.session.time(), player.session.complete_tick());
}

TEST(Prediction, ATapThatComesLateIsPredictedOnce) {
  RoomSimulator ground{
      game_of({{"game.yaml",
                "{ game: g, inputs: { tap: button }, kinds: { p: p.yaml }, players: { kind: p, "
                "predict: true } }"},
               {"p.yaml",
                "{ behaviour: p, variables: { taps: { type: int, visible_to: all } }, transitions: "
                "{ when: input.tap.pressed, run: { set: { taps: taps + 1 } } } }"}})};
  Player& player = ground.connect(far_away);
  ground.run(60);
  player.set_delay(8);
  player.session.set_button("tap", true);
  for (int tick = 0; tick < 90; ++tick) {
    ground.run();
    ASSERT_EQ(predicted(player).get_int("taps"), 1) << tick;
  }
}

TEST(Prediction, AKnockFromTheServerIsEasedInAndEndsExactly) {
  RoomSimulator ground{example("dungeon")};
  Player& player = ground.connect(far_away);
  ground.run(60);
  const Word push = Fixed::from_int(8).raw();
  ground.room().order({Order::Type::SendEvent, player.id(), "hurt", {Fixed::one().raw(), push}});
  const double start = predicted(player).position().x;
  for (int tick = 0; tick < 60; ++tick) {
    const double x = predicted(player).position().x;
    ground.run();
    EXPECT_LT(std::abs(predicted(player).position().x - x), 0.6)
        << "it is 1.3 m behind when it hears";
  }
  EXPECT_EQ(player.session.statistics().corrections, 1);
  EXPECT_GT(predicted(player).position().x, start + 1.4);
  EXPECT_LT(distance_from_truth(ground, player), 0.002);
}

TEST(Prediction, ItStopsForAPauseAndStartsAgainAfterIt) {
  RoomSimulator ground{quiet_keep()};
  Player& player = ground.connect(far_away);
  player.session.set_stick("move", 1, 0);
  ground.run(30);
  ground.room().clock().pause();
  ground.run(30 * 20);
  EXPECT_FALSE(player.session.statistics().is_predicting);
  ground.room().clock().resume();
  ground.run(10);
  play_at_random(ground, player, 90);
  EXPECT_TRUE(player.session.statistics().is_predicting);
  EXPECT_EQ(player.session.statistics().corrections, 0);
}

TEST(Prediction, EveryPredictedPartRunsAsItDoesOnTheServer) {
  RoomSimulator ground{acrobat()};
  EXPECT_THAT(ground.world().game().program->kinds.at(0).left_to_server, testing::IsEmpty());
  Player& player = ground.connect(far_away);
  ground.run(10);
  play_at_random(ground, player, 1500);
  EXPECT_GT(predicted(player).get_int("tricks"), 4);
  EXPECT_EQ(player.session.statistics().corrections, 0);
}

TEST(Prediction, TheStartersPlayerAttacksInMidStrideAndIsNotPulledBack) {
  RoomSimulator ground{example("starter")};
  Player& player = ground.connect(far_away);
  ground.run(30);
  player.session.set_stick("move", 0, -1);
  ground.run(10);
  player.session.set_button("attack", true);
  ground.run();
  EXPECT_TRUE(predicted(player).state("Attack"));
  for (int tick = 0; tick < 30; ++tick) {
    const double z = predicted(player).position().z;
    ground.run();
    ASSERT_LE(predicted(player).position().z, z);
  }
  EXPECT_EQ(player.session.statistics().corrections, 0);
}

TEST(Prediction, AGamesOwnActionsAndActivitiesAreLeftToTheServer) {
  Vocabulary vocabulary = Vocabulary::standard();
  vocabulary.add(ActionPart{"leap", "", {}, [](Arguments&) -> Action {
                              return [](Self& self) { self.teleport({Fixed::one(), {}, {}}, {}); };
                            }});
  vocabulary.add(
      ActivityPart{"brood", "", {}, [](Arguments&) { return std::make_unique<const Activity>(); }});
  const auto load = [&](const std::string& player) {
    return game_of(
        {{"game.yaml", "{ game: g, kinds: { p: p.yaml }, players: { kind: p, predict: true } }"},
         {"p.yaml", player}},
        {}, vocabulary);
  };
  RoomSimulator ground{load("{ behaviour: p, do: brood, transitions: { after: 1s, run: leap } }")};
  const Player& player = ground.connect(far_away);
  ground.run(90);
  EXPECT_EQ(player.session.statistics().corrections, 1);
  EXPECT_EQ(predicted(player).position().x, 1);
}

TEST(Prediction, AClientThatDoesNotPredictStillKnowsItsRoundTrip) {
  RoomSimulator ground{example("crowd", {{"guards", "10"}})};
  Player& player = ground.connect(far_away);
  ground.run(30);
  player.set_delay(6);
  ground.run(30 * 15);
  EXPECT_FALSE(player.session.statistics().is_predicting);
  EXPECT_NEAR(player.session.statistics().round_trip.count(), 0.41, 0.04);
}

}  // namespace
}  // namespace statecast::test
