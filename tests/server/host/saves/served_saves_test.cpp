// Saves and travel in real servers, with real clients.
#include "server/host/rooms/cluster_harness.h"
#include "server/host/saves/bank.h"
#include "server/host/saves/postgresql_server.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

template <typename Harness>
class WithBank : public Harness {
 protected:
  WithBank() { write_game(bank()); }

  void write_game(const Files& files) const {
    for (const auto& [name, text] : files) this->place.write("dice/" + name, text);
  }
};
using ServedSaves = WithBank<ServerHarness>;
using ClusterSaves = WithBank<Cluster>;

TEST_F(ServedSaves, AGuestIsSavedWithNothingSetUpAndAReplayNeedsNoStore) {
  Served& first = serve("first", "--no-record");
  DiceClient& player = join(first);
  ASSERT_TRUE(plays(player));
  const client::Options guest{.guest = std::string{player.client.guest()}};
  stop(first);

  Served& second = serve("second", "--log-level debug");
  DiceClient& again = join(second, guest);
  EXPECT_EQ(again.rolls(), 1);
  ASSERT_TRUE(plays(again));
  stop(second);
  std::filesystem::remove(place.path("recordings/saves.sqlite3"));
  EXPECT_EQ(verified_recordings("recordings").size(), 1);
  EXPECT_FALSE(has_logged(second, guest.guest));
}

TEST_F(ServedSaves, ATravellerKeepsItsTrustedParametersThroughARestart) {
  place.write("secret", std::string(32, 's'));
  const std::string flags = "--secret-file secret --resume data";
  Served& first = serve("first", flags);
  DiceClient& ada = join(first, {.token = token(R"(ada --parameters '{"rank": 3}')")});
  ASSERT_TRUE(plays(ada));
  stop(first);
  serve("second", fmt::format("{} --port {}", flags, net::port_of(first.url)));
  ASSERT_TRUE(until([&] { return !ada.gaps.empty(); }));
  ASSERT_TRUE(plays(ada));

  ada.client.send("go");
  ASSERT_TRUE(until([&] {
    return ada.client.room() != "main" && !ada.client.is_travelling() && ada.rolls() >= 0;
  }));
  EXPECT_EQ(ada.rolls(), 2);
  EXPECT_EQ(ada.client.sample(ada.client.game()->player, ada.client.time())->get_int("rank"), 3);
}

TEST_F(ServedSaves, AnAdminReadsReplacesDeletesAndRanksSavesWhileTheirUsersPlay) {
  place.write("secret", std::string(32, 's'));
  Served& server = serve("log", "--secret-file secret");
  const std::string path = " /admin/saves/a%2F%C3%A9";
  EXPECT_EQ(ask(server, "GET" + path).status, 404);
  DiceClient& player = join(server, {.token = token("a/é")});
  ASSERT_TRUE(plays(player));
  EXPECT_TRUE(until([&] { return ask(server, "GET" + path).json()["variables"]["rolls"] == 1; }));

  const Json save{
      {"format", 1},
      {"variables", {{"gold", 5}, {"rolls", 40}, {"diary", std::string(100'000, 'x')}}}};
  EXPECT_EQ(ask(server, "PUT" + path, save.dump()).status, 200);
  ASSERT_TRUE(until([&] { return player.client.closure() != nullptr; }));
  EXPECT_EQ(player.client.closure()->reason, client::Reason::Replaced);
  EXPECT_EQ(ask(server, "GET" + path).json(), save);
  EXPECT_EQ(join(server, {.token = token("a/é")}).rolls(), 40);

  ask(server, "PUT /admin/saves/bob", R"({"format": 1, "variables": {"gold": 6}})");
  EXPECT_EQ(ask(server, "GET /admin/saves?top=gold").json(), Json::parse(R"(
      {"users": [{"user": "bob", "value": 6}, {"user": "a/é", "value": 5}]})"));
  EXPECT_EQ(ask(server, "DELETE" + path).status, 200);
  EXPECT_EQ(ask(server, "GET /admin/saves?limit=5&top=gold").json()["users"].size(), 1);
  EXPECT_EQ(join(server, {.token = token("a/é")}).rolls(), 0);

  for (const char* line : {"GET /admin/saves", "GET /admin/saves?top=rank", "GET /admin/saves/%00",
                           "GET /admin/saves?top=gold&limit=0", "PUT /admin/saves/bob"})
    EXPECT_EQ(ask(server, line).status, 400) << line;
  EXPECT_EQ(ask(server, "POST /admin/saves/bob").status, 405);
  EXPECT_EQ(Answer{net::ask(server.url, "GET /admin/saves/bob")}.status, 401);
  EXPECT_EQ(Answer{net::ask(server.url, "PUT /admin/saves/bob", save.dump())}.status, 413);
}

TEST_F(ServedSaves, AServerReconnectsToPostgresqlAndSetsAsideWhatItCannotStoreAtAStop) {
  PostgresqlServer postgresql;
  postgresql.stop();
  Served& server = serve("log", "--log-level debug --store " + postgresql.url());
  ASSERT_TRUE(until([&] { return metric(server, "statecast_store_up") == 0; }));
  EXPECT_EQ(ask(server, "GET /admin/saves/ada").status, 503);
  postgresql.start();
  DiceClient& player = join(server);
  ASSERT_TRUE(plays(player));

  postgresql.stop();
  ASSERT_TRUE(plays(player));
  server.signal(SIGTERM);
  EXPECT_EQ(server.finish(), 1);
  EXPECT_TRUE(has_logged(server, "unstored-saves.jsonl"));
  EXPECT_FALSE(has_logged(server, PostgresqlServer::password));
  EXPECT_EQ(
      Json::parse(place.read("recordings/unstored-saves.jsonl"))["save"]["variables"]["rolls"], 2);
}

TEST_F(ClusterSaves, AClusterDoesNotSaveWithoutASharedStore) {
  const Outcome refused = place.run("serve dice --port 0 --data data --cluster " + etcd.url());
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.log, HasSubstr("needs --store"));

  write_game(bank_that_saves_nothing());
  Served& node = add_node("--watch");
  write_game(bank());
  EXPECT_TRUE(until([&] { return has_logged(node, "needs --store"); }));
  EXPECT_FALSE(exists(place.path("data/saves.sqlite3")));
}

TEST_F(ClusterSaves, AGuestTravelsToAnotherNodeAndOutlivesThatNode) {
  const PostgresqlServer postgresql;
  Served& first = add_node("--store " + postgresql.url());
  Served& second = add_node("--store " + postgresql.url());
  ASSERT_TRUE(until([&] { return metric(first, "statecast_cluster_nodes") == 2; }));
  DiceClient& player = join(first);
  ASSERT_TRUE(plays(player));
  player.client.send("go");
  ASSERT_TRUE(until([&] { return player.gaps.size() == 1 && player.rolls() >= 0; }));
  EXPECT_EQ(metric(second, "statecast_clients"), 1);
  ASSERT_TRUE(plays(player));

  stop(second);
  ASSERT_TRUE(until([&] { return player.gaps.size() == 2; }));
  ASSERT_TRUE(plays(player));
  EXPECT_EQ(player.rolls(), 3);
  stop(first);
}

}  // namespace
}  // namespace statecast::test
