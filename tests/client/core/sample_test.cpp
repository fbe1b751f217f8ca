#include <cmath>

#include "client/core/frames.h"
#include "core/text.h"

namespace statecast::client {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::FieldsAre;

class Sampling : public JoinedSession {
 protected:
  Sampling() { receive(guard_enters(10)); }

  static auto clip(std::string_view name, double time, double weight) {
    return FieldsAre(name, DoubleNear(time, 1e-4), DoubleNear(weight, 1e-4), testing::_, testing::_,
                     name, false, false, -1);
  }
  static wire::Movement facing(std::uint32_t tick, std::uint16_t yaw, std::int16_t rate) {
    return {guard, tick, 0, 0, 0, 0, 0, 0, yaw, rate, false};
  }
};

TEST_F(Sampling, ManifestDescribesTheGame) {
  EXPECT_THAT(*session.game(), FieldsAre("yard", 10, 1, 3, guard, 0, false, 50, 0.125, 2,
                                         testing::AllOf(testing::Field(&LevelInfo::width, 80),
                                                        testing::Field(&LevelInfo::depth, 60)),
                                         testing::Contains(FieldsAre("move", ControlType::Stick)),
                                         testing::SizeIs(2), testing::SizeIs(3), testing::SizeIs(3),
                                         testing::IsEmpty()));
}

TEST_F(Sampling, EmptyOutsideTheVisit) {
  receive({.tick = 15, .leaves = {{guard, 15}}});
  EXPECT_EQ(at(10).kind(), "guard");
  EXPECT_TRUE(session.sample(guard, 14.99));
  for (const double time : {9.99, 15.0, -1.0, 1e300, std::nan("")}) {
    EXPECT_FALSE(session.sample(guard, time)) << time;
  }
  EXPECT_FALSE(session.sample(guard + 1, 12));
}

TEST_F(Sampling, PositionRunsOnFromTheLatestMovement) {
  receive({.tick = 12, .movements = {{guard, 12, 1000, 2000, 3000, 100, -200, 50, 0, 0, false}}});
  EXPECT_THAT(at(17).position(), FieldsAre(1.5, 1, 3.25));
  EXPECT_DOUBLE_EQ(at(12.5).position().x, 1.05);
}

TEST_F(Sampling, CorrectionIsSpreadOverTheTickBeforeIt) {
  receive({.tick = 13, .movements = {movement(11, 0, 10), movement(13, 3)}});
  EXPECT_DOUBLE_EQ(at(12).position().x, 1);
  EXPECT_DOUBLE_EQ(at(12.5).position().x, 2);
  EXPECT_DOUBLE_EQ(at(13).position().x, 3);
}

TEST_F(Sampling, TeleportIsNeverSlidInto) {
  receive({.tick = 13,
           .movements = {movement(11, 0, 10), movement(13, 500, 0, true), movement(13, 501)}});
  EXPECT_DOUBLE_EQ(at(12.5).position().x, 1.5);
  EXPECT_DOUBLE_EQ(at(13).position().x, 501);
}

TEST_F(Sampling, YawTurnsTheShortWayAndWraps) {
  receive({.tick = 12, .movements = {facing(11, 57'344, 0), facing(12, 8192, -900)}});
  EXPECT_DOUBLE_EQ(at(11).yaw(), 315);
  EXPECT_DOUBLE_EQ(at(11.25).yaw(), 337.5);
  EXPECT_DOUBLE_EQ(at(11.75).yaw(), 22.5);
  EXPECT_DOUBLE_EQ(at(13).yaw(), 315);
}

TEST_F(Sampling, StateEndsItsSiblingsButNotAParallelRegion) {
  receive({.tick = 16,
           .states = {{guard, 12, fight},
                      {guard, 12, legs},
                      {guard, 12, stand},
                      {guard, 12, arms},
                      {guard, 12, rest},
                      {guard, 14, chase},
                      {guard, 16, dead}}});
  EXPECT_THAT(at(11.9).leaves(), ElementsAre(ActiveState{"Patrol", 0}));
  EXPECT_THAT(at(12).leaves(), ElementsAre(ActiveState{"Stand", 12}, ActiveState{"Rest", 12}));
  EXPECT_THAT(at(14).leaves(), ElementsAre(ActiveState{"Chase", 14}, ActiveState{"Rest", 12}));
  EXPECT_EQ(at(14).state("Fight"), (ActiveState{"Fight", 12}));
  EXPECT_EQ(at(14).state("Alive"), (ActiveState{"Alive", 0}));
  EXPECT_THAT(at(16).leaves(), ElementsAre(ActiveState{"Dead", 16}));
  EXPECT_FALSE(at(16).state("Alive"));
  EXPECT_FALSE(at(16).state("Arms"));
}

TEST_F(Sampling, EnteringAStateAgainRestartsIt) {
  receive({.tick = 12, .states = {{guard, 12, patrol}, {guard, 12, patrol}}});
  EXPECT_THAT(at(11).leaves(), ElementsAre(ActiveState{"Patrol", 0}));
  EXPECT_THAT(at(12).leaves(), ElementsAre(ActiveState{"Patrol", 12}));
}

TEST_F(Sampling, VariablesAreReadByNameAndType) {
  TestFrame frame{.tick = 11,
                  .values = {{guard, 11, one / 2, 0, speed_word},
                             {guard, 11, -3, 0, coins_word},
                             {guard, 11, 1, 0, armed_word},
                             {guard, 11, 77, 0, mood_word},
                             {guard, 11, 2 * one, 0, home_word + 2},
                             {guard, 11, 42, 0, target_word}}};
  std::uint16_t word = name_word;
  for (const Word part : pack_text("Åsa the Bold"))
    frame.values.push_back({guard, 11, part, 0, word++});
  receive(frame);

  const Sample sample = at(11);
  EXPECT_EQ(sample.get_float("Speed"), 0.5);
  EXPECT_EQ(sample.get_int("coins"), -3);
  EXPECT_EQ(sample.get_bool("armed"), true);
  EXPECT_EQ(sample.get_enum("mood"), "angry");
  EXPECT_EQ(sample.get_vector("home"), (Vector{0, 0, 2}));
  EXPECT_EQ(sample.get_entity("target"), 42U);
  EXPECT_EQ(sample.get_text("name"), "Åsa the Bold");
  EXPECT_THAT(sample.variables()[2], FieldsAre("coins", VariableType::Int));
  EXPECT_FALSE(sample.get_float("coins"));
  EXPECT_FALSE(sample.get_float("nothing"));
  EXPECT_EQ(at(10).get_enum("mood"), "calm");
  EXPECT_FALSE(Sample{}.get_float("Speed"));
}

TEST_F(Sampling, RampsStopAtTheirBoundsAndOnlyFloatsAreSmooth) {
  receive(
      {.tick = 11,
       .values = {{guard, 11, 90 * one, 4 * one, health_word}, {guard, 11, 0, 10, coins_word}}});
  EXPECT_EQ(at(12.5).get_float("health"), 96);
  EXPECT_EQ(at(12.5).get_int("coins"), 10);
  EXPECT_EQ(at(14).get_float("health"), 100);
}

TEST_F(Sampling, TriggerIsTrueForItsTickAlone) {
  receive({.tick = 12, .values = {{guard, 12, 1, 0, attack_word}}});
  EXPECT_EQ(at(11.9).get_bool("Attack"), false);
  EXPECT_EQ(at(12.9).get_bool("Attack"), true);
  EXPECT_EQ(at(13).get_bool("Attack"), false);
}

TEST_F(Sampling, BlendFollowsItsParameter) {
  receive({.tick = 12, .values = {{guard, 12, one / 2, 0, speed_word}}});
  EXPECT_THAT(at(11).layers()[0].clips, ElementsAre(clip("idle", 0.1, 1)));
  EXPECT_THAT(at(12.5).layers()[0].clips,
              ElementsAre(clip("idle", 0.25, 0.75), clip("walk", 0.5, 0.25)));
}

TEST_F(Sampling, LateJoinerSeesFadeInProgress) {
  TestFrame frame = guard_enters(21);
  frame.tracks = {{guard, 20, 20, 0, 10 * one, one, 4 * one, strike_state, 0, 0},
                  {guard, 20, 20, 9 * one, 10 * one, one, one, move_state, 0, 1}};
  receive({.tick = 11, .leaves = {{guard, 11}}});
  receive(frame);
  EXPECT_THAT(at(23).layers(),
              ElementsAre(FieldsAre("Base", "Strike", "Strike", 20, 4,
                                    ElementsAre(clip("slash", 0.3, 0.75), clip("idle", 0.2, 0.25)),
                                    1, false, nullptr, false)));
  EXPECT_DOUBLE_EQ(at(23).layers()[0].clips[0].length, 1);
  EXPECT_THAT(at(40).layers()[0].clips, ElementsAre(clip("slash", 1, 1)));
}

TEST_F(Sampling, EarlierVisitOutlastsAReturn) {
  receive({.tick = 12, .states = {{guard, 11, dead}}, .leaves = {{guard, 12}}});
  receive(guard_enters(14));
  EXPECT_TRUE(at(11).state("Dead"));
  EXPECT_FALSE(session.sample(guard, 13));
  EXPECT_TRUE(at(14).state("Patrol"));
}

TEST_F(Sampling, HistoryLastsTwoSecondsHoweverLongTheVisit) {
  // More changes than a history can hold at once.
  for (std::uint32_t tick = 11; tick <= 70'000; ++tick) {
    receive({.tick = tick, .values = {{guard, tick, tick, 0, coins_word}}});
    session.advance_to(tick);
  }
  EXPECT_EQ(session.closure(), nullptr);
  EXPECT_EQ(at(69'980).get_int("coins"), 69'980);
  EXPECT_EQ(at(69'980).state("Patrol"), (ActiveState{"Patrol", 0}));
  EXPECT_FALSE(session.sample(guard, 69'979));
}

TEST_F(Sampling, ReusedSampleKeepsItsMemoryButNothingElse) {
  receive({.tick = 11,
           .enters = {{8, 11, crate_kind, 0, 0}},
           .movements = {{8, 11, 0, 0, 0, 0, 0, 0, 0, 0, false}}});
  Sample sample;
  ASSERT_TRUE(session.sample(guard, 11, sample));
  const ClipSample* clips = sample.layers()[0].clips.data();

  ASSERT_TRUE(session.sample(8, 11, sample));
  EXPECT_TRUE(sample.layers().empty());
  EXPECT_TRUE(sample.leaves().empty());
  EXPECT_FALSE(sample.state("Alive"));
  EXPECT_FALSE(sample.get_float("Speed"));

  ASSERT_TRUE(session.sample(guard, 12, sample));
  EXPECT_EQ(sample.layers()[0].clips.data(), clips);
}

}  // namespace
}  // namespace statecast::client
