// The game that the recipes of docs/cookbook.md make.
#include <gmock/gmock.h>

#include <fstream>

#include "support/room_simulator.h"

namespace statecast::test {
namespace {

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

}  // namespace
}  // namespace statecast::test
