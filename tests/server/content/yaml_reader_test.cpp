#include <gmock/gmock.h>

#include "server/content/documents.h"

namespace statecast {
namespace {

/// The line and column of each key and value, in file order.
std::string places_in(const Node& node) {
  const auto brief = [](const Place& place) {
    return fmt::format("{}:{}", place.line, place.column);
  };
  std::string places = (node.key.empty() ? "" : brief(node.key_place) + '=') + brief(node.place);
  for (const Node& item : node.items) places += ' ' + places_in(item);
  return places;
}

std::string places(std::string_view text) {
  Diagnostics diagnostics;
  const auto document = read_yaml(text, "f", diagnostics);
  return document ? places_in(*document) : all_errors(diagnostics);
}

TEST(YamlReader, ScalarsKeepTheirText) {
  EXPECT_EQ(outcome("a: 010\nb: [1.50, yes, '', 2 s]\ntrue: 'it''s'\nd: !!str 5"),
            "{a=<010> b=[<1.50> <yes> <> <2 s>] true=<it's> d=<5>}");
}

TEST(YamlReader, TextMaySpanLines) {
  EXPECT_EQ(outcome("a: >-\n  x \"[\n  y\nb: \"p\n\n  q\"\nc: r\n  s\nd: |\n  \tt\n"),
            "{a=<x \"[ y> b=<p\nq> c=<r s> d=<\tt\n>}");
}

TEST(YamlReader, OnlyNothingNullAndTildeAreEmpty) {
  EXPECT_EQ(outcome("a:\nb: null\nc: ~\nd: Null\ne: NULL # x\nf: 'null'\ng: [Null, ~]\nh: &x Null"),
            "{a=_ b=_ c=_ d=<Null> e=<NULL> f=<null> g=[<Null> _] h=<Null>}");
}

TEST(YamlReader, KeysThatSpellNullKeepTheirSpelling) {
  EXPECT_EQ(outcome("a:\nNull:\nnull:\n~:\nNULL : { Null: Null }\nb:\nNullable:\nNull, or not:"),
            "{a=_ Null=_ null=_ ~=_ NULL={Null=<Null>} b=_ Nullable=_ Null, or not=_}");
}

TEST(YamlReader, ColumnsCountCharacters) {
  EXPECT_EQ(places("巡逻: { 速度: 3, \"é\": '😀' }"), "1:1 1:1=1:5 1:7=1:11 1:15=1:20");
}

TEST(YamlReader, PlacesSkipAnchorsTagsAndBlockHeaders) {
  EXPECT_EQ(places("a: &x !!str 'v'\nb: &y # why\n  - 1\nc: >\n  text\n"),
            "1:1 1:1=1:14 2:1=3:3 3:5 4:1=5:3");
}

TEST(YamlReader, AnEmptyValueIsPlacedAtItsKeyOrDash) {
  EXPECT_EQ(places("a:\n\nb:\n  - # to-do\n\n  -\nc:"), "1:1 1:1=1:1 3:1=4:3 4:3 6:3 7:1=7:1");
}

TEST(YamlReader, SavingAFileAnotherWayMovesNothing) {
  EXPECT_EQ(places("\ufeffa: 1\r\nb:\r\n  - é\r\n"), places("a: 1\nb:\n  - é\n"));
}

TEST(YamlReader, JsonLoadsLikeYaml) {
  const std::string yaml = outcome("a: [1, true, null]\nb: { c: x/y }\nd: []");
  EXPECT_EQ(outcome(R"({"a":[1,true,null],"b":{"c":"x\/y"},"d":[]})"), yaml);
  EXPECT_EQ(outcome("{\n\t\"a\": [\n\t\t1,\n\t\ttrue,\n\t\tnull\n\t],\n\t\"b\":\t{\n\t\t\"c\" : "
                    "\"x/y\"\n\t},\n\t\"d\": []\n}"),
            yaml);
}

TEST(YamlReader, SurrogatePairsJoinOnlyInDoubleQuotes) {
  EXPECT_EQ(outcome(R"({"\ud83d\ude00":"\uD83D\uDE00 \u00e9\\ud83d"})"), R"({😀=<😀 é\ud83d>})");
  EXPECT_EQ(outcome(R"(['\ud83d\ude00', say "\ud83d\ude00"])"),
            R"([<\ud83d\ude00> <say "\ud83d\ude00">])");
  EXPECT_EQ(outcome("- |\n  \"\\ud83d\\ude00\"\n"), "[<\"\\ud83d\\ude00\"\n>]");
  EXPECT_EQ(places(R"(["\ud83d\ude00",1])"), "1:1 1:3 1:17");
}

TEST(YamlReader, TabsOnIdleLinesAreHarmless) {
  EXPECT_EQ(outcome("a: 1\n\t\n\t# note\nb: 2\n"), "{a=<1> b=<2>}");
}

TEST(YamlReader, DocumentMarkersAreAllowed) {
  EXPECT_EQ(outcome("%YAML 1.2\n---\na: 1\n...\n# end\n"), "{a=<1>}");
}

TEST(YamlReader, AliasesCopyTheirAnchor) {
  EXPECT_EQ(outcome("a: &x [1, &y b]\nc: *x\n*y : 2"), "{a=[<1> <b>] c=[<1> <b>] b=<2>}");
}

TEST(YamlReader, OwnKeysWinOverMergesAndEarlierMergesOverLater) {
  EXPECT_EQ(outcome("- &x { a: 1, b: 1 }\n- &y { b: 2, c: 2 }\n- { z: 3, <<: [*x, *y], a: 3 }"),
            "[{a=<1> b=<1>} {b=<2> c=<2>} {z=<3> b=<1> c=<2> a=<3>}]");
  EXPECT_EQ(outcome("'<<': 1"), "{<<=<1>}");
}

TEST(YamlReader, EveryDuplicateIsReportedAndTheFirstKept) {
  EXPECT_EQ(outcome("a: 1\nb: { c: 1, c: 2 }\n'a': 2\na: 3"),
            "f:2:12: duplicate key \"c\", first given on line 2; rename or remove one\n"
            "f:3:2: duplicate key \"a\", first given on line 1; rename or remove one\n"
            "f:4:1: duplicate key \"a\", first given on line 1; rename or remove one\n"
            "{a=<1> b={c=<1>}}");
}

TEST(YamlReader, DecimalCommasAreReportedAndTheRestKept) {
  EXPECT_EQ(outcome("{speed: 13,5, wait: 2,25s}"),
            "f:1:11: a decimal comma ends the value here; write 13.5 with a point\n"
            "f:1:22: a decimal comma ends the value here; write 2.25 with a point\n"
            "{speed=<13> wait=<2>}");
  EXPECT_EQ(outcome("{1: 2,3: 4,5: , a: [1,5]}"), "{1=<2> 3=<4> 5=_ a=[<1> <5>]}");
}

}  // namespace
}  // namespace statecast
