#include <gmock/gmock.h>

#include "core/limits.h"
#include "server/content/documents.h"
#include "statecast/random.h"

namespace statecast {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// The errors of a file that yields no document.
std::string errors_in(std::string_view text) {
  Diagnostics diagnostics;
  return read_yaml(text, "f", diagnostics) ? "a document" : all_errors(diagnostics);
}

TEST(YamlMistakes, ATabIndentIsNamed) {
  for (const char* text : {"a:\n\tb: 1", "a:\n\t- b", "a: 1\n\tb: 2", "a: [1]\n\tb: 2"}) {
    EXPECT_THAT(errors_in(text), StartsWith("f:2:1: this line is indented with a tab")) << text;
  }
  EXPECT_THAT(errors_in("a:\n  b: 1\n  \tc: 2"), StartsWith("f:3:3: this line is indented with"));
}

TEST(YamlMistakes, WhatOnlyLooksLikeASpaceOrAColonIsNamed) {
  EXPECT_THAT(errors_in("a:\u00a01\nb: 2"), StartsWith("f:1:3: this is a no-break space"));
  EXPECT_THAT(errors_in("a\uff1a1\nb: 2"), StartsWith("f:1:2: this is a full-width colon"));
}

TEST(YamlMistakes, TabsAreNotBlamedInJson) {
  EXPECT_THAT(errors_in("{\n\t\"a\": \"x\"\n\t\"b\": 2\n}"), StartsWith("f:3:2: expected a comma"));
}

TEST(YamlMistakes, AnUnclosedQuoteIsPlacedWhereItOpens) {
  for (const char* text : {"a: \"x", "a: 'x\nb: 1\n", "a: \"x\nb: \"y\"\n", "a: \"x\nb: y\"\n",
                           "a: 'x''\n", "a: \"x\\\"", "a: \"x\n---\n", "  [\"x,\n   \"y\"]"}) {
    EXPECT_THAT(errors_in(text), StartsWith("f:1:4: this quote is never closed")) << text;
  }
}

TEST(YamlMistakes, AnUnclosedBracketIsPlacedWhereItOpens) {
  for (const char* text : {"a: [1, 2", "a: [1, 2\nb: [3]\n", "a: {b: 1\nc: 2\n", "a: [b, c}",
                           " - { to: A\n - { to: B }\n - { to: C }\n", "   {\"a\": [1]\n",
                           " - { to: A,\n - { to: B }\n"}) {
    EXPECT_THAT(errors_in(text), testing::ContainsRegex("^f:1:4: this \".\" is never closed"))
        << text;
  }
}

TEST(YamlMistakes, NegationWithAnExclamationMarkIsExplained) {
  for (const char* text : {"when: !alive", "when: ! alive", "when: !alive and x\nb: 1",
                           "when: !alive || x", "when: !alive && x", "{ if: !alive }"}) {
    EXPECT_EQ(
        errors_in(text),
        "f:1:7: \"!\" starts a tag in YAML; write \"not alive\", or put the value in quotes\n")
        << text;
  }
  EXPECT_EQ(outcome("when: '!alive'\nb: x != 1"), "{when=<!alive> b=<x != 1>}");
}

TEST(YamlMistakes, EachHasItsPlaceAndCause) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"# nothing\n", "f: the file is empty apart from comments"},
      {"a: 1\n---\nb: 2", "f:2:1: a second document starts here"},
      {"[a, b]: 1", "f:1:1: a key cannot be a list or a map"},
      {"a: 1\n: 2", "f:2:1: a key is missing"},
      {"a: !!python/object {}", "f:1:4: unknown YAML tag \"!!python/object\""},
      {"{ speed: 3,5\n}", "f:1:11: a decimal comma"},
      {"{ when: min(a, b) > 1 }", "f:1:14: inside { } or [ ] a comma ends the value"},
      {"a: 1\nb:2\n", "f:2:1: expected \"key: value\""},
      {"a: b: c", "f:1:5: unexpected \":\""},
      {"a: - b", "f:1:4: unexpected \"-\""},
      {"a:\n    b: 1\n  c: 2", "f:3:3: this does not line up"},
      {"  a: 1\nb: 2", "f:2:1: this does not line up"},
      {"a: [1]]", "f:1:7: this bracket closes nothing"},
      {"a: *b", "f:1:4: this alias has no anchor"},
      {"a: &b [*b]", "f:1:8: this alias is inside the value that it names"},
      {"a: @b", "f:1:4: this value starts with a sign that YAML reserves"},
      {R"(a: "C:\dir")", "f:1:9: invalid escape"},
      {R"(a: "\ud83d")", "f:1:11: invalid escape"},
      {R"(a: "\_")", R"(f:1:4: the escapes \_ and \N)"},
  };
  for (const auto& [text, error] : mistakes)
    EXPECT_THAT(errors_in(text), StartsWith(error)) << text;
}

TEST(YamlMistakes, OnlyMapsMerge) {
  EXPECT_THAT(outcome("a: 1\n<<: b"), StartsWith("f:2:1: \"<<\" merges a map or a list of maps"));
}

TEST(YamlLimits, TheDepthLimitIsExactAndCountsAliases) {
  const std::string deepest =
      repeated("[", limits::document_depth - 1) + repeated("]", limits::document_depth - 1);
  EXPECT_EQ(errors_in("- &a " + deepest + "\n- *a"), "a document");
  EXPECT_THAT(errors_in("- - " + deepest), HasSubstr("nested more than 128 deep"));
  EXPECT_THAT(errors_in("- &a " + deepest + "\n- [*a]"), StartsWith("f:2:4: lists and maps are"));
}

TEST(YamlLimits, EndlessNestingIsRefused) {
  for (const char* part : {"[", "{", "- ", "{a: ", "? "}) {
    EXPECT_THAT(errors_in(repeated(part, 100'000)), HasSubstr("nested more than")) << part;
  }
}

TEST(YamlLimits, TheLimitOnValuesIsExact) {
  EXPECT_EQ(errors_in(repeated("-\n", limits::document_nodes - 1)), "a document");
  EXPECT_THAT(errors_in(repeated("-\n", limits::document_nodes)), HasSubstr("200000 values"));
}

TEST(YamlLimits, FloodsOfPunctuationAreRefusedUnparsed) {
  EXPECT_THAT(errors_in(repeated("[", limits::document_nodes + 1)), HasSubstr("200000 commas"));
  EXPECT_THAT(errors_in(repeated("'", 2 * limits::document_nodes + 1)), HasSubstr("400000 quotes"));
  EXPECT_THAT(errors_in("a" + repeated("\n", limits::document_nodes + 1)),
              HasSubstr("200000 lines"));
}

TEST(YamlLimits, AliasBombsAreRefused) {
  std::string bomb = "a0: &a0 x\n";
  for (int i = 1; i < 30; ++i) bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}]\n", i, i - 1);
  EXPECT_THAT(errors_in(bomb), HasSubstr("once its aliases are expanded"));
  EXPECT_THAT(errors_in("- &a " + std::string(10'000, 'x') + repeated("\n- *a", 10'000)),
              HasSubstr("once its aliases are expanded"));
}

TEST(YamlLimits, AnyJumbleYieldsADocumentOrAnError) {
  const std::vector<std::string> parts{"a",   "b: ", "- ", "\n", "\n  ", " ",    "\t", "[",  "]",
                                       "{",   "}",   ",",  ":",  "? ",   "\"",   "'",  "\\", "#",
                                       "&x ", "*x ", "!",  "|",  "<<: ", "Null", "1",  "é",  "---"};
  Random random{1};
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (Word n = random.between(1, 12); n > 0; --n) {
      text += parts[random.between(0, std::ssize(parts) - 1)];
    }
    Diagnostics diagnostics;
    ASSERT_TRUE(read_yaml(text, "f", diagnostics) || !diagnostics.ok()) << text;
  }
}

}  // namespace
}  // namespace statecast
