#include <cmath>

#include "client/core/frames.h"

namespace statecast::client {
namespace {

class Sending : public JoinedSession {
 protected:
  using JoinedSession::JoinedSession;

  const wire::Input* poll(double seconds) {
    const auto message = session.poll_message(Seconds{seconds});
    return message.empty() ? nullptr : wire::read_client_message(message)->input();
  }

  /// How many inputs ten seconds bring.
  int count_inputs(int polls_per_second, bool wiggle) {
    int inputs = 0;
    for (int i = 0; i < 10 * polls_per_second; ++i) {
      if (wiggle) session.set_axis("lean", std::sin(i));
      if (poll(static_cast<double>(i) / polls_per_second) != nullptr) ++inputs;
    }
    return inputs;
  }
};

TEST(Handshake, NothingFollowsHelloUntilTheManifestArrives) {
  Session session;
  const wire::ClientMessage* first = wire::read_client_message(session.poll_message({}));
  ASSERT_NE(first, nullptr);
  EXPECT_EQ(first->hello()->protocol(), wire::protocol_version);
  EXPECT_FALSE(session.set_button("jump", true));
  EXPECT_TRUE(session.poll_message(Seconds{2}).empty());
}

TEST_F(Sending, ControlsGoToThePlacesInTheManifest) {
  session.advance_to(12.7);
  EXPECT_TRUE(session.set_stick("move", 0.25, -3));
  EXPECT_TRUE(session.set_axis("lean", std::nan("")));
  EXPECT_TRUE(session.set_button("run", true));
  const wire::Input* input = poll(0);
  EXPECT_EQ(input->sequence(), 1U);
  EXPECT_EQ(input->view_tick(), 12U);
  EXPECT_EQ(wire::to_input_state(*input),
            (InputState{.axes = {0, 2500, -10'000}, .held = 8, .pressed = 8}));
}

TEST_F(Sending, AnglesPointsAndEntitiesGoToTheNumbers) {
  EXPECT_TRUE(session.set_angle("aim", -90.5));
  EXPECT_TRUE(session.set_point("goal", {1.5, -0.0004, -2}));
  EXPECT_TRUE(session.set_entity("foe", UINT32_MAX));
  EXPECT_EQ(wire::to_input_state(*poll(0)), (InputState{.numbers = {269'500, 1500, 0, -2000, -1}}));
}

TEST_F(Sending, AnyAngleIsWrappedIntoOneTurn) {
  const std::vector<std::pair<double, int>> cases{{725, 5000},       {359.9999, 0}, {-360, 0},
                                                  {0x1p70, 304'000}, {INFINITY, 0}, {NAN, 0}};
  double seconds = 0;
  for (const auto& [degrees, expected] : cases) {
    session.set_angle("aim", degrees);
    EXPECT_EQ(wire::to_input_state(*poll(++seconds)).numbers[0], expected) << degrees;
  }
}

TEST_F(Sending, AnyPointIsHeldWithinTheLargestWorld) {
  session.set_point("goal", {1e300, NAN, -INFINITY});
  EXPECT_EQ(wire::to_input_state(*poll(0)),
            (InputState{.numbers = {0, 20'000'000, 0, -20'000'000}}));
}

TEST_F(Sending, UnknownOrMistypedControlIsRefused) {
  EXPECT_FALSE(session.set_button("fly", true));
  EXPECT_FALSE(session.set_axis("move", 1));
  EXPECT_FALSE(session.set_stick("lean", 1, 1));
  EXPECT_FALSE(session.set_angle("foe", 1));
  EXPECT_FALSE(session.set_point("aim", {1, 1, 1}));
  EXPECT_FALSE(session.set_entity("goal", guard));
  EXPECT_EQ(wire::to_input_state(*poll(0)), InputState{});
}

TEST_F(Sending, TapBetweenTwoInputsIsSentOnce) {
  poll(0);
  session.set_button("jump", true);
  EXPECT_EQ(poll(0.01), nullptr);
  session.set_button("jump", false);
  EXPECT_EQ(wire::to_input_state(*poll(0.1)), (InputState{.pressed = 1, .released = 1}));
  const wire::Input* next = poll(1);
  EXPECT_EQ(next->sequence(), 3U);
  EXPECT_EQ(wire::to_input_state(*next), InputState{});
}

TEST_F(Sending, FastGameSendsOneInputPerTick) { EXPECT_NEAR(count_inputs(240, true), 100, 1); }

TEST_F(Sending, IdleGameKeepsTheConnectionAlive) { EXPECT_NEAR(count_inputs(60, false), 20, 1); }

class SendingOnEveryTick : public Sending {
 protected:
  SendingOnEveryTick() : Sending({.input_on_every_tick = true}) {}
};

TEST_F(SendingOnEveryTick, PollingOncePerTickMissesNone) {
  EXPECT_EQ(count_inputs(10, false), 100);
}

}  // namespace
}  // namespace statecast::client
