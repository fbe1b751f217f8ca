// Which node should take which room.
#include "host/cluster/cluster_state.h"

#include <gmock/gmock.h>

namespace statecast::cluster {
namespace {

using testing::ElementsAre;

class Placement : public testing::Test {
 protected:
  void add_node(LeaseId lease, std::size_t max_rooms = 10) {
    state.apply({keys.node(lease), write(NodeRecord{"http://node", max_rooms}), 1, lease});
  }
  void add_room(const std::string& name, LeaseId owner, std::size_t players = 0) {
    state.apply({keys.room(name), write(RoomRecord{rooms::RoomSpec::draw(name)}), 1});
    if (owner != 0)
      state.apply({keys.owner(name), write(rooms::RoomListing{name, players}), 1, owner});
  }

  Keys keys{"dice"};
  ClusterState state{keys};
};

TEST_F(Placement, TheLightestNodeCountsRoomsAndPlayers) {
  add_node(1);
  add_node(2);
  add_room("a", 1, 5);
  add_room("b", 2);
  add_room("c", 2);
  EXPECT_EQ(state.lightest(), 2);
  add_node(3);
  EXPECT_EQ(state.lightest(), 3);
  state.apply({keys.node(3)});
  EXPECT_EQ(state.lightest(), 2);
}

TEST_F(Placement, OrphansAreSharedOutAsFarAsThereIsRoom) {
  add_node(1, 1);
  add_node(2, 2);
  for (const char* name : {"a", "b", "c", "d"}) add_room(name, 0);
  EXPECT_THAT(state.orphans_for(1), ElementsAre("a"));
  EXPECT_THAT(state.orphans_for(2), ElementsAre("b", "c"));
}

TEST_F(Placement, AnEmptyNodeDoesNotGetEveryOrphan) {
  add_node(1);
  add_node(2);
  add_room("busy", 1, 8);
  for (const char* name : {"a", "b", "c"}) add_room(name, 0);
  EXPECT_THAT(state.orphans_for(2), ElementsAre("a", "c"));
}

TEST_F(Placement, WhatCannotBeReadIsPassedOver) {
  add_room("a", 0);
  state.apply({keys.room("b"), "[not json"});
  state.apply({keys.room("c"), R"({"id": 5})"});
  state.apply({keys.room(".."), write(RoomRecord{rooms::RoomSpec::draw("up")})});
  EXPECT_THAT(state.rooms(), ElementsAre(testing::Key("a")));
}

}  // namespace
}  // namespace statecast::cluster
