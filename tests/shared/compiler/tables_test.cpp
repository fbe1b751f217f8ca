// Tables: the forms that their files take, and what expressions do with them.
#include <gmock/gmock.h>

#include "support/test_world.h"

namespace statecast::test {
namespace {

using testing::HasSubstr;

Files with_table(const std::string& file, const std::string& text,
                 const std::string& columns = "") {
  return {{"game.yaml", "game: g\nkinds: { it: it.yaml }\ntables: { items: { file: " + file +
                            ", columns: { " + columns + " } } }"},
          {"it.yaml", "behaviour: it"},
          {file, text}};
}

/// Each column's name, type and cells, or else the errors.
std::string table_in(const Files& files) {
  if (std::string errors = errors_of(files); !errors.empty()) return errors;
  const Content content = game_of(files);
  const Table& table = content.game->tables.front();
  std::string text;
  for (const Column& column : table.columns) {
    text += fmt::format("{} {} {}\n", column.name, type_names()[column.type.base],
                        format_value(Type::list(column.type, table.keys.size()), column.cells));
  }
  return text;
}

std::string sheet_in(const std::string& csv, const std::string& columns = "") {
  return table_in(with_table("items.csv", csv, columns));
}

const std::string clean_items =
    "id text ['sword', 'herb']\n"
    "name text ['Sword, \"old\"', 'Kräuter']\n"
    "price int [1200, 3]\n"
    "weight float [1.5, 0.25]\n"
    "use_time float [0.5, 90]\n"
    "stacks bool [false, true]\n";

std::string as_utf16(std::u16string_view text) {
  std::string bytes = "\xff\xfe";
  for (const char16_t unit : text) bytes += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
  return bytes;
}

TEST(Tables, ASheetIsTheSameHoweverItWasSaved) {
  // NOLINTBEGIN(bugprone-suspicious-missing-comma): each sheet takes several lines.
  const std::vector<std::string> sheets{
      "id,name,price,weight,use_time,stacks\n"
      "sword,\"Sword, \"\"old\"\"\",1200,1.5,500ms,false\nherb,Kräuter,3,0.25,1.5min,true",
      "\xef\xbb\xbfID;Name;Price;Weight;Use Time;Stacks\r\n"
      "sword;\"Sword, \"\"old\"\"\";1.200;1,5;0,5 s;FALSCH\r\nherb;Kräuter;3,00;25%;90 s;WAHR\r\n",
      "Items of the "
      "village,,,,,\nExported,2026,,,,\n,,,,,\nid,name,price,weight,use_time,stacks,\n\n"
      " sword , \"Sword, \"\"old\"\"\" "
      ",\"1,200\",1.50,.5s,no,\n,,,,,\nherb,Kräuter,3,2.5E-1,90s,yes,\n\n",
      "sep=|\n|id|name|price|weight|use_time|stacks\n"
      "|sword|\"Sword, \"\"old\"\"\"|1\u202f200|1,5|500 ms|\n|herb|Kräuter|3|0,25|90s|Yes",
      as_utf16(u"id\tname\tprice\tweight\tuse_time\tstacks\r\n"
               u"sword\t\"Sword, "
               u"\"\"old\"\"\"\t1200\t1,5\t0,5s\tFALSE\r\nherb\tKräuter\t3\t0,25\t90s\tTRUE\r\n")};
  // NOLINTEND(bugprone-suspicious-missing-comma)
  for (const std::string& sheet : sheets) EXPECT_EQ(sheet_in(sheet), clean_items) << sheet;
}

TEST(Tables, MayBeYaml) {
  EXPECT_EQ(table_in(with_table("items.yaml", R"(
- { id: sword, name: 'Sword, "old"', price: 1200, weight: 1.5, use_time: 500ms }
- { id: herb, name: Kräuter, price: 3, weight: 0.25, use_time: 90s, stacks: true })")),
            clean_items);
  EXPECT_EQ(table_in(with_table("items.yaml", "sword: { at: [1, 2, 3] }\nherb:")),
            "key text ['sword', 'herb']\nat vector [[1, 2, 3], [0, 0, 0]]\n");
  EXPECT_EQ(table_in(with_table("items.yaml", "a: { speed: 1.125, cells: '3,4' }")),
            "key text ['a']\nspeed float [1.125]\ncells text ['3,4']\n");
}

TEST(Tables, AMisspeltColumnOfOneRowGetsAWarning) {
  const Files files = with_table("items.yaml", "a: { price: 1 }\nb: { price: 2 }\nc: { prise: 3 }");
  Diagnostics diagnostics;
  ASSERT_TRUE(load_game(Sources{"game.yaml", files}, Vocabulary::standard(), diagnostics));
  ASSERT_EQ(diagnostics.warnings().size(), 1);
  EXPECT_THAT(to_string(diagnostics.warnings().front()),
              HasSubstr("items.yaml:3:6: no other row has \"prise\"; did you mean \"price\"?"));
}

TEST(Tables, TakeBoundedMemory) {
  std::string sheet = "id,a,b\n0," + std::string(1024, 'x') + "," + std::string(1024, 'x');
  for (int row = 1; row < 30'000; ++row) sheet += fmt::format("\n{},x,x", row);
  EXPECT_THAT(errors_of(with_table("items.csv", sheet)), HasSubstr("take at most 64 MiB"));
}

TEST(Tables, AKeyAloneIsARowAndARowLooksUpAnotherTable) {
  const auto price = [](const std::string& expression) -> std::string {
    const Files files{{"game.yaml", R"(
game: g
tables:
  items: { rows: { sword: { price: 30, weight: 2 }, herb: { price: 1 } } }
  recipes: { rows: { sword: { coal: 4, weight: 9 } } }
kinds: { it: it.yaml }
spawn: { kind: it })"},
                      {"it.yaml", R"(
behaviour: it
variables: { n: int, held: { type: items, initial: sword }, spare: { type: items, initial: herb } }
define:
  cost(item): item.price
enter: { set: { n: ")" + expression + "\" } }"}};
    const std::string errors = errors_of(files);
    return errors.empty() ? TestWorld{game_of(files)}.get("n") : errors;
  };
  EXPECT_EQ(price("cost(sword) + sword.coal"), "34");
  EXPECT_EQ(price("recipes[held].coal * 10 + recipes[spare].coal"), "40");
  EXPECT_THAT(price("sword.weight"), HasSubstr("items.sword or recipes.sword"));
  EXPECT_THAT(price("herb.prise"), HasSubstr("did you mean \"price\"?"));
}

TEST(Tables, WhatIsWrongOrAmbiguousGetsItsRowColumnAndCause) {
  const std::initializer_list<std::pair<const char*, const char*>> cases{
      {"id,price\na,1\nb,1O\nc,3",
       "items.csv:3:2: row \"b\", column \"price\": \"1O\" is not a number"},
      {"id;price\na;1.250\nb;3",
       "items.csv:2:2: row \"a\", column \"price\": \"1.250\" could be 1.25 or 1250"},
      {"id,price\na,\"1,250\"", "could be 1250 or 1.25"},
      {"id,price\na,1,5", "items.csv:2:3: column 3 has no heading"},
      {"id,name,price\na,1", "items.csv:2:3: this row ends before column \"price\""},
      {"id,,price\na,x,1\nb,y,2", "column 2 has no heading"},
      {"id,price\na,1\nA,2",
       "items.csv:3:1: row \"A\", column \"id\": the row at items.csv:2:1 has this key too"},
      {"id,price\n,1", "needs a key"},
      {"id,Price,price\na,1,2", "two columns are named \"price\""},
      {"a,1\nb,2", "taken as the header"},
      {"id,name\na,x\nid,name\nb,y", "items.csv:3:1: this repeats the header"},
      {"id,name\na,\"open\nb,y", "items.csv:2:1: a quote in this row"},
      {"id,name\na,#REF!\nb,y", "the spreadsheet has the error #REF!"},
      {"id,price\na,1\nb,2\nTotal,3", "items.csv:4:1: row \"Total\" looks like a sum"},
      {",,\n,,", "no header"},
      {"id\n\nsword\naxe\nmace", "could be a title or the header"},
      {"id,text,\nhi,Hello,\nbye,Goodbye,ask Ann\nyo,Hey,",
       "items.csv:3:3: column 3 has no heading"},
      {"id,\nsword,ask Ann\naxe,", "items.csv:2:2: column 2 has no heading"},
      {"id,speed,cells\na,1.125,\"3,4\"", "\"1.125\" could be 1.125 or 1125"},
      {"id;version;price\na;1.2;1,250", "\"1,250\" could be 1250 or 1.25"},
      {"id,name\na,Err:502\nb,y", "the spreadsheet has the error Err:502"},
      {"id,chance\na,0.000001", "too small for a float"},
      {"id,price\nNone,1", "\"None\" means no row"},
  };
  for (const auto& [csv, message] : cases) EXPECT_THAT(sheet_in(csv), HasSubstr(message)) << csv;
  EXPECT_THAT(sheet_in("id,price\na,1.5", "price: int"), HasSubstr("1.5 is not a whole number"));
  EXPECT_THAT(sheet_in("id,next\nsword,swrod", "next: items"),
              HasSubstr("\"swrod\" is not a row of items; did you mean \"sword\"?"));
  EXPECT_THAT(sheet_in("id,price\na,1", "prise: int"), HasSubstr("did you mean \"price\"?"));
}

TEST(Tables, ColumnsMayBeDeclared) {
  EXPECT_EQ(sheet_in("id,code,slot,makes,next,wait\na,007,Hand,it,B,2\nb,1,hand,,,30 ticks",
                     "code: text, slot: enum, makes: kind, next: items, wait: time"),
            "id text ['a', 'b']\ncode text ['007', '1']\nslot enum [Hand, Hand]\n"
            "makes enum [it, none]\nnext row [b, none]\nwait float [2, 1]\n");
}

Files smithy(const std::string& behaviour) {
  return {{"game.yaml", R"(
game: g
tables:
  items: { file: items.csv, columns: { better: items, makes: kind } }
  ranks: { rows: { 1: { xp: 0 }, 2: { xp: 100 }, 5: { xp: 900 } } }
tuning: { dearest: best(i in items by i.price).price }
kinds: { it: it.yaml, imp: imp.yaml, bat: bat.yaml }
spawn: { kind: it })"},
          {"items.csv",
           "id,price,better,delay,makes,line\n"
           "sword,30,iron-axe,1s,imp,\"Only {weapon.price}, {name}.\"\n"
           "iron-axe,50,,2s,bat,Sharp.\n"
           "gold,1,,0,,\n"},
          {"imp.yaml", "behaviour: imp\nvariables: { power: int }"},
          {"bat.yaml", "behaviour: bat"},
          {"it.yaml", R"(
behaviour: it
variables:
  weapon: { type: items, initial: sword }
  spare: items
  gold: { type: int, initial: 2 }
  n: int
  yes: bool
  name: { type: text, initial: Ada }
  line: { type: text, max: 100 }
)" + behaviour}};
}

TEST(Tables, ExpressionsReadThem) {
  const std::initializer_list<std::array<const char*, 3>> cases{
      {"n", "items.sword.price + weapon.price", "60"},
      {"n", "weapon.better.price", "50"},
      {"n", "weapon.better.better.price + spare.price", "0"},
      {"n", "items.`iron-axe`.price + items['gold'].price", "51"},
      {"n", "size(items) + dearest", "53"},
      {"n", "ranks[gold].xp + ranks[gold + 1].xp", "100"},
      {"n", "best(r in ranks where r.xp <= 450 * gold by r.xp).key", "5"},
      {"yes", "spare == none and weapon != none and weapon == sword and weapon != gold", "true"},
      {"yes", "weapon.makes == imp and items.gold.makes == none", "true"},
      {"yes", "contains(ranks, gold) and not contains(ranks, 3)", "true"},
      {"spare", "gold", "gold"},
      {"spare", "iron-axe", "iron-axe"},
      {"spare", "if(yes, sword, none)", "none"},
      {"spare", "pick(i in items where i.price > 40)", "iron-axe"},
      {"line", "format(weapon.line)", "'Only 30, Ada.'"},
  };
  for (const auto& [into, expression, value] : cases) {
    const TestWorld sim{
        game_of(smithy(fmt::format("enter: {{ set: {{ {}: \"{}\" }} }}", into, expression)))};
    EXPECT_EQ(sim.get(into), value) << expression;
  }
  EXPECT_THAT(errors_of(smithy("enter: { set: { n: items.swrod.price } }")),
              HasSubstr("did you mean \"sword\""));
  EXPECT_THAT(errors_of(smithy("enter: { set: { n: weapon.line } }")),
              HasSubstr("column \"line\" of items is text, since it has cells such as 'Only"));
  EXPECT_THAT(errors_of(smithy("enter: { set: { n: weapon.prise } }")),
              HasSubstr("did you mean \"price\""));
}

TEST(Tables, GiveDelaysCooldownsAndKindsToSpawn) {
  TestWorld sim{game_of(smithy(R"(
transitions:
  - event: cast
    cooldown: weapon.delay
    run:
      - spawn: { kind: weapon.makes, with: { power: weapon.price } }
      - set: { weapon: weapon.better }
      - emit: done
states:
  Up: { transitions: { to: Down, after: weapon.delay } }
  Down: { transitions: { to: Up, after: weapon.delay } })"))};
  for (int i = 0; i < 93; ++i) sim.handle("cast");
  EXPECT_EQ(sim.take_log(),
            "Up@0 done@1 Down@30 done@31 Up@90 Down@91 done@91 Up@92 done@92 Down@93 done@93");
  EXPECT_EQ(sim.world().population().size(), 3);
  EXPECT_EQ(sim.get("power", {2}), "30");
}

TEST(VaryingTimes, AreReadOnceSoTheMachineSleeps) {
  TestWorld sim{R"(
variables: { pause: { type: float, initial: 1 }, hot: { type: bool, initial: true } }
states:
  A: { transitions: { to: B, after: pause, run: { set: { pause: 2 } } } }
  B: { transitions: { to: C, when: hot, for: pause } }
  C: { transitions: { every: pause / 2, run: [{ emit: beat }, { set: { pause: 100 } }] } })"};
  sim.run(160);
  EXPECT_EQ(sim.take_log(), "A@0 B@30 C@90 beat@120 beat@150");
  EXPECT_EQ(sim.wakes(), 4);
}

}  // namespace
}  // namespace statecast::test
