#include <gmock/gmock.h>

#include "server/content/documents.h"
#include "statecast/random.h"

namespace statecast {
namespace {

std::string rewritten(std::string_view text) {
  Diagnostics diagnostics;
  const auto document = read_yaml(text, "f", diagnostics);
  return document ? write_yaml(*document) : all_errors(diagnostics);
}

std::string awkward_text(Random& random) {
  static const std::vector<std::string> parts{
      "a",    "Idle", "3.5",  "5",    "巡逻", "😀",     "null",   "Null",
      "~",    "<<",   "---",  "...",  " ",    "\n",     "\t",     "\r",
      "\x01", "-",    "?",    ":",    ",",    "[",      "]",      "{",
      "}",    "#",    "&",    "*",    "!",    "|",      ">",      "'",
      "\"",   "%",    "@",    "`",    "\\",   "(",      ")",      ": ",
      " #",   "- ",   {'\0'}, "\x7f", "=",    "\u00a0", "\ufeff", "\\ud83d\\ude00"};
  std::string text = random.between(0, 200) == 0 ? std::string(1100, 'k') : "";
  for (Word n = random.between(0, 3); n > 0; --n) {
    text += parts[random.between(0, std::ssize(parts) - 1)];
  }
  return text;
}

Node random_tree(Random& random, int depth) {
  const Word shape = random.between(0, depth == 0 ? 3 : 9);
  if (shape == 0) return {};
  if (shape <= 3) return Node::scalar(awkward_text(random));
  Node node = shape <= 6 ? Node::map() : Node::list();
  for (Word n = random.between(0, 4); n > 0; --n) {
    Node item = random_tree(random, depth - 1);
    if (node.is_map()) {
      node.set(awkward_text(random), std::move(item));
    } else {
      node.add(std::move(item));
    }
  }
  return node;
}

TEST(YamlWriter, WritesAsADesignerWould) {
  const std::string text = R"(behaviour: guard
tags: [a, "b, c", -1]
states:
  Patrol:
    do: { patrol: { speed: 3.5, wait: 2s } }
    transitions:
      - { to: Chase, when: target.distance <= 2 }
      - when: min(a, b) > 1
        run:
          - { log: 'say: "hi"' }
  巡逻:
  "Null": {}
)";
  EXPECT_EQ(rewritten(text), text);
}

TEST(YamlWriter, BracketsFillALineOfAHundredCharactersAndNoMore) {
  const std::string name = repeated("é", 95);
  EXPECT_EQ(rewritten("a: [" + name + "]"), "a: [" + name + "]\n");
  EXPECT_EQ(rewritten("ab: [" + name + "]"), "ab:\n  - " + name + "\n");
}

TEST(YamlWriter, AnyTreeReadsBackTheSame) {
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    Random random{seed};
    const Node tree = random_tree(random, 4);
    const std::string text = write_yaml(tree);
    ASSERT_EQ(outcome(text), outline(tree)) << "seed " << seed << ":\n" << text;
  }
}

}  // namespace
}  // namespace statecast
