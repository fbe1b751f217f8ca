// How a session reads strides, moves, repeats and arrivals.
#include "client/core/frames.h"

namespace statecast::client {
namespace {

using testing::ElementsAre;

class ShortFormReading : public JoinedSession {
 protected:
  ShortFormReading() {
    receive(guard_enters(10));
    session.advance_to(10);
    heard();
  }

  static constexpr std::uint16_t facing_x = 16'384;
};

TEST_F(ShortFormReading, AStrideGoesAlongItsYawAndBringsItsPatternsRecords) {
  receive(
      {.tick = 12,
       .patterns = {{1,
                     200,
                     {dead},
                     {{2 * one, 0, speed_word}},
                     {{0, 20 * one, one, 0, move_state, 0, 0, wire::Timing::Looped, 0, false}}}},
       .strides = {{guard_handle, 500, 65'036, facing_x, 1, 12}}});
  session.advance_to(12);
  EXPECT_THAT(heard(), ElementsAre("12 leaf Dead", "12 change Speed"));
  EXPECT_DOUBLE_EQ(at(13).position().x, 0.7);
  EXPECT_DOUBLE_EQ(at(13).position().z, -0.5);
  EXPECT_DOUBLE_EQ(at(13).yaw(), 90);
  EXPECT_EQ(at(12).get_float("Speed"), 2);
  EXPECT_DOUBLE_EQ(at(12).layers()[0].clips[0].phase, 0.2) << "as at the old length";
}

TEST_F(ShortFormReading, LongAndShortFormsApplyInTheOrderOfTheirTicks) {
  receive({.tick = 14,
           .movements = {movement(12, 100, 0, true)},
           .states = {{guard, 11, dead}, {guard, 13, dead}},
           .patterns = {{1, 0, {alive, patrol}}},
           .strides = {{guard_handle, 1000, 0, 0, 0, 11}, {guard_handle, 36'464, 0, 0, 0, 14}},
           .moves = {{guard_handle, 35'464, 0, 0, 0, 0, 0, 0, 0, 0, 13}},
           .repeats = {{guard_handle, 1, 12}}});
  session.advance_to(14);
  EXPECT_THAT(heard(),
              ElementsAre("11 leaf Dead", "12 state Alive", "12 leaf Patrol", "13 leaf Dead"));
  EXPECT_DOUBLE_EQ(at(11).position().x, 1);
  EXPECT_DOUBLE_EQ(at(13).position().x, 101);
  EXPECT_DOUBLE_EQ(at(14).position().x, 102);
}

TEST_F(ShortFormReading, AnArrivalTakesTheTicksOfItsSnapshotFromTheFrame) {
  receive({.tick = 11,
           .patterns = {{1,
                         0,
                         {alive, patrol},
                         {{9, 0, coins_word}},
                         {{0, 10 * one, one, 0, strike_state, 0, 0, {}, 0, false}}}},
           .arrivals = {{8, guard, 1, 70'000, 0, 0, 100, 0, 0, 0, 0, guard_kind, 9, 1, 11}},
           .times = {2, 4, 9, 7, 2 * one}});
  const Sample sample = session.sample(8, 11).value();
  EXPECT_DOUBLE_EQ(sample.position().x, 71);
  EXPECT_EQ(sample.owner(), guard);
  EXPECT_EQ(sample.state("Alive")->entered, 2);
  EXPECT_EQ(sample.state("Patrol")->entered, 4);
  EXPECT_EQ(sample.get_int("coins"), 9);
  EXPECT_EQ(sample.layers()[0].entered, 7);
  EXPECT_DOUBLE_EQ(sample.layers()[0].clips[0].phase, 0.4);
}

TEST_F(ShortFormReading, AFrameThatOvertakesMovesOnlyWhatItsHandlesStillMean) {
  const auto preview = [&](wire::Stride stride) {
    session.preview(TestFrame{.tick = 15, .strides = {stride}}.bytes(), {});
    return at(15).position().x;
  };
  receive({.tick = 11, .leaves = {{guard, 11}}});
  TestFrame back = guard_enters(12);
  back.enters = {{guard, 12, guard_kind, 4, 0}};
  receive(back);
  EXPECT_DOUBLE_EQ(preview({guard_handle, 1000, 0, 0, 0, 15}), 0) << "the handle of an old visit";
  EXPECT_DOUBLE_EQ(preview({4, 1000, 0, 0, 1, 15}), 0) << "a pattern that is yet to come";
  EXPECT_DOUBLE_EQ(preview({4, 1000, 0, 0, 0, 15}), 1);
  EXPECT_EQ(session.closure(), nullptr);
}

TEST_F(ShortFormReading, AStrideThatOvertakesKeepsTheHeightOfAMoveThatOvertookBeforeIt) {
  session.preview(
      TestFrame{.tick = 13, .moves = {{guard_handle, 0, 400, 0, 0, 0, 0, 0, 0, 0, 13}}}.bytes(),
      {});
  session.preview(TestFrame{.tick = 15, .strides = {{guard_handle, 1000, 0, 0, 0, 15}}}.bytes(),
                  {});
  EXPECT_DOUBLE_EQ(at(15).position().x, 1);
  EXPECT_DOUBLE_EQ(at(15).position().y, 0.4);
}

TEST_F(ShortFormReading, AFrameThatOvertakesDoesNotTrustAPatternThatHasBeenIdle) {
  const auto preview = [&](std::uint32_t tick) {
    const wire::Stride stride{guard_handle, 1000, 0, 0, 1, static_cast<std::uint8_t>(tick)};
    session.preview(TestFrame{.tick = tick, .strides = {stride}}.bytes(), {});
    return at(tick).position().x;
  };
  receive({.tick = 11, .patterns = {{1, 0, {dead}}}, .repeats = {{guard_handle, 1, 11}}});
  receive({.tick = 260});
  EXPECT_DOUBLE_EQ(preview(12 + wire::short_form_ticks), 0);
  EXPECT_DOUBLE_EQ(preview(11 + wire::short_form_ticks), 1);
}

}  // namespace
}  // namespace statecast::client
