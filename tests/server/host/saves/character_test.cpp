#include "host/saves/character.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>

#include "support/games.h"

namespace statecast::saves {
namespace {

/// A game whose player saves these variables, which are declared without their braces.
class SavedKind {
 public:
  explicit SavedKind(const std::vector<std::string>& variables,
                     const std::string& items = "sword,1\nrope,2\naxe,3\n")
      : content_(test::game_of(
            {{"game.yaml",
              "game: g\ntables: { items: items.csv }\nkinds: { it: it.yaml }\nplayers: { kind: it "
              "}"},
             {"items.csv", "key,price\n" + items},
             {"it.yaml", fmt::format("behaviour: it\nvariables:\n  {}, saved: true }}\n",
                                     fmt::join(variables, ", saved: true }\n  "))}})) {}

  Character load(const Json& save) const {
    return {content_.game, *content_.game->find_kind("it"), parse_save(save.dump())};
  }
  /// What the player's first variable starts as.
  std::string sees(const Json& save) const {
    const Character character = load(save);
    return format_value(character.kind().behaviour.saved[0]->type, *character.loaded(0));
  }
  /// The save after a stay in which the first variable became `changed`, unless that is empty.
  Json plays(const Json& save, const std::string& changed = "") const {
    const Character character = load(save);
    SavedValues values = initial_values(character.kind().behaviour);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (character.loaded(i) != nullptr) values[i] = *character.loaded(i);
    }
    if (!changed.empty()) values[0] = *load(save_of(changed)).loaded(0);
    return character.save_with(values);
  }

  static Json save_of(const std::string& x) {
    return {{"format", 1}, {"variables", {{"x", Json::parse(x)}}}};
  }

 private:
  Content content_;
};

const auto save_of = SavedKind::save_of;

TEST(SaveFormat, TheGoldenFileOfFormat1ReadsAndWritesAsItAlwaysHas) {
  const SavedKind kind{{"gold: { type: int", "luck: { type: float", "wealth: { type: float",
                        "brave: { type: bool", "mood: { type: enum, choices: [calm, angry]",
                        "name: { type: text", "camp: { type: vector", "weapon: { type: items",
                        "shield: { type: items", "pet: { type: { name: text, toy: items }",
                        "deck: { type: list, of: int, max: 9",
                        "bag: { type: list, of: { item: items, count: int }, max: 9",
                        "stock: { type: map, key: items, of: int, max: 9",
                        "quests: { type: map, key: int, of: { step: int }, max: 9"}};
  const Json golden = Json::parse(
      std::ifstream{STATECAST_SOURCE_DIR "/tests/server/host/saves/golden/format-1.json"});
  const Character character = kind.load(golden);
  std::vector<std::string> read;
  for (std::size_t i = 0; const Variable* variable : character.kind().behaviour.saved) {
    const std::vector<Word>& words = *character.loaded(i++);
    read.push_back(format_value(variable->type, words));
    EXPECT_EQ(to_saved_value(variable->type, words), golden["variables"][variable->name.text]);
  }
  EXPECT_THAT(read, testing::ElementsAre("9223372036854775807", "-0.33333", "123456789012345.00002",
                                         "true", "angry", "'Ada é \"L\"'", "[1, 2.5, -3]", "sword",
                                         "none", "{name: 'Rex', toy: rope}", "[3, 1, 2]",
                                         "[{item: rope, count: 2}, {item: sword, count: 1}]",
                                         "{sword: 1, rope: 4}", "{7: {step: 2}, -1: {step: 0}}"));
  EXPECT_EQ(kind.plays(golden), golden);
}

TEST(SaveFormat, EveryIntAndFloatComesBackExactly) {
  Random random{1};
  for (int i = 0; i < 4000; ++i) {
    const Word most = max_word >> (i % 63);
    const Word word = (i < 2 ? most : random.between(0, most)) * (i % 2 == 0 ? 1 : -1);
    for (const Type type : {Type::Int, Type::Float}) {
      const Json stored = Json::parse(text_of(to_saved_value(type, {&word, 1})));
      ASSERT_EQ(from_saved_value(type, stored), std::vector{word}) << stored;
    }
  }
}

TEST(SaveFormat, WhatIsNotASaveOfThisFormatIsRefused) {
  for (const auto& [text, problem] : std::map<std::string, std::string>{
           {"", "not a JSON object"},
           {R"({"format": 1, "variables": {"gold": 1)", "not a JSON object"},
           {R"({"gold": 1})", R"(needs "format": 1)"},
           {R"({"format": 2, "variables": {}})", "needs a later Statecast"},
           {R"({"format": 1, "variables": []})", R"(an object "variables")"},
           {R"({"format": 1, "variables": {}, "kept": {"x": 1}})", "an object of arrays"},
           {R"({"format": 1, "variables": {"gold": 1, "gold": 2}})", "a key twice"},
           {std::string(1'000'000, '['), "levels deep"}}) {
    EXPECT_THAT([source = text] { parse_save(source); },
                testing::ThrowsMessage<SaveError>(testing::HasSubstr(problem)));
  }
  EXPECT_NO_THROW(parse_save(save_of(R"("\"[[[[[[[[[[[[[[[[[[[[[")").dump()));
}

struct FileChange {
  std::string before;  ///< The declaration of x.
  std::string after;
  std::string stored;
  std::string seen_after;
  std::string changed_to;
  std::string seen_once_restored;
};

TEST(KeptData, ComesBackWhenTheFilesKnowItAgain) {
  const std::string stacks = "list, max: 9, of: { item: items, count: int";
  const std::vector<FileChange> changes{
      {"int", "text", "500", "''", R"("hi")", "500"},
      {"int", "int, max: 100", "500", "100", "40", "40"},
      {"float", "int", "2.5", "2", "3", "3"},
      {"int", "list, of: int, max: 3", "5", "[]", "[1]", "5"},
      {"int", "list, of: int, max: 3, initial: [2]", "5", "[2]", "[1]", "5"},
      {"enum, choices: [a, b, c]", "enum, choices: [a, b]", R"("c")", "a", R"("b")", "b"},
      {"list, of: int, max: 4", "list, of: int, max: 2", "[1, 2, 3, 4]", "[1, 2]", "[2]",
       "[2, 3, 4]"},
      {"list, max: 9, of: [a, b, c]", "list, max: 9, of: [a, b]", R"(["c", "a"])", "[a]",
       R"(["a", "b"])", "[a, b, c]"},
      {"map, key: int, of: int, max: 3", "map, key: int, of: int, max: 1", R"({"1": 5, "2": 6})",
       "{1: 5}", R"({"3": 7})", "{3: 7, 2: 6}"},
      {"{ a: int, b: int }", "{ a: int }", R"({"a": 1, "b": 2})", "{a: 1}", R"({"a": 3})",
       "{a: 3, b: 2}"},
      {"{ a: int, b: int }", "{ a: int, b: text }", R"({"a": 1, "b": 2})", "{a: 1, b: ''}",
       R"({"a": 3})", "{a: 3, b: 2}"},
      {stacks + ", runes: int }", stacks + " }",
       R"([{"item": "rope", "count": 2, "runes": 7}, {"item": "sword", "count": 1, "runes": 8}])",
       "[{item: rope, count: 2}, {item: sword, count: 1}]",
       R"([{"item": "axe", "count": 1}, {"item": "sword", "count": 1}, {"item": "rope", "count": 5}])",
       "[{item: axe, count: 1, runes: 0}, {item: sword, count: 1, runes: 8}, "
       "{item: rope, count: 5, runes: 7}]"}};
  for (const FileChange& change : changes) {
    SCOPED_TRACE(change.before + " to " + change.after);
    const SavedKind before{{"x: { type: " + change.before}};
    const SavedKind after{{"x: { type: " + change.after}};
    const Json save = save_of(change.stored);
    EXPECT_EQ(after.sees(save), change.seen_after);
    EXPECT_EQ(after.plays(save), save);
    const Json changed = after.plays(save, change.changed_to);
    EXPECT_EQ(before.sees(changed), change.seen_once_restored);
    EXPECT_EQ(before.sees(after.plays(changed)), change.seen_once_restored);
  }
}

TEST(KeptData, TheDeepestValueThatASaveMayHaveCanBeKept) {
  const Json save = save_of(std::string(14, '[') + "1" + std::string(14, ']'));
  const Json changed = SavedKind{{"x: { type: int"}}.plays(parse_save(save.dump()), "3");
  EXPECT_EQ(parse_save(changed.dump())["kept"]["x"][0], save["variables"]["x"]);
}

TEST(KeptData, ARowThatGoesAndComesBackIsNeitherLostNorDoubled) {
  const std::vector<std::string> bag{"x: { type: map, key: items, of: int, max: 9"};
  const SavedKind with_sword{bag};
  const SavedKind without{bag, "rope,2\n"};
  Json save = without.plays(save_of(R"({"sword": 1, "rope": 2})"), R"({"rope": 3})");
  EXPECT_EQ(with_sword.sees(save), "{rope: 3, sword: 1}");
  save = with_sword.plays(save, R"({"rope": 3})");
  EXPECT_EQ(save, save_of(R"({"rope": 3})"));
}

TEST(KeptData, NoElementIsLostOrDoubledHoweverTheFilesChange) {
  std::vector<SavedKind> versions;
  for (const char* items : {"a,1\n", "b,1\nc,1\n", "a,1\nb,1\nc,1\n"}) {
    for (const int most : {1, 3, 400})
      versions.emplace_back(std::vector{fmt::format("x: {{ type: list, of: items, max: {}", most)},
                            items);
  }
  Random random{2};
  Json save = save_of(R"(["a", "b", "c", "c"])");
  std::multiset<std::string> owned{"a", "b", "c", "c"};
  for (int stay = 0; stay < 300; ++stay) {
    const Character character = versions[random.between(0, 8)].load(save);
    const Type& type = character.kind().behaviour.saved[0]->type;
    std::vector<Word> bag = *character.loaded(0);
    if (random.between(0, 2) == 0 && !bag.empty()) {
      owned.erase(owned.find(format_value(type.element(), {&bag.back(), 1})));
      bag.pop_back();
    } else if (bag.size() < type.capacity) {
      const Name& item = type.element().table->keys.back();
      owned.insert(item.text);
      bag.insert(bag.begin(), item.key);
    }
    save = character.save_with({bag});
    const Character all = versions.back().load(save);
    ASSERT_EQ(to_saved_value(all.kind().behaviour.saved[0]->type, *all.loaded(0))
                  .get<std::multiset<std::string>>(),
              owned);
  }
}

}  // namespace
}  // namespace statecast::saves
