#include "client/core/frames.h"

namespace statecast::client {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using Hearing = JoinedSession;

TEST_F(Hearing, EachCallbackWaitsForItsTickAndFiresOnce) {
  receive(guard_enters(10));
  receive({.tick = 14,
           .states = {{guard, 13, dead}},
           .values = {{guard, 12, 1, 0, attack_word}},
           .events = {{guard, 11, shout_event, guard_kind}},
           .leaves = {{guard, 14}}});
  session.advance_to(9.9);
  EXPECT_THAT(heard(), IsEmpty());
  EXPECT_TRUE(session.entities().empty());

  session.advance_to(12.9);
  EXPECT_THAT(heard(), ElementsAre("10 enter guard", "11 event shout", "12 event Attack"));
  EXPECT_THAT(session.entities(), ElementsAre(guard));

  session.advance_to(5);
  EXPECT_EQ(session.time(), 12.9);
  session.advance_to(20);
  EXPECT_THAT(heard(), ElementsAre("13 leaf Dead", "14 leave guard"));
  EXPECT_TRUE(session.entities().empty());
}

TEST_F(Hearing, OnlyWhatHappensOnTheTickOfEnteringIsNews) {
  TestFrame frame = guard_enters(10);
  frame.states = {{guard, 4, alive}, {guard, 10, patrol}};
  frame.values = {{guard, 9, 1, 0, attack_word}, {guard, 10, 1, 0, attack_word}};
  frame.tracks = {{guard, 10, 9, 0, one, one, 0, move_state, 0, 0}};
  receive(frame);
  session.advance_to(10);
  EXPECT_THAT(heard(), ElementsAre("10 enter guard", "10 leaf Patrol", "10 event Attack"));
}

TEST_F(Hearing, OneTickIsHeardInFullAndInOrder) {
  TestFrame frame = guard_enters(10);
  frame.tick = 11;
  frame.states.insert(frame.states.end(),
                      {{guard, 11, alive}, {guard, 11, patrol}, {guard, 11, patrol}});
  frame.tracks.push_back(lone_track(11, strike_state));
  frame.events = {{guard, 11, shout_event, guard_kind}, {guard, 11, shout_event, guard_kind}};
  frame.leaves = {{guard, 11}};
  receive(frame);
  receive(guard_enters(11));
  session.advance_to(11);
  EXPECT_THAT(heard(), ElementsAre("10 enter guard", "11 state Alive", "11 leaf Patrol",
                                   "11 leaf Patrol", "11 play Strike", "11 event shout",
                                   "11 event shout", "11 leave guard", "11 enter guard"));
}

TEST_F(Hearing, ClipEventWaitsForAFrameToVouchForItsTick) {
  receive(guard_enters(10));
  receive({.tick = 11, .tracks = {lone_track(11, strike_state)}});
  session.advance_to(11);
  heard();
  session.advance_to(16);
  EXPECT_TRUE(heard().empty());
  receive({.tick = 17});
  receive({.tick = 30});
  session.advance_to(30);
  EXPECT_EQ(heard(), std::vector<std::string>{"15 clip hit"});
}

TEST_F(Hearing, LayerThatOnlyChangesPaceEntersNoState) {
  receive(guard_enters(10));
  receive({.tick = 13,
           .tracks = {lone_track(11), {guard, 12, 11, one, 15 * one, one, 0, move_state, 0, 0}}});
  session.advance_to(13);
  EXPECT_THAT(heard(), ElementsAre("10 enter guard", "11 play Move"));
}

TEST_F(Hearing, LateChangeKeepsItsOwnTick) {
  receive(guard_enters(10));
  session.advance_to(13);
  receive({.tick = 12, .states = {{guard, 11, dead}}});
  session.advance_to(13);
  EXPECT_THAT(heard(), ElementsAre("10 enter guard", "11 leaf Dead"));
}

TEST_F(Hearing, EventsTakeTheirValuesFromThePayloadsInTurn) {
  receive(guard_enters(10));
  TestFrame frame{.tick = 11,
                  .values = {{guard, 11, 1, 0, attack_word}},
                  .events = {{guard, 11, report_event, guard_kind},
                             {guard, 11, shout_event, guard_kind},
                             {guard, 11, scored_event, guard_kind}},
                  .payloads = report_payload("Zoë was here")};
  frame.payloads.push_back(-3);
  receive(frame);
  session.advance_to(11);
  ASSERT_EQ(events.size(), 4U);
  EXPECT_THAT(events[0].values, IsEmpty());
  EXPECT_EQ(events[1].values, (Values{{"share", 0.25},
                                      {"sure", true},
                                      {"mood", "angry"},
                                      {"at", Vector{1, 0, -2}},
                                      {"who", Entity{4'000'000'000}},
                                      {"text", "Zoë was here"}}));
  EXPECT_THAT(events[2].values, IsEmpty());
  EXPECT_EQ(events[3].values, (Values{{"points", -3}}));
}

TEST_F(Hearing, EventOfAnEntityOutOfViewFiresOnItsTick) {
  TestFrame frame = guard_enters(10);
  frame.tick = 12;
  frame.events = {{guard, 9, shout_event, guard_kind}, {99, 12, shout_event, crate_kind}};
  receive(frame);
  session.advance_to(11);
  EXPECT_THAT(heard(), ElementsAre("9 event shout", "10 enter guard"));
  session.advance_to(12);
  EXPECT_THAT(events.back(), testing::FieldsAre(99, "crate", "shout", 12, IsEmpty()));
}

TEST_F(Hearing, ChangeFiresOncePerVariableAndTickBetweenAnimatorAndEvent) {
  TestFrame entering = guard_enters(10);
  entering.values = {{guard, 4, 1, 0, coins_word}, {guard, 10, 1, 0, armed_word}};
  receive(entering);
  receive({.tick = 12,
           .values = {{guard, 11, 1, 0, attack_word},
                      {guard, 11, one, 0, home_word},
                      {guard, 11, 2, 0, coins_word},
                      {guard, 11, one, 0, home_word + 2},
                      {guard, 11, 3, 0, coins_word},
                      {guard, 12, 4, 0, coins_word}},
           .tracks = {lone_track(11, strike_state)}});
  session.advance_to(12);
  EXPECT_THAT(heard(), ElementsAre("10 enter guard", "11 play Strike", "11 change coins",
                                   "11 change home", "11 event Attack", "12 change coins"));
}

TEST_F(Hearing, OnlyAnotherValueOrRateIsAChange) {
  receive(guard_enters(10));
  receive({.tick = 16,
           .values = {{guard, 11, 0, 0, health_word},
                      {guard, 12, 0, 5, health_word},
                      {guard, 12, 0, 5, health_word},
                      {guard, 13, 5, 5, health_word},
                      {guard, 14, 5, 5, health_word},
                      {guard, 15, 10, 0, health_word},
                      {guard, 16, 10, 0, health_word}}});
  session.advance_to(16);
  EXPECT_THAT(heard(), ElementsAre("10 enter guard", "12 change health", "14 change health",
                                   "15 change health"));
}

TEST_F(Hearing, GoodbyeComesOnceAfterAllThatArrived) {
  receive(guard_enters(10));
  flatbuffers::FlatBufferBuilder builder;
  session.receive(wire::write_goodbye(builder, wire::Reason::TooSlow, "read\nfaster"), {});
  receive({.tick = 11, .events = {{guard, 11, shout_event, guard_kind}}});
  session.update({});
  session.update(Seconds{60});
  EXPECT_THAT(heard(), ElementsAre("10 enter guard",
                                   "the server ended the connection (too_slow): read\\x0afaster"));
  EXPECT_EQ(session.closure()->reason, Reason::TooSlow);
  EXPECT_TRUE(session.poll_message(Seconds{60}).empty());
}

TEST_F(Hearing, SilenceEndsTheSession) {
  receive({.tick = 10}, Seconds{1});
  session.update(Seconds{16});
  EXPECT_THAT(heard(), IsEmpty());
  session.update(Seconds{16.1});
  EXPECT_THAT(heard(), ElementsAre("the server has gone silent"));
}

TEST(Joining, CallbackMaySampleAndClose) {
  int closes = 0;
  Session session({.on_enter =
                       [&](const ViewChange& change) {
                         EXPECT_TRUE(session.sample(change.entity, change.tick));
                         session.close({Reason::Left, "seen enough"});
                       },
                   .on_close = [&](const Closure&) { ++closes; }});
  session.receive(first_frame(), {});
  session.receive(guard_enters(10).bytes(), {});
  session.advance_to(10);
  EXPECT_EQ(closes, 1);
}

TEST(Joining, GoodbyeOfALaterVersionIsUnderstood) {
  Session session;
  flatbuffers::FlatBufferBuilder builder;
  session.receive(wire::write_goodbye(builder, static_cast<wire::Reason>(200), "banned"), {});
  EXPECT_EQ(session.closure()->reason, Reason::Other);
}

TEST(Joining, ManifestOfAnotherVersionIsRefused) {
  Session session;
  session.receive(first_frame(0, "protocol: 2", "protocol: 1"), {});
  EXPECT_EQ(session.closure()->reason, Reason::VersionMismatch);
  EXPECT_EQ(session.game(), nullptr);
}

TEST(Joining, MessageMayLieAnywhereInMemory) {
  Bytes bytes = first_frame();
  bytes.insert(bytes.begin(), 0);
  Session session;
  session.receive(std::span(bytes).subspan(1), {});
  EXPECT_NE(session.game(), nullptr);
}

}  // namespace
}  // namespace statecast::client
