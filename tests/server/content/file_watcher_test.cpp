#include "content/file_watcher.h"

#include <gmock/gmock.h>

#include "support/games.h"
#include "support/process.h"

namespace statecast::test {
namespace {

class Watching : public testing::Test {
 protected:
  Watching() {
    for (const auto& [name, bytes] : alone("\nstates: { A: }")) folder.write(name, bytes);
    const FileWatcher::Load load = [this](Diagnostics& diagnostics) {
      ++loads;
      return load_game(folder.path(), {}, Vocabulary::standard(), diagnostics);
    };
    Diagnostics ignored;
    watcher.emplace(load(ignored).value(), load);
  }

  /// What a second and a half of polling brings: "game" for each new one, and each error.
  std::vector<std::string> changes() {
    std::vector<std::string> all;
    for (int i = 0; i < 15; ++i) {
      const auto found = watcher->poll();
      if (!found) continue;
      for (const Diagnostic& error : found->diagnostics.errors()) all.push_back(error.message);
      if (found->diagnostics.ok()) all.emplace_back(found->content ? "game" : "as it was");
    }
    return all;
  }

  Scratch folder;
  int loads = 0;
  std::optional<FileWatcher> watcher;
};

TEST_F(Watching, GivesAGameOnceForEachSaveThatChangesIt) {
  EXPECT_THAT(changes(), testing::IsEmpty());
  const int loads_at_rest = loads;
  EXPECT_THAT(changes(), testing::IsEmpty());
  EXPECT_EQ(loads, loads_at_rest);
  folder.write("it.yaml", "behaviour: it\nstates: { A: , B: }");
  EXPECT_THAT(changes(), testing::ElementsAre("game"));
  folder.write("it.yaml", "behaviour: it\nstates: { A: , B: }");
  EXPECT_THAT(changes(), testing::IsEmpty());
}

TEST_F(Watching, WaitsForAFileThatIsBeingWritten) {
  changes();
  folder.write("it.yaml", "");
  EXPECT_FALSE(watcher->poll());
  folder.write("it.yaml", "behaviour: it\nstates: { B: }");
  EXPECT_THAT(changes(), testing::ElementsAre("game"));
}

TEST_F(Watching, SaysAnErrorOnceAndSeesItMendedInAFileThatItDidNotKnow) {
  const std::string original = folder.read("it.yaml");
  folder.write("it.yaml", "behaviour: it\ninclude: parts/more.yaml");
  EXPECT_THAT(changes(), testing::ElementsAre(testing::HasSubstr("cannot read")));
  folder.write("it.yaml", original);
  EXPECT_THAT(changes(), testing::ElementsAre("as it was"));

  folder.write("it.yaml", "behaviour: it\ninclude: parts/more.yaml");
  changes();
  folder.write("parts/more.yaml", "behaviour: more\nstates: { C: }");
  EXPECT_THAT(changes(), testing::ElementsAre("game"));
  folder.write("parts/more.yaml", "behaviour: more\nstates: { C: , D: }");
  EXPECT_THAT(changes(), testing::ElementsAre("game"));
}

}  // namespace
}  // namespace statecast::test
