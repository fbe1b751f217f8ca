// A real server with a room that hangs, a log that nobody reads, or a data folder in trouble.
#include <fcntl.h>
#include <sys/stat.h>

#include "host/storage/owned_folder.h"
#include "server/host/rooms/server_harness.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

using Isolation = ServerHarness;

TEST_F(Isolation, RoomsThatHangStopNoOtherRoomNorTheHealthCheckNorTheServersEnd) {
  add_to_table("  - { when: mode == wild, for: 0.2s, run: { hang: {} } }");
  Served& server = serve("log", "--data data");
  // More than it has threads.
  for (int i = 0; i < 5; ++i)
    ask(server, "POST /join",
        fmt::format(R"({{"room": "stuck{}", "room_parameters": {{"mode": "wild"}}}})", i));
  ASSERT_TRUE(until([&] { return metric(server, "statecast_slow_rooms") == 5; }));

  EXPECT_EQ(ask(server, "GET /healthz").status, 200);
  for (const auto transport : {client::Transport::WebSocket, client::Transport::Udp})
    EXPECT_TRUE(plays(join(server, {.transport = transport, .room = "calm"})));
  const Answer matched =
      ask(server, "POST /join", R"({"room": "*", "room_parameters": {"mode": "wild"}})");
  EXPECT_THAT(matched.json().value("room", "stuck"), testing::Not(HasSubstr("stuck")));

  ASSERT_TRUE(until([&] { return has_logged(server, "[stuck0] tick"); }));
  server.signal(SIGTERM);
  EXPECT_EQ(server.finish(), 1);
  const std::string log = place.read("log");
  EXPECT_THAT(log, testing::ContainsRegex(R"(\[stuck0\] tick [0-9]+ has been running)"));
  EXPECT_THAT(log, HasSubstr("[stuck0] it has not stopped"));
  EXPECT_THAT(log, HasSubstr("[calm] stopped on tick"));
}

TEST_F(Isolation, ALogThatNobodyReadsDropsLinesAndSaysHowMany) {
  // Each tick logs a few kilobytes.
  std::string noise;
  for (int i = 0; i < 200; ++i)
    noise += fmt::format("  - {{ when: pot < -{}, run: {{ set: {{ pot: 0 }} }} }}\n", i + 1);
  place.write("dice/table.yaml", dice().at("table.yaml") + noise +
                                     "  - { when: true, run: { set: { pot: pot + 1 } } }\n");
  ASSERT_EQ(mkfifo(place.path("pipe").c_str(), S_IRWXU), 0);
  const int pipe = open(place.path("pipe").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  Served& server = serve("pipe", "--no-record --trace 1");
  const auto dropped = [&] { return metric(server, "statecast_log_dropped_lines_total"); };
  ASSERT_TRUE(until([&] { return dropped() > 0; }));
  EXPECT_TRUE(plays(join(server)));

  std::string log;
  EXPECT_TRUE(until([&] {
    std::array<char, 1 << 16> bytes{};
    log.append(bytes.data(), std::max<ssize_t>(read(pipe, bytes.data(), bytes.size()), 0));
    return log.find("lines dropped here, as standard error was not being read") !=
           std::string::npos;
  }));

  const double before = dropped();
  ASSERT_TRUE(until([&] { return dropped() > before; }));
  server.signal(SIGTERM);
  EXPECT_EQ(server.finish(), 0);
  close(pipe);
}

TEST_F(Isolation, ADeletedDataFolderIsMadeAgainAndTheRoomCanStillBeResumed) {
  Served& first = serve("first", "--data data");
  DiceClient& ada = join(first);
  ASSERT_TRUE(plays(ada));
  std::filesystem::rename(place.path("data"), place.path("doomed"));
  std::filesystem::remove_all(place.path("doomed"));
  ASSERT_TRUE(
      until([&] { return !rooms::owned_files(place.path("data/state/dice/rooms")).empty(); }));
  EXPECT_TRUE(until([&] { return has_logged(first, "has been deleted; the recording goes on"); }));

  first.signal(SIGKILL);
  first.finish();
  Served& second = serve("second", fmt::format("--data data --port {}", net::port_of(first.url)));
  EXPECT_TRUE(until([&] { return !ada.gaps.empty() && ada.rolls() == 1; }));
  stop(second);
  EXPECT_EQ(verified_recordings("data").size(), 2);
}

TEST_F(Isolation, TheDataLimitBoundsTheFolderHoweverOftenRoomsOpen) {
  // The game is in each recording, and this makes it about 100 kB.
  std::string ballast;
  Random random{1};
  for (int i = 0; i < 12'000; ++i) ballast += fmt::format("# {:x}\n", random.next());
  place.write("dice/table.yaml", dice().at("table.yaml") + ballast);
  place.write("data/my-own.screc", "a regression test");
  Served& server = serve("log", "--data data --data-limit 1MB");
  for (int i = 0; i < 15; ++i) {
    ASSERT_EQ(ask(server, "POST /join", R"({"room": "red"})").status, 200);
    ASSERT_EQ(ask(server, "POST /admin/rooms/red/close").status, 200);
  }
  EXPECT_TRUE(until([&] {
    std::uintmax_t bytes = 0;
    for (const char* folder : {"data", "data/rooms"}) {
      std::error_code gone;
      for (const auto& file : list_folder(place.path(folder))) {
        const std::uintmax_t size = std::filesystem::file_size(file, gone);
        bytes += gone ? 0 : size;
      }
    }
    return bytes <= 1'000'000 && has_logged(server, "for --data-limit");
  }));
  stop(server);
  EXPECT_EQ(place.read("data/my-own.screc"), "a regression test");
  std::filesystem::remove(place.path("data/my-own.screc"));
  EXPECT_THAT(verified_recordings("data"), testing::Contains(testing::StartsWith("dice-")))
      << "the oldest file, but main needed it";
}

}  // namespace
}  // namespace statecast::test
