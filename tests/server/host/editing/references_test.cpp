// The places where a game's files name states, as an editor is told of them.
#include <gmock/gmock.h>

#include "host/editing/analysis.h"
#include "support/games.h"

namespace statecast::test {
namespace {

using testing::ElementsAre;

/// Each as "FILE:LINE:COLUMN TEXT -> FILE:LINE:COLUMN".
std::vector<std::string> references_in(const Files& files) {
  const editing::Analysis analysis = editing::analyse_files(game_of(files), Vocabulary::standard());
  return names_of(analysis.references, [](const editing::Reference& each) {
    return fmt::format("{} {} -> {}{}", to_string(each.place), each.text, to_string(each.target),
                       each.is_of_any_kind ? " of any kind" : "");
  });
}

Files game_with(Files files, const std::string& rest = "kinds: { it: it.yaml }") {
  files["game.yaml"] = "game: g\n" + rest;
  return files;
}

TEST(References, AreFoundInTargetsInitialsChoicesAndCompletions) {
  EXPECT_THAT(references_in(game_with({{"it.yaml", R"(behaviour: it
initial: B
states:
  A:
    states: { End: { final: true } }
    transitions: { event: done.state.A, to: 'B' }
  B:
    transitions: { after: 1s, choose: { "A/End": 1 }, run: { raise: done.state.A } }
)"}})),
              ElementsAre("it.yaml:2:10 B -> it.yaml:7:3", "it.yaml:6:38 A -> it.yaml:4:3",
                          "it.yaml:6:46 B -> it.yaml:7:3", "it.yaml:8:42 A/End -> it.yaml:5:15",
                          "it.yaml:8:80 A -> it.yaml:4:3"));
}

TEST(References, AreExactInQuotedEscapedAndFoldedExpressions) {
  const std::string yaml = R"yaml(behaviour: it
states: { Über: { states: { It's: } }, B: }
transitions:
  - to: B
    when: '''é'' == ''é'' and in(`It''s`)'
  - to: B
    when: "'\u00e9\ud83d\ude00' == '\x41' and\
      \ in(\xdcber)"
  - to: B
    when: >-  # in(B)
      time > 1 and

        in(Über / "It's")
  - to: B
    when: time > 2
      and not in(B)
)yaml";
  const auto expected = testing::IsSupersetOf(
      {"it.yaml:5:35 It''s -> it.yaml:2:29", R"(it.yaml:8:12 \xdcber -> it.yaml:2:11)",
       R"(it.yaml:13:12 Über / "It's" -> it.yaml:2:29)", "it.yaml:16:18 B -> it.yaml:2:40"});
  const std::vector<std::string> found = references_in(game_with({{"it.yaml", yaml}}));
  EXPECT_THAT(found, expected);
  EXPECT_EQ(found.size(), 8);

  std::string from_windows = "\xef\xbb\xbf";
  for (const char c : yaml) from_windows += c == '\n' ? "\r\n" : std::string{c};
  EXPECT_EQ(references_in(game_with({{"it.yaml", from_windows}})), found);
}

TEST(References, ToTheRoomsStatesAndOtherEntitiesStatesCoverOnlyTheName) {
  EXPECT_THAT(references_in(game_with({{"it.yaml", R"(behaviour: it
states: { Dead: }
transitions: { when: in(room.Night) and in(owner.Dead), run: { raise: x } }
)"},
                                       {"room.yaml", "behaviour: r\nstates: { Night: , Dead: }"}},
                                      "kinds: { it: it.yaml }\nroom: room.yaml")),
              ElementsAre("it.yaml:3:30 Night -> room.yaml:2:11",
                          "it.yaml:3:50 Dead -> it.yaml:2:11 of any kind",
                          "it.yaml:3:50 Dead -> room.yaml:2:20 of any kind"));
}

TEST(References, InASharedFileAreGivenOnceForEachStateThatTheyMean) {
  const std::string user = R"(behaviour: user
states:
  Rest:
  Left: { include: parts/fight.yaml }
  Right: { include: parts/fight.yaml }
)";
  EXPECT_THAT(references_in(game_with(
                  {{"a.yaml", user}, {"b.yaml", user}, {"parts/fight.yaml", R"(behaviour: fight
initial: Hit
states: { Hit: { transitions: { after: 1s, to: Rest } } }
)"}},
                  "kinds: { a: a.yaml, b: b.yaml }")),
              ElementsAre("parts/fight.yaml:2:10 Hit -> parts/fight.yaml:3:11",
                          "parts/fight.yaml:3:48 Rest -> a.yaml:3:3",
                          "parts/fight.yaml:3:48 Rest -> b.yaml:3:3"));
}

TEST(References, AreFoundInNamedExpressionsAndAnAnimatorsBindings) {
  EXPECT_THAT(references_in(game_with({{"it.yaml", R"(behaviour: it
define: { busy: in(B) }
animator: body.yaml
states: { A: { transitions: { when: busy, run: { raise: x } } }, B: }
)"},
                                       {"body.yaml", R"(animator: body
parameters:
  Mood: { type: int, follows: { A: 1 } }
  Busy: { type: bool, follows: in(B) }
clips: { Still: { length: 1s } }
layers: { Base: { states: { Still: } } }
)"}})),
              ElementsAre("body.yaml:3:33 A -> it.yaml:4:11", "body.yaml:4:35 B -> it.yaml:4:66",
                          "it.yaml:2:20 B -> it.yaml:4:66"));
}

}  // namespace
}  // namespace statecast::test
