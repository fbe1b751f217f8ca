// A game's `parameters`: constants that each room chooses for itself.
#include <gmock/gmock.h>

#include "server/rooms/lobby.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

TEST(RoomParameters, TheyAreConstantsOfTheRoomThatWasOpenedWithThem) {
  Lobby lobby;
  EXPECT_EQ(lobby.join("main").self().get_float("limit"), 3);
  EXPECT_EQ(lobby.join("red", {{"mode", "wild"}, {"pace", 1.25}}).self().get_float("limit"), 2.5);
  EXPECT_EQ(lobby.join("red", {{"pace", 9}}).self().get_float("limit"), 2.5) << "it was open";
}

TEST(RoomParameters, RoomsWithTheSameOnesShareAGame) {
  Lobby lobby;
  lobby.join("red", {{"mode", "wild"}});
  lobby.join("blue", {{"mode", "wild"}, {"pace", 3}});
  lobby.join("green", {{"mode", "calm"}});
  EXPECT_EQ(&lobby.world("red").game(), &lobby.world("blue").game());
  EXPECT_EQ(&lobby.world("green").game(), &lobby.world("main").game());
}

TEST(RoomParameters, BadOnesAreRefusedWithTheReasonAndOpenNoRoom) {
  Lobby lobby;
  const std::vector<std::pair<Json, std::string>> cases{{{{"mode", "wlid"}}, "wild"},
                                                        {{{"pace", 10}}, "pace"},
                                                        {{{"pace", "1 + 1"}}, "pace"},
                                                        {{{"speed", 1}}, "speed"},
                                                        {{{"ranked", true}}, "token"}};
  for (const auto& [parameters, mention] : cases) {
    const Json answer = lobby.ask({{"room", "red"}, {"room_parameters", parameters}});
    EXPECT_EQ(answer["reason"], "bad_parameters") << parameters;
    EXPECT_THAT(answer.value("error", ""), HasSubstr(mention));
  }
  EXPECT_EQ(lobby.ask({{"room_parameters", 5}})["reason"], "malformed");
  EXPECT_THAT(lobby.census(), testing::ElementsAre("main:0"));
}

TEST(RoomParameters, OnesWithWhichTheGameDoesNotLoadAreRefused) {
  Lobby lobby{{}, edited(dice(), "game.yaml", "width: 2000", "width: 1000 * pace * pace")};
  const Json answer = lobby.ask({{"room", "red"}, {"room_parameters", {{"pace", 9}}}});
  EXPECT_EQ(answer["reason"], "bad_parameters");
  EXPECT_THAT(answer.value("error", ""), HasSubstr("does not load"));
}

TEST(RoomParameters, TextStaysText) {
  Files files = edited(dice(), "game.yaml", "  ranked:", "  motto: text\n  ranked:");
  files = edited(files, "table.yaml", "  pot:", "  sign: { type: text, visible_to: all }\n  pot:");
  files = edited(files, "table.yaml", "set: { luck:", "set: { sign: motto, luck:");
  Lobby lobby{{}, files};
  const std::string motto = R"(é "a" `b`: [1 + 1] # \)";
  EXPECT_EQ(lobby.join("red", {{"motto", motto}}).table().get_text("sign"), motto);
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
