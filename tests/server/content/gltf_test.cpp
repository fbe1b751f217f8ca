// glTF files, in each way that exporters write them, as levels and as kinds' models.
#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include <nlohmann/json.hpp>

#include "content/assets/assets.h"
#include "content/error.h"
#include "content/level/mesh.h"
#include "content/load.h"
#include "support/process.h"

namespace statecast::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Json = nlohmann::json;

const std::filesystem::path samples = STATECAST_SOURCE_DIR "/tests/server/content/models";

/// Each triangle from its least corner, and sorted, since compression changes both orders.
std::vector<std::string> triangles_in(const std::filesystem::path& file) {
  std::vector<std::string> triangles;
  for (const Triangle& triangle : level::read_gltf_mesh(file)) {
    std::vector<std::string> corners;
    for (const auto& [x, y, z] : triangle.corners) {
      corners.push_back(fmt::format("{} {} {}", to_string(x), to_string(y), to_string(z)));
    }
    std::ranges::rotate(corners, std::ranges::min_element(corners));
    triangles.push_back(fmt::format("{}", fmt::join(corners, ", ")));
  }
  std::ranges::sort(triangles);
  return triangles;
}

TEST(GltfSamples, CompressedFilesGiveTheLevelOfThePlainOne) {
  const auto plain = triangles_in(samples / "plain.glb");
  EXPECT_EQ(plain.size(), 122);
  for (const char* name : {"draco.glb", "meshopt_textured.glb", "a+b.gltf"}) {
    EXPECT_EQ(triangles_in(samples / name), plain) << name;
    for (const Triangle& triangle : level::read_gltf_mesh(samples / name))
      ASSERT_EQ(triangle.colour, 0xb4b4b4) << name;
  }
  const auto hills = triangles_in(samples / "hills.glb");
  for (const char* name :
       {"hills_ext_meshopt.glb", "hills_khr_meshopt.glb", "hills_khr_floats.glb"}) {
    EXPECT_EQ(triangles_in(samples / name), hills) << name;
  }
}

template <typename Number>
std::string bytes_of(const std::vector<Number>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// Starts as one triangle on one node.
class Gltf : public testing::Test {
 protected:
  Gltf() {
    json = Json::parse(R"({"asset": {"version": "2.0"}, "buffers": [{}], "nodes": [{"mesh": 0}],
      "scenes": [{"nodes": [0]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
    add_accessor<float>("VEC3", 5126, {0, 0, 0, 0, 0, 1, 1, 0, 0});
  }

  Json& primitive() { return json["meshes"][0]["primitives"][0]; }
  Json& instances() {
    return json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
  }

  std::size_t add_view(const std::string& bytes) {
    json["bufferViews"] +=
        {{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", bytes.size()}};
    data += bytes;
    return json["bufferViews"].size() - 1;
  }
  std::size_t add_accessor(Json accessor) {
    json["accessors"] += std::move(accessor);
    return json["accessors"].size() - 1;
  }
  template <typename Number>
  std::size_t add_accessor(const std::string& type, int component_type,
                           const std::vector<Number>& numbers, bool is_normalised = false) {
    return add_accessor({{"bufferView", add_view(bytes_of(numbers))},
                         {"type", type},
                         {"componentType", component_type},
                         {"normalized", is_normalised},
                         {"count", numbers.size() / (type == "SCALAR" ? 1 : type.back() - '0')}});
  }
  /// Takes the last buffer view's bytes as compressed.
  void mark_as_meshopt(Json compression) {
    Json& view = json["bufferViews"].back();
    compression.update(view);
    view["extensions"]["EXT_meshopt_compression"] = compression;
  }

  /// As a .glb, with `padding` after its JSON and `tail` after its last chunk.
  std::filesystem::path save(const std::string& padding = "", const std::string& tail = "") {
    const auto chunk = [](const std::string& type, const std::string& bytes) {
      return bytes_of(std::vector{static_cast<std::uint32_t>(bytes.size())}) + type + bytes;
    };
    const std::string chunks =
        chunk("JSON", json.dump() + padding) + chunk({"BIN\0", 4}, data) + tail;
    const auto size = static_cast<std::uint32_t>(12 + chunks.size());
    folder.write("it.glb", "glTF" + bytes_of(std::vector{2U, size}) + chunks);
    return folder.path("it.glb");
  }
  std::vector<std::string> triangles() { return triangles_in(save()); }

  // These are empty if the file is accepted.
  static std::string level_error(const std::filesystem::path& file) {
    try {
      level::read_gltf_mesh(file);
      return "";
    } catch (const ContentError& error) {
      return error.message;
    }
  }
  static std::string model_error(const std::filesystem::path& file) {
    Diagnostics diagnostics;
    return read_model(file, {}, diagnostics) ? "" : diagnostics.errors().front().message;
  }

  Scratch folder;
  Json json;
  std::string data;
};

TEST_F(Gltf, InstancesArePlacedWithinTheirNodeWhoseChildrenAreNotInstanced) {
  json["nodes"] = Json::parse(R"([{"mesh": 0, "translation": [0, 5, 0], "scale": [2, 2, 2],
    "children": [1]}, {"mesh": 0}])");
  instances()["TRANSLATION"] = add_accessor<float>("VEC3", 5126, {10, 0, 0, 20, 0, 0});
  instances()["ROTATION"] =
      add_accessor<std::int8_t>("VEC4", 5120, {0, 90, 0, 90, 0, 0, 0, 127}, true);
  instances()["SCALE"] = add_accessor<float>("VEC3", 5126, {1, 1, 3, -1, 1, 1});
  EXPECT_THAT(triangles(), ElementsAre("0 5 0, 0 5 2, 2 5 0", "20 5 -2, 20 5 0, 26 5 0",
                                       "38 5 0, 40 5 2, 40 5 0"));
  instances()["SCALE"] = 0;
  EXPECT_THAT(level_error(save()), HasSubstr("accessors of one length"));
}

TEST_F(Gltf, PositionsMayBeQuantised) {
  primitive()["attributes"]["POSITION"] =
      add_accessor<std::int16_t>("VEC3", 5122, {0, 0, 0, 0, 0, 32767, -32768, 0, 0}, true);
  EXPECT_THAT(triangles(), ElementsAre("-1 0 0, 0 0 0, 0 0 1"));
  primitive()["attributes"]["POSITION"] =
      add_accessor<std::uint8_t>("VEC3", 5121, {0, 0, 0, 0, 0, 200, 3, 0, 0});
  EXPECT_THAT(triangles(), ElementsAre("0 0 0, 0 0 200, 3 0 0"));
}

TEST_F(Gltf, ASparseAccessorReplacesElementsOfItsViewOrOfZeros) {
  json["accessors"][0]["sparse"] = {
      {"count", 1},
      {"indices", {{"bufferView", add_view("\2")}, {"componentType", 5121}}},
      {"values", {{"bufferView", add_view(bytes_of<float>({7, 8, 9}))}}}};
  EXPECT_THAT(triangles(), ElementsAre("0 0 0, 0 0 1, 7 8 9"));
  json["accessors"][0].erase("bufferView");
  EXPECT_THAT(triangles(), ElementsAre("0 0 0, 0 0 0, 7 8 9"));
  json["accessors"][0]["count"] = 2;
  EXPECT_THAT(level_error(save()), HasSubstr("sparse.indices should be within its accessor"));
}

TEST_F(Gltf, StripsAndFansKeepTheirFacing) {
  primitive()["attributes"]["POSITION"] =
      add_accessor<float>("VEC3", 5126, {0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1});
  primitive()["mode"] = 5;
  EXPECT_THAT(triangles(), ElementsAre("0 0 0, 0 0 1, 1 0 0", "0 0 1, 1 0 1, 1 0 0"));
  primitive()["mode"] = 6;
  primitive()["indices"] = add_accessor<std::uint8_t>("SCALAR", 5121, {0, 1, 3, 2});
  EXPECT_THAT(triangles(), ElementsAre("0 0 0, 0 0 1, 1 0 1", "0 0 0, 1 0 1, 1 0 0"));
}

TEST_F(Gltf, MeshoptsQuaternionFilterTurnsInstances) {
  const std::array<float, 4> quarter_turn{0, 0.70710678F, 0, 0.70710678F};
  std::array<std::int16_t, 4> filtered{};
  meshopt_encodeFilterQuat(filtered.data(), 1, sizeof filtered, 16, quarter_turn.data());
  std::vector<unsigned char> encoded(meshopt_encodeVertexBufferBound(1, sizeof filtered));
  encoded.resize(meshopt_encodeVertexBuffer(encoded.data(), encoded.size(), filtered.data(), 1,
                                            sizeof filtered));
  instances()["ROTATION"] = add_accessor("VEC4", 5122, encoded, true);
  json["accessors"].back()["count"] = 1;
  mark_as_meshopt(
      {{"mode", "ATTRIBUTES"}, {"filter", "QUATERNION"}, {"count", 1}, {"byteStride", 8}});
  EXPECT_THAT(triangles(), ElementsAre("0 0 -1, 0 0 0, 1 0 0"));
}

TEST_F(Gltf, ABufferMayBeInAUriOrInAFileOfAnyName) {
  const auto triangles_with = [&](const std::string& uri) {
    json["buffers"][0]["uri"] = uri;
    folder.write("it.gltf", "\xef\xbb\xbf" + json.dump());
    return triangles_in(folder.path("it.gltf"));
  };
  const auto expected = triangles();
  EXPECT_EQ(triangles_with("data:application/gltf-buffer;base64,"
                           "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAA"),
            expected);
  // A buffer's first bytes are never a byte order mark.
  folder.write("é 100%+/a.bin", "\xef\xbb\xbf." + data);
  json["bufferViews"][0]["byteOffset"] = 4;
  for (const char* uri : {"%C3%A9%20100%25%2B/a.bin", "é 100%+/a.bin", "é 100%+\\a.bin"}) {
    EXPECT_EQ(triangles_with(uri), expected);
  }
}

TEST_F(Gltf, OnlyAnUnknownRequiredExtensionIsRefusedAndByEveryReader) {
  json["extensionsUsed"] = {"ACME_voxels"};
  json["extensionsRequired"] = {"KHR_materials_unlit", "KHR_texture_transform",
                                "EXT_texture_webp",    "EXT_structural_metadata",
                                "EXT_mesh_features",   "EXT_instance_features"};
  EXPECT_EQ(level_error(save()) + model_error(save()), "");
  json["extensionsRequired"] += "ACME_voxels";
  Diagnostics diagnostics;
  EXPECT_FALSE(read_asset(save(), diagnostics));
  EXPECT_THAT(
      (std::array{level_error(save()), model_error(save()), diagnostics.errors().at(0).message}),
      testing::Each(HasSubstr("it requires the extension ACME_voxels")));
}

TEST_F(Gltf, AnotherFormatGetsAdvice) {
  for (const char* name : {"it.obj", "it.FBX", "it.blend"}) {
    folder.write(name, "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    Diagnostics diagnostics;
    EXPECT_FALSE(load_game(folder.path(name), {}, Vocabulary::standard(), diagnostics));
    EXPECT_THAT((std::array{level_error(folder.path(name)), model_error(folder.path(name)),
                            diagnostics.errors().at(0).message}),
                testing::Each(HasSubstr("export it as glTF 2.0 (.glb)")));
  }
}

TEST_F(Gltf, ASmallFileCannotAskForMuchMemory) {
  const Json original = json;
  const auto expect_refused = [&](const char* words) {
    EXPECT_THAT(level_error(save()), HasSubstr(words));
    json = original;
  };
  const auto zeros = [&](std::size_t count) {
    return add_accessor({{"type", "VEC3"}, {"componentType", 5126}, {"count", count}});
  };
  instances()["TRANSLATION"] = zeros(limits::mesh_triangles + 1);
  expect_refused("over 200000 triangles, counting each instance");
  primitive()["attributes"]["POSITION"] = zeros(4'000'000'000);
  expect_refused("over 256 MiB once decompressed");
  mark_as_meshopt({{"mode", "ATTRIBUTES"}, {"count", 4'000'000'000}, {"byteStride", 256}});
  expect_refused("over 256 MiB once decompressed");
  // Draco's header for Edgebreaker, and then a thousand million vertices and as many faces.
  using namespace std::string_literals;
  primitive()["extensions"]["KHR_draco_mesh_compression"]["bufferView"] =
      add_view("DRACO\2\2\1\1\0\0\0\x80\x94\xeb\xdc\3\x80\x94\xeb\xdc\3\0"s);
  expect_refused("over 256 MiB once decompressed");
}

TEST_F(Gltf, AFileThatIsDamagedAnywhereLoadsOrIsRefused) {
  Random random{1};
  int refused = 0;
  for (const char* name : {"draco.glb", "meshopt_textured.glb", "hills_khr_meshopt.glb"}) {
    const std::string whole = folder.read(samples / name);
    for (int i = 0; i < 150; ++i) {
      std::string bytes = whole;
      // The compressed data comes last.
      const Word reach = i % 2 == 0 ? 170 : std::ssize(bytes);
      bytes[bytes.size() - random.between(1, reach)] ^= static_cast<char>(random.between(1, 15));
      folder.write("it.glb", bytes);
      const std::string errors =
          level_error(folder.path("it.glb")) + model_error(folder.path("it.glb"));
      refused += errors.empty() ? 0 : 1;
    }
  }
  EXPECT_GT(refused, 100);
}

TEST_F(Gltf, OddPaddingIsAcceptedAndAModelIsServedWithoutIt) {
  const std::string standard = folder.read(save("   "));
  const std::string nuls(3, '\0');
  for (const auto& [padding, tail] : {std::pair{nuls, std::string{}}, {"   ", nuls + '\0'}}) {
    Diagnostics diagnostics;
    EXPECT_EQ(level_error(save(padding, tail)), "");
    EXPECT_EQ(read_model(save(padding, tail), {}, diagnostics), standard);
  }
}

TEST_F(Gltf, WhatThePageDoesNotLoadOfAModelIsNotChecked) {
  json.merge_patch(Json::parse(R"({"textures": [{}, {"source": 0}], "images": [{}],
    "materials": [{"normalTexture": {"index": 0}}], "cameras": [{"type": "perspective"}]})"));
  json["meshes"] += Json::object();
  EXPECT_EQ(model_error(save()), "");
}

TEST_F(Gltf, AnImageThatNoBrowserDecodesIsOnlyAWarning) {
  Diagnostics diagnostics;
  EXPECT_TRUE(read_model(samples / "meshopt_textured.glb", {}, diagnostics));
  ASSERT_EQ(diagnostics.warnings().size(), 1);
  EXPECT_THAT(diagnostics.warnings()[0].message, HasSubstr("images[0] is in no format"));
}

TEST_F(Gltf, AHiddenPartMustBeANodeOfTheModel) {
  json["nodes"] = Json::parse(R"([{"mesh": 0, "name": "Round Shield"}, {"name": "Hat"}, {}])");
  save();
  folder.write("it.yaml", "behaviour: it");
  const auto errors_hiding = [&](const std::string& names) {
    folder.write("game.yaml",
                 "game: it\nkinds:\n  whole: { behaviour: it.yaml, model: it.glb }\n"
                 "  bare: { behaviour: it.yaml, model: it.glb, hide: [" +
                     names + "] }");
    Diagnostics diagnostics;
    const auto game = load_game(folder.path("game.yaml"), {}, Vocabulary::standard(), diagnostics);
    EXPECT_EQ(game.has_value(), diagnostics.ok());
    return names_of(diagnostics.errors(), [](const Diagnostic& error) { return to_string(error); });
  };
  EXPECT_THAT(errors_hiding("Hat, Round Shield"), ElementsAre());
  EXPECT_THAT(errors_hiding("Hat, Round Sheild"),
              ElementsAre(HasSubstr(R"(game.yaml:4:58: the model "it.glb" has no node named )"
                                    R"("Round Sheild"; did you mean "Round Shield"?)")));
}

TEST_F(Gltf, AnAnimationThatAKindsModelLacksIsAWarning) {
  const Json sprint = Json::parse(R"({"name": "Sprint", "channels": [], "samplers": []})");
  json["animations"] = Json::array({sprint, sprint});
  save();
  folder.write("game.yaml", "game: it\nkinds: { it: { behaviour: it.yaml, model: it.glb } }");
  folder.write("it.yaml", R"(
behaviour: it
animator:
  clips:
    Idle: { length: 1s }
    Walk: { length: 1s, animation: Sprint (2) }
    Run: { length: 1s, animation: Sprnt }
  layers:
    Base:
      states:
        Idle: { transitions: { to: Walk, exit_time: 1 } }
        Walk: { transitions: { to: Run, exit_time: 1 } }
        Run:
)");
  Diagnostics diagnostics;
  EXPECT_TRUE(load_game(folder.path("game.yaml"), {}, Vocabulary::standard(), diagnostics));
  ASSERT_EQ(diagnostics.warnings().size(), 1);
  EXPECT_THAT(to_string(diagnostics.warnings()[0]),
              HasSubstr(R"(game.yaml:2:43: the model "it.glb" has no animation named "Sprnt" )"
                        R"(for the clip "Run"; did you mean "Sprint"?)"));
}

TEST_F(Gltf, AModelThatThePageCouldNotLoadIsRefusedWithTheCause) {
  primitive()["material"] = 0;
  json.merge_patch(Json::parse(R"({"materials": [{"emissiveTexture": {"index": 0}}],
    "textures": [{"source": 0}], "images": [{"bufferView": 0}]})"));
  EXPECT_EQ(model_error(save()), "");
  const Json original = json;
  for (const auto& [patch, words] : std::vector<std::pair<std::string, std::string>>{
           {R"({"extensionsRequired": ["KHR_texture_basisu"],
                "textures": [{"extensions": {"KHR_texture_basisu": {"source": 0}}}]})",
            "cannot show KTX2 textures"},
           {R"({"textures": [{"extensions": {"MSFT_texture_dds": {}}}]})",
            "textures[0] has no image"},
           {R"({"images": [{}]})", "images[0].bufferView should be"},
           {R"({"materials": [{"normalTexture": {}}]})", "normalTexture.index is missing"},
           {R"({"materials": [{"extensions": {"KHR_materials_unlit": {}}}]})",
            "extensionsUsed should be a list with KHR_materials_unlit"},
           {R"({"materials": [{"extensions":
                  {"KHR_materials_clearcoat": {"clearcoatTexture": {"index": 3}}}}]})",
            "clearcoatTexture.index refers to textures[3]"},
           {R"({"nodes": [{"extensions": {"KHR_lights_punctual": {"light": 0}}}]})",
            "refers to extensions.KHR_lights_punctual.lights[0]"},
           {R"({"nodes": [{"extensions": {"KHR_lights_punctual": {"light": 0}}}],
                "extensions": {"KHR_lights_punctual": {"lights": [{}]}}})",
            "lights[0].type should be"},
           {R"({"nodes": [{"camera": 0}], "cameras": [{"type": "perspective"}]})",
            "cameras[0].perspective should be"},
           {R"({"nodes": [{"mesh": 0, "skin": 0}, {}], "skins": [{"joints": [1]}]})",
            "attributes.JOINTS_0 is missing"},
           {R"({"nodes": [{"mesh": 0, "skin": 0}, {}], "skins": [{"joints": [1]}],
                "meshes": [{"primitives": [{"attributes": {"JOINTS_0": 0}}]}]})",
            "attributes.WEIGHTS_0 is missing"},
           {R"({"nodes": [{"mesh": 0, "weights": [1]}]})", "targets is missing"},
           {R"({"skins": [{}]})", "skins[0].joints is missing"},
           {R"({"meshes": [{}]})", "meshes[0].primitives is missing"},
           {R"({"meshes": [{"primitives": [{}]}]})", "attributes is missing"},
           {R"({"animations": [{"channels": [{"sampler": 0}],
                                "samplers": [{"input": 0, "output": 0}]}]})",
            "channels[0].target is missing"},
           {R"({"images": [{"uri": "a+b.png"}]})", R"(needs the file "a+b.png")"},
           {R"({"nodes": [{"mesh": 3}]})", "nodes[0].mesh refers to meshes[3]"},
           {R"({"nodes": [{"children": [1]}, {"children": [0]}]})", "its own descendants"},
           {R"({"bufferViews": [{"buffer": 0, "byteLength": 99}]})", "outside its buffer"},
           {R"({"animations": [{"channels": [{"sampler": 0}]}]})", "animations[0].samplers[0]"},
           {R"({"asset": {"version": "1.0"}})", "glTF version 1.0"}}) {
    json = original;
    json.merge_patch(Json::parse(patch));
    EXPECT_THAT(model_error(save()), HasSubstr(words));
  }
  json = original;
  mark_as_meshopt({{"mode", "ATTRIBUTES"}, {"count", 3}, {"byteStride", 12}});
  EXPECT_THAT(model_error(save()), HasSubstr("EXT_meshopt_compression is damaged"));
}

}  // namespace
}  // namespace statecast::test
