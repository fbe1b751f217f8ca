// Levels from files: models, mistakes, the cache, and what recordings and clients get.
#include <gmock/gmock.h>

#include "support/levels.h"
#include "support/memory_recording.h"
#include "support/process.h"
#include "support/room_simulator.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

/// One square that faces up, placed twice: as a floor 20 m wide at height -2, and stood on edge as
/// a wall across half of it.
const char* const cellar = R"({
  "asset": { "version": "2.0" },
  "scenes": [{ "nodes": [0] }],
  "nodes": [
    { "translation": [0, -2, 0], "children": [1, 2] },
    { "mesh": 0, "scale": [10, 1, 10] },
    { "mesh": 0, "scale": [-5, 1, 3], "rotation": [0.70710678, 0, 0, 0.70710678] }],
  "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "material": 0 }] }],
  "materials": [{ "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1] } }],
  "accessors": [
    { "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4 },
    { "bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 6 }],
  "bufferViews": [{ "buffer": 0, "byteLength": 48 }, { "buffer": 0, "byteOffset": 48, "byteLength": 6 }],
  "buffers": [{ "uri": "cellar.bin", "byteLength": 54 }]
})";

class LevelFolder : public testing::Test {
 protected:
  LevelFolder() {
    setenv("XDG_CACHE_HOME", folder.path("cache").c_str(), 1);
    const Files files = level_game(
        "{ mesh: art/cellar.gltf }",
        "players: { kind: player, at: [0, -2, 5] }\nspawn: { kind: npc, at: [0, -2, -5] }",
        "\ndo: { move_to: { target: [0, -2, 3], speed: 6 } }");
    for (const auto& [name, text] : files) folder.write(name, text);
    constexpr std::array<float, 12> corners{-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1};
    folder.write("art/cellar.bin",
                 std::string{reinterpret_cast<const char*>(corners.data()), sizeof corners} +
                     std::string{0, 1, 2, 0, 2, 3});
    folder.write("art/cellar.gltf", cellar);
  }
  ~LevelFolder() override { unsetenv("XDG_CACHE_HOME"); }

  std::optional<Content> load() {
    diagnostics = {};
    return load_game(folder.path(), {}, Vocabulary::standard(), diagnostics);
  }

  std::string error_with(const std::string& good, const std::string& bad) {
    std::string model = cellar;
    folder.write("art/cellar.gltf", model.replace(model.find(good), good.size(), bad));
    return load() ? "" : to_string(diagnostics.errors().front());
  }

  Scratch folder;
  Diagnostics diagnostics;
};

TEST_F(LevelFolder, AModelIsWalkedOnAndRoundAndReachesClients) {
  RoomSimulator ground{load().value()};
  Player& player = ground.connect();
  ground.run(2);
  player.session.set_stick("move", 0, -1);
  ground.run(100);
  const auto npc = player.session.sample(1, player.session.time()).value().position();
  EXPECT_NEAR(npc.z, 3, 0.2);
  EXPECT_EQ(npc.y, -2);
  EXPECT_NEAR(player.session.sample(2, player.session.time()).value().position().z, 0.4, 0.01);

  const client::LevelInfo& level = player.session.game()->level;
  EXPECT_EQ(level.width, 20);
  EXPECT_FALSE(level.has_ground);
  EXPECT_EQ(level.vertices.size(), 8 * 3);
  EXPECT_THAT(level.colours, testing::ElementsAre(0xff0000, 0xff0000, 0xff0000, 0xff0000));
}

TEST_F(LevelFolder, ARecordingNeedsNeitherTheModelNorABake) {
  const Content content = load().value();
  EXPECT_THAT(*content.sources.files, testing::Contains(testing::Key("(navmesh 0.4 1.8 0.45 1)")));
  const MemoryRecording recording = MemoryRecording::of_bots(content, 60, /*bots=*/0);
  std::filesystem::remove_all(folder.path("art"));
  const ReplayResult result = replay_bytes(recording.bytes);
  EXPECT_TRUE(result.ok()) << result.error;
  EXPECT_EQ(result.hash, recording.hashes.back());
}

TEST_F(LevelFolder, TheCacheIsUsedAndMendedWhenDamaged) {
  const std::string navmesh = load().value().sources.files->at("(navmesh 0.4 1.8 0.45 1)");
  const std::filesystem::path file =
      *std::filesystem::directory_iterator{folder.path("cache/statecast")};
  const std::string kept = folder.read(file);
  const auto long_ago = std::filesystem::last_write_time(file) - std::chrono::hours{1};
  std::filesystem::last_write_time(file, long_ago);
  EXPECT_EQ(load().value().sources.files->at("(navmesh 0.4 1.8 0.45 1)"), navmesh);
  EXPECT_EQ(std::filesystem::last_write_time(file), long_ago);

  folder.write(file, kept.substr(0, kept.size() - 9));
  EXPECT_EQ(load().value().sources.files->at("(navmesh 0.4 1.8 0.45 1)"), navmesh);
  EXPECT_EQ(folder.read(file), kept);
}

TEST_F(LevelFolder, TheCacheDropsItsOldestNavmeshesAndNoOtherFile) {
  namespace fs = std::filesystem;
  const auto plant = [&](const std::string& name, int hours_ago) {
    fs::path file = folder.path("cache/statecast/" + name);
    folder.write(file, "");
    fs::resize_file(file, limits::navmesh_cache_bytes / 2);
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours{hours_ago});
    return file;
  };
  const fs::path newer = plant("a.navmesh", 1);
  const fs::path older = plant("b.navmesh.4242", 2);
  const fs::path other = plant("notes.txt", 3);
  ASSERT_TRUE(load());
  EXPECT_TRUE(fs::exists(newer));
  EXPECT_FALSE(fs::exists(older));
  EXPECT_TRUE(fs::exists(other));
  EXPECT_EQ(std::distance(fs::directory_iterator{other.parent_path()}, {}), 3);
}

TEST_F(LevelFolder, ABrokenOrMissingModelIsNamed) {
  EXPECT_THAT(error_with("{", "["),
              testing::ContainsRegex(
                  "game.yaml:4:16: cannot use .*cellar.gltf.* as the level: it is not valid glTF"));
  EXPECT_THAT(error_with("cellar.bin", "absent.bin"), HasSubstr("absent.bin"));
  EXPECT_THAT(error_with("\"count\": 4", "\"count\": 40"),
              HasSubstr("accessor 0 reaches outside its buffer"));
  EXPECT_THAT(error_with("\"count\": 4", "\"count\": 3"), HasSubstr("vertex 3"));
  EXPECT_THAT(error_with("[1, 2]", "[1, 0]"), HasSubstr("node 0 is in its scene twice"));
  EXPECT_THAT(error_with("[10, 1, 10]", "[1000, 1, 1000]"), HasSubstr("are they in metres?"));
  EXPECT_THAT(error_with("[0, -2, 0]", "[0, -2, 17000]"), HasSubstr("may reach 16000"));
  EXPECT_THAT(error_with("[10, 1, 10]", "[10, -1, 10]"), HasSubstr("nowhere to stand"));
  std::filesystem::remove(folder.path("art/cellar.gltf"));
  EXPECT_FALSE(load());
  EXPECT_THAT(diagnostics.errors().front().message, HasSubstr("No such file"));
}

TEST_F(LevelFolder, ARampThatNoBodyClimbsIsAWarning) {
  const Files files = level_game("{ ramps: { from: [5, 0, 0], to: [6, 2, 0], width: 1 } }", "");
  folder.write("game.yaml", files.at("game.yaml"));
  ASSERT_TRUE(load());
  ASSERT_EQ(diagnostics.warnings().size(), 1);
  EXPECT_THAT(to_string(diagnostics.warnings()[0]),
              testing::ContainsRegex("game.yaml:4:17: .*slopes by 63 degrees"));
  folder.write("game.yaml", with_body(files, "npc", "{ slope: 65 }").at("game.yaml"));
  ASSERT_TRUE(load());
  EXPECT_THAT(diagnostics.warnings(), testing::IsEmpty());
}

TEST_F(LevelFolder, NobodyIsSpawnedAnywhereInsideAClosedMesh) {
  // A lid and four walls that face outwards, 12 m wide, on the floor.
  const std::string sides = R"(
    { "mesh": 0, "scale": [6, 1, 6], "translation": [0, 6, 0] },
    { "mesh": 0, "scale": [6, 1, 3], "translation": [0, 3, 6], "rotation": [0.70710678, 0, 0, 0.70710678] },
    { "mesh": 0, "scale": [6, 1, 3], "translation": [0, 3, -6], "rotation": [-0.70710678, 0, 0, 0.70710678] },
    { "mesh": 0, "scale": [3, 1, 6], "translation": [6, 3, 0], "rotation": [0, 0, -0.70710678, 0.70710678] },
    { "mesh": 0, "scale": [3, 1, 6], "translation": [-6, 3, 0], "rotation": [0, 0, 0.70710678, 0.70710678] }])";
  std::string model = cellar;
  const std::size_t wall = model.find(R"({ "mesh": 0, "scale": [-5)");
  model.replace(wall, model.find(",\n  \"meshes") - wall, sides);
  folder.write("art/cellar.gltf", model.replace(model.find("[1, 2]"), 6, "[1, 2, 3, 4, 5, 6]"));
  folder.write("game.yaml", level_game("{ mesh: art/cellar.gltf }",
                                       "spawn: { kind: npc, at: anywhere, count: 50 }")
                                .at("game.yaml"));
  const TestWorld sim{load().value()};
  for (std::uint32_t id = 1; id <= 50; ++id) {
    const Vec3 at = sim.position({id});
    EXPECT_GT(std::max({abs(at.x), abs(at.z), at.y * 2}).to_double(), 6.2);
  }
}

TEST(LevelMistakes, EachSaysWhatIsWrong) {
  const auto errors = [](const std::string& more, const std::string& rest = "") {
    return errors_of(level_game("{ boxes: { at: [0, 0, 0], size: [8, 5, 8] }" + more + " }", rest));
  };
  EXPECT_THAT(
      errors("", "spawn: { kind: npc, at: [3, 0, 0] }"),
      testing::ContainsRegex(
          R"(game.yaml:5:25: \[3, 0, 0\] is inside a solid; the nearest place to stand is \[4\.., 0, 0\])"));
  EXPECT_THAT(errors("", "players: { kind: player }"), HasSubstr("[0, 0, 0] is inside a solid"));
  EXPECT_THAT(errors(", routes: { beat: [[0, 0, 0]] }"),
              HasSubstr("more than 2 m from anywhere to stand"));
  EXPECT_THAT(errors(", ramps: { from: [5, 0, 0], to: [5, 2, 0], width: 1 }"),
              HasSubstr("a ramp cannot be upright"));
  EXPECT_THAT(errors(", ramps: { from: [5, 0, 0], to: [9, 2, 0], width: 1, colour: red }"),
              HasSubstr("six hex digits"));
  EXPECT_THAT(errors(", width: 5000"), HasSubstr("width must be a number from 1 to 1000"));
  EXPECT_THAT(errors_of(level_game("{ boxes: { at: [0, 0, 0], size: [1, 0, 1] } }", "")),
              HasSubstr("at least 0.01"));
  EXPECT_THAT(errors_of(level_game("{ boxes: [{ at: [0, 0, 0], size: [0.3, 3, 9] }] }",
                                   "spawn: { kind: npc, at: [0, 3, 0] }")),
              HasSubstr("is off the navmesh"));
}

TEST(LevelSpawns, ThoseSpreadAnywhereStandOnTheMesh) {
  TestWorld sim{
      game_of(level_game("{ width: 20, depth: 20, boxes: { at: [0, 0, 0], size: [12, 6, 12] } }",
                         "spawn: { kind: npc, at: anywhere, count: 50 }"))};
  for (std::uint32_t id = 1; id <= 50; ++id) {
    const Vec3 at = sim.position({id});
    EXPECT_GT(std::max(abs(at.x), abs(at.z)).to_double(), 6.2);
    EXPECT_EQ(at.y, Fixed{});
  }
}

}  // namespace
}  // namespace statecast::test
