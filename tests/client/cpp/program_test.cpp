// statecast-client, run as its users run it.
#include "client/cpp/scripted_server.h"
#include "support/loopback.h"
#include "support/process.h"

namespace statecast::client {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

struct Program : test::Process {
  explicit Program(const std::string& arguments) : Process("'" STATECAST_CLIENT "' " + arguments) {}
};

TEST(Watch, PrintsChangesAsTheyComeUntilInterrupted) {
  const ScriptedServer server;
  Program watch("watch " + server.url());
  watch.read_until("shout\n");
  watch.signal(SIGINT);
  EXPECT_EQ(watch.finish(), 0);
  EXPECT_EQ(watch.output,
            "tick 1      guard 7 (you)    enters at (0.0, 0.0, 0.0), in Patrol; "
            "Base: Move [idle 1.00]\n"
            "tick 2      guard 7 (you)    state Dead\n"
            "tick 2      guard 7 (you)    animator Base: Strike [idle 1.00] "
            "fading over 0.20 s to [slash 1.00]\n"
            "tick 2      guard 7 (you)    event shout\n");
}

TEST(Watch, PrintsAnEventsValuesWithTheirTextMadeHarmless) {
  ScriptedServer server;
  server.report = "\"hi\"\n\x1b[2J";
  Program watch("watch " + server.url());
  watch.read_until("4000000000\n");
  EXPECT_THAT(watch.output, HasSubstr(R"(event report at=(1, 0, -2) mood="angry" share=0.25 )"
                                      R"(sure=true text="\"hi\"\x0a\x1b[2J" who=4000000000)"));
}

TEST(Watch, JoinsWithParametersOfTheTypesThatTheyLookLike) {
  const ScriptedServer server;
  Program watch(
      R"(watch --parameter ok=true --parameter n=-2.5 --parameter name=Nan --parameter 'id="7"' )"
      "--parameter sum=1+1=2 --parameter none= --parameter 'list=[a,b]' " +
      server.url());
  watch.read_until("Patrol");
  EXPECT_EQ(server.parameters(), (NamedArguments{{"ok", true},
                                                 {"n", -2.5},
                                                 {"name", "Nan"},
                                                 {"id", "7"},
                                                 {"sum", "1+1=2"},
                                                 {"none", ""},
                                                 {"list", "[a,b]"}}));
}

TEST(Watch, LeavesWhenItsTimeIsUp) {
  const ScriptedServer server;
  EXPECT_EQ(Program("watch --seconds 1 " + server.url()).finish(), 0);
}

TEST(Watch, FailsWhenTheServerGoes) {
  ScriptedServer server;
  Program watch("watch " + server.url() + " 2>&1");
  watch.read_until("Patrol");
  server.stop();
  EXPECT_EQ(watch.finish(), 1);
  EXPECT_THAT(watch.output, HasSubstr("closing time"));
}

TEST(Bots, PlayAndReportAsJson) {
  const ScriptedServer server;
  Program bots("bots " + server.url() +
               " --count 3 --seconds 2 --transport ws --parameter team=red --json");
  EXPECT_EQ(bots.finish(), 0);
  EXPECT_THAT(bots.output,
              ContainsRegex(R"(^\{"connected":3,"seconds":[0-9.]+,"bytes_down":[1-9][0-9]+,)"
                            R"("mean_visible":1.00,"state_changes":3,"travels":0\})"));
  EXPECT_GE(server.inputs, 3);
  EXPECT_TRUE(server.aimed);
  EXPECT_EQ(server.parameters(), (NamedArguments{{"team", "red"}}));
  EXPECT_TRUE(net::eventually([&] { return server.leaves == 3; }));
}

TEST(Bots, CountNothingOfTheWarmUp) {
  const ScriptedServer server;
  Program bots("bots " + server.url() + " --warmup 2 --seconds 0.2 --json");
  EXPECT_EQ(bots.finish(), 0);
  EXPECT_THAT(bots.output, HasSubstr(R"("mean_visible":1.00,"state_changes":0,)"));
}

TEST(Bots, KeepTheirGuestsInAPrivateFile) {
  ScriptedServer server;
  server.saves = true;
  const test::Scratch scratch;
  scratch.write("guests", "known\n");
  Program bots("bots " + server.url() + " --count 2 --seconds 1 --guests " +
               scratch.quoted("guests"));
  EXPECT_EQ(bots.finish(), 0);
  EXPECT_EQ(scratch.read("guests"), "known\nguest1\n");
  using std::filesystem::perms;
  EXPECT_EQ(std::filesystem::status(scratch.path("guests")).permissions(),
            perms::owner_read | perms::owner_write);
}

TEST(Bots, FailWhenTheyCannotConnect) {
  const net::DeadPort port;
  Program bots("bots " + port.url() + " --count 2 --seconds 60 --json 2>&1");
  EXPECT_EQ(bots.finish(), 1);
  EXPECT_THAT(bots.output, HasSubstr("2 of 2 bots: cannot connect"));
  EXPECT_THAT(bots.output, HasSubstr(R"("connected":0)"));
}

TEST(ClientProgram, ExitStatusTellsBadInputFromWrongUsage) {
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {"--version", 0, "statecast-client 0."},
      {"watch nonsense", 1, "bad URL"},
      {"bots nonsense --transport udp", 1, "bad URL"},
      {"watch https://localhost --ca absent.pem", 1, "\"absent.pem\": No such file"},
      {"bots nonsense --tokens /dev/null", 1, "need as many --tokens"},
      {"", 2, "subcommand"},
      {"watch", 2, "URL is required"},
      {"watch nonsense --seconds nan", 2, "above 0"},
      {"watch nonsense --parameter name", 2, "NAME=VALUE"},
      {"bots nonsense --parameter =3", 2, "NAME=VALUE"},
      {"bots nonsense --count 0", 2, "--count"},
      {"bots nonsense --transport pigeon", 2, "--transport"}};
  for (const auto& [arguments, status, text] : cases) {
    Program program(arguments + " 2>&1");
    EXPECT_EQ(program.finish(), status) << arguments;
    EXPECT_THAT(program.output, HasSubstr(text));
  }
}

}  // namespace
}  // namespace statecast::client
