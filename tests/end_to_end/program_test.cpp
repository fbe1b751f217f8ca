// serve, simulate and replay, as scripts meet them.
#include "support/program.h"

#include <gmock/gmock.h>

#include "support/loopback.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

class ProgramTest : public testing::Test {
 protected:
  void expect_failure(const std::string& arguments, int status, const std::string& words) const {
    const Outcome outcome = place.run(arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_THAT(outcome.log, HasSubstr(words)) << arguments;
  }

  static std::string http_get(const std::string& url, const std::string& path) {
    const net::PlainSocket socket{url};
    socket.write("GET " + path + " HTTP/1.1\r\nHost: test\r\n\r\n");
    return socket.read_to_end();
  }

  Workplace place;
  std::string crowd =
      "simulate " + quoted_example("crowd") + " --set guards=20 --bots 2 --ticks 90 --json ";
};

TEST_F(ProgramTest, ASimulationReplaysWithoutItsFolder) {
  std::filesystem::copy(example_folder("keep"), place.path("my game"));
  const Outcome simulated =
      place.run("simulate 'my game' --ticks 100 --bots 3 --seed 5 --record out/a.screc --json");
  ASSERT_EQ(simulated.status, 0) << simulated.log;
  EXPECT_EQ(simulated.json()["entities"], 9);
  EXPECT_GT(simulated.json()["transitions"], 0);
  std::filesystem::remove_all(place.path("my game"));

  const Outcome replayed = place.run("replay out/a.screc --json");
  EXPECT_EQ(replayed.status, 0);
  EXPECT_EQ(
      replayed.json(),
      (nlohmann::json{
          {"ok", true}, {"ticks", 100}, {"hash", simulated.json()["hash"]}, {"truncated", false}}));
}

TEST_F(ProgramTest, TheSeedDecidesTheHashAndSleepingDoesNot) {
  const auto hash = place.run(crowd).json()["hash"];
  EXPECT_EQ(place.run(crowd + "--seed 1 --wake-everyone").json()["hash"], hash);
  EXPECT_NE(place.run(crowd + "--seed 2").json()["hash"], hash);
}

TEST_F(ProgramTest, NoFileIsOverwritten) {
  place.write("taken", "precious");
  expect_failure(crowd + "--record taken", 1, "never overwrites");
  expect_failure("serve --port 0 --record taken", 1, "never overwrites");
  EXPECT_EQ(place.read("taken"), "precious");
}

TEST_F(ProgramTest, ADamagedRecordingFailsWithThePlace) {
  place.run(crowd + "--record a.screc");
  std::string bytes = place.read("a.screc");
  bytes[bytes.size() - 70] ^= 1;
  place.write("b.screc", bytes);
  const Outcome outcome = place.run("replay b.screc --json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.json()["ok"], false);
  EXPECT_THAT(outcome.log, testing::ContainsRegex(
                               "b.screc: block 7, at byte [0-9]+, is damaged.*up to 75 matches"));
}

TEST_F(ProgramTest, MistakesAreNamed) {
  place.write("notes.txt", "not a recording at all");
  expect_failure("replay notes.txt", 1, "not a Statecast recording");
  expect_failure("replay absent.screc", 1, "No such file");
  expect_failure("simulate absent --ticks 1", 1, "cannot read \"absent\"");
  expect_failure(crowd + "--set gaurds=5", 1, "did you mean \"guards\"?");
  expect_failure(crowd + "--set guards", 2, "not KEY=VALUE");
  expect_failure(crowd + "--seed -1", 2, "not a whole number");
  expect_failure("simulate " + quoted_example("crowd"), 2, "--ticks");
  expect_failure("simulte", 2, "did you mean \"simulate\"?");
  expect_failure("serve --port 0x10", 2, "not a whole number");
  expect_failure("serve --record a --no-record", 2, "excludes");
}

TEST_F(ProgramTest, TracingLogsWhatEachConditionSaw) {
  const Outcome outcome =
      place.run("simulate " + quoted_example("keep") + " --ticks 40 --bots 1 --trace 1");
  EXPECT_THAT(outcome.log, HasSubstr("tick 1: room 1 hears player_joined"));
  EXPECT_THAT(
      outcome.log,
      testing::ContainsRegex(
          "Waiting -> Playing, when players > 0 .*rounds.yaml:[0-9]+.*\n +taken: players = 1"));
}

TEST_F(ProgramTest, NeitherPrintsNorLogsAnAdminTokenThatItIsGiven) {
  const std::string token = "a-token-of-my-own";
  Served server{place, "--no-record --admin-token " + token};
  EXPECT_THAT(
      net::ask(server.url, "GET /admin/rooms/main", "", "Authorization: Bearer " + token + "\r\n"),
      HasSubstr(R"("paused":false)"));
  server.signal(SIGTERM);
  EXPECT_EQ(server.finish(), 0);
  EXPECT_THAT(server.output, HasSubstr("Inspect it on " + server.url + "/#token=YOUR_TOKEN\n"));
  EXPECT_THAT(server.output + place.read("server log"), testing::Not(HasSubstr(token)));
  expect_failure("serve --port 0 --admin-token short", 1, "at least 16 characters");
}

TEST_F(ProgramTest, ServesTheBuiltInGameAndRecordsItUnasked) {
  Served server{place, ""};
  EXPECT_THAT(server.url, testing::StartsWith("http://127.0.0.1:"));
  EXPECT_THAT(http_get(server.url, "/healthz"), HasSubstr("200 OK"));
  const std::string metrics = http_get(server.url, "/metrics");
  for (const char* line : {"statecast_ticks_total ", "statecast_clients 0", "statecast_rooms 1"}) {
    EXPECT_THAT(metrics, HasSubstr(line));
  }
  const std::string port = std::to_string(net::port_of(server.url));
  expect_failure("serve --port " + port, 1, port);
  server.signal(SIGTERM);
  EXPECT_EQ(server.finish(), 0);

  std::vector<std::filesystem::path> files{
      std::filesystem::recursive_directory_iterator{place.path("recordings")}, {}};
  std::erase_if(files, [](const auto& path) { return std::filesystem::is_directory(path); });
  ASSERT_EQ(files.size(), 1);
  EXPECT_THAT(place.run("replay '" + files[0].string() + "'").output, HasSubstr("ticks match"));
}

}  // namespace
}  // namespace statecast::test
