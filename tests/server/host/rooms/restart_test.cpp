// One real server, which is killed or stopped and then started again.
#include "server/host/rooms/receiver.h"
#include "server/host/rooms/server_harness.h"

namespace statecast::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Restart : public ServerHarness {
 protected:
  /// On the last server's port, where its clients look for it.
  Served& start(const std::string& arguments = "--data data") {
    const int port = servers.empty() ? 0 : net::port_of(servers.back().url);
    return serve(fmt::format("server {}", servers.size()),
                 fmt::format("--port {} {}", port, arguments));
  }

  static void crash(Served& server) {
    server.signal(SIGKILL);
    server.finish();
  }

  /// Rolls, and waits until a crash would not undo that.
  void roll_for_good(DiceClient& player) {
    ASSERT_TRUE(plays(player));
    const std::uint32_t rolled = player.client.complete_tick();
    ASSERT_TRUE(until([&] { return player.client.complete_tick() > rolled + 30; }));
  }

  bool is_back(const DiceClient& player, std::size_t gaps, std::int64_t rolls) {
    return until([&] { return player.gaps.size() == gaps && player.rolls() == rolls; });
  }

  static std::vector<std::string> rooms_of(const Served& server) {
    std::vector<std::string> names;
    const Json listed = ask(server, "GET /rooms").json();
    for (const Json& room : listed["rooms"]) names.push_back(room["name"]);
    return names;
  }

  void report_scores_on_leaving() {
    add_to_table(
        "  - { event: player_left, run: { emit: { event: rolled, to: host, with: { count: 100 + "
        "event.sender.rolls } } } }");
  }

  static std::set<int> counts_in(const Receiver& receiver) {
    std::set<int> counts;
    for (const Json& event : receiver.events()) counts.insert(event["values"]["count"].get<int>());
    return counts;
  }
};

TEST_F(Restart, EveryRoomCarriesOnAfterEachCrashAndClientsGetTheirPlayersBack) {
  start();
  DiceClient& ada = join(servers.back());
  DiceClient& bob = join(
      servers.back(),
      {.transport = client::Transport::Udp, .room = "red", .room_parameters = {{"pace", 5.0}}});
  for (int crashes = 1; crashes <= 2; ++crashes) {
    ASSERT_TRUE(plays(ada));
    roll_for_good(bob);
    crash(servers.back());
    start();
    ASSERT_TRUE(is_back(ada, crashes, crashes));
    ASSERT_TRUE(is_back(bob, crashes, crashes));
  }
  EXPECT_EQ(ask(servers.back(), "GET /rooms").json()["rooms"][1]["parameters"]["pace"], 5);
  stop(servers.back());
  EXPECT_EQ(verified_recordings("data").size(), 6);
  EXPECT_THAT(rooms_of(start()), ElementsAre("main")) << "a clean stop ended them";
}

TEST_F(Restart, FreshForgetsTheRoomsAndKeepsTheirRecordings) {
  roll_for_good(join(start(), {.room = "red"}));
  crash(servers.back());
  EXPECT_THAT(rooms_of(start("--data data --fresh")), ElementsAre("main"));
  stop(servers.back());
  EXPECT_FALSE(has_logged(start(), "resuming"));
  stop(servers.back());
  EXPECT_THAT(verified_recordings("data"), testing::Contains(HasSubstr("red-")));
}

TEST_F(Restart, TwoLiveServersOnOneFolderNeverTakeTheSameRoom) {
  roll_for_good(join(start(), {.room = "red"}));
  Served& beside = serve("beside", "--data data");
  EXPECT_THAT(rooms_of(beside), ElementsAre("main"));
  stop(beside);

  crash(servers.front());
  Process one{place.command("serve dice --port 0 --data data", "one")};
  Process two{place.command("serve dice --port 0 --data data", "two")};
  const auto takers = [&] {
    return std::ranges::count_if(std::array{"one", "two"}, [&](const char* log) {
      return place.read(log).find("[red] carrying on") != std::string::npos;
    });
  };
  for (Process* server : {&one, &two}) server->read_until("\n");
  ASSERT_TRUE(until([&] { return takers() > 0; }));
  for (Process* server : {&one, &two}) {
    server->signal(SIGTERM);
    EXPECT_EQ(server->finish(), 0);
  }
  EXPECT_EQ(takers(), 1);
}

TEST_F(Restart, ResumingAFolderLeavesRoomsOpenAtAStopAndLosesNoTick) {
  report_scores_on_leaving();
  Served& first = start("--resume data");
  DiceClient& ada = join(first, {.room = "red"});
  ASSERT_TRUE(plays(ada));
  stop(first);
  EXPECT_THAT(first.output, testing::Not(HasSubstr(R"("count":101)"))) << "nobody has left";

  // With no game, which it finds in the folder.
  Served second{place, fmt::format("--resume data --port {}", net::port_of(first.url))};
  ASSERT_TRUE(is_back(ada, 1, 1));
  stop(second);
  const auto number_after = [](const std::string& log, const std::string& text) {
    return std::stoi(log.substr(log.find(text) + text.size()));
  };
  EXPECT_EQ(number_after(place.read(second.log), "[red] carrying on from tick "),
            number_after(place.read(first.log), "[red] stopped on tick "));
}

TEST_F(Restart, ResumingAFileTwiceDoesNotGoBackToIt) {
  DiceClient& ada = join(start("--data data --record first.screc"));
  for (int crashes = 1; crashes <= 2; ++crashes) {
    roll_for_good(ada);
    crash(servers.back());
    start("--data data --resume first.screc");
    ASSERT_TRUE(is_back(ada, crashes, crashes));
  }
}

TEST_F(Restart, ARoomThatCannotTakeUpTheNewGameEndsUnlessRoomsAreLeftOpen) {
  DiceClient& ada = join(start("--resume data"));
  ASSERT_TRUE(plays(ada));
  stop(servers.back());
  place.write("dice/game.yaml",
              edited(dice(), "game.yaml", "max_players: 2", "tick_rate: 60")["game.yaml"]);
  start("--resume data");
  ASSERT_TRUE(is_back(ada, 1, 1));
  EXPECT_EQ(ada.client.game()->tick_rate, 30);
  stop(servers.back());

  EXPECT_EQ(join(start()).client.game()->tick_rate, 60);
}

TEST_F(Restart, PlayersLeaveWhenTheirRoomIsClosedOrItsServerStops) {
  report_scores_on_leaving();
  Served& server = start();
  join(server, {.room = "red"});
  ASSERT_TRUE(plays(join(server)));
  ask(server, "POST /admin/rooms/main/pause");
  ask(server, "POST /admin/rooms/red/close");
  stop(server);
  EXPECT_THAT(server.output, testing::ContainsRegex(R"("room":"red".*"count":100)"));
  EXPECT_THAT(server.output, testing::ContainsRegex(R"("room":"main".*"count":101)"));
  EXPECT_EQ(verified_recordings("data").size(), 2);
}

TEST_F(Restart, EventsOutlastTheirRoomAndACrashWhileTheWebhookIsDown) {
  report_scores_on_leaving();
  Receiver receiver;
  receiver.answer_with(503);
  const std::string arguments = "--data data --webhook " + receiver.url();
  Served& first = start(arguments);
  ASSERT_TRUE(plays(join(first, {.room = "red"})));
  ask(first, "POST /admin/rooms/red/close");
  DiceClient& bob = join(first);
  ASSERT_TRUE(plays(bob));
  ASSERT_TRUE(plays(bob));
  ASSERT_TRUE(until([&] { return metric(first, "statecast_webhook_waiting_events") == 4; }));
  crash(first);

  receiver.answer_with(200);
  start(arguments);
  EXPECT_TRUE(until([&] { return counts_in(receiver) == std::set{1, 2, 101}; }));
}

TEST_F(Restart, ARoomThatCrashesOnTheSameTickAgainIsClosedAndTheOthersGoOn) {
  add_to_table("  - { when: mode == wild, for: 1s, run: { crash: {} } }");
  DiceClient& ada = join(start());
  ASSERT_TRUE(plays(ada));
  ask(servers.back(), "POST /join", R"({"room": "red", "room_parameters": {"mode": "wild"}})");
  EXPECT_NE(servers.back().finish(), 0);
  EXPECT_NE(start().finish(), 0);

  Served& third = start();
  ASSERT_TRUE(until([&] { return has_logged(third, "gone down 2 times in its tick"); }));
  EXPECT_TRUE(until([&] { return !ada.gaps.empty() && ada.rolls() == 1; }));
  EXPECT_THAT(rooms_of(third), ElementsAre("main"));
  stop(third);
  EXPECT_THAT(verified_recordings("data"), testing::Contains(HasSubstr("red-")).Times(2));
}

}  // namespace
}  // namespace statecast::test
