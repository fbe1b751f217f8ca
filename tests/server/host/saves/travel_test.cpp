#include "net/auth/travel_pass.h"
#include "server/host/saves/saves_harness.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

class Travel : public SavesHarness {
 protected:
  /// Returns the pass.
  static std::string leave(SavingNode& node, DirectClient& client, const std::string& message) {
    tell(node, client, message);
    EXPECT_EQ(ending(client), client::Reason::Travel);
    return client.travel_pass;
  }
  static Json show(SavingNode& node, const std::string& pass, const std::string& user = "ada") {
    return node.harness.ask({{"travel", pass}, {"token", token(user)}});
  }
  static std::string refusal(const Json& answer) { return answer.value("error", ""); }
};

TEST_F(Travel, TakesAPlayerToAnotherNodeWithItsSaveAndItsParameters) {
  const std::string spent = token("ada", {{"rank", 3.0}, {"door", 1.0}});
  DirectClient& ada = here.harness.enter(here.harness.ask(
      {{"token", spent}, {"room", "inn"}, {"room_parameters", {{"mode", "wild"}}}}));
  tell(here, ada, "earn");
  const Json answer = there.harness.ask({{"travel", leave(here, ada, "go")}, {"token", spent}});
  EXPECT_EQ(answer["room_parameters"], (Json{{"level", "cave"}, {"mode", "wild"}}));
  DirectClient& in_cave = there.harness.enter(answer);
  run_both(10);
  EXPECT_EQ(number(in_cave, "gold_at_start"), 101);
  EXPECT_EQ(number(in_cave, "rank"), 3);
  EXPECT_EQ(number(in_cave, "door"), 2);

  const Json back =
      here.harness.ask({{"travel", leave(there, in_cave, "return")}, {"token", spent}});
  EXPECT_EQ(back["room"], "inn");
  DirectClient& in_town = here.harness.enter(back);
  run_both(10);
  EXPECT_EQ(number(in_town, "rank"), 3);
  EXPECT_EQ(number(in_town, "door"), 1);
}

TEST_F(Travel, APassIsForOneUserAndCannotBeAlteredOrUsedTwice) {
  const std::string pass = leave(here, join(here, "ada"), "go");
  EXPECT_THAT(refusal(show(here, pass, "bob")), HasSubstr("another user's"));
  EXPECT_THAT(refusal(here.harness.ask({{"travel", pass}})), HasSubstr("needs the token"));
  for (const std::string& forged : {"A" + pass, pass.substr(0, pass.find('.')), token("ada")})
    EXPECT_THAT(refusal(show(here, forged)), HasSubstr("not one of this game's"));

  show(here, pass);  // A connection that fails spends nothing.
  DirectClient& in_cave = here.harness.enter(show(here, pass));
  EXPECT_EQ(number(in_cave), 100);
  here.harness.hang_up(in_cave);
  here.harness.run(3);
  EXPECT_EQ(ending(there.harness.enter(show(there, pass))), client::Reason::Unauthorized);
  EXPECT_EQ(number(join(here, "ada")), 100);
}

TEST(TravelPass, ExpiresAndIsForOneGame) {
  const access::Date expiry{std::chrono::seconds{30}};
  const std::string pass = write_pass(bank_secret, {.id = "1", .expiry = expiry}, "dice");
  EXPECT_EQ(read_pass(bank_secret, pass, "dice", {}).id, "1");
  EXPECT_THROW(read_pass(bank_secret, pass, "dice", expiry), access::JoinError);
  EXPECT_THROW(read_pass(bank_secret, pass, "other", {}), access::JoinError);
}

TEST_F(Travel, WorksOnceInAGameThatSavesNothingAndHasNoSecret) {
  SavingNode node{file, bank_that_saves_nothing(), std::nullopt};
  node.faults.is_down = true;
  const Json request{{"travel", leave(node, node.harness.join("main"), "go")}};
  const Json spare = node.harness.ask(request);
  EXPECT_EQ(number(node.harness.enter(node.harness.ask(request)), "door"), 2);
  EXPECT_THAT(refusal(node.harness.ask(request)), HasSubstr("has been used"));
  EXPECT_EQ(ending(node.harness.enter(spare)), client::Reason::Unauthorized);
  EXPECT_EQ(node.service.metrics().failures, 0);
}

TEST_F(Travel, AGuestNeedsItsSecret) {
  SavingNode node{file, bank(), std::nullopt};
  DirectClient& guest = node.harness.join("main");
  const std::string secret{guest.session.guest()};
  tell(node, guest, "earn");
  const std::string pass = leave(node, guest, "go");
  EXPECT_THAT(refusal(node.harness.ask({{"travel", pass}})), HasSubstr("another user's"));
  DirectClient& in_cave = node.harness.enter(
      node.harness.ask({{"travel", pass}, {"guest", secret}}), {.guest = secret});
  EXPECT_EQ(number(in_cave), 101);
  EXPECT_EQ(in_cave.session.guest(), secret);
}

TEST_F(Travel, AClientCannotReachALevelByAskingForItOrForItsRoom) {
  const Json cave = show(here, leave(here, join(here, "ada"), "go"));
  EXPECT_THAT(
      refusal(here.harness.ask(
          {{"token", token("bob")}, {"room", "*"}, {"room_parameters", {{"level", "cave"}}}})),
      HasSubstr("only a signed token"));
  EXPECT_THAT(refusal(here.harness.ask({{"token", token("bob")}, {"room", cave["room"]}})),
              HasSubstr("only travel"));
  const access::Claims sent{{.user = "bob", .room = cave["room"]},
                            access::Date{std::chrono::seconds{60}}};
  EXPECT_EQ(here.harness.ask({{"token", make_token(bank_secret, sent, "")}})["room"], cave["room"]);
}

TEST_F(Travel, ARoomsNameAloneLeadsToNoOtherLevel) {
  SavingNode node{file, edited(bank(), "player.yaml", "{ to: town }", R"({ room: "'inn'" })")};
  join(node, "bob", "inn");
  DirectClient& in_cave = node.harness.enter(show(node, leave(node, join(node, "ada"), "go")));
  EXPECT_THAT(refusal(show(node, leave(node, in_cave, "return"))), HasSubstr("other parameters"));
}

TEST_F(Travel, ASpentPassCannotUseAnotherClientsClaim) {
  SavingNode node{file, edited(bank(), "player.yaml", "{ to: town }", R"({ room: "'inn'" })")};
  const std::string pass = leave(node, join(node, "ada"), "return");
  node.harness.hang_up(node.harness.enter(show(node, pass)));
  node.harness.run(3);

  node.faults.is_down = true;
  DirectClient& waiting = join(node, "ada", "inn");
  const Json again = show(node, pass);
  node.harness.hang_up(waiting);
  DirectClient& cheat = node.harness.enter(again);
  node.faults.is_down = false;
  node.harness.run(2 * second);
  EXPECT_EQ(ending(cheat), client::Reason::Unauthorized);
}

TEST_F(Travel, IsNoLostConnection) {
  Files files = edited(edited(bank(), "game.yaml", "kinds:", "room: room.yaml\nkinds:"),
                       "player.yaml", "rolls + 1", "room.drops");
  files["room.yaml"] = R"(
behaviour: room
variables: { drops: { type: int, initial: 7 } }
transitions: { event: player_dropped, run: { set: { drops: drops + 1 } } })";
  SavingNode node{file, files};
  DirectClient& bob = join(node, "bob");
  leave(node, join(node, "ada"), "go");
  tell(node, bob, "roll");
  node.harness.run(5);
  EXPECT_EQ(number(bob, "rolls"), 7);
}

TEST_F(Travel, APlayerPlaysOnWhereItIsWhileItCannotLeave) {
  DirectClient& ada = join(here, "ada");
  tell(here, ada, "stray");
  here.faults.is_down = true;
  here.harness.run();
  tell(here, ada, "go");
  tell(here, ada, "earn");
  EXPECT_EQ(ending(ada), std::nullopt);
  here.faults.is_down = false;
  here.harness.run(3);
  EXPECT_EQ(number(here.harness.enter(show(here, ada.travel_pass))), 101);
}

}  // namespace
}  // namespace statecast::test
