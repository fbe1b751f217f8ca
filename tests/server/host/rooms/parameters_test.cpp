// A game's `parameters`: constants that each room chooses for itself.
#include <gmock/gmock.h>

#include "server/host/rooms/rooms_harness.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

TEST(RoomParameters, TheyAreConstantsOfTheRoomThatWasOpenedWithThem) {
  RoomsHarness harness;
  EXPECT_EQ(harness.join("main").self().get_float("limit"), 3);
  EXPECT_EQ(harness.join("red", {{"mode", "wild"}, {"pace", 1.25}}).self().get_float("limit"), 2.5);
  EXPECT_EQ(harness.join("red", {{"pace", 9}}).self().get_float("limit"), 2.5) << "it was open";
}

TEST(RoomParameters, RoomsWithTheSameOnesShareAGame) {
  RoomsHarness harness;
  harness.join("red", {{"mode", "wild"}});
  harness.join("blue", {{"mode", "wild"}, {"pace", 3}});
  harness.join("green", {{"mode", "calm"}});
  EXPECT_EQ(&harness.world("red").game(), &harness.world("blue").game());
  EXPECT_EQ(&harness.world("green").game(), &harness.world("main").game());
}

TEST(RoomParameters, BadOnesAreRefusedWithTheReasonAndOpenNoRoom) {
  RoomsHarness harness;
  const std::vector<std::pair<Json, std::string>> cases{{{{"mode", "wlid"}}, "wild"},
                                                        {{{"pace", 10}}, "pace"},
                                                        {{{"pace", "1 + 1"}}, "pace"},
                                                        {{{"speed", 1}}, "speed"},
                                                        {{{"ranked", true}}, "token"}};
  for (const auto& [parameters, mention] : cases) {
    const Json answer = harness.ask({{"room", "red"}, {"room_parameters", parameters}});
    EXPECT_EQ(answer["reason"], "bad_parameters") << parameters;
    EXPECT_THAT(answer.value("error", ""), HasSubstr(mention));
  }
  EXPECT_EQ(harness.ask({{"room_parameters", 5}})["reason"], "malformed");
  EXPECT_THAT(harness.census(), testing::ElementsAre("main:0"));
}

TEST(RoomParameters, OnesWithWhichTheGameDoesNotLoadAreRefused) {
  RoomsHarness harness{{}, edited(dice(), "game.yaml", "width: 2000", "width: 1000 * pace * pace")};
  const Json answer = harness.ask({{"room", "red"}, {"room_parameters", {{"pace", 9}}}});
  EXPECT_EQ(answer["reason"], "bad_parameters");
  EXPECT_THAT(answer.value("error", ""), HasSubstr("does not load"));
}

class SignedParameters : public testing::Test {
 protected:
  /// A request whose token is signed for the first parameters, and whose client asks for the rest.
  Json request(const std::string& room, const Json& in_token, const Json& asked = Json::object()) {
    const access::Claims claims{{"user " + std::to_string(++users_)},
                                access::Date{std::chrono::minutes{10}},
                                arguments_of(in_token).value()};
    return {{"token", make_token(secret_, claims, "")}, {"room", room}, {"room_parameters", asked}};
  }

  const Json unsigned_one = Json::object();
  const Json wild{{"mode", "wild"}};

 private:
  access::Secret secret_{std::string(32, 's')};
  int users_ = 0;

 protected:
  RoomsHarness harness{{}, dice(), Vocabulary::standard(), secret_};
};

TEST_F(SignedParameters, ARoomThatIsOpenWithOthersIsRefusedWithEachDifference) {
  harness.enter(harness.ask(request("red", unsigned_one, {{"pace", 2}})));
  const Json signed_for_more = request("red", {{"mode", "wild"}, {"pace", 2}, {"ranked", true}});
  for (const char* attempt : {"first", "with the token that the refusal has left unused"}) {
    const Json answer = harness.ask(signed_for_more);
    EXPECT_EQ(answer["reason"], "bad_parameters") << attempt;
    EXPECT_EQ(answer["error"],
              R"(the room is open with other parameters: "mode" is "wild" in the token, but )"
              R"("calm" in the room; "ranked" is true in the token, but false in the room)");
  }
  EXPECT_EQ(harness.ask(request("main", wild))["reason"], "bad_parameters");
}

TEST_F(SignedParameters, OnlyThoseThatAreSignedMustMatchAndAsTheGameRoundsThem) {
  harness.enter(harness.ask(request("red", unsigned_one, {{"mode", "wild"}, {"pace", 1.1}})));
  EXPECT_EQ(harness.enter(harness.ask(request("red", {{"pace", 1.1}}, {{"mode", "calm"}}))).room,
            "red");
}

TEST_F(SignedParameters, ARoomThatAStrangerIsStillOpeningIsRefusedToo) {
  const auto answers = harness.ask_at_once({request("red", unsigned_one), request("red", wild)});
  EXPECT_TRUE(answers[0].contains("ticket"));
  EXPECT_EQ(answers[1].value("reason", ""), "bad_parameters");
}

TEST_F(SignedParameters, MatchmakingPassesOverRoomsWithOthers) {
  const DirectClient& guest = harness.enter(harness.ask(request("*", wild, {{"mode", "calm"}})));
  EXPECT_EQ(guest.self().get_float("limit"), 6);
}

TEST_F(SignedParameters, ATicketIsNoGoodForALaterRoomOfTheSameName) {
  const Json ticket = harness.ask(request("red", wild));
  harness.rooms.find("red")->close(rooms::StopReason::Closed);
  harness.enter(harness.ask(request("red", unsigned_one)));
  EXPECT_FALSE(harness.enter(ticket).is_open);
}

TEST(RoomParameters, TextStaysText) {
  Files files = edited(dice(), "game.yaml", "  ranked:", "  motto: text\n  ranked:");
  files = edited(files, "table.yaml", "  pot:", "  sign: { type: text, visible_to: all }\n  pot:");
  files = edited(files, "table.yaml", "set: { luck:", "set: { sign: motto, luck:");
  RoomsHarness harness{{}, files};
  const std::string motto = R"(é "a" `b`: [1 + 1] # \)";
  EXPECT_EQ(harness.join("red", {{"motto", motto}}).table().get_text("sign"), motto);
}

TEST(RoomParameters, SetChangesTheDefault) {
  const Content content = game_of(dice(), {{"mode", "wild"}, {"pace", "4"}});
  EXPECT_EQ(rooms::parameters_of(*content.game),
            (NamedArguments{{"mode", "wild"}, {"pace", 4.0}, {"ranked", false}}));
  EXPECT_ANY_THROW(game_of(dice(), {{"pace", "10"}}));
}

TEST(RoomParameters, MistakesInTheFileAreToldWithTheirPlace) {
  EXPECT_THAT(errors_of(edited(dice(), "game.yaml", "type: bool", "type: entity")),
              HasSubstr("game.yaml:8:"));
  EXPECT_THAT(errors_of(edited(dice(), "game.yaml", "  speed:", "  pace: 1\n  speed:")),
              HasSubstr("game.yaml:10:"));
  EXPECT_THAT(errors_of(edited(dice(), "game.yaml", "max_players: 2", "tick_rate: pace")),
              HasSubstr("game.yaml:3:"));
}

}  // namespace
}  // namespace statecast::test
