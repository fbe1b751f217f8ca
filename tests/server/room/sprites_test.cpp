// The frames and facings that a client samples, through a real room.
#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <numbers>

#include "support/process.h"
#include "support/room_simulator.h"
#include "support/shared_data.h"
#include "support/sheets.h"

namespace statecast::test {
namespace {

constexpr client::Entity first_sprite = 1;

/// Steps through a tag as an editor's playhead does, and gives the frame on each millisecond.
std::vector<int> frames_by_millisecond(const std::string& sheet, const std::string& name,
                                       std::size_t milliseconds) {
  const auto json = nlohmann::ordered_json::parse(sheet);
  std::vector<std::size_t> durations;
  for (const auto& frame : json["frames"]) durations.push_back(frame["duration"]);
  const auto& tags = json["meta"]["frameTags"];
  const auto tag =
      *std::find_if(tags.begin(), tags.end(), [&](auto& each) { return each["name"] == name; });
  const std::string direction = tag["direction"];
  int from = tag["from"];
  int to = tag["to"];
  if (direction.ends_with("reverse")) std::swap(from, to);
  int passes_left = std::stoi(tag.value("repeat", "-1"));

  std::vector<int> frames;
  for (int frame = from; frames.size() < milliseconds;) {
    frames.insert(frames.end(), durations.at(frame), frame);
    if (frame == to && --passes_left == 0) break;
    if (frame == to && direction.starts_with("pingpong")) std::swap(from, to);
    frame = frame == to ? from : frame + (to > from ? 1 : -1);
  }
  frames.resize(milliseconds, frames.back());
  return frames;
}

client::ClipSample clip_at(const Player& player, client::Entity entity, double time) {
  return player.session.sample(entity, time).value().layers()[0].clips.at(0);
}

/// Samples four times a tick.
void expect_frames(const Files& files, const std::vector<int>& by_millisecond, Ticks tick_rate) {
  RoomSimulator ground{game_of(files, {{"tick_rate", std::to_string(tick_rate)}})};
  const Player& player = ground.connect();
  while (player.session.game() == nullptr) ground.run();
  const Ticks last = std::ssize(by_millisecond) * tick_rate / 1000;
  ASSERT_LT(player.session.complete_tick(), last / 4);
  for (Word quarter = 4 * Word{player.session.complete_tick()}; quarter < 4 * last; ++quarter) {
    while (4 * Word{player.session.complete_tick()} <= quarter) ground.run();
    const Word millisecond = quarter * 250 / tick_rate;
    ASSERT_EQ(clip_at(player, first_sprite, static_cast<double>(quarter) / 4).frame,
              by_millisecond.at(millisecond))
        << "at " << millisecond << " ms, with " << tick_rate << " ticks a second";
  }
}

void expect_tag_plays(const std::string& sheet, const std::string& tag, std::size_t milliseconds) {
  SCOPED_TRACE(tag);
  for (const Ticks tick_rate : {7, 30, 64, 250}) {
    expect_frames(sprite_game(sheet, tag), frames_by_millisecond(sheet, tag, milliseconds),
                  tick_rate);
  }
}

class SheetCorpus : public testing::Test {
 protected:
  void SetUp() override { require_shared_data("aseprite"); }
};

TEST_F(SheetCorpus, OtherPeoplesSheetsGiveTheRightFrameAtEveryTime) {
  const auto folder = shared_data / "aseprite";
  int tags = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator{folder}) {
    if (file.path().extension() != ".json") continue;
    const auto sheet = nlohmann::ordered_json::parse(std::ifstream{file.path()});
    for (const auto& tag : sheet["meta"]["frameTags"]) {
      expect_tag_plays(sheet.dump(), tag["name"], 4500);
      ++tags;
    }
  }
  EXPECT_GE(tags, 4);
}

TEST(Sprites, EveryDirectionPlaysForEverOrAsOftenAsItsRepeatSays) {
  for (const char* direction : {"forward", "reverse", "pingpong", "pingpong_reverse"}) {
    for (const char* repeat :
         {"", R"(, "repeat": "1")", R"(, "repeat": "2")", R"(, "repeat": "3")"}) {
      for (const int to : {1, 2, 4}) {
        const std::string tag = fmt::format(
            R"({{"name": "a", "from": 1, "to": {}, "direction": "{}"{}}})", to, direction, repeat);
        SCOPED_TRACE(tag);
        const std::string sheet = sheet_of({500, 100, 33, 1, 250, 500}, tag);
        expect_frames(sprite_game(sheet, "a"), frames_by_millisecond(sheet, "a", 1400), 250);
      }
    }
  }
}

TEST(Sprites, ASheetMayHaveThousandsOfFrames) {
  std::vector<int> durations(3000, 1);
  durations[2500] = 70;
  const std::string sheet = sheet_of(
      durations, R"({"name": "a", "from": 1000, "to": 2999, "direction": "pingpong_reverse"})");
  expect_frames(sprite_game(sheet, "a"), frames_by_millisecond(sheet, "a", 5000), 250);
}

/// Each frame for so many milliseconds.
std::vector<int> frames_lasting(std::initializer_list<std::pair<int, std::size_t>> runs) {
  std::vector<int> frames;
  for (const auto& [frame, milliseconds] : runs) frames.insert(frames.end(), milliseconds, frame);
  return frames;
}

TEST(Sprites, LoopAndLengthOverrideTheTag) {
  const std::string sheet = sheet_of({100, 200, 300}, R"(
      {"name": "bob", "from": 0, "to": 2, "direction": "pingpong"},
      {"name": "once", "from": 0, "to": 2, "direction": "pingpong", "repeat": "1"})");
  const auto with = [&](const std::string& clip, const std::string& keys) {
    return sprite_game(sheet, clip,
                       fmt::format("sheet: art/hero.json\nclips: {{ {}: {} }}", clip, keys));
  };
  expect_frames(with("bob", "{ loop: false }"),
                frames_lasting({{0, 100}, {1, 200}, {2, 300}, {1, 200}, {0, 900}}), 50);
  expect_frames(with("once", "{ loop: false }"),
                frames_lasting({{0, 100}, {1, 200}, {2, 300}, {1, 200}, {0, 900}}), 50);
  expect_frames(with("once", "{ loop: true }"), frames_by_millisecond(sheet, "bob", 2000), 50);
  expect_frames(with("once", "{ length: 1.8s }"), frames_lasting({{0, 300}, {1, 600}, {2, 1500}}),
                50);
}

TEST(Sprites, ASheetWithNoTagsIsOneLoop) {
  expect_frames(sprite_game(sheet_of({100, 200}, ""), "Spin"),
                frames_lasting({{0, 100}, {1, 200}, {0, 100}, {1, 200}}), 50);
}

TEST(Sprites, AnEventOnAFrameFiresOnTheFirstTickThatShowsIt) {
  const std::string sheet =
      sheet_of({500, 110, 70, 130}, R"({"name": "a", "from": 1, "to": 3, "direction": "reverse"})");
  RoomSimulator ground{game_of(sprite_game(sheet, "a", R"(
sheet: art/hero.json
clips: { a: { loop: false, events: { hit: [{ frame: 2 }, { frame: 3 }] } } })"),
                               {{"tick_rate", "50"}})};
  Player& player = ground.connect();
  player.animator_stories = true;
  ground.run(40);
  // At 130 ms, which is between two ticks, and at 200 ms.
  EXPECT_THAT(player.take_log({first_sprite}), testing::EndsWith(" a.hit@7 a.hit@10"));
  for (const auto& [tick, frame] : {std::pair{6, 3}, {7, 2}, {9, 2}, {10, 1}})
    EXPECT_EQ(clip_at(player, first_sprite, tick).frame, frame);
}

/// A tag of one frame for each name.
std::string sheet_with_tags(const std::vector<std::string>& names) {
  std::vector<std::string> tags;
  for (const std::string& name : names)
    tags.push_back(fmt::format(R"({{"name": "{0}", "from": {1}, "to": {1}}})", name, tags.size()));
  return sheet_of(std::vector<int>(names.size(), 100), fmt::format("{}", fmt::join(tags, ",")));
}

void steer_to(Player& player, double yaw) {
  const double radians = yaw * std::numbers::pi / 180;
  player.session.set_stick("move", std::sin(radians), std::cos(radians));
}

std::string drawn_as(const client::ClipSample& clip) {
  return fmt::format("{}{}", clip.mirrored ? "~" : "", clip.animation);
}

/// What a player shows as it walks down, down and right, and so on round. "~" marks a mirror image.
std::string shown_all_round(const Files& files, const std::vector<Override>& overrides = {}) {
  RoomSimulator ground{game_of(files, overrides)};
  Player& player = ground.connect();
  ground.run(5);
  std::vector<std::string> shown;
  for (int yaw = 0; yaw < 360; yaw += 45) {
    steer_to(player, yaw);
    ground.run(30);
    shown.push_back(drawn_as(clip_at(player, player.id().number, player.session.time())));
  }
  return fmt::format("{}", fmt::join(shown, ","));
}

TEST(Facings, AreFoundFromTheNamesOfTags) {
  const auto shown = [](const std::vector<std::string>& tags, const char* clip = "Walk") {
    return shown_all_round(sprite_game(sheet_with_tags(tags), clip));
  };
  EXPECT_EQ(shown({"walk_down", "walk-left", "Walk Up", "walkRight", "walks", "run_up"}),
            "walk_down,walkRight,walkRight,walkRight,Walk Up,walk-left,walk-left,walk-left");
  EXPECT_EQ(shown({"a_s", "a_se", "A East", "a up right", "a_north"}, "a"),
            "a_s,a_se,A East,a up right,a_north,~a up right,~A East,~a_se");
  EXPECT_EQ(shown({"a_front", "a_side", "a_back"}, "a"),
            "a_front,a_side,a_side,a_side,a_back,~a_side,~a_side,~a_side");
  EXPECT_EQ(shown({"a_sw", "a_nw"}, "a"), "a_sw,~a_sw,~a_sw,~a_nw,a_nw,a_nw,a_sw,a_sw");
  EXPECT_EQ(shown({"a_up", "A"}, "a"), "A,A,A,A,A,A,A,A");
}

TEST(Facings, MayBeWrittenOutWithOrWithoutASheet) {
  const std::string expected = "d,~l,~l,~l,u,l,l,l";
  const std::string clips = "clips: { a: { length: 1s, facings: { down: d, up: u, left: l } } }";
  const std::string sheet = sheet_with_tags({"d", "u", "l"});
  EXPECT_EQ(shown_all_round(sprite_game(sheet, "a", "sheet: art/hero.json\n" + clips)), expected);
  EXPECT_EQ(shown_all_round(sprite_game("", "a", clips)), expected);
}

TEST(Facings, ArtThatFacesOneSideIsMirroredForTheOther) {
  const auto shown = [](const char* tag, const std::string& keys) {
    return shown_all_round(
        sprite_game(sheet_with_tags({tag}), "a", "sheet: art/hero.json\n" + keys));
  };
  EXPECT_EQ(shown("a", "faces: right"), "a,a,a,a,a,~a,~a,~a");
  EXPECT_EQ(shown("a", "faces: left"), "a,~a,~a,~a,a,a,a,a");
  EXPECT_EQ(shown("a", "faces: left\nclips: { a: { faces: down } }"), "a,a,a,a,a,a,a,a");
  EXPECT_EQ(shown("a_side", "faces: left"),
            "a_side,~a_side,~a_side,~a_side,a_side,a_side,a_side,a_side");
}

TEST(Facings, InASideViewAClipIsMirroredWhileItsEntityFacesLeft) {
  Scratch folder;
  Files files = sprite_game(sheet_with_tags({"a"}), "a");
  files["game.yaml"] += "\nlevel: { tiles: { file: map.json, view: side } }";
  files["map.json"] = R"({"orientation": "orthogonal", "width": 40, "height": 4, "tilewidth": 8,
                          "tileheight": 8, "tilesets": [], "layers": []})";
  for (const auto& [name, bytes] : files) folder.write(name, bytes);
  Diagnostics diagnostics;
  RoomSimulator ground{load_game(folder.path(), {}, Vocabulary::standard(), diagnostics).value()};
  Player& player = ground.connect();
  ground.run(5);
  const client::GameInfo& game = *player.session.game();
  EXPECT_EQ(game.level.view, client::LevelInfo::View::Side);
  EXPECT_EQ(game.level.pixels_per_metre, 8);
  EXPECT_TRUE(ground.content().published.contains(game.level.tile_map));
  EXPECT_TRUE(ground.content().published.contains(game.kinds[0].sheet));
  for (const int yaw : {90, 270, 90}) {
    steer_to(player, yaw);
    ground.run(30);
    EXPECT_EQ(clip_at(player, game.player, player.session.time()).mirrored, yaw == 270);
  }
}

TEST(Facings, AreSteadyWhereverAClientsYawMayStrayFromADiagonal) {
  const Files files = sprite_game(sheet_with_tags({"a_down", "a_right", "a_up"}), "a");
  for (const int tolerance : {2, 10}) {
    RoomSimulator ground{game_of(files, {{"yaw_tolerance", std::to_string(tolerance)}})};
    Player& player = ground.connect();
    ground.run(5);
    for (const int diagonal : {45, 135, 225, 315}) {
      for (const int stray : {-tolerance, 0, tolerance}) {
        // A turn from far away is always sent, so the client's yaw ends up as far off as `stray`.
        for (const int yaw : {diagonal + 180, diagonal + stray}) {
          steer_to(player, yaw);
          ground.run(30);
        }
        EXPECT_EQ(drawn_as(clip_at(player, player.id().number, player.session.time())),
                  diagonal < 180 ? "a_right" : "~a_right")
            << diagonal + stray;
      }
    }
  }
}

TEST(Facings, TurningKeepsTheClipsTimeAndStretchesAShorterVersion) {
  const std::string sheet = sheet_of({100, 100, 100, 100, 100, 100}, R"(
      {"name": "a_down", "from": 0, "to": 1}, {"name": "a_up", "from": 2, "to": 5})");
  RoomSimulator ground{game_of(sprite_game(sheet, "a"), {{"tick_rate", "10"}})};
  Player& player = ground.connect();
  ground.run(5);
  std::set<std::string_view> shown;
  for (int tick = 0; tick < 60; ++tick) {
    steer_to(player, tick / 15 % 2 == 0 ? 0 : 180);
    ground.run();
    const client::Sample sample =
        player.session.sample(player.id().number, player.session.time()).value();
    const client::ClipSample& clip = sample.layers()[0].clips.at(0);
    const int into_loop = static_cast<int>(player.session.time() - sample.states()[0].entered) % 4;
    EXPECT_DOUBLE_EQ(clip.length, 0.4);
    EXPECT_EQ(clip.frame, clip.animation == "a_up" ? 2 + into_loop : into_loop / 2);
    shown.insert(clip.animation);
  }
  EXPECT_THAT(shown, testing::ElementsAre("a_down", "a_up"));
}

TEST(Facings, AGameWithNoSpritesHasNoVersionsToSample) {
  const Content keep = example("keep");
  std::size_t clips = 0;
  for (const Kind& kind : keep.game->kinds) {
    clips += kind.animator.clips.size();
    for (const Clip& clip : kind.animator.clips) EXPECT_THAT(clip.versions, testing::IsEmpty());
  }
  EXPECT_GT(clips, 0);
}

}  // namespace
}  // namespace statecast::test
