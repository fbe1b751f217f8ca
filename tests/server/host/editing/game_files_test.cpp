// Listing, reading, checking and writing a game's files, and all that must be refused.
#include "host/editing/game_files.h"

#include <gmock/gmock.h>

#include <thread>

#include "host/admin/api_call.h"
#include "support/games.h"
#include "support/process.h"
#include "world/renames.h"

namespace statecast::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class EditingFiles : public testing::Test {
 protected:
  using Status = http::Status;

  static constexpr const char* guard = "behaviour: guard\ntuning: { reach: 2 }\nstates: { A: }\n";
  static constexpr const char* secret = "behaviour: hunter2\nhunter2: hunter2\n";

  EditingFiles() {
    place.write("game/game.yaml", "game: g\nkinds: { guard: guard.yaml }\n");
    place.write("game/guard.yaml", guard);
    place.write("game/secret.yaml", secret);
    place.write("secret.yaml", secret);
  }

  /// Starts on the files as they are at the first call.
  editing::GameFiles& files(bool is_watched = true) {
    if (files_) return *files_;
    Diagnostics diagnostics;
    first = std::make_shared<const Content>(
        load_game(place.path("game"), {}, vocabulary, diagnostics).value());
    return files_.emplace(first, vocabulary, is_watched);
  }

  std::vector<std::string> listed() {
    return names_of(files().list().files, [](const auto& file) { return file.first; });
  }
  editing::GameFiles::Edit edit(const std::string& path, const std::string& text) {
    return {files().read(path).version, text};
  }
  void write(const std::string& path, const std::string& text,
             const std::vector<editing::Rename>& renames = {}) {
    files().write({{path, edit(path, text)}}, renames);
  }
  static editing::Rename rename(const std::string& file, int line, int column, int new_column) {
    const Place in_file = Place::in_file(file);
    return {{in_file.file, line, column}, {in_file.file, line, new_column}};
  }
  std::optional<std::string> path_now(const std::string& kind, const std::string& path) {
    Diagnostics diagnostics;
    return path_after_reload(*first->game, *files().load(diagnostics).value().game, kind, path);
  }

  static std::vector<std::string> problems_of(const editing::Analysis& analysis) {
    return names_of(analysis.problems, [](const editing::Problem& each) {
      return (each.is_error ? "error " : "warning ") + to_string(each);
    });
  }
  static Status status_of(const std::function<void()>& call) try {
    call();
    return Status::Ok;
  } catch (const admin::ApiError& error) {
    return error.status;
  }

  Scratch place;
  const Vocabulary vocabulary = Vocabulary::standard();
  std::shared_ptr<const Content> first;

 private:
  std::optional<editing::GameFiles> files_;
};

TEST_F(EditingFiles, ListsOnlyWhatTheGameUsesAndCompilesOnlyAfterAChange) {
  EXPECT_THAT(listed(), ElementsAre("game.yaml", "guard.yaml"));
  const std::shared_ptr<const Game> compiled = files().list().analysis.game;
  const std::string version = files().read("guard.yaml").version;
  EXPECT_EQ(files().list().analysis.game, compiled);

  place.write("game/guard.yaml", "behaviour: guard\nstates: { A: , B: }\n");
  EXPECT_NE(files().list().files.at("guard.yaml").version, version);
  EXPECT_THAT(problems_of(files().list().analysis),
              Contains(testing::StartsWith("warning guard.yaml:2:16: ")));
}

TEST_F(EditingFiles, ABrokenSaveKeepsTheOldFilesInTheListAndAddsThoseThatItNames) {
  files();
  place.write("game/game.yaml", "game: g\nkinds: { guard: parts/new.yaml }\n");
  EXPECT_THAT(listed(), ElementsAre("game.yaml", "guard.yaml"));
  listed();
  place.write("game/parts/new.yaml", "behaviour: [");
  EXPECT_THAT(listed(), ElementsAre("game.yaml", "guard.yaml", "parts/new.yaml"));
  write("parts/new.yaml", "behaviour: new");
  EXPECT_THAT(listed(), ElementsAre("game.yaml", "parts/new.yaml"));
}

TEST_F(EditingFiles, APathOutsideTheGameReadsAndWritesNothing) {
  place.write("common.yaml", "behaviour: common\n");
  std::filesystem::create_symlink("../common.yaml", place.path("game/link.yaml"));
  std::filesystem::create_directory_symlink("..", place.path("game/up"));
  place.write("game/game.yaml",
              fmt::format("game: g\nkinds: {{ a: ../common.yaml, b: link.yaml, c: up/common.yaml, "
                          "d: {}, guard: guard.yaml }}",
                          place.quoted("common.yaml")));
  EXPECT_THAT(listed(), ElementsAre("game.yaml", "guard.yaml"));

  const std::string version = fmt::format("{:016x}", name_key("behaviour: common\n"));
  for (const std::string& path : std::vector<std::string>{
           "../common.yaml", "link.yaml", "up/common.yaml", place.path("common.yaml"),
           "secret.yaml", "../secret.yaml", "../game/guard.yaml", "new.yaml", "", ".",
           std::string{"guard.yaml"} + '\0'}) {
    EXPECT_EQ(status_of([&] { files().read(path); }), Status::NotFound) << path;
    EXPECT_EQ(status_of([&] { files().check({{path, guard}}); }), Status::NotFound) << path;
    EXPECT_EQ(status_of([&] { files().write({{path, {version, guard}}}, {}); }), Status::NotFound);
  }
  EXPECT_EQ(place.read("common.yaml"), "behaviour: common\n");
  EXPECT_FALSE(std::filesystem::exists(place.path("game/new.yaml")));
}

TEST_F(EditingFiles, ADraftCannotNameAFileThatTheGameDoesNotUse) {
  for (const char* use :
       {"kinds: { guard: FILE }", "kinds: {}\nlibraries: [FILE]", "kinds: {}\ntables: { t: FILE }",
        "kinds: {}\nlevel: { mesh: FILE }", "kinds: {}\nlevel: { tiles: { file: FILE } }",
        "kinds: { guard: { behaviour: guard.yaml, model: FILE } }"}) {
    for (const char* file : {"secret.yaml", "../secret.yaml", "../secret.txt"}) {
      std::string draft = std::string{"game: g\n"} + use;
      draft.replace(draft.find("FILE"), 4, file);
      const editing::Analysis analysis = files().check({{"game.yaml", draft}});
      EXPECT_TRUE(analysis.refusal) << draft;
      EXPECT_THAT(problems_of(analysis), ElementsAre(testing::Not(HasSubstr("hunter2")))) << draft;
      EXPECT_EQ(status_of([&] { write("game.yaml", draft); }), Status::Forbidden) << draft;
    }
  }
  EXPECT_THAT(listed(), ElementsAre("game.yaml", "guard.yaml"));
}

TEST_F(EditingFiles, ADraftCannotUseYamlAsAModelWhichCouldNameAnyFile) {
  const std::string draft = "game: g\nkinds: {}\nlevel: { mesh: guard.yaml }";
  EXPECT_EQ(status_of([&] { write("game.yaml", draft); }), Status::Forbidden);
}

TEST_F(EditingFiles, ADraftCannotHideAFilesNameBehindAnErrorThatALaterWriteMends) {
  files().write({{"game.yaml", edit("game.yaml", "[")},
                 {"guard.yaml", edit("guard.yaml", "behaviour: guard\ninclude: secret.yaml")}},
                {});
  EXPECT_EQ(status_of([&] { write("game.yaml", "game: g\nkinds: { guard: guard.yaml }"); }),
            Status::Forbidden);
}

TEST_F(EditingFiles, AFileThatAnEditDroppedCanBeNamedAgain) {
  const std::string before = place.read("game/game.yaml");
  write("game.yaml", "game: g\nkinds: {}\n");
  EXPECT_THAT(listed(), ElementsAre("game.yaml"));
  write("game.yaml", before);
  EXPECT_THAT(listed(), ElementsAre("game.yaml", "guard.yaml"));
}

TEST_F(EditingFiles, CheckingADraftWritesNothing) {
  const auto analysis = files().check({{"guard.yaml", "behaviour: g\ninitial: B\nstates: { A: }"}});
  EXPECT_THAT(problems_of(analysis),
              ElementsAre(testing::StartsWith(R"(error guard.yaml:2:10: no state named "B")")));
  EXPECT_THAT(analysis.references, IsEmpty());
  EXPECT_EQ(place.read("game/guard.yaml"), guard);
}

TEST_F(EditingFiles, AWriteKeepsItsBytesThePermissionsAndALinkAndLeavesNothingElse) {
  namespace fs = std::filesystem;
  fs::create_directory(place.path("game/real"));
  fs::rename(place.path("game/guard.yaml"), place.path("game/real/guard.yaml"));
  fs::create_symlink("real/guard.yaml", place.path("game/guard.yaml"));
  fs::permissions(place.path("game/guard.yaml"), fs::perms{0664});
  const std::string text = "\xef\xbb\xbf# é\r\nbehaviour: guard\r\n";
  write("guard.yaml", text);
  EXPECT_EQ(place.read("game/real/guard.yaml"), text);
  EXPECT_EQ(files().read("guard.yaml").text, text);
  EXPECT_TRUE(fs::is_symlink(place.path("game/guard.yaml")));
  EXPECT_EQ(fs::status(place.path("game/guard.yaml")).permissions(), fs::perms{0664});
  EXPECT_EQ(std::distance(fs::directory_iterator{place.path("game/real")}, {}), 1);
}

TEST_F(EditingFiles, IfAnotherEditorHasChangedOneFileNoneIsWritten) {
  const std::string game = place.read("game/game.yaml");
  const std::map<std::string, editing::GameFiles::Edit> edits{
      {"game.yaml", edit("game.yaml", game + "# ours")},
      {"guard.yaml", edit("guard.yaml", "behaviour: ours")}};
  place.write("game/guard.yaml", "behaviour: theirs");
  EXPECT_EQ(status_of([&] { files().write(edits, {}); }), Status::Conflict);
  EXPECT_EQ(place.read("game/game.yaml"), game);
  EXPECT_EQ(place.read("game/guard.yaml"), "behaviour: theirs");
}

TEST_F(EditingFiles, AReloadNeverSeesHalfOfAWrite) {
  const auto write_both = [&](int number) {
    const std::string game =
        fmt::format("game: g\ntuning: {{ n{}: 1 }}\nkinds: {{ guard: guard.yaml }}", number);
    const std::string user = fmt::format("behaviour: guard\ntuning: {{ own: n{} }}", number);
    files().write(
        {{"game.yaml", edit("game.yaml", game)}, {"guard.yaml", edit("guard.yaml", user)}}, {});
  };
  write_both(0);
  const std::jthread reloader{[&](const std::stop_token& stop) {
    do {
      Diagnostics diagnostics;
      EXPECT_TRUE(files().load(diagnostics));
      std::this_thread::sleep_for(std::chrono::microseconds{100});
    } while (!stop.stop_requested());
  }};
  for (int number = 1; number < 10; ++number) write_both(number);
}

TEST_F(EditingFiles, WithoutWatchingFilesCanBeReadButNotWritten) {
  EXPECT_THAT(files(false).read_only(), HasSubstr("--watch"));
  EXPECT_EQ(files().read("guard.yaml").text, guard);
  EXPECT_EQ(status_of([&] { write("guard.yaml", "behaviour: other"); }), Status::Forbidden);
  EXPECT_EQ(place.read("game/guard.yaml"), guard);
}

TEST_F(EditingFiles, EachReadOnlyFileSaysWhy) {
  using namespace std::string_view_literals;
  place.write("game/door.scxml",
              R"(<scxml xmlns="http://www.w3.org/2005/07/scxml"><state id="a"/></scxml>)");
  place.write("game/items.csv", "id,price\nherb,1\n");
  place.write("game/wide.yaml",
              "\xff\xfe"
              "b\0e\0h\0a\0v\0i\0o\0u\0r\0:\0 \0w\0"sv);
  std::filesystem::permissions(place.path("game/guard.yaml"), std::filesystem::perms{0444});
  place.write("game/game.yaml",
              "game: g\ntables: { items: items.csv }\n"
              "kinds: { door: door.scxml, wide: wide.yaml, guard: guard.yaml }");
  for (const auto& [path, reason] : Files{{"door.scxml", "statecast import"},
                                          {"items.csv", ".yaml"},
                                          {"wide.yaml", "UTF-8"},
                                          {"guard.yaml", "permission"}}) {
    EXPECT_THAT(files().list().files.at(path).read_only, HasSubstr(reason));
    EXPECT_EQ(status_of([&, file = path] { write(file, guard); }), Status::Forbidden) << path;
  }
  EXPECT_EQ(files().read("wide.yaml").text, "behaviour: w");
}

TEST_F(EditingFiles, AFileThatTheGameNamesByTwoPathsIsListedAsReadOnlyAndIsNotWritten) {
  std::filesystem::create_symlink("guard.yaml", place.path("game/twin.yaml"));
  place.write("game/game.yaml", "game: g\nkinds: { guard: guard.yaml, twin: twin.yaml }");
  for (const char* path : {"guard.yaml", "twin.yaml"})
    EXPECT_THAT(files().list().files.at(path).read_only, HasSubstr("two paths"));
  EXPECT_THAT(files().list().files.at("game.yaml").read_only, IsEmpty());
  EXPECT_EQ(status_of([&] { write("guard.yaml", "behaviour: other"); }), Status::Forbidden);
}

TEST_F(EditingFiles, AGameWithNoFolderIsReadOnly) {
  editing::GameFiles built_in{std::make_shared<const Content>(game_of(alone("\nstates: { A: }"))),
                              vocabulary, false};
  EXPECT_THAT(built_in.read_only(), HasSubstr("not from a folder"));
  EXPECT_THAT(built_in.read("it.yaml").text, HasSubstr("states: { A: }"));
  EXPECT_FALSE(built_in.check({{"it.yaml", "["}}).game);
}

TEST_F(EditingFiles, NamesAreThoseOfTheLastVersionWithNoErrors) {
  write("guard.yaml", std::string{guard} + "variables: { health: int }\nevents: { hurt: {} }");
  files().list();
  write("guard.yaml", "[");
  const auto [values, events] = files().names("guard");
  EXPECT_THAT(
      names_of(values, [](const Completion& each) { return each.name + ": " + each.detail; }),
      testing::IsSupersetOf(
          {"health: an int", "reach: 2", "clamp: (value, low, high)", "elapsed: a float"}));
  EXPECT_THAT(events, Contains("hurt"));
  EXPECT_EQ(status_of([&] { files().names("nobody"); }), Status::NotFound);
}

TEST_F(EditingFiles, ARenameHoldsForEachKindAndEachPlaceThatIncludesTheFile) {
  place.write("game/part.yaml", "behaviour: part\nstates: { A: { states: { X: } } }");
  place.write("game/guard.yaml",
              "behaviour: guard\nstates: { L: { include: part.yaml }, R: { include: part.yaml } }");
  place.write("game/game.yaml", "game: g\nkinds: { guard: guard.yaml, part: part.yaml }");
  write("part.yaml", "behaviour: part\nstates: { N: , B: { states: { X: } } }",
        {rename("part.yaml", 2, 11, 16)});
  EXPECT_EQ(path_now("guard", "L/A"), "L/B");
  EXPECT_EQ(path_now("guard", "R/A/X"), "R/B/X");
  EXPECT_EQ(path_now("part", "A"), "B");
}

TEST_F(EditingFiles, RenamesAreFollowedThroughSavesThatHaveErrors) {
  files();
  place.write("game/guard.yaml", "behaviour: guard\ninitial: Nowhere\nstates: { A: }\n");
  write("guard.yaml", "behaviour: guard\ninitial: Nowhere\nstates: { B: }\n",
        {rename("guard.yaml", 3, 11, 11)});
  write("guard.yaml", "behaviour: guard\n\nstates: { C: }\n", {rename("guard.yaml", 3, 11, 11)});
  EXPECT_EQ(path_now("guard", "A"), "C");
}

TEST_F(EditingFiles, ARenameOfNoStateIsRefused) {
  EXPECT_EQ(
      status_of([&] { write("guard.yaml", "behaviour: b", {rename("guard.yaml", 1, 1, 1)}); }),
      Status::BadRequest);
  EXPECT_EQ(place.read("game/guard.yaml"), guard);
}

}  // namespace
}  // namespace statecast::test
