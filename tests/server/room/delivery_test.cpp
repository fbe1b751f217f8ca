// A message arrives once, or comes back as a refusal, however its connection fails.
#include <gmock/gmock.h>

#include "support/room_simulator.h"

namespace statecast::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Delivery : public testing::Test {
 protected:
  Delivery() { ground.run(10); }

  static Content chat() {
    return game_of({{"game.yaml", R"(
game: chat
messages: { say: { with: { digit: { type: int, min: 1, max: 9 } }, per_second: 50 } }
kinds: { p: p.yaml }
players: { kind: p })"},
                    {"p.yaml", R"(
behaviour: p
variables: { said: { type: int, visible_to: all } }
transitions: { event: say, run: { set: { said: said * 10 + event.digit } } })"}});
  }

  void say(int digit) { player->session.send("say", {{"digit", digit}}); }
  void resume() {
    player->stalled = true;
    player->session.lose({client::Reason::ConnectionLost, "cut"},
                         client::Seconds{static_cast<double>(ground.now()) / 30});
    player = &ground.reconnect(*player);
  }
  /// The digits that the server has had, in order.
  std::int64_t said() {
    ground.run(30);
    return player->session.sample(player->id().number, player->session.time())
        ->get_int("said")
        .value();
  }

  RoomSimulator ground{chat()};
  Player& first = ground.connect({.delay = 2, .is_live = true});
  Player* player = &first;
};

TEST_F(Delivery, OneThatWasLostOnTheWayIsSentAgain) {
  say(1);
  ground.run(10);
  player->muted = true;
  say(2);
  say(3);
  ground.run(5);
  resume();
  say(4);
  EXPECT_EQ(said(), 1234);
  EXPECT_THAT(first.refusals, IsEmpty());
}

TEST_F(Delivery, OneWhoseConfirmationWasLostIsNotSentAgain) {
  player->stalled = true;
  say(1);
  ground.run(10);
  resume();
  say(2);
  EXPECT_EQ(said(), 12);
  EXPECT_THAT(first.refusals, IsEmpty());
}

TEST_F(Delivery, ARefusalIsHeardOnceWhetherOrNotItWasLost) {
  say(10);
  ground.run(10);
  player->stalled = true;
  say(0);
  ground.run(10);
  resume();
  EXPECT_EQ(said(), 0);
  EXPECT_THAT(first.refusals, ElementsAre(HasSubstr("at most 9"), HasSubstr("at least 1")));
}

TEST_F(Delivery, ThoseThatWereNeverConfirmedAreRefusedWhenTheSessionEnds) {
  player->muted = true;
  say(1);
  ground.run(5);
  player->session.lose({client::Reason::ConnectionLost, "cut"}, client::Seconds{0.5});
  say(2);
  ground.run(30 * 30);
  EXPECT_NE(player->session.closure(), nullptr);
  EXPECT_THAT(first.refusals,
              ElementsAre(HasSubstr("before the server confirmed"), HasSubstr("not sent")));
}

TEST_F(Delivery, LeavingReportsThoseThatAreStillOnTheWay) {
  player->muted = true;
  say(1);
  ground.run(5);
  player->session.close({client::Reason::Left, ""});
  ground.run();
  EXPECT_THAT(first.refusals, ElementsAre(HasSubstr("before the server confirmed")));
}

TEST_F(Delivery, OneThatWaitsInAPausedRoomIsRefusedWhenTheRoomStops) {
  ground.room().clock().pause();
  say(1);
  ground.run(30);
  ground.endpoint().shut_down();
  ground.run(5);
  EXPECT_THAT(first.refusals,
              ElementsAre("say: the room stopped before it could act on the message"));
}

TEST_F(Delivery, CutsAtAnyMomentLoseAndRepeatNothing) {
  Random random{7};
  std::int64_t expected = 0;
  for (int i = 0; i < 17; ++i) {
    const int digit = 1 + i % 9;
    expected = 10 * expected + digit;
    say(digit);
    (random.between(0, 1) == 0 ? player->muted : player->stalled) = random.between(0, 1) == 0;
    ground.run(random.between(0, 4));
    resume();
    ground.run(random.between(0, 8));
  }
  EXPECT_EQ(said(), expected);
  EXPECT_THAT(first.refusals, IsEmpty());
}

}  // namespace
}  // namespace statecast::test
