// The real server, killed and started again, and with its files changed under it.
#include <gmock/gmock.h>
#include <statecast/client.h>

#include "support/loopback.h"
#include "support/program.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

struct Visitor {
  explicit Visitor(const std::string& url,
                   client::Transport transport = client::Transport::WebSocket)
      : client(url, {.on_gap = [this](const client::Gap& gap) { gaps.push_back(gap); }},
               {.transport = transport}) {}

  std::optional<client::Sample> own() const {
    return client.game() == nullptr ? std::nullopt
                                    : client.sample(client.game()->player, client.time());
  }
  bool until(const std::function<bool()>& condition) {
    return net::eventually([&] {
      client.update();
      return condition();
    });
  }

  std::vector<client::Gap> gaps;
  client::Client client;
};

void write_lawn(const Workplace& place, const std::string& states) {
  place.write("lawn/game.yaml",
              "game: lawn\ninputs: { move: stick }\nkinds: { it: it.yaml }\nplayers: { kind: it, "
              "predict: true }");
  place.write(
      "lawn/it.yaml",
      "behaviour: it\ndo: { move: { direction: input.move, speed: 5 } }\nstates: " + states);
}

TEST(Crash, AtMostASecondIsLostAndClientsOfBothTransportsResumeTheirEntities) {
  const Workplace place;
  write_lawn(place, "{ Here: }");
  std::optional<Served> server{std::in_place, place, "lawn --record first.screc"};
  const std::string url = server->url;
  Visitor runner{url};
  Visitor other{url, client::Transport::Udp};
  ASSERT_TRUE(runner.until([&] {
    other.client.update();
    runner.client.set_stick("move", 1, 0);
    return other.own() && runner.own() && runner.own()->position().x > 6;
  }));
  const std::uint32_t seen = runner.client.complete_tick();
  server.reset();  // SIGKILL

  const Outcome replayed = place.run("replay first.screc --json");
  ASSERT_EQ(replayed.status, 0) << replayed.log;
  EXPECT_EQ(replayed.json()["truncated"], true);
  EXPECT_GE(replayed.json()["ticks"], seen - 30);

  Process again{place.command(
      fmt::format("serve --resume first.screc --record second.screc --port {}", net::port_of(url)),
      "server log")};
  ASSERT_TRUE(runner.until([&] {
    other.client.update();
    return !runner.gaps.empty() && !other.gaps.empty() && runner.own() &&
           runner.own()->position().x > 10;
  })) << place.read("server log");
  EXPECT_TRUE(runner.gaps.front().restarted);
  EXPECT_EQ(runner.client.entities().size(), 2) << "no twins";
  again.signal(SIGTERM);
  ASSERT_EQ(again.finish(), 0) << place.read("server log");

  EXPECT_EQ(place.run("replay second.screc").status, 0);
  EXPECT_EQ(place.run("replay second.screc --info --json").json()["first_tick"],
            replayed.json()["ticks"]);
}

TEST(Watch, ASavedFileChangesTheLiveGameAndABadOneChangesNothing) {
  const Workplace place;
  write_lawn(place, "{ Old: }");
  Served server{place, "lawn --watch --record game.screc"};
  Visitor visitor{server.url};
  ASSERT_TRUE(visitor.until([&] { return visitor.own().has_value(); }));

  write_lawn(place, "{ New: { transitions: { to: Nwe, after: 1s } } }");
  ASSERT_TRUE(visitor.until(
      [&] { return place.read("server log").find("it.yaml:3:") != std::string::npos; }));
  EXPECT_THAT(visitor.gaps, testing::IsEmpty());
  write_lawn(place, "{ New: }");
  ASSERT_TRUE(visitor.until([&] { return visitor.own() && visitor.own()->state("New"); }));
  place.write("lawn/game.yaml", place.read("lawn/game.yaml") + "\nsettings: { tick_rate: 60 }");
  ASSERT_TRUE(visitor.until(
      [&] { return place.read("server log").find("this needs a restart") != std::string::npos; }));

  server.signal(SIGINT);
  ASSERT_EQ(server.finish(), 0);
  EXPECT_EQ(place.run("replay game.screc --info --json").json()["reloads"].size(), 1);
  EXPECT_EQ(place.run("replay game.screc").status, 0);
}

TEST(Disk, WhenItIsFullTheLogAndTheMetricsSaySoAndTheGameGoesOn) {
  const Workplace place;
  write_lawn(place, "{ Here: }");
  // Its log goes to the pipe, which the limit does not touch.
  Process server{"prlimit --fsize=700 env -C " + place.quoted() +
                 " '" STATECAST_PROGRAM "' serve lawn --port 0 --record game.screc 2>&1"};
  server.read_until("Serving lawn on ");
  const std::size_t start = server.output.size();
  server.read_until("\n");
  const std::string url = server.output.substr(start, server.output.size() - start - 1);
  Visitor visitor{url};
  ASSERT_TRUE(visitor.until([&] { return visitor.client.complete_tick() > 50; }));
  const std::string metrics = net::ask(url, "GET /metrics");
  EXPECT_THAT(metrics, testing::ContainsRegex("\nstatecast_recording_failures_total [1-9]"));
  EXPECT_THAT(metrics, testing::ContainsRegex("\nstatecast_recording_waiting_bytes [1-9]"));

  server.signal(SIGINT);
  EXPECT_EQ(server.finish(), 1);
  EXPECT_THAT(server.output, HasSubstr("File too large; the game goes on"));
  EXPECT_EQ(place.run("replay game.screc --json").json()["truncated"], true);
}

}  // namespace
}  // namespace statecast::test
