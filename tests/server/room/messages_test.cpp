// What clients and hosts may say to a game, and what it says to whom.
#include <gmock/gmock.h>

#include <thread>

#include "support/room_simulator.h"

namespace statecast::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Files lobby_files{{"game.yaml", R"(
game: lobby
inputs: { aim: angle, cursor: point, mark: entity }
events: { gift: { coins: int }, news: { text: text, at: vector } }
messages:
  say: { with: { text: { type: text, max: 8 }, to: [viewers, me, allies, everyone, host] }, per_second: 2, burst: 3 }
  bid: { with: { coins: { type: int, min: 1, max: 9 }, on: entity }, to: room }
  defect: { with: { side: [red, blue] } }
  hide: { with: { secret: int, plan: int } }
room: room.yaml
kinds:
  scout: hero.yaml
  tank: hero.yaml
  beacon: { behaviour: beacon.yaml, always_in_view: true }
players:
  parameters:
    name: { type: text, initial: Anon, min: 1, max: 12 }
    class: [scout, tank]
    side: [red, blue]
    x: { type: float, min: 0, max: 400 }
  kind: join.class
  at: "[join.x, 0, if(join.side == red, 1, -1)]"
  with: { name: join.name, team: join.side }
spawn: { kind: beacon, at: [-400, 0, 0] })"},
                        {"beacon.yaml", "behaviour: beacon"},
                        {"room.yaml", R"(
behaviour: room
variables: { pot: { type: int, visible_to: all }, bidder: { type: entity, visible_to: all }, last: { type: text, visible_to: all } }
transitions:
  - { event: player_joined, run: [{ emit: joined }, { set: { last: event.name } }] }
  - { event: player_dropped, run: { emit: dropped } }
  - { event: player_left, run: { emit: left } }
  - { event: [bid, gift], run: { set: { pot: pot + event.coins, bidder: event.sender } } })"},
                        {"hero.yaml", R"(
behaviour: hero
variables:
  name: { type: text, visible_to: all }
  team: { type: enum, choices: [red, blue] }
  secret: { type: int, visible_to: owner }
  plan: { type: int, visible_to: team }
  wink: { type: trigger, visible_to: team }
  marked: { type: entity, visible_to: all }
  spot: { type: vector, visible_to: all }
update: { set: { marked: input.mark, spot: input.cursor } }
do: { face: position + direction(input.aim) }
transitions:
  - { event: defect, run: { set: { team: event.side } } }
  - { event: hide, run: [{ set: { secret: event.secret, plan: event.plan } }, { trigger: wink }] }
  - { event: say, when: event.to == viewers, run: { emit: { event: news, with: { text: event.text } } } }
  - { event: say, when: event.to == host, run: { emit: { event: news, to: host, with: { text: event.text, at: position } } } }
  - { event: say, when: event.to == everyone, run: { emit: { event: news, to: everyone, with: { text: event.text, at: position } } } }
  - { event: say, when: event.to == me, run: { emit: { event: news, to: owner } } }
  - { event: say, when: event.to == allies, run: { emit: { event: news, to: team } } }
)"}};

class Lobby : public testing::Test {
 protected:
  static client::Sample sample(const Player& by, EntityId of) {
    return by.session.sample(of.number, by.session.time()).value();
  }
  Player& join(const client::Values& parameters = {}) {
    Player& player = ground.connect({}, parameters);
    ground.run(2);
    return player;
  }
  void send(Player& player, std::string_view name, const client::Values& values) {
    ASSERT_TRUE(player.session.send(name, values));
    ground.run(2);
  }
  static bool has_bytes_of(const Player& player, Word word) {
    return player.all_bytes.find({reinterpret_cast<const char*>(&word), sizeof word}) !=
           std::string::npos;
  }

  RoomSimulator ground{game_of(lobby_files)};
};

TEST_F(Lobby, JoinParametersChooseTheKindThePlaceAndTheVariables) {
  const Player& plain = join();
  const Player& tank = join({{"name", "Zoë <b>"}, {"class", "tank"}, {"side", "blue"}, {"x", 7.5}});
  EXPECT_EQ(sample(plain, plain.id()).kind(), "scout");
  EXPECT_EQ(sample(plain, plain.id()).get_text("name"), "Anon");
  const client::Sample seen = sample(plain, tank.id());
  EXPECT_EQ(seen.kind(), "tank");
  EXPECT_EQ(seen.position(), (client::Vector{7.5, 0, -1}));
  EXPECT_EQ(seen.get_text("name"), "Zoë <b>");
  EXPECT_EQ(sample(plain, room_entity).get_text("last"), "Zoë <b>");
}

TEST_F(Lobby, ALimitOnTextCountsCharacters) {
  EXPECT_EQ(join({{"name", "Александрина"}}).session.closure(), nullptr);
}

TEST_F(Lobby, ABadJoinParameterIsRefusedWithItsReasonAndChangesNothing) {
  const std::vector<std::pair<client::Values, std::string>> cases{
      {{{"nmae", "A"}}, R"(no value named "nmae" is declared; did you mean "name"?)"},
      {{{"name", 5}}, R"("name" must be text)"},
      {{{"name", ""}}, "at least 1 character"},
      {{{"name", "   "}}, "at least 1 character"},
      {{{"name", "thirteen long"}}, "at most 12 characters"},
      {{{"name", "a\nb"}}, "no control characters"},
      {{{"name", "\xff"}}, "must be UTF-8"},
      {{{"name", std::string{'\xe2', '\x80', '\xae'}}}, "no control characters"},
      {{{"class", "beacon"}}, "one of scout, tank"},
      {{{"x", 401}}, "at most 400"},
      {{{"x", std::nan("")}}, "within"},
      {{{"x", true}}, "a float"}};
  for (const auto& [parameters, reason] : cases) {
    const client::Closure* closure = join(parameters).session.closure();
    ASSERT_NE(closure, nullptr) << reason;
    EXPECT_EQ(closure->reason, client::Reason::BadParameters);
    EXPECT_THAT(closure->message, HasSubstr(reason));
  }
  EXPECT_THAT(ground.commands(), IsEmpty());
  EXPECT_EQ(ground.room().players(), 0);
}

TEST_F(Lobby, TheRoomTellsADropFromALeave) {
  Player& witness = join();
  Player& leaver = join();
  Player& lost = join();
  witness.take_log(room_entity);
  ground.hang_up(leaver);
  ground.run();
  ground.hang_up(lost, DisconnectCause::Dropped);
  ground.run(400);
  EXPECT_EQ(witness.take_log(room_entity), "!left@7 !dropped@8 !left@309");
}

TEST_F(Lobby, AMessageArrivesAsAnEventFromItsSender) {
  Player& player = join();
  player.changes.clear();
  send(player, "bid", {{"coins", 4}, {"on", player.id().number}});
  EXPECT_EQ(sample(player, room_entity).get_int("pot"), 4);
  EXPECT_EQ(sample(player, room_entity).get_entity("bidder"), player.id().number);
  EXPECT_THAT(player.changes, ElementsAre("pot@3", "bidder@3"));
}

TEST_F(Lobby, ABadMessageIsRefusedWithItsReasonAndChangesNothing) {
  const Player& far = join({{"x", 300}});
  Player& player = join();
  const std::size_t commands = ground.commands().size();
  send(player, "gift", {{"coins", 1}});
  send(player, "bid", {{"coins", 1.5}});
  send(player, "bid", {{"coins", 10}});
  send(player, "bid", {{"coin", 1}});
  send(player, "bid", {{"on", far.id().number}});
  send(player, "say", {{"text", "too long!"}});
  EXPECT_THAT(
      player.refusals,
      ElementsAre(R"(gift: the game has no message named "gift")", R"(bid: "coins" must be an int)",
                  R"(bid: "coins" must be at most 9)", HasSubstr(R"(did you mean "coins"?)"),
                  R"(bid: "on" must be an entity that is in view)",
                  R"(say: "text" must be at most 8 characters long)"));
  EXPECT_EQ(ground.commands().size(), commands);
  EXPECT_EQ(player.session.closure(), nullptr);
}

TEST_F(Lobby, MessagesKeepToTheirBurstAndTheirRate) {
  Player& player = join();
  const auto heard = [&] {
    return std::ranges::count(player.events, "news", &client::Event::name);
  };
  for (int i = 0; i < 5; ++i) player.session.send("say");
  ground.run(2);
  EXPECT_EQ(heard(), 3);
  EXPECT_THAT(player.refusals,
              ElementsAre(HasSubstr("too often"), HasSubstr("at most 2 a second")));
  for (int i = 0; i < 150; ++i) send(player, "say", {});
  EXPECT_EQ(heard(), 3 + 2 * 10);
}

TEST_F(Lobby, NoMessageIsLostWhenEveryoneSendsAtOnce) {
  std::vector<Player*> players;
  for (int i = 0; i < 60; ++i) players.push_back(&ground.connect({}, {{"x", 6 * i}}));
  ground.run(2);
  for (Player* player : players) {
    for (int i = 0; i < 5; ++i) player->session.send("bid", {{"coins", 1}});
  }
  ground.run(6);
  EXPECT_EQ(sample(*players[0], room_entity).get_int("pot"), 300);
}

TEST_F(Lobby, EachAudienceHearsWhatIsEmittedToIt) {
  Player& speaker = join();
  const std::array<Player*, 4> players{&speaker, &join({{"side", "blue"}}), &join({{"x", 300}}),
                                       &join({{"x", 300}, {"side", "blue"}})};
  const auto hearers = [&](const char* audience) {
    for (Player* player : players) player->events.clear();
    send(speaker, "say", {{"text", "<i>"}, {"to", audience}});
    ground.run(15);
    std::string who;
    for (const Player* player : players) who += std::to_string(player->events.size());
    return who;
  };
  EXPECT_EQ(hearers("me"), "1000");
  EXPECT_EQ(hearers("viewers"), "1100");
  EXPECT_EQ(hearers("allies"), "1010");
  EXPECT_EQ(hearers("host"), "0000");
  ASSERT_EQ(hearers("everyone"), "1111");
  const client::Event& far = players[3]->events.front();
  EXPECT_EQ(far.kind, "scout");
  EXPECT_EQ(far.values, (client::Values{{"text", "<i>"}, {"at", client::Vector{0, 0, 1}}}));
}

TEST_F(Lobby, AVariableThatAClientMayNotSeeIsInNoneOfItsBytes) {
  constexpr Word secret = 0x5ec7e7'5ec7e7;
  constexpr Word plan = 0x91a491'a491a4;
  Player& owner = join();
  const Player& ally = join();
  Player& enemy = join({{"side", "blue"}});
  send(owner, "hide", {{"secret", secret}, {"plan", plan}});
  const Player& late_enemy = join({{"side", "blue"}});
  const Player& late_ally = join();

  EXPECT_TRUE(has_bytes_of(owner, secret));
  for (const Player* player : {&ally, &late_ally}) {
    EXPECT_FALSE(has_bytes_of(*player, secret));
    EXPECT_TRUE(has_bytes_of(*player, plan));
  }
  EXPECT_FALSE(has_bytes_of(enemy, secret) || has_bytes_of(enemy, plan));
  EXPECT_FALSE(has_bytes_of(late_enemy, secret) || has_bytes_of(late_enemy, plan));
  EXPECT_THAT(enemy.take_log(owner.id()), testing::Not(HasSubstr("wink")));
}

TEST_F(Lobby, ChangingSidesRevealsOnlyWhatHoldsFromThatTick) {
  constexpr Word old_plan = 0x01d01d'01d01d;
  constexpr Word new_plan = 0x4e34e3'4e34e3;
  Player& turncoat = join();
  const Player& old_ally = join();
  Player& new_ally = join({{"side", "blue"}});
  send(turncoat, "hide", {{"plan", old_plan}});
  turncoat.session.send("defect", {{"side", "blue"}});
  send(turncoat, "hide", {{"plan", new_plan}});
  EXPECT_FALSE(has_bytes_of(old_ally, new_plan));
  EXPECT_FALSE(has_bytes_of(new_ally, old_plan));
  EXPECT_EQ(sample(old_ally, turncoat.id()).get_int("plan"), std::nullopt);
  EXPECT_EQ(sample(new_ally, turncoat.id()).get_int("plan"), new_plan);
  send(new_ally, "defect", {{"side", "red"}});
  EXPECT_EQ(sample(new_ally, turncoat.id()).get_int("plan"), std::nullopt);
}

TEST_F(Lobby, AnglesPointsAndEntitiesInViewReachTheBehaviour) {
  constexpr EntityId beacon{2};
  const Player& far = join({{"x", 300}});
  Player& player = join();
  player.session.set_angle("aim", -90);
  player.session.set_point("cursor", {1.25, 2, -3});
  player.session.set_entity("mark", beacon.number);
  ground.run(3);
  EXPECT_NEAR(sample(player, player.id()).yaw(), 270, 0.01);
  EXPECT_EQ(sample(player, player.id()).get_vector("spot"), (client::Vector{1.25, 2, -3}));
  EXPECT_EQ(sample(player, player.id()).get_entity("marked"), beacon.number) << "always in view";
  player.session.set_entity("mark", far.id().number);
  ground.run(3);
  EXPECT_EQ(sample(player, player.id()).get_entity("marked"), 0);
}

TEST_F(Lobby, TheHostHearsAfterTheTickAndAnswersFromAnyThread) {
  std::vector<HostEvent> heard;
  const auto answer = [&](const HostEvent& event, const Inbox& inbox) {
    heard.push_back(event);
    EXPECT_THROW(inbox.send(room_entity, "gfit"), ArgumentError);
    EXPECT_THROW(inbox.send(room_entity, "gift", {{"coins", "many"}}), ArgumentError);
    std::thread{[inbox] { inbox.send(room_entity, "gift", {{"coins", 7.0}}); }}.join();
    throw std::runtime_error{"and the game goes on"};
  };
  const HostBridge bridge{ground.world(), ground.content().game, {.on_event = answer}};
  ground.room().set_host(bridge);
  ground.observer = [&](std::span<const Command>) { bridge.report(); };
  Player& player = join();
  send(player, "say", {{"text", "hi"}, {"to", "host"}});
  ASSERT_EQ(heard.size(), 1);
  EXPECT_EQ(heard[0].entity, player.id());
  EXPECT_EQ(heard[0].values, (NamedArguments{{"text", "hi"}, {"at", std::array{0.0, 0.0, 1.0}}}));
  EXPECT_EQ(sample(player, room_entity).get_int("pot"), 7);
}

TEST(Declarations, MistakesInWhatClientsMaySayAreNamed) {
  const auto errors_with = [](const std::string& from, const std::string& to,
                              const char* file = "game.yaml") {
    Files files = lobby_files;
    files[file].replace(files[file].find(from), from.size(), to);
    return errors_of(files);
  };
  EXPECT_THAT(errors_with("join.name", "join.nmae"), HasSubstr(R"(did you mean "name"?)"));
  EXPECT_THAT(errors_with("[scout, tank]", "[scout, tnak]"), HasSubstr(R"(no kind named "tnak")"));
  EXPECT_THAT(errors_with("kind: join.class", "kind: join.x"),
              HasSubstr("expected a choice of kinds"));
  EXPECT_THAT(errors_with("initial: Anon, ", ""),
              HasSubstr(R"("name" needs an "initial" of 1 to 12 characters)"));
  EXPECT_THAT(errors_with("  defect:", "  player_left:"), HasSubstr("the engine's to send"));
  EXPECT_THAT(errors_with("x: { type: float, min: 0, max: 400 }", "x: entity"),
              HasSubstr("cannot name an entity"));
  EXPECT_THAT(errors_with("join.name", "name"), HasSubstr(R"(did you mean "join.name"?)"));
  EXPECT_THAT(errors_with("per_second: 2", "per_second: 0"), HasSubstr("per_second must be"));
  EXPECT_THAT(errors_with("visible_to: all", "visible_to: team", "room.yaml"),
              HasSubstr("room has no team"));
}

}  // namespace
}  // namespace statecast::test
