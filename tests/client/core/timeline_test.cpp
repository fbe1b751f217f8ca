#include "client/core/frames.h"
#include "statecast/random.h"

namespace statecast::client {
namespace {

/// Runs a 10 Hz server, and a game that draws 100 times a second.
class Timeline : public JoinedSession {
 protected:
  using JoinedSession::JoinedSession;

  void draw_for(int frames, bool server_runs = true, int most_jitter_frames = 0) {
    for (int i = 0; i < frames; ++i) {
      const Seconds now{++frames_ / 100.0};
      if (server_runs && ++server_frames_ % 10 == 0) {
        arrival_ = frames_ + random_.between(0, most_jitter_frames);
      }
      if (frames_ == arrival_) receive({.tick = server_frames_ / 10}, now);
      const double before = session.time();
      session.update(now);
      steps.push_back(session.time() - before);
    }
  }
  /// The server stands on the tick that it last sent, and sends heartbeats.
  void draw_paused_for(int frames) {
    for (int i = 0; i < frames; i += 25) {
      receive({.tick = server_frames_ / 10, .paused = true}, Seconds{frames_ / 100.0});
      draw_for(25, false);
    }
  }
  double lag() const { return server_frames_ / 10.0 - session.time(); }

  std::vector<double> steps;

 private:
  Random random_{1};
  int frames_ = 0;
  Word arrival_ = 0;
  std::uint32_t server_frames_ = 0;
};

TEST_F(Timeline, TrailsTheServerByTheSendIntervalAndTwoTicks) {
  draw_for(205);
  EXPECT_NEAR(lag(), 3, 1e-6);
  EXPECT_EQ(session.complete_tick(), 20U);
}

TEST_F(Timeline, KeepsAnEvenPaceThroughJitter) {
  draw_for(100);
  steps.clear();
  draw_for(3000, true, 9);
  EXPECT_THAT(steps, testing::Each(testing::DoubleNear(0.1, 0.01)));
  EXPECT_NEAR(lag(), 3, 0.5);
}

TEST_F(Timeline, StopsJustPastAHeartbeatAndRecoversWithoutGoingBack) {
  draw_for(100);
  draw_for(300, false);
  EXPECT_EQ(session.time(), 10 + 3 + 1);
  draw_for(400);
  EXPECT_NEAR(lag(), 3, 0.1);
  EXPECT_THAT(steps, testing::Each(testing::Ge(0)));
}

TEST_F(Timeline, StopsOnThePausedTickAndResumesAtAnEvenPace) {
  draw_for(100);
  steps.clear();
  draw_paused_for(75);
  EXPECT_TRUE(session.is_paused());
  EXPECT_EQ(session.time(), 10);
  draw_for(45);
  EXPECT_FALSE(session.is_paused());
  EXPECT_NEAR(lag(), 3, 1e-6);
  EXPECT_THAT(steps, testing::Each(testing::DoubleNear(0.05, 0.05 + 1e-6)));
}

TEST_F(Timeline, FollowsAServerThatLosesTime) {
  for (int second = 0; second < 30; ++second) {
    draw_for(95);
    draw_for(5, false);
  }
  EXPECT_NEAR(lag(), 2, 1);
}

TEST_F(Timeline, JumpsWhenFarBehind) {
  draw_for(100);
  receive({.tick = 500}, Seconds{1});
  session.update(Seconds{1});
  EXPECT_NEAR(session.time(), 497, 1e-6);
}

class TimelineWithOwnDelay : public Timeline {
 protected:
  TimelineWithOwnDelay() : Timeline({.interpolation_delay = 7.5}) {}
};

TEST_F(TimelineWithOwnDelay, TrailsByThat) {
  draw_for(300);
  EXPECT_NEAR(lag(), 7.5, 1e-6);
}

}  // namespace
}  // namespace statecast::client
