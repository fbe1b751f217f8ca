// A door with secrets: what a client may see of it, and when it blocks.
#include "client/core/frames.h"

namespace statecast::client {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using wire::Visibility;

class Door : public JoinedSession {
 protected:
  static constexpr Entity door = 8;
  enum DoorState : std::uint16_t { shut = 1, locked, open };
  enum DoorWord : std::uint16_t { wear_word, code_word };

  static TestFrame enters(std::uint32_t tick) {
    return {.tick = tick,
            .enters = {{door, tick, door_kind, 0, 0}},
            .movements = {{door, 0, 0, 0, 0, 0, 0, 0, 0, 0, false}},
            .states = {{door, 0, shut}, {door, 0, locked}}};
  }
  Sample door_at(double time) const { return session.sample(door, time).value(); }
};

TEST_F(Door, VariableAboveTheClearanceIsListedButEmpty) {
  receive(enters(10));
  const Sample sample = door_at(10);
  EXPECT_EQ(sample.variables().size(), 4U);
  EXPECT_EQ(sample.get_int("wear"), 0);
  EXPECT_EQ(sample.get_int("code"), std::nullopt);
  EXPECT_EQ(sample.get_enum("side"), std::nullopt);
  EXPECT_EQ(sample.get_bool("Creak"), std::nullopt);
}

TEST_F(Door, ClearanceThatComesWithTheEnterIsNoChange) {
  TestFrame frame = enters(10);
  frame.clearances = {{door, 10, Visibility::Owner}};
  frame.values = {{door, 3, 42, 0, code_word}};
  receive(frame);
  session.advance_to(10);
  EXPECT_THAT(heard(), ElementsAre("10 enter door"));
  EXPECT_EQ(door_at(10).get_int("code"), 42);
  EXPECT_EQ(door_at(10).get_enum("side"), "in");
}

TEST_F(Door, ClearanceRevealsAndHidesFromItsTick) {
  receive(enters(10));
  receive({.tick = 16,
           .values = {{door, 11, 41, 0, code_word},
                      {door, 12, 42, 0, code_word},
                      {door, 12, 42, 0, code_word}},
           .clearances = {{door, 12, Visibility::Team},
                          {door, 13, Visibility::Team},
                          {door, 14, Visibility::Owner},
                          {door, 16, Visibility::All}}});
  session.advance_to(16);
  EXPECT_THAT(heard(), ElementsAre("10 enter door", "12 change code", "14 change side",
                                   "16 change code", "16 change side"));
  EXPECT_EQ(door_at(11.9).get_int("code"), std::nullopt);
  EXPECT_EQ(door_at(12).get_int("code"), 42);
  EXPECT_EQ(door_at(13).get_enum("side"), std::nullopt);
  EXPECT_EQ(door_at(15.9).get_enum("side"), "in");
  EXPECT_EQ(door_at(16).get_int("code"), std::nullopt);
}

TEST_F(Door, ClearanceOutlastsTheHistoryButNotTheVisit) {
  TestFrame frame = enters(10);
  frame.clearances = {{door, 10, Visibility::Team}};
  receive(frame);
  receive({.tick = 101, .leaves = {{door, 101}}});
  receive(enters(102));
  session.advance_to(102);
  EXPECT_EQ(door_at(100).get_int("code"), 0);
  EXPECT_EQ(door_at(102).get_int("code"), std::nullopt);
}

TEST_F(Door, BlocksWhileAnyActiveStateDoes) {
  EXPECT_THAT(session.game()->level.blockers,
              ElementsAre(FieldsAre(door, Vector{1, 2, 3}, Vector{4, 5, 0.5}, 90, 255)));
  receive(enters(10));
  receive({.tick = 12, .states = {{door, 12, open}}});
  Sample sample;
  ASSERT_TRUE(session.sample(door, 11.9, sample));
  EXPECT_TRUE(sample.blocks());
  ASSERT_TRUE(session.sample(door, 12, sample));
  EXPECT_FALSE(sample.blocks());
}

}  // namespace
}  // namespace statecast::client
