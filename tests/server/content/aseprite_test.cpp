// Reading Aseprite's sheets, and what is served of them.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "content/file_watcher.h"
#include "support/memory_recording.h"
#include "support/process.h"
#include "support/sheets.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

const std::string walking_sheet = sheet_of({100, 200}, R"({"name": "walk", "from": 0, "to": 1})");

TEST(AsepriteMistake, InASheetIsNamedOnceWithItsPlace) {
  const std::vector<std::array<const char*, 3>> cases{
      {R"("frames")", R"("cels")", R"(1:1: a sprite sheet needs "frames")"},
      {R"(, "duration": 200)", "", R"(3:15: a frame needs "duration")"},
      {"200", "0", R"(3:71: "duration" must be a whole number from 1 to 65535, but is "0")"},
      {"200", "16.7", R"(3:71: "duration" must be a whole number)"},
      {"200", "1e99", R"(3:71: "duration" must be a whole number)"},
      {"200", "[200]", R"(3:71: "duration" must be a whole number)"},
      {R"("x": 8)", R"("x": -8)", R"(3:31: "x" must be a whole number from 0)"},
      {R"("x": 8, )", "", R"(3:25: "frame" needs "x")"},
      {"200", R"(200, "rotated": true)", "3:87: rotated frames are not supported"},
      {R"("to": 1)", R"("to": 2)",
       R"(4:79: the tag "walk" has frame 2, but the sheet's frames are 0 to 1)"},
      {R"("from": 0, "to": 1)", R"("from": 1, "to": 0)",
       R"(4:79: "to" must be a whole number from 1)"},
      {R"("name": "walk", )", "", R"(4:45: a tag needs "name")"},
      {R"("to": 1)", R"("to": 1, "direction": "pingpang")", R"(did you mean "pingpong")"},
      {R"("to": 1)", R"("to": 1, "repeat": "-1")", R"("repeat" must be a whole number)"},
      {"]}}", "]", "4:"}};
  for (const auto& [from, to, words] : cases) {
    const std::string errors =
        errors_of(edited(sprite_game(walking_sheet, "walk"), "art/hero.json", from, to));
    EXPECT_THAT(errors, testing::AllOf(testing::StartsWith("art/hero.json:"), HasSubstr(words)));
    EXPECT_EQ(std::ranges::count(errors, '\n'), 1) << errors;
  }
  EXPECT_THAT(errors_of(sprite_game(R"({"frames": []})", "walk")),
              HasSubstr("1:12: the sheet has no frames"));
}

TEST(AsepriteMistake, InAnAnimatorIsNamedOnceWithItsPlace) {
  const std::string sheet = "sheet: art/hero.json\n";
  const std::vector<std::array<std::string, 3>> cases{
      {"wolk", sheet, R"(no clip named "wolk"; did you mean "walk")"},
      {"walk", "sheet: art/hero.aseprite", "1:8: a sheet is a .json file; in Aseprite, choose"},
      {"walk", "sheet: art/hiro.json", R"(1:8: cannot read "art/hiro.json")"},
      {"walk", sheet + "model: hero.glb", R"(1:1: give an animator a "model" or a "sheet")"},
      {"walk", sheet + "faces: lift", R"(2:8: no facing named "lift"; did you mean "left")"},
      {"a", sheet + "clips: { a: { length: 1s } }", R"(2:10: no tag named "a")"},
      {"a", sheet + "clips: { a: { facings: { up: wolk } } }", R"(2:30: no tag named "wolk")"},
      {"a", sheet + "clips: { a: { facings: { top: walk } } }",
       R"(2:26: "facings" has no key "top")"},
      {"a", sheet + "clips: { a: { facings: {} } }", "names at least one animation"},
      {"a", sheet + "clips: { a: { animation: walk, facings: { up: walk } } }", "takes the place"},
      {"walk", sheet + "clips: { walk: { events: { hit: { frame: 0 } } } }",
       "2:42: frame must be a whole number from 1 to 2"},
      {"a", "clips: { a: { length: 1s, events: { hit: { frame: 1 } } } }", R"(needs a "sheet")"}};
  for (const auto& [clip, keys, words] : cases) {
    const std::string errors = errors_of(sprite_game(walking_sheet, clip, keys));
    EXPECT_THAT(errors, testing::AllOf(testing::StartsWith("body.yaml:"), HasSubstr(words)));
    EXPECT_EQ(std::ranges::count(errors, '\n'), 1) << errors;
  }
  const std::string endless =
      sheet_of({65'535}, R"({"name": "a", "from": 0, "to": 0, "repeat": "65535"})");
  EXPECT_THAT(errors_of(sprite_game(endless, "a")), HasSubstr("lasts over 1000000 s"));
}

TEST(AsepriteMistake, InASheetThatTwoKindsShareIsNamedOnce) {
  const Files files =
      edited(sprite_game("{}", "walk"), "game.yaml", "it: it.yaml", "it: it.yaml, other: it.yaml");
  EXPECT_EQ(errors_of(files),
            "art/hero.json:1:1: a sprite sheet needs \"frames\", as Aseprite exports it\n");
}

class SheetOnDisk : public testing::Test {
 protected:
  SheetOnDisk() {
    for (const auto& [name, bytes] : sprite_game(walking_sheet, "walk")) folder.write(name, bytes);
    folder.write("art/hero.png", "\x89PNG pixels");
  }

  Content load() {
    Diagnostics diagnostics;
    auto content = load_game(folder.path(), {}, Vocabulary::standard(), diagnostics);
    if (!content) throw std::runtime_error{to_string(diagnostics.errors().front())};
    warnings =
        names_of(diagnostics.warnings(), [](const Diagnostic& each) { return to_string(each); });
    return std::move(*content);
  }

  static const std::string& url_of(const Content& content) {
    return content.game->kinds[0].animator.sheet;
  }
  static nlohmann::json served(const Content& content) {
    return nlohmann::json::parse(content.published.at(url_of(content)));
  }
  static std::string served_image(const Content& content) {
    const std::string name = served(content)["meta"]["image"];
    return content.published.at(std::filesystem::path{url_of(content)}.replace_filename(name));
  }

  Scratch folder;
  std::vector<std::string> warnings;
};

TEST_F(SheetOnDisk, IsServedAsAnArrayWithItsTrimAndNothingOfItsAuthors) {
  folder.write("art/hero.json", R"({ "frames": [
      { "filename": "C:\\Users\\ada\\hero 0.ase", "frame": { "x": 1, "y": 2, "w": 3, "h": 4 },
        "trimmed": true, "spriteSourceSize": { "x": 5, "y": 6, "w": 3, "h": 4 },
        "sourceSize": { "w": 16, "h": 24 }, "duration": 80 }],
    "meta": { "image": "C:\\Users\\ada\\hero.png", "size": { "w": 32, "h": 8 },
      "layers": [{ "name": "ada's draft" }],
      "frameTags": [{ "name": "walk", "from": 0, "to": 0, "direction": "PingPong", "repeat": "2",
                      "data": "ask ada" }] } })");
  const Content content = load();
  EXPECT_EQ(served_image(content), "\x89PNG pixels");
  nlohmann::json sheet = served(content);
  EXPECT_THAT(sheet["meta"]["image"].get<std::string>(), testing::MatchesRegex("[0-9a-f]+\\.png"));
  sheet["meta"].erase("image");
  EXPECT_EQ(sheet, nlohmann::json::parse(R"({ "frames": [
      { "filename": "0", "frame": { "x": 1, "y": 2, "w": 3, "h": 4 }, "rotated": false,
        "trimmed": true, "spriteSourceSize": { "x": 5, "y": 6, "w": 3, "h": 4 },
        "sourceSize": { "w": 16, "h": 24 }, "duration": 80 }],
    "meta": { "size": { "w": 32, "h": 8 }, "scale": "1", "frameTags": [
      { "name": "walk", "from": 0, "to": 0, "direction": "pingpong", "repeat": "2" }] } })"));
}

TEST_F(SheetOnDisk, FindsItsImageByItsPathOrElseBesideIt) {
  folder.write("images/hero.png", "\x89PNG other pixels");
  const auto image_for = [&](const std::string& entry) {
    folder.write("art/hero.json",
                 edited({{"", walking_sheet}}, "", R"("image": "hero.png",)", entry).at(""));
    return served_image(load());
  };
  EXPECT_EQ(image_for(R"("image": "..\\images\\hero.png",)"), "\x89PNG other pixels");
  EXPECT_EQ(image_for(R"("image": "../gone/hero.png",)"), "\x89PNG pixels");
  EXPECT_EQ(image_for(fmt::format(R"("image": "{}",)", folder.path("images/hero.png").string())),
            "\x89PNG pixels");
  EXPECT_EQ(image_for(""), "\x89PNG pixels");
}

TEST_F(SheetOnDisk, OnlyWarnsOfAMissingImage) {
  std::filesystem::remove(folder.path("art/hero.png"));
  EXPECT_FALSE(served(load())["meta"].contains("image"));
  EXPECT_THAT(warnings,
              testing::ElementsAre(HasSubstr("hero.json:4:20: clients will not get the image")));
}

TEST_F(SheetOnDisk, WarnsOfAFrameOutsideItsImage) {
  folder.write("art/hero.json", edited({{"", walking_sheet}}, "", R"("frameTags")",
                                       R"("size": {"w": 15, "h": 8}, "frameTags")")
                                    .at(""));
  load();
  EXPECT_THAT(warnings,
              testing::ElementsAre(HasSubstr("hero.json:3:15: this frame reaches outside")));
}

TEST_F(SheetOnDisk, TakesUpAndDownForFacingsOnlyIfTheViewHasThem) {
  folder.write(
      "art/hero.json",
      sheet_of(
          {100, 200},
          R"({"name": "Walk Up", "from": 0, "to": 0}, {"name": "Walk Down", "from": 1, "to": 1})"));
  folder.write(
      "map.tmx",
      R"(<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8"/>)");
  const std::string game = folder.read("game.yaml");
  folder.write("game.yaml", game + "\nlevel: { tiles: { file: map.tmx, view: top } }");
  EXPECT_NO_THROW(load());
  folder.write("game.yaml", game + "\nlevel: { tiles: { file: map.tmx, view: side } }");
  EXPECT_THAT([&] { load(); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("is a clip of its own")));
}

TEST_F(SheetOnDisk, NumbersTagsThatShareAName) {
  folder.write("art/hero.json",
               sheet_of({100, 200, 400}, R"json({"name": "walk", "from": 0, "to": 0},
      {"name": "walk", "from": 1, "to": 1}, {"name": "walk (2)", "from": 2, "to": 2})json"));
  const Content content = load();
  EXPECT_EQ(content.game->kinds[0].animator.clips.at(0).versions.at(0).frames.first, 0);
  EXPECT_EQ(served(content)["meta"]["frameTags"][2]["name"], "walk (2)");
  EXPECT_THAT(
      warnings,
      testing::ElementsAre(HasSubstr(
          R"text(6:7: an earlier tag is named "walk", so this one is called "walk (3)")text")));
}

TEST_F(SheetOnDisk, WarnsIfAToolHasSortedItsFrames) {
  const std::string sheet = sheet_of(std::vector<int>(12, 100), "");
  folder.write("art/hero.json", sheet);
  load();
  EXPECT_THAT(warnings, testing::IsEmpty());
  folder.write("art/hero.json", nlohmann::json::parse(sheet).dump());
  load();
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr(R"("hero 2.ase" follows a higher number)")));
}

TEST_F(SheetOnDisk, WarnsIfSeveralClipsPlayASheetWithNoTags) {
  folder.write("art/hero.json", sheet_of({100, 200}, ""));
  load();
  EXPECT_THAT(warnings, testing::IsEmpty());
  folder.write("body.yaml", "{ sheet: art/hero.json, layers: { Base: { states: { A: , B: } } } }");
  load();
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("the sheet has no tags")));
}

TEST_F(SheetOnDisk, IsNotNeededByARecordingOrByARoomThatCompilesAgain) {
  const Content content = load();
  const MemoryRecording recording = MemoryRecording::of_bots(content, 60);
  std::filesystem::remove_all(folder.path("art"));
  EXPECT_EQ(replay_bytes(recording.bytes).hash, recording.hashes.back());
  const Content again = game_of(content.sources.files);
  EXPECT_EQ(url_of(again), url_of(content));
  EXPECT_THAT(again.published, testing::IsEmpty());
}

TEST_F(SheetOnDisk, GetsANewUrlWhenItOrItsImageIsSaved) {
  std::filesystem::remove(folder.path("art/hero.png"));
  std::set<std::string> urls{url_of(load())};
  FileWatcher watcher{load(), [&](Diagnostics&) { return std::optional{load()}; }};
  const auto save = [&](const std::string& name, const std::string& bytes) {
    folder.write(name, bytes);
    for (int poll = 0; poll < 3; ++poll) {
      if (const auto change = watcher.poll()) urls.insert(url_of(change->content.value()));
    }
    return urls.size();
  };
  EXPECT_EQ(save("art/hero.json", walking_sheet), 1);
  EXPECT_EQ(save("art/hero.png", "\x89PNG pixels"), 2);
  EXPECT_EQ(save("art/hero.png", "\x89PNG more pixels"), 3);
  EXPECT_EQ(save("art/hero.json", sheet_of({1000, 200}, "")), 4);
}

}  // namespace
}  // namespace statecast::test
