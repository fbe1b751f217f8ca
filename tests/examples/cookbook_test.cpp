// The game that the recipes of docs/cookbook.md make.
#include <gmock/gmock.h>

#include <fstream>
#include <set>

#include "support/room_simulator.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Files cookbook_files() {
  Files files;
  std::ifstream page{example_folder("../docs/cookbook.md")};
  for (std::string line; std::getline(page, line);) {
    if (line != "```yaml" || !std::getline(page, line)) continue;
    std::string& file = files[line.substr(2)];
    while (std::getline(page, line) && line != "```") file += line + "\n";
  }
  return files;
}

TEST(Cookbook, ItsRecipesMakeAGameThatPlays) {
  RoomSimulator ground{game_of(cookbook_files())};
  Player& red = ground.connect({}, {{"name", "Ada"}});
  Player& blue = ground.connect({}, {{"side", "blue"}});
  const auto seen = [](const Player& by, EntityId id) {
    return by.session.sample(id.number, by.session.time()).value();
  };
  ground.run(20);
  EXPECT_EQ(seen(red, red.id()).get_int("foes_near"), 1);

  red.session.send("chat", {{"text", "now"}});
  red.session.set_angle("aim", 90);
  ground.run(2);
  red.session.set_button("attack", true);
  ground.run(60);
  EXPECT_EQ(red.events.size(), 1);
  EXPECT_THAT(blue.events, testing::IsEmpty());
  EXPECT_EQ(seen(blue, blue.id()).get_float("health"), 60);
  EXPECT_GT(seen(blue, blue.id()).position().x, 5);

  red.session.set_angle("aim", 90);
  red.session.set_button("zap", true);
  ground.run(5);
  EXPECT_EQ(seen(blue, blue.id()).get_float("health"), 20);

  constexpr EntityId gate{2};
  EXPECT_TRUE(seen(red, gate).blocks());
  red.session.set_point("cursor", {0, 0, -4});
  red.session.set_button("go", true);
  ground.run(200);
  EXPECT_FALSE(seen(red, gate).blocks());

  ground.hang_up(red);
  ground.run();
  ASSERT_EQ(ground.world().changes().emitted.size(), 1);
  EXPECT_EQ(unpack_text(std::span{ground.world().changes().emitted[0].event.payload}.first(10)),
            "Ada");
}

TEST(Cookbook, NoCardOfAnotherHandOrOfTheDeckIsInAClientsBytes) {
  // Two deals in which Ada's hand is the same, and all the other cards differ.
  const auto bytes_for_ada = [](const std::string& deck) {
    const Files stacked = edited(edited(cookbook_files(), "room.yaml", "initial: cards", deck),
                                 "room.yaml", "enter: { shuffle: deck }", "");
    RoomSimulator table{game_of(stacked)};
    const Player& ada = table.connect({}, {{"name", "Ada"}});
    table.run(20);
    const std::size_t before_the_others = ada.all_bytes.size();
    table.connect({}, {{"name", "Bob"}});
    table.run(40);
    return ada.all_bytes.substr(before_the_others);
  };
  const std::string one = bytes_for_ada("initial: [ace, king, queen, knave, fool, tower, moon]");
  EXPECT_THAT(one, HasSubstr("Bob"));
  EXPECT_EQ(one, bytes_for_ada("initial: [ace, king, queen, sun, moon, knave, fool]"));
}

TEST(Cookbook, EachClientIsDealtCardsOfItsOwnFromAShuffledDeck) {
  RoomSimulator table{game_of(cookbook_files())};
  const std::array players{&table.connect(), &table.connect()};
  table.run(20);
  std::vector<std::string> dealt;
  for (const Player* player : players) {
    const auto hand = player->session.sample(player->id().number, player->session.time()).value();
    const client::List cards = hand.get_list("hand").value();
    for (const client::Value& card : cards) dealt.push_back(std::get<std::string>(card));
  }
  EXPECT_EQ(std::set(dealt.begin(), dealt.end()).size(), 6);
  EXPECT_THAT(dealt, Not(testing::ElementsAre("ace", "king", "queen", "knave", "fool", "tower")));
}

}  // namespace
}  // namespace statecast::test
