// A tile map's objects as points, routes and entities; in reloads, recordings and included files.
#include "support/memory_recording.h"
#include "support/tile_maps.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

class TiledObjects : public TileGame {
 protected:
  static Files with_objects(const std::string& objects, const std::string& npc = "",
                            const std::string& keys = "view: top") {
    return on_map(tmx(10, 10, object_layer("things", objects)), keys, "", npc);
  }
  static std::string property(const char* name, const char* value, const char* type = "string") {
    return fmt::format(R"(<property name="{}" type="{}" value="{}"/>)", name, type, value);
  }
  static Vec3 place(const Content& content, const std::string& name) {
    return content.game->constants.at("level." + name).vector();
  }
};

TEST_F(TiledObjects, MarkersBecomePointsAtTheirMiddleOrTheirFoot) {
  const char* const markers = R"(
    <object name="dot" x="8" y="24"><point/></object> <object name="area" x="32" y="32" width="32" height="16"/>
    <object name="dot" x="16" y="16"><point/></object> <object name="tree" gid="1" x="16" y="64"/>
    <object type="Player" x="80" y="80"/> <object name="lost" x="-9" y="0"/>)";
  Files files = with_objects(markers, "", "tile_size: 2");
  files["game.yaml"] += "players: { kind: player, at: level.Player }";
  const Content top = load(files);
  EXPECT_EQ(place(top, "dot"), point(1, 0, 3));
  EXPECT_EQ(place(top, "dot_2"), point(2, 0, 2));
  EXPECT_EQ(place(top, "area"), point(6, 0, 5));
  EXPECT_EQ(place(top, "tree"), point(3, 0, 7));
  EXPECT_TRUE(top.game->placements.empty());
  EXPECT_EQ(warnings(), "map.tmx:12:43: this object is outside the map, so it is left out\n");
  const Content side = load(with_objects(markers, "", "view: side"));
  EXPECT_EQ(place(side, "area"), point(3, -3, 0));
  EXPECT_EQ(place(side, "tree"), point(1.5, -4, 0));
}

TEST_F(TiledObjects, PropertiesSetVariablesAndMayReferToOtherObjects) {
  const std::string properties =
      property("Health", "7", "int") + property("motto", "it's &quot;1 + 1&quot;") +
      property("mood", "on edge") + property("awake", "true", "bool") +
      property("beat", "2", "object") + property("post", "3", "object") +
      property("friend", "4", "object") + property("yaw", "180") + property("helth", "1");
  TestWorld sim{load(
      with_objects(R"(<object id="1" name="old guard" class="NPC" x="16" y="16"><properties>)" +
                       properties + R"(</properties></object>
         <object id="2" x="32" y="16"><polyline points="0,0 48,0"/></object>
         <object id="3" x="64" y="96"/> <object id="4" type="npc" x="96" y="96"/>)",
                   R"(
variables: { health: int, motto: text, mood: { type: enum, choices: [calm, on edge] }, awake: bool, beat: route, post: vector, friend: entity }
states:
  Waiting: { transitions: { to: Walking, when: awake, after: 0.1s } }
  Walking: { do: { patrol: { route: beat, speed: 4, wait: 0 } } })"))};
  EXPECT_THAT(
      warnings(),
      HasSubstr(
          R"(npc has no variable named "helth", so this property sets nothing; did you mean "health"?)"));
  EXPECT_EQ(sim.world().game().constants.at("level.old guard").words.front(), 1);
  EXPECT_EQ(sim.get("health"), "7");
  EXPECT_THAT(sim.get("motto"), HasSubstr("1 + 1"));
  EXPECT_EQ(sim.get("mood"), "on edge");
  EXPECT_EQ(sim.get("post"), "[4, 0, 6]");
  EXPECT_THAT(sim.get("friend"), HasSubstr("2"));
  EXPECT_EQ(sim.yaw(), 180);
  sim.run(33);
  EXPECT_NEAR(metres_between(sim.position(), point(5, 0, 1)), 0, 0.5);
}

TEST_F(TiledObjects, MistakesAreNamedAtTheirPlaceInTheMap) {
  const auto npc_with = [](const std::string& properties) {
    return with_objects("\n<object type=\"npc\" x=\"8\" y=\"8\"><properties>\n" + properties +
                            "</properties></object>",
                        "\nvariables: { health: int, friend: entity }");
  };
  EXPECT_THAT(errors(npc_with(property("health", "lots"))), testing::StartsWith("map.tmx:11:"));
  load(npc_with(property("friend", "9", "object") + property("yaw", "")));
  EXPECT_EQ(warnings(),
            "map.tmx:11:1: the property \"friend\" sets nothing: object 9 is not in the map\n");
  EXPECT_THAT(
      errors(on_map(tmx({"#..", "..."}, object_layer("", R"(<object type="npc" x="8" y="8"/>)")))),
      HasSubstr("map.tmx:11:23: [0.5, 0, 0.5] is inside a solid"));
  load(with_objects(R"(<object type="playr" x="8" y="8"/>)"));
  EXPECT_THAT(
      warnings(),
      HasSubstr(R"(no kind is named "playr", so this is no entity; did you mean "player"?)"));
}

TEST_F(TiledObjects, TakeWhatTheyLackFromTheirTemplateAndThenFromTheirTile) {
  Files files = with_objects(R"(<object template="parts/orc.tx" x="32" y="32"/>
    <object template="parts/orc.tx" x="64" y="32" width="32"><properties>)" +
                                 property("b", "3") + "</properties></object>",
                             "\nvariables: { a: int, b: int }");
  files["parts/orc.tx"] =
      R"(<template><tileset firstgid="5" source="orcs.tsx"/><object gid="6" width="16" height="16"><properties>)" +
      property("b", "2") + "</properties></object></template>";
  files["parts/orcs.tsx"] =
      R"(<tileset objectalignment="center"><tile id="1" type="npc"><properties>)" +
      property("a", "1") + property("b", "1") + "</properties></tile></tileset>";
  const TestWorld sim{load(files)};
  EXPECT_EQ(sim.get("a") + sim.get("b") + sim.get("a", {2}) + sim.get("b", {2}), "1213");
  EXPECT_EQ(sim.position(), point(2, 0, 2));
  EXPECT_EQ(sim.position({2}), point(4, 0, 2));
}

TEST_F(TiledObjects, ARectangleCanBeADoor) {
  const std::string door =
      R"(<object type="door" x="16" y="32" width="32" height="16"><properties>)" +
      property("blocker", "true", "bool") + "</properties></object>";
  Files files = on_map(tmx({"....", "....", "#..#", "....", "...."}, object_layer("", door)),
                       "solid: walls", "spawn: { kind: npc, at: [2, 0, 1] }", errand_runner);
  TestWorld sim{
      load(with_kind(files, "door", "{}", "\nstates: { Shut: { blocks: true }, Open: }"))};
  EXPECT_EQ(run_errand(sim, point(2, 0, 4), {2}), "Stuck");
  sim.force("Open");
  sim.run(2);
  EXPECT_EQ(run_errand(sim, point(2, 0, 4), {2}), "There");
}

TEST_F(TiledObjects, AReloadAddsMovesAndRemovesUnnamedEntitiesAndLeavesTheRest) {
  const auto npcs_at = [&](std::initializer_list<int> columns) {
    std::string objects;
    for (const int column : columns)
      objects += fmt::format(R"(<object name="same" type="npc" x="{}" y="16"/>)", 16 * column);
    Files files = with_objects(objects, "\ndo: { move: { direction: [0, 0, 1], speed: 3 } }");
    files["game.yaml"] += "players: { kind: player, at: [9, 0, 9] }";
    return load(files);
  };
  const Content before = npcs_at({1, 2, 3});
  const Content after = npcs_at({5, 3, 1, 1});
  World world{*before.game};
  for (int tick = 1; tick < 30; ++tick) world.step();
  const std::array<Command, 2> commands{Reload{.game = after.game}, Join{}};
  const EntityId player = world.upcoming(std::span{commands}.first(1));
  world.step(commands);
  std::vector<Vec3> places;
  for (const Entity& entity : world.population().slots()) {
    if (entity.id()) places.push_back(entity.actor.body.segment.position_after(world.now()));
  }
  EXPECT_THAT(places,
              testing::UnorderedElementsAre(point(1, 0, 4.1), point(3, 0, 4.1), point(1, 0, 1.1),
                                            point(5, 0, 1.1), point(9, 0, 9)));
  EXPECT_TRUE(world.seats().contains(player));
}

TEST_F(TiledObjects, ARecordingNeedsNoMap) {
  const Content content = load(
      on_map(tmx({"../#", "####"}, object_layer("", R"(<object type="npc" x="8" y="16"/>)")),
             "view: side, solid: walls", "", "\ndo: { move: { direction: [1, 0, 0], speed: 2 } }"));
  const MemoryRecording recording = MemoryRecording::of_bots(content, 60, /*bots=*/0);
  std::filesystem::remove(folder.path("map.tmx"));
  const ReplayResult result = replay_bytes(recording.bytes);
  EXPECT_TRUE(result.ok()) << result.error;
  EXPECT_EQ(result.hash, recording.hashes.back());
}

TEST_F(TiledObjects, EachOfSeveralLevelsHasItsOwnMapAndMayNameTheOthersObjects) {
  Files files =
      edited(level_game("~", "",
                        "\ndo: [{ move_to: { target: level.well, speed: 1 } }, { patrol: { route: "
                        "beat, speed: 1 } }]"),
             "game.yaml", "level: ~",
             "levels: { town: { tiles: { file: a.tmx } }, cave: { include: cave/level.yaml } }");
  files["a.tmx"] = tmx(4, 4, object_layer("", R"(<object name="well" x="16" y="16"/>)"));
  files["cave/level.yaml"] = "tiles: { file: b.tmx, view: side }";
  files["cave/b.tmx"] =
      tmx(6, 4, object_layer("", R"(<object name="beat"><polyline points="0,0 16,0"/></object>)"));
  Content town = load(files);
  EXPECT_EQ(town.game->level.view, Level::View::Top);
  town.sources.overrides.push_back({"level", "cave"});
  const Content cave = load_game(town.sources, Vocabulary::standard(), diagnostics).value();
  EXPECT_EQ(cave.game->level.view, Level::View::Side);
  EXPECT_EQ(cave.game->level.width, Fixed::from_int(6));
  EXPECT_TRUE(town.published.contains(cave.game->tile_map->url));
}

TEST(LevelInclude, AddsToTheIncludedFilesListsAndMapsAndReplacesTheRest) {
  Files files = level_game(
      "{ include: a.yaml, width: 30, points: { b: [2, 0, 0], c: [3, 0, 0] }, boxes: { at: [5, 0, "
      "5], size: [1, 1, 1] }, spawn: { kind: npc } }",
      "");
  files["a.yaml"] =
      "{ width: 20, depth: 22, points: { a: [1, 0, 0], b: [9, 0, 0] }, boxes: [{ at: [7, 0, 7], "
      "size: [1, 1, 1] }], spawn: { kind: player } }";
  const Content content = game_of(files);
  const Game& game = *content.game;
  EXPECT_EQ((Vec3{game.level.width, {}, game.level.depth}), point(30, 0, 22));
  EXPECT_EQ(game.constants.at("level.a").vector() + game.constants.at("level.b").vector(),
            point(3, 0, 0));
  EXPECT_EQ(game.terrain->triangles().size(), 24);
  EXPECT_EQ(game.placements.size(), 2);
  files["a.yaml"] = "include: a.yaml";
  EXPECT_THAT(errors_of(files), HasSubstr("do they form a circle?"));
}

}  // namespace
}  // namespace statecast::test
