#include "statecast/client.h"

#include "client/cpp/scripted_server.h"
#include "support/loopback.h"

namespace statecast::client {
namespace {

using net::eventually;
using testing::FieldsAre;
using testing::HasSubstr;

template <typename Condition>
bool update_until(Client& client, const Condition& condition) {
  return eventually([&] {
    client.update();
    return condition();
  });
}

bool sees_guard(Client& client) {
  return update_until(client, [&] { return !client.entities().empty(); });
}

Closure ending_of(Client& client) {
  if (!update_until(client, [&] { return client.closure() != nullptr; })) return {};
  return *client.closure();
}

TEST(Client, PlaysOverAWebSocket) {
  ScriptedServer server;
  std::vector<std::string_view> events;
  Client client(server.url() + "/any/path",
                {.on_event = [&](const Event& event) { events.push_back(event.name); }});
  ASSERT_TRUE(update_until(client, [&] { return !events.empty(); }));
  EXPECT_THAT(events, testing::ElementsAre("shout"));
  EXPECT_TRUE(client.sample(guard, client.time())->state("Dead"));
  EXPECT_GT(client.bytes_received(), first_frame().size());
  EXPECT_EQ(client.speed(), 1);

  client.set_button("jump", true);
  client.set_button("jump", false);
  EXPECT_TRUE(update_until(client, [&] { return server.pressed == 1; }));

  client.close();
  EXPECT_EQ(ending_of(client).message, "left the game");
  EXPECT_TRUE(eventually([&] { return server.clients == 0; }));
  EXPECT_EQ(server.leaves, 1);
}

TEST(Client, SendsEveryWaitingMessageInOneUpdate) {
  ScriptedServer server;
  int refusals = 0;
  Client client(server.url(), {.on_refusal = [&](const Refusal&) { ++refusals; }},
                {.parameters = {{"name", "Ada"}}});
  ASSERT_TRUE(sees_guard(client));
  EXPECT_EQ(server.parameters(), (NamedArguments{{"name", "Ada"}}));
  for (int i = 0; i < 5; ++i) client.send("ready");
  client.update();
  EXPECT_TRUE(eventually([&] { return server.messages == 5; }));
  EXPECT_TRUE(update_until(client, [&] { return refusals == 5; }));
}

TEST(Client, EveryWayOfLeavingSendsItsMessagesAndThenACloseFrame) {
  const std::vector<void (*)(std::optional<Client>&)> ways{
      [](std::optional<Client>& client) { client.reset(); },
      [](std::optional<Client>& client) { *client = Client("nonsense"); },
      [](std::optional<Client>& client) {
        client->close();
        client->update();
      }};
  for (const auto leave : ways) {
    ScriptedServer server;
    std::optional<Client> client(server.url());
    ASSERT_TRUE(sees_guard(*client));
    client->send("ready");
    client->update();  // This leaves a write under way.
    client->send("ready");
    client->send("ready");
    leave(client);
    EXPECT_TRUE(eventually([&] { return server.clients == 0; }));
    EXPECT_EQ(server.messages, 3);
    EXPECT_EQ(server.leaves, 1);
  }
}

TEST(Client, ConnectsByName) {
  const ScriptedServer server("localhost");
  Client client(server.url());
  EXPECT_TRUE(sees_guard(client));
}

TEST(Client, ConnectsOverIpv6) {
  std::optional<ScriptedServer> server;
  try {
    server.emplace("::1");
  } catch (const net::ListenError& error) {
    GTEST_SKIP() << error.what();
  }
  Client client(server->url());
  EXPECT_TRUE(sees_guard(client));
}

TEST(Client, MayBeMoved) {
  const ScriptedServer server;
  Client first(server.url());
  first.update();
  Client second = std::move(first);
  EXPECT_TRUE(sees_guard(second));
}

TEST(Client, HearsTheServersGoodbye) {
  ScriptedServer server;
  Client client(server.url());
  ASSERT_TRUE(sees_guard(client));
  server.stop();
  EXPECT_THAT(ending_of(client), FieldsAre(Reason::Shutdown, HasSubstr("closing time")));
}

TEST(Client, ReportsALostConnection) {
  ScriptedServer server;
  Client client(server.url());
  ASSERT_TRUE(sees_guard(client));
  server.rude = true;
  server.stop();
  EXPECT_THAT(ending_of(client), FieldsAre(Reason::ConnectionLost, HasSubstr("hung up")));
}

TEST(Client, ReportsAServerGoneSilent) {
  ScriptedServer server;
  server.silent = true;
  Client client(server.url(), {}, {.silence_timeout = Seconds{0.1}});
  EXPECT_EQ(ending_of(client).reason, Reason::ServerSilent);
  EXPECT_TRUE(eventually([&] { return server.clients == 0; }));
  EXPECT_EQ(server.leaves, 0);
}

TEST(Client, ReportsABadUrlThroughItsCallback) {
  std::optional<Reason> reason;
  Client client("nonsense", {.on_close = [&](const Closure& closure) { reason = closure.reason; }});
  client.update();
  EXPECT_EQ(reason, Reason::BadUrl);
}

TEST(Client, ReportsARefusal) {
  const net::DeadPort port;
  Client client(port.url());
  EXPECT_THAT(ending_of(client), FieldsAre(Reason::Unreachable, HasSubstr("refused")));
}

TEST(Client, ReportsAnAnswerThatHasNoTicket) {
  const ScriptedServer server;
  Client client(server.url(), {}, {.transport = Transport::Udp});
  EXPECT_THAT(ending_of(client), FieldsAre(Reason::Unreachable, HasSubstr("has no ticket")));
}

TEST(Client, GivesUpOnAServerThatNeverAnswers) {
  const net::Server never_run({.port = 0});
  Client client(never_run.url(), {}, {.connect_timeout = Seconds{0.05}});
  EXPECT_THAT(ending_of(client), FieldsAre(Reason::Unreachable, HasSubstr("in time")));
}

}  // namespace
}  // namespace statecast::client
