// A cluster with a bad room, a bad node, or an etcd that misbehaves.
#include "server/host/rooms/cluster_harness.h"
#include "server/host/rooms/receiver.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

using ClusterFaults = Cluster;

TEST_F(ClusterFaults, ARoomThatHangsCostsItsNodeNeitherItsLeaseNorItsOtherRoomsHandover) {
  add_to_table("  - { event: rolled, run: { hang: {} } }");
  Served& first = add_node("--cluster-lease 2");
  DiceClient& ada = join(first, {.room = "red"});
  ask(first, "POST /admin/rooms/main/send", R"({"event": "rolled", "values": {"count": 0}})");
  ASSERT_TRUE(until([&] { return has_logged(first, "has been running for 5 s"); }));
  EXPECT_EQ(ask(first, "GET /readyz").status, 200);
  EXPECT_TRUE(plays(ada));
  EXPECT_THAT(ada.gaps, testing::IsEmpty());

  const Served& second = add_node();
  ASSERT_TRUE(until([&] { return metric(first, "statecast_cluster_nodes") == 2; }));
  first.signal(SIGTERM);
  ASSERT_TRUE(until([&] { return !ada.gaps.empty() && ada.rolls() == 1; }));
  EXPECT_EQ(owner_of("red", second), second.url);
  EXPECT_EQ(first.finish(), 1);
}

TEST_F(ClusterFaults, ARoomThatCrashesTwoNodesIsClosedByTheThird) {
  add_to_table("  - { when: mode == wild, for: 1s, run: { crash: {} } }");
  const Served& first = add_node("--cluster-lease 2");
  ask(first, "POST /join", R"({"room": "red", "room_parameters": {"mode": "wild"}})");
  EXPECT_NE(servers[0].finish(), 0);
  EXPECT_NE(serve("second", fmt::format("--cluster {} --data data --cluster-lease 2", etcd.url()))
                .finish(),
            0);

  Served& third = add_node();
  ASSERT_TRUE(until([&] { return etcd.get("/statecast/dice/rooms/red").empty(); }));
  EXPECT_TRUE(plays(join(third)));
  stop(third);
  EXPECT_THAT(place.read(third.log), HasSubstr("gone down 2 times in its tick"));
  EXPECT_THAT(verified_recordings("data"), testing::Contains(HasSubstr("/red/")).Times(2));
}

TEST_F(ClusterFaults, EventsOutlastARollingRestartWhileTheWebhookIsDown) {
  Receiver receiver;
  receiver.answer_with(503);
  const std::string webhook = "--webhook " + receiver.url();
  Served& first = add_node(webhook);
  DiceClient& ada = join(first);
  ASSERT_TRUE(plays(ada));
  Served& second = add_node(webhook);
  ASSERT_TRUE(until([&] { return metric(first, "statecast_cluster_nodes") == 2; }));
  stop(first);
  ASSERT_TRUE(until([&] { return !ada.gaps.empty() && ada.rolls() == 1; }));
  ASSERT_TRUE(plays(ada));
  stop(second);

  receiver.answer_with(200);
  Served& third = add_node(webhook);
  ASSERT_TRUE(until([&] { return receiver.events().size() == 2; }));
  stop(third);
  EXPECT_EQ(receiver.events().at(0)["values"]["count"], 1);
  EXPECT_EQ(receiver.events().at(1)["values"]["count"], 2);
}

TEST_F(ClusterFaults, ANodeWithAnotherTickRateIsRefusedAndEndsNoRoom) {
  stop(add_node());
  const Json before = record_of("main");
  place.write("dice/game.yaml",
              edited(dice(), "game.yaml", "max_players: 2", "tick_rate: 60")["game.yaml"]);
  const Outcome refused = place.run("serve dice --port 0 --data data --cluster " + etcd.url());
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.log, HasSubstr("has a tick_rate of 30, and this game has 60"));
  EXPECT_EQ(record_of("main"), before);
}

TEST_F(ClusterFaults, ARoomStopsAsSoonAsItsKeyHasGoneThoughTheLeaseSeemsGood) {
  // So long that the next renewal would come too late for this test.
  Served& first = add_node("--cluster-lease 600");
  DiceClient& ada = join(first);
  ASSERT_TRUE(plays(ada));
  Served& second = add_node();
  cluster::Etcd client{{{etcd.url()}}};
  client.revoke(client.list("/statecast/dice/owners/main").entries.at(0).lease);

  ASSERT_TRUE(until([&] { return has_logged(first, "this node has lost the room"); }));
  ASSERT_TRUE(until([&] { return !ada.gaps.empty() && ada.rolls() == 1; }));
  EXPECT_EQ(metric(first, "statecast_rooms"), 0);
  EXPECT_EQ(metric(second, "statecast_rooms"), 1);

  client.commit(cluster::Transaction{}.erase("/statecast/dice/owners/main"));
  EXPECT_TRUE(until([&] { return has_logged(second, "key for the room has gone"); }));
  EXPECT_TRUE(until([&] { return ada.gaps.size() == 2 && ada.rolls() == 1; }));
}

TEST_F(ClusterFaults, AFullEtcdFailsReadinessWithItsRemedyAndRoomsPlayOn) {
  const EtcdServer small{"--quota-backend-bytes 1000000"};
  const Served& node = serve("node", "--data data --cluster " + small.url());
  DiceClient& ada = join(node);
  cluster::Etcd client{{{small.url()}}};
  const auto fill = [&] {
    for (int i = 0; i < 10'000; ++i)
      client.commit(cluster::Transaction{}.put("/ballast", std::string(100'000, 'x')));
  };
  EXPECT_THROW(fill(), cluster::EtcdRefusal);

  ASSERT_TRUE(until([&] { return ask(node, "GET /readyz").status == 503; }));
  EXPECT_THAT(ask(node, "GET /readyz").body, HasSubstr("it is full, so run etcdctl's `compact`"));
  EXPECT_TRUE(plays(ada));
}

TEST_F(ClusterFaults, AnEtcdWithNoGatewayIsNotCalledOutOfReach) {
  const EtcdServer closed{"--enable-grpc-gateway=false"};
  const Outcome refused = place.run("serve dice --port 0 --data data --cluster " + closed.url());
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.log, HasSubstr("start it with --enable-grpc-gateway"));
  EXPECT_THAT(refused.log, testing::Not(HasSubstr("out of reach")));
}

}  // namespace
}  // namespace statecast::test
