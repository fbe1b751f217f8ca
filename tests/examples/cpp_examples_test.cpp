// The programs of examples/cpp.
#include <gmock/gmock.h>

#include "support/program.h"

namespace statecast::test {
namespace {

std::string output_of_example(const std::string& name, const std::string& arguments = "") {
  Process process{"'" STATECAST_CPP_EXAMPLES "/example_" + name + "' " + arguments};
  EXPECT_EQ(process.finish(), 0);
  return process.output;
}

TEST(CppExamples, AChartCountsItsCoins) {
  EXPECT_EQ(output_of_example("chart"),
            "push: Locked\ncoin: Open\npush: Locked\ncoin: Open\n2 coins\n");
}

TEST(CppExamples, AnEmbeddedGuardFleesAndRecovers) {
  EXPECT_EQ(output_of_example("embedded", quoted_example("keep/guard.yaml")),
            "Patrol\nflees with health 20\nPatrol\n");
}

TEST(CppExamples, AHostsAnswersAreRecordedAndItIsNotCalledInAReplay) {
  const Workplace place;
  const std::string file = place.quoted("bank.screc");
  const std::string played = output_of_example(
      "host", "simulate " + quoted_example("cpp/bank") + " --ticks 200 --record " + file);
  EXPECT_THAT(played, testing::StartsWith(
                          "miner deposits on tick 30\nminer deposits on tick 60\n200 ticks"));
  EXPECT_EQ(nlohmann::json::parse(output_of_example("host", "replay --json " + file))["ok"], true);
}

TEST(CppExamples, WithNoHostOfItsOwnServePrintsWhatIsEmittedToIt) {
  const Workplace place;
  Served server{place, quoted_example("cpp/bank") + " --no-record"};
  server.read_until("}}\n");
  EXPECT_THAT(
      server.output,
      testing::HasSubstr(
          R"({"event":"deposit","room":"main","tick":30,"entity":1,"kind":"miner","values":{"coins":5}})"));
}

TEST(CppExamples, AnExtendedGameReplaysOnlyWithItsOwnProgram) {
  const Workplace place;
  const std::string file = place.quoted("moths.screc");
  const auto simulated = nlohmann::json::parse(output_of_example(
      "extension",
      "simulate " + quoted_example("cpp/moths") + " --ticks 300 --json --record " + file));
  EXPECT_GT(simulated["transitions"], 20);
  const auto replayed = nlohmann::json::parse(
      output_of_example("extension", "replay --wake-everyone --json " + file));
  EXPECT_EQ(replayed["hash"], simulated["hash"]);

  const Outcome plain = place.run("replay " + file);
  EXPECT_EQ(plain.status, 1);
  EXPECT_THAT(plain.log,
              testing::HasSubstr("it needs action halve, activity circle, sense company,"));
}

}  // namespace
}  // namespace statecast::test
