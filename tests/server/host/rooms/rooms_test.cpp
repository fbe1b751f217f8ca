// Many rooms in one process: finding them, keeping them apart, and closing them.
#include <gmock/gmock.h>

#include "server/host/rooms/rooms_harness.h"

namespace statecast::test {
namespace {

using client::Reason;
using testing::ElementsAre;
using testing::HasSubstr;

std::optional<Reason> ending_of(const DirectClient& guest) {
  const client::Closure* closure = guest.session.closure();
  return closure == nullptr ? std::nullopt : std::optional{closure->reason};
}

TEST(Rooms, EachHasItsOwnWorldAndSeed) {
  RoomsHarness harness;
  DirectClient& ada = harness.join("red");
  const DirectClient& bob = harness.join("red");
  const DirectClient& cat = harness.join("blue");
  ada.session.set_stick("move", 1, 0);
  harness.run(RoomsHarness::second);

  EXPECT_THAT(harness.census(), ElementsAre("blue:1", "main:0", "red:2"));
  EXPECT_GT(bob.sample(ada.session.game()->player).position().x, 1);
  EXPECT_EQ(cat.session.entities().size(), 2) << "the table and itself";
  EXPECT_EQ(cat.self().position().x, 0);
  EXPECT_NE(harness.world("red").options().seed, harness.world("blue").options().seed);
}

TEST(Rooms, AJoinThatNamesNoRoomGoesToMain) {
  RoomsHarness harness;
  EXPECT_EQ(harness.enter(harness.ask(Json::object())).room, "main");
}

TEST(Rooms, ANameMustBeFitForAFileAndAUrl) {
  RoomsHarness harness;
  for (const std::string& name : {std::string{"../up"}, {"Red"}, {"é"}, std::string(200, 'a')})
    EXPECT_EQ(harness.ask({{"room", name}})["reason"], "bad_parameters") << name;
  EXPECT_THAT(harness.census(), ElementsAre("main:0"));
}

TEST(Rooms, ThoseWhoAskAtOnceForANameShareOneRoom) {
  RoomsHarness harness;
  for (const Json& answer : harness.ask_at_once({{{"room", "red"}}, {{"room", "red"}}}))
    harness.enter(answer);
  EXPECT_THAT(harness.census(), ElementsAre("main:0", "red:2"));
  EXPECT_EQ(ending_of(harness.join("red")), Reason::Full);
}

TEST(Matchmaking, ACrowdThatArrivesAtOnceFillsRoomsWithoutOverbookingThem) {
  RoomsHarness harness;
  std::map<std::string, int> seats;
  for (const Json& answer : harness.ask_at_once(std::vector<Json>(7, {{"room", "*"}}))) {
    const DirectClient& guest = harness.enter(answer);
    EXPECT_EQ(ending_of(guest), std::nullopt);
    ++seats[guest.room];
  }
  EXPECT_EQ(seats.size(), 4);
  EXPECT_EQ(seats["main"], 2);
}

TEST(Matchmaking, ItTakesTheFullestListedRoomWithTheSameParameters) {
  RoomsHarness harness;
  const Json wild{{"mode", "wild"}};
  harness.join("_secret", wild);
  harness.join("calm");
  harness.hang_up(harness.join("empty", wild));
  harness.join("wild", wild);
  EXPECT_EQ(harness.join("*", {{"mode", "wild"}, {"pace", 3}}).room, "wild");
  EXPECT_EQ(harness.join("*", wild).room, "empty");
  EXPECT_EQ(harness.join("*").room, "calm");
}

TEST(Matchmaking, ATicketHoldsASeatUntilItExpires) {
  RoomsHarness harness;
  const Json unused = harness.ask({{"room", "main"}});
  EXPECT_THAT(harness.census(), ElementsAre("main:1"));
  harness.run((limits::ticket_seconds + 1) * RoomsHarness::second);
  EXPECT_THAT(harness.census(), ElementsAre("main:0"));
  EXPECT_EQ(ending_of(harness.enter(unused)), Reason::Unauthorized);
}

TEST(Rooms, AnEmptyOneClosesAfterAWhileButMainStays) {
  RoomsHarness harness{{.idle_seconds = 2}};
  harness.hang_up(harness.join("red"));
  harness.run(RoomsHarness::second);
  EXPECT_THAT(harness.census(), ElementsAre("main:0", "red:0"));
  harness.run(2 * RoomsHarness::second);
  EXPECT_THAT(harness.census(), ElementsAre("main:0"));
}

TEST(Rooms, OneWhosePlayerMayResumeIsNotEmpty) {
  RoomsHarness harness{{.idle_seconds = 1}};
  DirectClient& ada = harness.join("red");
  const Json resume{{"room", "red"}, {"resume_key", ada.session.resume_key()}};
  harness.hang_up(ada, DisconnectCause::Dropped);
  harness.run(9 * RoomsHarness::second);
  EXPECT_THAT(harness.census(), ElementsAre("main:0", "red:1"));
  harness.run(3 * RoomsHarness::second);
  EXPECT_EQ(harness.ask(resume)["reason"], "expired");
  EXPECT_THAT(harness.census(), ElementsAre("main:0")) << "a resume opens no room";
}

TEST(Rooms, TheirNumberIsLimited) {
  RoomsHarness harness{{.max_rooms = 2}};
  const DirectClient& ada = harness.join("red");
  EXPECT_EQ(harness.ask({{"room", "blue"}})["reason"], "full");
  harness.rooms.find("red")->close(rooms::StopReason::Closed);
  harness.run(2);
  EXPECT_EQ(ending_of(ada), Reason::RoomClosed);
  EXPECT_EQ(ending_of(harness.join("blue")), std::nullopt);
}

TEST(Rooms, ATicketForOneThatHasClosedSaysSo) {
  RoomsHarness harness;
  const Json answer = harness.ask({{"room", "red"}});
  harness.rooms.find("red")->close(rooms::StopReason::Closed);
  harness.run(2);
  EXPECT_EQ(ending_of(harness.enter(answer)), Reason::RoomClosed);
}

TEST(Rooms, AnErrorEndsItsOwnRoomAlone) {
  Vocabulary vocabulary = Vocabulary::standard();
  vocabulary.add(ActionPart{"explode", "Throws.", {}, [](Arguments&) -> Action {
                              return [](Self&) { throw std::logic_error{"a private detail"}; };
                            }});
  RoomsHarness harness{
      {},
      edited(dice(), "player.yaml", "- set: { rolls: rolls + 1 }", "- explode: {}"),
      std::move(vocabulary)};
  DirectClient& ada = harness.join("red");
  const DirectClient& bob = harness.join("red");
  const DirectClient& cat = harness.join("blue");
  const Tick before = harness.world("blue").now();
  ada.session.send("roll");
  harness.run(10);

  EXPECT_EQ(ending_of(bob), Reason::RoomClosed);
  EXPECT_THAT(bob.session.closure()->message, testing::Not(HasSubstr("private")));
  EXPECT_EQ(ending_of(cat), std::nullopt);
  EXPECT_EQ(harness.world("blue").now(), before + 10);
  EXPECT_EQ(harness.rooms.counts().failed, 1);
  EXPECT_EQ(ending_of(harness.join("red")), std::nullopt) << "its name is free again";
}

TEST(Rooms, TheHostHearsOfEachByName) {
  std::vector<std::string> heard;
  RoomsHarness harness;
  harness.services.hosting = {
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
  DirectClient& ada = harness.join("red");
  const DirectClient& bob = harness.join("blue");
  ada.session.send("roll");
  harness.run(10);
  EXPECT_EQ(ada.table().get_int("pot"), 5);
  EXPECT_EQ(bob.table().get_int("pot"), 0);
  harness.rooms.find("red")->close(rooms::StopReason::Closed);
  harness.run(2);
  harness.rooms.find("blue")->close(rooms::StopReason::HandedOver);
  harness.run(2);
  EXPECT_THAT(heard, ElementsAre("start red", "start blue", "rolled red", "end red", "move blue"));
}

TEST(Rooms, AReloadReachesEachWithItsOwnParameters) {
  RoomsHarness harness;
  DirectClient& ada = harness.join("red", {{"pace", 2}});
  DirectClient& bob = harness.join("blue", {{"pace", 5}});
  harness.rooms.reload(
      harness.variants_of(edited(dice(), "player.yaml", "rolls + 1", "rolls + floor(10 * pace)")));
  harness.run(10);
  ada.session.send("roll");
  bob.session.send("roll");
  harness.run(10);
  EXPECT_EQ(ada.self().get_int("rolls"), 20);
  EXPECT_EQ(bob.self().get_int("rolls"), 50);
}

TEST(Manifests, ClientsShareAllOfThemButWhatIsTheirOwn) {
  RoomsHarness harness{{},
                       edited(dice(), "game.yaml", "width: 2000, depth: 2000",
                              "boxes: [{ at: [5, 0, 5], size: [1, 1, 1] }]")};
  const DirectClient& ada = harness.join("main");
  const DirectClient& bob = harness.join("main");
  EXPECT_NE(ada.session.game()->player, bob.session.game()->player);
  EXPECT_EQ(ada.manifest_tail.bytes.data(), bob.manifest_tail.bytes.data());
  EXPECT_GT(bob.manifest_tail.bytes.size(), bob.largest_head);
}

}  // namespace
}  // namespace statecast::test
