// The rooms of one real server, through its routes.
#include "server/host/rooms/receiver.h"
#include "server/host/rooms/server_harness.h"

namespace statecast::test {
namespace {

using client::Reason;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;

using RoomRoutes = ServerHarness;

TEST_F(RoomRoutes, ClientsOfBothTransportsOpenMatchAndListRoomsAndEachIsRecorded) {
  Served& server = serve("log", "--data data");
  const client::Values wild{{"mode", "wild"}};
  DiceClient& ada = join(server, {.room = "red", .room_parameters = wild});
  DiceClient& bob =
      join(server, {.transport = client::Transport::Udp, .room = "*", .room_parameters = wild});
  DiceClient& cat = join(server, {.transport = client::Transport::Udp, .room = "_den"});
  for (DiceClient* player : {&ada, &bob, &cat}) EXPECT_TRUE(plays(*player));
  EXPECT_EQ(bob.client.room(), "red");

  const auto listed = std::get<std::vector<client::RoomInfo>>(client::list_rooms(server.url));
  ASSERT_EQ(listed.size(), 2);
  EXPECT_EQ(listed[1].name, "red");
  EXPECT_EQ(listed[1].players, 2);
  EXPECT_EQ(listed[1].parameters.at("mode"), wild.at("mode"));
  EXPECT_EQ(ask(server, "GET /admin/rooms").json()["rooms"][0]["name"], "_den");
  EXPECT_THAT(ask(server, "GET /metrics").body, HasSubstr("\nstatecast_rooms 3\n"));

  stop(server);
  EXPECT_THAT(server.output, HasSubstr(R"({"event":"rolled","room":"_den","tick":)"));
  EXPECT_THAT(verified_recordings("data"),
              testing::UnorderedElementsAre(MatchesRegex("dice-.*"), MatchesRegex("rooms/red-.*"),
                                            MatchesRegex("rooms/_den-.*")));
}

TEST_F(RoomRoutes, AnAdminSendsARoomAnEventAndClosesIt) {
  Served& server = serve("log", "--data data");
  const DiceClient& ada = join(server, {.room = "red"});
  DiceClient& bob = join(server);
  const std::string gift = R"({"event": "gift", "values": {"coins": 7}})";
  EXPECT_EQ(Answer{net::ask(server.url, "POST /admin/rooms/red/close")}.status, 401);
  EXPECT_EQ(ask(server, "POST /admin/rooms/blue/send", gift).status, 404);
  EXPECT_THAT(ask(server, "POST /admin/rooms/red/send", R"({"event": "gfit"})").body,
              HasSubstr("gift"));
  EXPECT_EQ(ask(server, "POST /admin/rooms/red/send", gift).status, 200);
  EXPECT_TRUE(until([&] {
    return ada.client.sample(ada.client.game()->room, ada.client.time())->get_int("pot") == 7;
  }));

  EXPECT_EQ(ask(server, "POST /admin/rooms/red/close").status, 200);
  ASSERT_TRUE(until([&] { return ada.client.closure() != nullptr; }));
  EXPECT_EQ(ada.client.closure()->reason, Reason::RoomClosed);
  EXPECT_TRUE(plays(bob));

  EXPECT_EQ(ask(server, "POST /admin/rooms/main/close").status, 200);
  EXPECT_TRUE(plays(join(server))) << "main opens again";
  stop(server);
  EXPECT_EQ(verified_recordings("data").size(), 3);
}

TEST_F(RoomRoutes, ATokenChoosesTheRoomAndTheSecretSignsTheWebhook) {
  const std::string secret(32, 's');
  place.write("secret", secret);
  const Receiver receiver;
  Served& server = serve("log", "--no-record --secret-file secret --webhook " + receiver.url());
  DiceClient& ada =
      join(server, {.room = "other",
                    .token = token(R"(ada --room final --room-parameters '{"ranked": true}')")});
  EXPECT_TRUE(plays(ada));
  EXPECT_EQ(ada.client.room(), "final");
  EXPECT_EQ(ask(server, "GET /rooms").json()["rooms"][0]["parameters"]["ranked"], true);
  EXPECT_EQ(ask(server, "POST /join", R"({"room": "free"})").status, 401);
  EXPECT_EQ(ask(server, "GET /rooms").json()["rooms"].size(), 2);
  stop(server);

  ASSERT_EQ(receiver.posts().size(), 1);
  place.write("post", receiver.posts()[0].body);
  Process digest{fmt::format("openssl dgst -sha256 -r -hmac {} {}", secret, place.quoted("post"))};
  ASSERT_EQ(digest.finish(), 0);
  EXPECT_THAT(receiver.posts()[0].header,
              HasSubstr("Statecast-Signature: sha256=" + digest.output.substr(0, 64) + "\r\n"));
  EXPECT_THAT(server.output, Not(HasSubstr("rolled")));
}

TEST_F(RoomRoutes, APageOfAnotherOriginMayJoinAndListButNotAdminister) {
  Served& server = serve("log", "--no-record");
  const std::string open = "Access-Control-Allow-Origin: *";
  for (const char* line : {"OPTIONS /join", "GET /join", "POST /join", "GET /rooms"})
    EXPECT_THAT(ask(server, line).header, HasSubstr(open)) << line;
  EXPECT_THAT(ask(server, "GET /admin/rooms").header, Not(HasSubstr(open)));
  EXPECT_EQ(Answer{net::ask(server.url, "GET /rooms", "", "Origin: http://site.test\r\n")}.status,
            401);

  EXPECT_EQ(ask(server, "GET /join").json()["room_parameters"].size(), 2) << "none that is trusted";
  EXPECT_EQ(ask(server, "DELETE /rooms").status, 405);
  EXPECT_EQ(ask(server, "GET /nothing").status, 404);
  EXPECT_EQ(ask(server, "GET /readyz").status, 200);
  stop(server);
}

TEST_F(RoomRoutes, ThePageIsInAnyFolderButThoseOfProbesAndTheAdmin) {
  Served& server = serve("log", "--no-record");
  for (const char* line : {"GET /", "GET /game/", "GET /my-metrics/"})
    EXPECT_EQ(ask(server, line).status, 200) << line;
  for (const char* line :
       {"GET /healthz/", "GET /readyz/", "GET /metrics/", "GET /admin/", "GET /game/readyz/",
        "GET /game/admin/rooms/", "GET /healthz/index.html"})
    EXPECT_EQ(ask(server, line).status, 404) << line;
  stop(server);
}

TEST_F(RoomRoutes, TheAdminsRoutesAreUnderThePublicUrlsPathAndNoOther) {
  Served& server = serve("log", "--no-record --public-url https://example.com/game/");
  EXPECT_EQ(ask(server, "GET /admin/rooms/main").status, 200);
  EXPECT_EQ(ask(server, "GET /game/admin/rooms/main").status, 200);
  EXPECT_EQ(Answer{net::ask(server.url, "GET /game/admin/rooms/main")}.status, 401);
  EXPECT_EQ(ask(server, "GET /other/admin/rooms/main").status, 404);

  const auto status_from = [&](const char* site) {
    const std::string headers = fmt::format(
        "Authorization: Bearer {}\r\nOrigin: https://example.com\r\nSec-Fetch-Site: {}\r\n",
        admin_token, site);
    return Answer{net::ask(server.url, "POST /admin/rooms/main/pause", "", headers)}.status;
  };
  EXPECT_EQ(status_from("same-origin"), 200) << "a proxy has rewritten the Host";
  EXPECT_EQ(status_from("same-site"), 403);
  stop(server);
}

TEST_F(RoomRoutes, ARoomThatCannotBeRecordedDoesNotOpenAndTheOthersGoOn) {
  place.write("data/rooms", "a file, where there should be a folder");
  Served& server = serve("log", "--data data");
  const Answer answer = ask(server, "POST /join", R"({"room": "red"})");
  EXPECT_EQ(answer.status, 503);
  EXPECT_THAT(answer.body, Not(HasSubstr("data/")));
  EXPECT_TRUE(plays(join(server)));
  stop(server);
  EXPECT_THAT(place.read("log"), HasSubstr("[red] cannot open the room"));
}

}  // namespace
}  // namespace statecast::test
