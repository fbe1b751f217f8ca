// Tiled's files: their formats and encodings, their mistakes, and what clients are served.
#include <nlohmann/json.hpp>

#include "content/file_watcher.h"
#include "support/shared_data.h"
#include "support/tile_maps.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class TiledFiles : public TileGame {
 protected:
  /// A map of 3 by 2 cells with this `<data>`.
  static std::string with_data(const std::string& data) {
    return tmx(3, 2, "\n<layer name=\"walls\" width=\"3\" height=\"2\">\n" + data + "</layer>");
  }
  static std::string encoded(const std::string& compression, const std::string& base64) {
    return with_data(fmt::format("<data encoding=\"base64\" compression=\"{}\">\n  {}\n </data>",
                                 compression, base64));
  }
  std::string side_errors(const std::string& map) {
    return errors(on_map(map, "view: side, solid: walls"));
  }

  /// The corners of the level's triangles.
  std::vector<Vec3> geometry(const std::string& map, const Files& more = {}) {
    Files files = on_map(map, "view: side, solid: walls");
    files.insert(more.begin(), more.end());
    std::vector<Vec3> corners;
    const Content content = load(files);
    for (const Triangle& triangle : content.game->terrain->triangles())
      corners.insert(corners.end(), triangle.corners.begin(), triangle.corners.end());
    return corners;
  }

  static nlohmann::json served(const Content& content) {
    return nlohmann::json::parse(content.published.at(content.game->tile_map->url));
  }

  const std::string plain = tmx({"..\\", "##_"});
};

TEST_F(TiledFiles, EveryEncodingGivesTheSameLevel) {
  const std::vector<Vec3> expected = geometry(plain);
  EXPECT_EQ(geometry(encoded("", "AAAAAAAAAAACAACAAQAAAAEAAAADAAAA")), expected);
  EXPECT_EQ(geometry(encoded("zlib", "eJxjYIAAJgaGBkYgDcLMQAwABtgAiA==")), expected);
  EXPECT_EQ(geometry(encoded("gzip", "H4sIAAAAAAACA2NggAAmBoYGRiANwsxADABLKbHBGAAAAA==")),
            expected);
  EXPECT_EQ(geometry(encoded("zstd", "KLUv/QRonQAAgsEDCfAZA/87J6VMAddx7PwHAA50g3Y=")), expected);
  EXPECT_EQ(
      geometry(with_data(
          R"(<data><tile/><tile gid="0"/><tile gid="2147483650"/><tile gid="1"/><tile gid="1"/><tile gid="3"/></data>)")),
      expected);
  EXPECT_EQ(geometry("\xef\xbb\xbf<?xml version=\"1.0\"?>\r\n" + plain), expected);
  EXPECT_NE(geometry(tmx({"../", "##_"})), expected);
}

TEST_F(TiledFiles, JsonWithATilesetOfEitherSyntaxInAnotherFolderGivesTheSameLevel) {
  const auto json = [](const char* tileset, const char* data) {
    return fmt::format(
        R"({{ "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16,
      "tilesets": [{{ "firstgid": 1, "source": "{}" }}],
      "layers": [{{ "type": "group", "name": "all", "layers": [
        {{ "type": "tilelayer", "name": "Walls", "width": 3, "height": 2, {} }}] }}] }})",
        tileset, data);
  };
  // The JSON tileset is as Tiled wrote it before version 1.2, with ids as keys.
  const Files tilesets{
      {"sets/a.tsx", test_tileset},
      {"sets/tiles.png", "\x89PNG more tiles"},
      {"sets/a.json",
       R"({ "image": "tiles.png", "imagewidth": 64, "imageheight": 16, "tilewidth": 16, "tileheight": 16,
        "tiles": { "1": { "objectgroup": { "objects": [{ "x": 0, "y": 16,
                            "polygon": [{ "x": 0, "y": 0 }, { "x": 16, "y": -16 }, { "x": 16, "y": 0 }] }] } },
                   "2": { "objectgroup": { "objects": [{ "x": 0, "y": 12, "width": 16, "height": 4 }] } } } })"}};
  const std::vector<Vec3> expected = geometry(plain);
  EXPECT_EQ(geometry(json("sets/a.tsx", R"("data": [0, 0, 2147483650, 1, 1.0, 3])"), tilesets),
            expected);
  EXPECT_EQ(
      geometry(
          json(
              R"(sets\\a.json)",
              R"("encoding": "base64", "compression": "zlib", "data": "eJxjYIAAJgaGBkYgDcLMQAwABtgAiA==")"),
          tilesets),
      expected);
  EXPECT_EQ(warnings(), "");
}

TEST_F(TiledFiles, AnInfiniteMapReachesAsFarAsItsTilesAndObjects) {
  const std::string layers = R"(<layer name="walls"><data encoding="csv">
    <chunk x="-4" y="-2" width="2" height="2">0,1,0,0</chunk>
    <chunk x="4" y="2" width="2" height="2">0,0,1,0</chunk></data></layer>
    <layer name="empty"><data encoding="csv"/></layer>)" +
                             object_layer("", R"(<object name="far" x="160" y="0"/>)");
  const Content content =
      load(edited(on_map(tmx(1, 1, layers)), "map.tmx", "<map ", R"(<map infinite="1" )"));
  const Area ground = content.game->ground();
  EXPECT_EQ((Vec3{ground.min_x, {}, ground.min_z}), point(-3, 0, -2));
  EXPECT_EQ((Vec3{ground.max_x, {}, ground.max_z}), point(10, 0, 4));
  EXPECT_TRUE(content.game->terrain->is_inside_solid(point(-2.5, 1, -1.5)));
  EXPECT_TRUE(content.game->terrain->is_inside_solid(point(4.5, 1, 3.5)));
  EXPECT_EQ(served(content)["layers"][0]["offsetx"], -64);
}

TEST_F(TiledFiles, DamageIsRefusedWithItsPlace) {
  const auto csv = [](const char* tiles) {
    return with_data(fmt::format(R"(<data encoding="csv">{}</data>)", tiles));
  };
  const std::string damaged = "map.tmx:10:1: the layer \"walls\" is damaged: ";
  EXPECT_EQ(side_errors(csv("0,0,0,1,x,1")),
            damaged + "\"x\" in column 1, row 1 is not a tile's number\n");
  EXPECT_EQ(side_errors(csv("0,0,0,1,1")), damaged + "there are 5 tiles for its 3 by 2 cells\n");
  EXPECT_EQ(side_errors(csv("0,0,0,1,1,1,1")),
            damaged + "there are more tiles than its 3 by 2 cells\n");
  EXPECT_EQ(side_errors(encoded("", "A?AA")), damaged + "its tiles are not in base64\n");
  EXPECT_EQ(
      side_errors(encoded("zlib", std::string{"eJxjYIAAJgaGBkYgDcLMQAwABtgAiA=="}.substr(0, 16))),
      damaged + "it cannot be decompressed: it is cut short\n");
  EXPECT_THAT(side_errors(encoded("zstd", "eJxjYIAAJgaGBkYgDcLMQAwABtgAiA==")),
              HasSubstr(damaged + "it cannot be decompressed"));
  EXPECT_THAT(side_errors(encoded("lzma", "eJxjYIAAJgaGBkYgDcLMQAwABtgAiA==")),
              HasSubstr("\"lzma\" is not zlib, gzip or zstd"));
  EXPECT_THAT(side_errors(plain.substr(0, plain.size() - 9)), testing::StartsWith("map.tmx:10:"));
  EXPECT_THAT(side_errors("{ \"width\": 3,\n  \"height\" 2 }"),
              testing::StartsWith("map.tmx:2:12: the JSON is damaged"));
  EXPECT_EQ(side_errors("{ \"orientation\": \"orthogonal\",\n  \"tilewidth\": -3 }"),
            "map.tmx:2:3: \"tilewidth\" must be a whole number from 1 to 4096, but is \"-3\"\n");
  EXPECT_THAT(side_errors(test_tileset),
              HasSubstr("game.yaml:4:25: \"map.tmx\" should be a Tiled map, but is a tileset"));
  EXPECT_THAT(side_errors(tmx(1, 1, "\n<tileset firstgid=\"9\" source=\"gone.tsx\"/>")),
              testing::StartsWith("map.tmx:9:1: cannot use \"gone.tsx\""));
  EXPECT_THAT(errors(edited(on_map(plain), "map.tmx", "firstgid=\"1\"", "firstgid=\"2\"")),
              HasSubstr("no tileset has tile 1, in column 0, row 1 of the layer \"walls\""));
  EXPECT_EQ(errors(on_map(plain, "solid: wals")),
            "game.yaml:4:41: the map has no layer named \"wals\"; did you mean \"walls\"?\n");
}

TEST_F(TiledFiles, AMapThatInflatesPastItsCellsOrTheLimitsIsRefused) {
  // Each is a mebibyte of zeros, or more.
  EXPECT_THAT(side_errors(encoded(
                  "zstd", "KLUv/QRoTAAACAABAPz/ORACAgAQAAIAEAACABAAAgAQAAIAEAACABAAAwAQAPE+FuE=")),
              HasSubstr("more tiles than its 3 by 2 cells"));
  EXPECT_THAT(side_errors(encoded("zlib", "eJzswQEBAAAAgJD+r+4ICgAA" + std::string(4000, 'A'))),
              HasSubstr("more tiles than its 3 by 2 cells"));
  EXPECT_THAT(side_errors(tmx(3, 2, R"(<layer width="60000" height="60000"><data/></layer>)")),
              HasSubstr("at most 16777216 cells, counting each layer, but this makes 3600000000"));
  EXPECT_THAT(
      side_errors(tmx(3, 2, R"(<layer><data><chunk x="-60000" y="0" width="1" height="1">1</chunk>
    <chunk x="0" y="60000" width="1" height="1">1</chunk></data></layer>)")),
      HasSubstr("at most 16777216 cells"));
  EXPECT_THAT(side_errors("{ \"layers\": " + std::string(100'000, '[')),
              HasSubstr("nests more than 128 deep"));
  EXPECT_THAT(
      errors(on_map(tmx({std::string(11, '#')}), "solid: walls, tile_size: 100")),
      HasSubstr("the map is 1100 m by 100 m, and may span 1000 m; give a smaller \"tile_size\""));
}

TEST_F(TiledFiles, AFileCountsTowardsTheLimitEachTimeThatItIsUsed) {
  std::string uses;
  for (int i = 0; i < 1100; ++i) uses += R"(<tileset firstgid="9" source="large.tsx"/>)";
  folder.write("large.tsx", "<tileset comment=\"" + std::string(1 << 20, 'x') + "\"/>");
  EXPECT_THAT(side_errors(tmx({"#."}, uses)), HasSubstr("a map may take 1024 MiB in memory"));
}

TEST_F(TiledFiles, OtherOrientationsAreRefusedByName) {
  for (const std::string orientation : {"isometric", "hexagonal", "staggered"}) {
    EXPECT_THAT(errors(edited(on_map(plain), "map.tmx", "orthogonal", orientation)),
                testing::StartsWith("map.tmx:1:1: the map is " + orientation));
  }
}

TEST_F(TiledFiles, ClientsAreServedOnlyWhatIsVisible) {
  const std::string layers =
      R"(<group name="g" offsetx="3" opacity="0.5"><properties><property name="foreground" value="true"/><property name="note" value="secret"/></properties>)" +
      tile_layer("leaves", {"\\..", "..."}, R"(offsetx="4" opacity="0.5" tintcolor="#ff8000")") +
      "</group>" + tile_layer("secret", {"#..", "..."}, R"(visible="0")") +
      R"(<tileset firstgid="9" name="secret"/>)" +
      object_layer(
          "things",
          R"(<object name="secret" x="1" y="1"/><object id="7" name="secret bush" gid="1" x="0" y="16"/>
        <object type="npc" gid="1" x="0" y="16"/>)");
  const Content content = load(on_map(tmx({"...", "###"}, layers), "view: side, solid: walls"));
  const nlohmann::json map = served(content);
  EXPECT_THAT(map.dump(), Not(HasSubstr("secret")));
  EXPECT_EQ(content.published.at("/assets/" + map["tilesets"][0]["image"].get<std::string>()),
            "\x89PNG the tiles");
  ASSERT_EQ(map["layers"].size(), 3);
  const nlohmann::json& leaves = map["layers"][1];
  EXPECT_EQ(leaves["data"], nlohmann::json::parse("[2147483650, 0, 0, 0, 0, 0]"));
  EXPECT_EQ(leaves["offsetx"], 7);
  EXPECT_EQ(leaves["opacity"], 0.25);
  EXPECT_EQ(leaves["tintcolor"], "#ffff8000");
  EXPECT_EQ(leaves["properties"][0]["name"], "foreground");
  ASSERT_EQ(map["layers"][2]["objects"].size(), 1);
  EXPECT_EQ(map["layers"][2]["objects"][0]["id"], 7);
}

TEST_F(TiledFiles, AnImageThatIsMissingOrIsNoImageIsAWarningAndIsNotServed) {
  folder.write("notes.png", "a secret");
  for (const char* image : {"gone.png", "npc.yaml", "notes.png"}) {
    const Content content =
        load(edited(on_map(plain, "view: side"), "map.tmx", "tiles.png", image));
    EXPECT_THAT(warnings(), testing::StartsWith(fmt::format(
                                "map.tmx:2:2: clients will not get the image \"{}\"", image)));
    EXPECT_EQ(content.published.size(), 1);
    EXPECT_FALSE(served(content)["tilesets"][0].contains("image"));
  }
}

TEST_F(TiledFiles, SavingTheMapItsTilesetOrItsImageReloads) {
  Files files = edited(on_map(plain, "view: side"), "map.tmx", test_tileset,
                       R"(<tileset firstgid="1" source="a.tsx"/>)");
  files["a.tsx"] = test_tileset;
  FileWatcher watcher{load(files), [&](Diagnostics& found) {
                        return load_game(folder.path(), {}, Vocabulary::standard(), found);
                      }};
  const auto reloads = [&] {
    const bool is_early = watcher.poll().has_value();
    return watcher.poll().has_value() && !is_early;
  };
  EXPECT_FALSE(reloads());
  folder.write("map.tmx", edited(files, "map.tmx", "2147483650", "2").at("map.tmx"));
  EXPECT_TRUE(reloads());
  folder.write("a.tsx", edited(files, "a.tsx", "y=\"12\"", "y=\"8\"").at("a.tsx"));
  EXPECT_TRUE(reloads());
  folder.write("tiles.png", "\x89PNG other tiles");
  EXPECT_TRUE(reloads());
}

class TiledCorpus : public TileGame {
 protected:
  void SetUp() override { require_shared_data("tiled"); }
};

TEST_F(TiledCorpus, EachLayerHasTheTilesThatAnIndependentReaderFound) {
  const auto expected = nlohmann::json::parse(std::ifstream{shared_data / "tiled/expected.json"});
  ASSERT_FALSE(expected.empty());
  for (const auto& [file, facts] : expected.items()) {
    for (const auto& [layer, count] : facts["tiles_in_layer"].items()) {
      const nlohmann::json tiles{
          {"file", shared_data / "tiled" / file}, {"view", "side"}, {"solid", layer}};
      const Content content = load(level_game("{ tiles: " + tiles.dump() + " }", ""));
      EXPECT_EQ(content.game->tile_map->solid_tiles, count) << file << ", " << layer;
    }
  }
}

TEST_F(TiledCorpus, APlayerRunsUpThePlatformersRoughlyDrawnSlope) {
  const nlohmann::json tiles{{"file", shared_data / "tiled/platformer/demo.tmx"}, {"view", "side"}};
  TestWorld sim{load(
      level_game("{ tiles: " + tiles.dump() + " }", "players: { kind: player, at: [4, -8, 0] }"))};
  const EntityId player = sim.join();
  push(sim, player, 1, 0);
  sim.run(48);
  EXPECT_EQ(sim.position(player), point(13.6, -5, 0));
}

}  // namespace
}  // namespace statecast::test
