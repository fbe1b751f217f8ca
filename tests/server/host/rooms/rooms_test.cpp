// Many rooms in one process: finding them, keeping them apart, and closing them.
#include <gmock/gmock.h>

#include "server/host/rooms/lobby.h"

namespace statecast::test {
namespace {

using client::Reason;
using testing::ElementsAre;
using testing::HasSubstr;

std::optional<Reason> ending_of(const Guest& guest) {
  const client::Closure* closure = guest.session.closure();
  return closure == nullptr ? std::nullopt : std::optional{closure->reason};
}

TEST(Rooms, EachHasItsOwnWorldAndSeed) {
  Lobby lobby;
  Guest& ada = lobby.join("red");
  const Guest& bob = lobby.join("red");
  const Guest& cat = lobby.join("blue");
  ada.session.set_stick("move", 1, 0);
  lobby.run(Lobby::second);

  EXPECT_THAT(lobby.census(), ElementsAre("blue:1", "main:0", "red:2"));
  EXPECT_GT(bob.sample(ada.session.game()->player).position().x, 1);
  EXPECT_EQ(cat.session.entities().size(), 2) << "the table and itself";
  EXPECT_EQ(cat.self().position().x, 0);
  EXPECT_NE(lobby.world("red").options().seed, lobby.world("blue").options().seed);
}

TEST(Rooms, AJoinThatNamesNoRoomGoesToMain) {
  Lobby lobby;
  EXPECT_EQ(lobby.enter(lobby.ask(Json::object())).room, "main");
}

TEST(Rooms, ANameMustBeFitForAFileAndAUrl) {
  Lobby lobby;
  for (const std::string& name : {std::string{"../up"}, {"Red"}, {"é"}, std::string(200, 'a')})
    EXPECT_EQ(lobby.ask({{"room", name}})["reason"], "bad_parameters") << name;
  EXPECT_THAT(lobby.census(), ElementsAre("main:0"));
}

TEST(Rooms, ThoseWhoAskAtOnceForANameShareOneRoom) {
  Lobby lobby;
  for (const Json& answer : lobby.ask_at_once({{{"room", "red"}}, {{"room", "red"}}}))
    lobby.enter(answer);
  EXPECT_THAT(lobby.census(), ElementsAre("main:0", "red:2"));
  EXPECT_EQ(ending_of(lobby.join("red")), Reason::Full);
}

TEST(Matchmaking, ACrowdThatArrivesAtOnceFillsRoomsWithoutOverbookingThem) {
  Lobby lobby;
  std::map<std::string, int> seats;
  for (const Json& answer : lobby.ask_at_once(std::vector<Json>(7, {{"room", "*"}}))) {
    const Guest& guest = lobby.enter(answer);
    EXPECT_EQ(ending_of(guest), std::nullopt);
    ++seats[guest.room];
  }
  EXPECT_EQ(seats.size(), 4);
  EXPECT_EQ(seats["main"], 2);
}

TEST(Matchmaking, ItTakesTheFullestListedRoomWithTheSameParameters) {
  Lobby lobby;
  const Json wild{{"mode", "wild"}};
  lobby.join("_secret", wild);
  lobby.join("calm");
  lobby.hang_up(lobby.join("empty", wild));
  lobby.join("wild", wild);
  EXPECT_EQ(lobby.join("*", {{"mode", "wild"}, {"pace", 3}}).room, "wild");
  EXPECT_EQ(lobby.join("*", wild).room, "empty");
  EXPECT_EQ(lobby.join("*").room, "calm");
}

TEST(Matchmaking, ATicketHoldsASeatUntilItExpires) {
  Lobby lobby;
  const Json unused = lobby.ask({{"room", "main"}});
  EXPECT_THAT(lobby.census(), ElementsAre("main:1"));
  lobby.run((limits::ticket_seconds + 1) * Lobby::second);
  EXPECT_THAT(lobby.census(), ElementsAre("main:0"));
  EXPECT_EQ(ending_of(lobby.enter(unused)), Reason::Unauthorized);
}

TEST(Rooms, AnEmptyOneClosesAfterAWhileButMainStays) {
  Lobby lobby{{.idle_seconds = 2}};
  lobby.hang_up(lobby.join("red"));
  lobby.run(Lobby::second);
  EXPECT_THAT(lobby.census(), ElementsAre("main:0", "red:0"));
  lobby.run(2 * Lobby::second);
  EXPECT_THAT(lobby.census(), ElementsAre("main:0"));
}

TEST(Rooms, OneWhosePlayerMayResumeIsNotEmpty) {
  Lobby lobby{{.idle_seconds = 1}};
  Guest& ada = lobby.join("red");
  const Json resume{{"room", "red"}, {"resume_key", ada.session.resume_key()}};
  lobby.hang_up(ada, Parting::Dropped);
  lobby.run(9 * Lobby::second);
  EXPECT_THAT(lobby.census(), ElementsAre("main:0", "red:1"));
  lobby.run(3 * Lobby::second);
  EXPECT_EQ(lobby.ask(resume)["reason"], "expired");
  EXPECT_THAT(lobby.census(), ElementsAre("main:0")) << "a resume opens no room";
}

TEST(Rooms, TheirNumberIsLimited) {
  Lobby lobby{{.max_rooms = 2}};
  const Guest& ada = lobby.join("red");
  EXPECT_EQ(lobby.ask({{"room", "blue"}})["reason"], "full");
  lobby.rooms.close(*lobby.rooms.find("red"), rooms::Ending::Closed);
  lobby.run();
  EXPECT_EQ(ending_of(ada), Reason::RoomClosed);
  EXPECT_EQ(ending_of(lobby.join("blue")), std::nullopt);
}

TEST(Rooms, ATicketForOneThatHasClosedSaysSo) {
  Lobby lobby;
  const Json answer = lobby.ask({{"room", "red"}});
  lobby.rooms.close(*lobby.rooms.find("red"), rooms::Ending::Closed);
  EXPECT_EQ(ending_of(lobby.enter(answer)), Reason::RoomClosed);
}

TEST(Rooms, AnErrorEndsItsOwnRoomAlone) {
  Vocabulary vocabulary = Vocabulary::standard();
  vocabulary.add(ActionPart{"explode", "Throws.", {}, [](Arguments&) -> Action {
                              return [](Self&) { throw std::logic_error{"a private detail"}; };
                            }});
  Lobby lobby{{.threads = 3},
              edited(dice(), "player.yaml", "- set: { rolls: rolls + 1 }", "- explode: {}"),
              std::move(vocabulary)};
  Guest& ada = lobby.join("red");
  const Guest& bob = lobby.join("red");
  const Guest& cat = lobby.join("blue");
  const Tick before = lobby.world("blue").now();
  ada.session.send("roll");
  lobby.run(10);

  EXPECT_EQ(ending_of(bob), Reason::RoomClosed);
  EXPECT_THAT(bob.session.closure()->message, testing::Not(HasSubstr("private")));
  EXPECT_EQ(ending_of(cat), std::nullopt);
  EXPECT_EQ(lobby.world("blue").now(), before + 10);
  EXPECT_EQ(lobby.rooms.counts().failed, 1);
  EXPECT_EQ(ending_of(lobby.join("red")), std::nullopt) << "its name is free again";
}

TEST(Rooms, TheHostHearsOfEachByName) {
  std::vector<std::string> heard;
  Lobby lobby;
  lobby.amenities.hosting = {
      .on_start =
          [&](const Inbox& inbox, bool is_resumed) {
            heard.push_back((is_resumed ? "resume " : "start ") + inbox.room());
          },
      .on_event =
          [&](const HostEvent& event, const Inbox& inbox) {
            heard.push_back(event.name + " " + inbox.room());
            inbox.send(room_entity, "gift", {{"coins", 5.0}});
          },
      .on_end =
          [&](const Inbox& inbox, bool has_moved) {
            heard.push_back((has_moved ? "move " : "end ") + inbox.room());
          }};
  Guest& ada = lobby.join("red");
  const Guest& bob = lobby.join("blue");
  ada.session.send("roll");
  lobby.run(10);
  EXPECT_EQ(ada.table().get_int("pot"), 5);
  EXPECT_EQ(bob.table().get_int("pot"), 0);
  lobby.rooms.close(*lobby.rooms.find("red"), rooms::Ending::Closed);
  lobby.rooms.close(*lobby.rooms.find("blue"), rooms::Ending::HandedOver);
  EXPECT_THAT(heard, ElementsAre("start red", "start blue", "rolled red", "end red", "move blue"));
}

TEST(Rooms, AReloadReachesEachWithItsOwnParameters) {
  Lobby lobby;
  Guest& ada = lobby.join("red", {{"pace", 2}});
  Guest& bob = lobby.join("blue", {{"pace", 5}});
  lobby.rooms.reload(
      lobby.variants_of(edited(dice(), "player.yaml", "rolls + 1", "rolls + floor(10 * pace)")));
  lobby.run(10);
  ada.session.send("roll");
  bob.session.send("roll");
  lobby.run(10);
  EXPECT_EQ(ada.self().get_int("rolls"), 20);
  EXPECT_EQ(bob.self().get_int("rolls"), 50);
}

TEST(Manifests, ClientsShareAllOfThemButWhatIsTheirOwn) {
  Lobby lobby{{},
              edited(dice(), "game.yaml", "width: 2000, depth: 2000",
                     "boxes: [{ at: [5, 0, 5], size: [1, 1, 1] }]")};
  const Guest& ada = lobby.join("main");
  const Guest& bob = lobby.join("main");
  EXPECT_NE(ada.session.game()->player, bob.session.game()->player);
  EXPECT_EQ(ada.manifest_tail.bytes.data(), bob.manifest_tail.bytes.data());
  EXPECT_GT(bob.manifest_tail.bytes.size(), bob.largest_head);
}

}  // namespace
}  // namespace statecast::test
