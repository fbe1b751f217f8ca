// Real nodes round a real etcd, killed, stopped and frozen while real clients play.
#include "host/cluster/lease.h"
#include "server/host/rooms/cluster_harness.h"
#include "server/host/rooms/receiver.h"

namespace statecast::test {
namespace {

using client::Transport;
using testing::HasSubstr;

TEST_F(Cluster, SignedParametersHoldAtAnyNodeAndOverEitherTransport) {
  place.write("secret", std::string(32, 's'));
  add_three_nodes("--secret-file secret");
  for (const Transport transport : {Transport::WebSocket, Transport::Udp}) {
    const std::string wild = token(R"(ada --room-parameters '{"mode": "wild"}')");
    const auto* closure =
        join(servers[2], {.transport = transport, .token = wild}).client.closure();
    ASSERT_NE(closure, nullptr);
    EXPECT_THAT(closure->message, HasSubstr(R"("mode" is "wild" in the token)"));
  }
}

TEST_F(Cluster, MainHasASecretSeedEachTimeThatItOpensAndTheFolderIsPrivate) {
  const Served& node = add_node();
  ASSERT_TRUE(plays(join(node)));
  const Json first = record_of("main")["seed"];
  ASSERT_EQ(ask(node, "POST /admin/rooms/main/close").status, 200);
  ASSERT_TRUE(plays(join(node)));
  EXPECT_NE(first, 1);
  EXPECT_NE(record_of("main")["seed"], first);

  using std::filesystem::perms;
  for (const auto& entry : std::filesystem::recursive_directory_iterator{place.path("data")})
    EXPECT_EQ(entry.status().permissions() & ~perms::owner_all, perms::none) << entry.path();
}

TEST_F(Cluster, AJoinAtAnyNodeLeadsToTheRoomAndNewRoomsGoToTheLightest) {
  add_three_nodes();
  EXPECT_TRUE(plays(join(servers[2])));
  EXPECT_EQ(metric(servers[0], "statecast_clients"), 1);

  std::set<std::string> owners{servers[0].url};
  for (const char* room : {"red", "blue"}) {
    EXPECT_TRUE(plays(join(servers[0], {.room = room, .room_parameters = {{"pace", 5.0}}})));
    ASSERT_TRUE(until([&] { return !owner_of(room, servers[0]).empty(); }));
    owners.insert(owner_of(room, servers[0]));
  }
  EXPECT_EQ(owners.size(), 3);
  EXPECT_THAT(join(servers[0], {.room = "*", .room_parameters = {{"pace", 5.0}}}).client.room(),
              testing::AnyOf("red", "blue"));

  const Answer elsewhere = ask(servers[1], "POST /admin/rooms/main/close");
  EXPECT_EQ(elsewhere.status, 409);
  EXPECT_EQ(elsewhere.json()["node"], servers[0].url);
  for (const Served& node : servers) ask(node, "POST /admin/rooms/red/close");
  EXPECT_TRUE(until([&] { return etcd.get("/statecast/dice/rooms/red").empty(); }));
  for (Served& node : servers) stop(node);
}

TEST_F(Cluster, NodesThatAreAskedAtOnceForOneNameOpenOneRoom) {
  add_three_nodes();
  std::deque<net::PlainSocket> sockets;
  const std::string body = R"({"room": "red", "redirected": true})";
  for (const Served& node : servers) sockets.emplace_back(node.url);
  for (const net::PlainSocket& socket : sockets) {
    socket.write(
        fmt::format("POST /join HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{}",
                    body.size(), body));
  }
  std::set<std::string> owners;
  for (std::size_t i = 0; i < sockets.size(); ++i)
    owners.insert(Answer{sockets[i].read_to_end()}.json().value("redirect", servers[i].url));
  EXPECT_EQ(owners.size(), 1);
  for (Served& node : servers) stop(node);
}

TEST_F(Cluster, AfterAKillClientsGetTheirEntitiesBackWithAtMostASecondLost) {
  const Receiver receiver;
  add_three_nodes("--webhook " + receiver.url());
  join_pair(servers[0]);
  const Json before = record_of("main");
  servers[0].signal(SIGKILL);
  EXPECT_LE(await_pair(), ticks_per_second);

  const Json after = record_of("main");
  EXPECT_EQ(after["id"], before["id"]);
  stop(servers[1]);
  stop(servers[2]);
  EXPECT_THAT(
      verified_recordings("data"),
      testing::IsSupersetOf({testing::EndsWith("main/" + after["from"].value("file", "")),
                             testing::EndsWith("main/" + after["revision"].dump() + ".screc")}));

  std::set<std::string> keys;
  for (const Json& event : receiver.events()) keys.insert(event["key"]);
  EXPECT_GT(receiver.events().size(), 4) << "the new owner cannot know what the old one had posted";
  EXPECT_EQ(keys.size(), 4);
}

TEST_F(Cluster, AfterSigtermNothingIsLost) {
  add_three_nodes();
  join_pair(servers[0]);
  servers[0].signal(SIGTERM);
  EXPECT_EQ(await_pair(), 0);
  EXPECT_EQ(servers[0].finish(), 0);
  EXPECT_THAT(place.read("node 0"), HasSubstr("rooms taken over: 1"));
  stop(servers[1]);
  stop(servers[2]);
  EXPECT_GE(verified_recordings("data").size(), 2);
}

TEST_F(Cluster, ANodeThatWakesPastItsLeaseNeverServesBesideTheNewOwner) {
  add_three_nodes("--cluster-lease 2");
  join_pair(servers[0]);
  const Served& sleeper = servers[0];
  const double ticks = metric(sleeper, "statecast_ticks_total");
  sleeper.signal(SIGSTOP);
  EXPECT_LE(await_pair(), ticks_per_second);
  const Json from = record_of("main")["from"];

  // With etcd frozen in its turn, only its own clock can tell it that its time is up.
  etcd.signal(SIGSTOP);
  sleeper.signal(SIGCONT);
  EXPECT_EQ(ask(sleeper, "GET /readyz").status, 503);
  EXPECT_THAT(ask(sleeper, "GET /admin/rooms/main").status, testing::AnyOf(409, 503));
  ASSERT_TRUE(
      until([&] { return place.read("node 0").find("may have expired") != std::string::npos; }));
  EXPECT_LE(metric(sleeper, "statecast_ticks_total"), ticks + ticks_per_second);
  etcd.signal(SIGCONT);

  ASSERT_TRUE(until([&] { return ask(sleeper, "GET /readyz").status == 200; }));
  ASSERT_TRUE(until([&] { return !owner_of("main", sleeper).empty(); }));
  EXPECT_NE(owner_of("main", sleeper), sleeper.url);
  EXPECT_TRUE(plays(players[0]));
  for (Served& node : servers) stop(node);

  for (const std::string& file : verified_recordings("data")) {
    if (!file.ends_with("/" + from.value("file", ""))) continue;
    EXPECT_LE(place.run("replay --json data/" + file).json()["ticks"],
              from.value("tick", 0U) + ticks_per_second);
  }
}

TEST_F(Cluster, WhileEtcdIsOutOfReachRoomsStandStillAndThenGoOn) {
  Served& node = add_node("--cluster-lease 2");
  DiceClient& ada = join(node, {.room = "red"});
  ASSERT_TRUE(plays(ada));
  etcd.signal(SIGSTOP);
  EXPECT_TRUE(plays(ada)) << "the lease has yet to run out";
  ASSERT_TRUE(until([&] { return ask(node, "GET /readyz").status == 503; }));
  const double ticks = metric(node, "statecast_ticks_total");
  ASSERT_TRUE(until([&] { return ada.client.is_lost(); }));
  EXPECT_EQ(metric(node, "statecast_ticks_total"), ticks);
  EXPECT_EQ(ask(node, "GET /healthz").status, 200);

  etcd.signal(SIGCONT);
  ASSERT_TRUE(
      until([&] { return !ada.client.is_lost() && !ada.gaps.empty() && ada.rolls() >= 0; }));
  EXPECT_EQ(ada.rolls(), 2);
  EXPECT_TRUE(plays(ada));
  stop(node);
  EXPECT_GE(verified_recordings("data").size(), 2);
}

TEST_F(Cluster, RoomsOutlastTheLastNodeWithTheirParametersAndTakeUpNewFiles) {
  Served& first = add_node();
  ask(first, "POST /join", R"({"room": "red", "room_parameters": {"mode": "wild"}})");
  ask(first, "POST /admin/rooms/red/send", R"({"event": "gift", "values": {"coins": 7}})");
  stop(first);

  place.write("dice/player.yaml",
              edited(dice(), "player.yaml", "rolls + 1", "rolls + floor(speed)")["player.yaml"]);
  Served& second = add_node();
  DiceClient& ada = join(second, {.room = "red"});
  ASSERT_TRUE(plays(ada));
  EXPECT_EQ(ada.rolls(), 6);
  EXPECT_EQ(ada.client.sample(ada.client.game()->room, ada.client.time())->get_int("pot"), 7);
  stop(second);
  EXPECT_EQ(verified_recordings("data").size(), 4);
}

TEST_F(Cluster, ARoomWaitsOutAFolderThatIsNotThere) {
  Served& first = add_node();
  ask(first, "POST /admin/rooms/main/send", R"({"event": "gift", "values": {"coins": 7}})");
  Served& second = add_node();
  std::filesystem::rename(place.path("data"), place.path("away"));
  first.signal(SIGTERM);
  ASSERT_TRUE(until([&] { return metric(second, "statecast_failed_rooms_total") > 0; }));
  std::filesystem::rename(place.path("away"), place.path("data"));

  const DiceClient& ada = join(second);
  EXPECT_EQ(ada.client.sample(ada.client.game()->room, ada.client.time())->get_int("pot"), 7);
  EXPECT_EQ(first.finish(), 0);
  stop(second);
}

TEST_F(Cluster, ALeaseIsLetGoWhileTheMainThreadHangs) {
  cluster::Etcd client{{{etcd.url()}}};
  const cluster::Keys keys{"dice"};
  cluster::Lease lease{client, keys, {"http://node"}, std::chrono::seconds{2}};
  const cluster::LeaseId first = lease.id();
  lease.heartbeat();
  ASSERT_TRUE(until([&] { return etcd.get(keys.node(first)).empty(); }));
  EXPECT_EQ(lease.time_left(first).count(), 0);
  EXPECT_TRUE(until([&] {
    lease.heartbeat();
    return lease.id() != first && lease.id() != 0;
  }));
}

TEST_F(Cluster, ANodeThatCannotTakePartSaysWhy) {
  stop(add_node());
  const std::string command = "serve dice --port 0 --cluster ";
  const Outcome apart = place.run(command + etcd.url() + " --data elsewhere");
  EXPECT_EQ(apart.status, 1);
  EXPECT_THAT(apart.log, HasSubstr("must share one --data folder"));

  const net::DeadPort dead;
  const Outcome alone = place.run(command + dead.url() + " --data data");
  EXPECT_EQ(alone.status, 1);
  EXPECT_THAT(alone.log, HasSubstr("etcd is out of reach"));
  stop(serve("log", fmt::format("--data data --cluster {},{}", dead.url(), etcd.url())));
}

}  // namespace
}  // namespace statecast::test
