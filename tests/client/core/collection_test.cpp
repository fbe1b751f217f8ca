// Lists, maps, records, rows, owners and hidden states, from frames that are written by hand.
#include "../../../client/core/src/contents.h"
#include "client/core/frames.h"
#include "statecast/random.h"
#include "wire/values.h"

namespace statecast::client {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr Entity chest = 20;
constexpr Word sword = 11;
constexpr Word herb = 12;
enum ChestWord : std::uint16_t { cards_word, bag_word, threat_word, key_word, lock_word };
enum ChestState : std::uint16_t { closed = 1, ticking, armed };

/// It goes in front of the other kinds.
constexpr std::string_view chest_json = R"(
  tables: [{
    name: "items", rows: [{name: "sword", word: 11}, {name: "herb", word: 12}],
    columns: [{name: "price", type: Int}, {name: "name", type: Text, word: 1, capacity: 7}],
    cells: [50, 83, 2, 72]}],
  kinds: [{
    name: "chest",
    states: [{name: "chest"}, {name: "Closed"}, {name: "Ticking"}, {name: "Armed", parent: 2}],
    variables: [
      {name: "cards", type: List, word: 0, capacity: 4, members: [{name: "", type: Int}]},
      {name: "bag", type: List, word: 1, capacity: 3, visible_to: Owner, members: [
        {name: "", type: Record, members: [
          {name: "item", type: Row, table: 0}, {name: "count", type: Int, word: 1}]}]},
      {name: "threat", type: Map, word: 2, capacity: 2, members: [
        {name: "", type: Entity}, {name: "", type: Float, word: 1}]},
      {name: "key", type: Row, word: 3, choices: [{name: "none"}]},
      {name: "lock", type: Record, word: 4, members: [
        {name: "pins", type: Int}, {name: "rusty", type: Bool, word: 1}]}]}, {)";

Bytes chest_frame(std::string_view original = {}, std::string_view replacement = {}) {
  std::string json{chest_json};
  json.replace(json.find(original), original.size(), replacement);
  return first_frame(0, "kinds: [{", json);
}

TestFrame chest_enters() {
  return {.tick = 10,
          .enters = {{chest, 10, 0, 0, 0}},
          .movements = {{chest, 10, 0, 0, 0, 0, 0, 0, 0, 0, false}},
          .states = {{chest, 10, closed}},
          .splices = {{chest, 10, 0, wire::all_words, 3, cards_word}},
          .elements = {4, 9, 2}};
}

class Chest : public JoinedSession {
 protected:
  Chest() : JoinedSession({}, chest_frame()) {
    receive(chest_enters());
    session.advance_to(10);
    heard();
  }
  Sample chest_at(double time) const { return session.sample(chest, time).value(); }
};

TEST_F(Chest, EachTickHasItsOwnElementsAndOneCallback) {
  const Sample first = chest_at(10);
  receive({.tick = 13,
           .splices = {{chest, 11, 0, 1, 0, cards_word},
                       {chest, 11, 2, 0, 2, cards_word},
                       {chest, 13, 1, 1, 1, cards_word},
                       {chest, 13, 0, 0, 2, threat_word}},
           .elements = {7, 8, 5, guard, one / 2}});
  session.advance_to(13);
  EXPECT_THAT(heard(), ElementsAre("11 change cards", "13 change cards", "13 change threat"));
  EXPECT_EQ(chest_at(12.5).get_list("cards"), (List{9, 2, 7, 8}));
  EXPECT_EQ(chest_at(13).get_list("cards"), (List{9, 5, 7, 8}));
  EXPECT_EQ(chest_at(12).get_map("threat"), Map{});
  EXPECT_EQ(*chest_at(13).get_map("threat")->find(guard), Value{0.5});
  EXPECT_EQ(chest_at(11).revision(0), chest_at(12).revision(0));
  EXPECT_NE(chest_at(12).revision(0), chest_at(13).revision(0));

  receive({.tick = 100});
  session.advance_to(100);
  EXPECT_EQ(chest_at(100).get_list("cards"), (List{9, 5, 7, 8}));
  EXPECT_EQ(first.get_list("cards"), (List{4, 9, 2})) << "a sample outlasts the history";
}

TEST_F(Chest, RowsAreKeysIntoTheGamesTables) {
  EXPECT_EQ(chest_at(10).get_row("key"), "none");
  EXPECT_EQ(chest_at(10).get_list("bag"), std::nullopt);
  receive({.tick = 11,
           .values = {{chest, 11, herb, 0, key_word}, {chest, 11, 1, 0, lock_word + 1}},
           .clearances = {{chest, 11, wire::Visibility::Owner}},
           .splices = {{chest, 11, 0, wire::all_words, 2, bag_word}},
           .elements = {sword, 2},
           .ownerships = {{chest, 11, guard}}});
  const Sample sample = chest_at(11);
  EXPECT_EQ(sample.get_row("key"), "herb");
  EXPECT_EQ(sample.get_record("lock"), (Record{{"pins", 0}, {"rusty", true}}));
  EXPECT_THAT(*sample.get_list("bag"), ElementsAre(Record{{"item", "sword"}, {"count", 2}}));
  EXPECT_EQ(sample.owner(), guard);
  EXPECT_EQ(chest_at(10).owner(), 0);

  const GameInfo& game = *session.game();
  EXPECT_THAT(game.tables.at("items").keys, ElementsAre("sword", "herb"));
  EXPECT_EQ(*game.find_row("items", "herb"), (Values{{"price", 2}, {"name", "H"}}));
  EXPECT_EQ(game.find_row("items", "none"), nullptr);
  EXPECT_EQ(game.kinds[0].variables[1].members.at(0).members.at(0).table, "items");
}

TEST_F(Chest, AnExitEndsAStateWithItsDescendantsAndFiresNothing) {
  receive({.tick = 12, .states = {{chest, 11, ticking}, {chest, 11, armed}}});
  session.advance_to(12);
  heard();
  receive({.tick = 13, .states = {{chest, 13, ticking, true}}});
  session.advance_to(13);
  EXPECT_EQ(chest_at(12).states().size(), 2);
  EXPECT_THAT(chest_at(13).states(), IsEmpty());
  EXPECT_THAT(heard(), IsEmpty());
}

std::string complaint_about(const Bytes& first, const TestFrame& later) {
  Session session;
  for (const Bytes& frame : {first, chest_enters().bytes(), later.bytes()})
    session.receive(frame, {});
  return session.closure() != nullptr ? session.closure()->message : "";
}

TEST(BadSplice, EachFaultEndsTheSessionAndIsNamed) {
  const auto spliced = [](const wire::Splice& splice, std::vector<Word> elements = {}) {
    return TestFrame{.tick = 11, .splices = {splice}, .elements = std::move(elements)};
  };
  const std::vector<std::pair<TestFrame, const char*>> cases{
      {spliced({chest, 11, 4, 0, 0, cards_word}), "starts past the end"},
      {spliced({chest, 11, 2, 2, 0, cards_word}), "more than there is"},
      {spliced({chest, 11, 0, 0, 2, cards_word}, {1, 2}), "too many"},
      {spliced({chest, 11, 0, 0, 1, bag_word}, {1}), "part of an element"},
      {spliced({chest, 11, 0, 0, 1, cards_word}), "words are missing"},
      {spliced({chest, 11, 0, 0, 0, cards_word}, {1}), "more elements than"},
      {spliced({chest, 11, 0, 0, 0, key_word}), "only a list or a map"},
      {spliced({chest, 11, 0, 0, 0, 99}), "no such word"},
      {spliced({chest, 9, 0, 0, 0, cards_word}), "out of order"},
      {spliced({guard, 11, 0, 0, 0, cards_word}), "not in view"},
      {{.tick = 11, .values = {{chest, 11, 1, 0, cards_word}}}, "a list or a map has a value"},
      {{.tick = 11, .ownerships = {{chest, 11, 1}, {chest, 10, 2}}}, "out of order"}};
  for (const auto& [frame, expected] : cases)
    EXPECT_THAT(complaint_about(chest_frame(), frame), HasSubstr(expected));
}

TEST(BadManifest, EachFaultInATypeOrATableIsNamed) {
  const std::vector<std::array<const char*, 3>> cases{
      {"table: 0", "table: 1", "no such table"},
      {"2, 72]", "2]", "cells do not fit"},
      {"capacity: 7", "capacity: 0", "no words"},
      {"capacity: 7", "capacity: 60000", "too many"},
      {R"("price", type: Int)", R"("price", type: List)", "where none may be"},
      {R"("pins", type: Int)", R"("pins", type: Record)", "where none may be"},
      {R"([{name: "", type: Int}])", "[]", "wrong members"},
      {"type: Float, word: 1", "type: Float, word: 2", "gap between"},
      {R"(4, members: [{name: "", type: Int}])", R"(60000, members: [{name: "", type: Text}])",
       "too large"}};
  EXPECT_EQ(complaint_about(chest_frame(), {.tick = 11}), "");
  for (const auto& [original, replacement, expected] : cases) {
    EXPECT_THAT(complaint_about(chest_frame(original, replacement), {.tick = 11}),
                HasSubstr(expected));
  }
}

TEST(EventWithAList, HasAsManyElementsAsItCounts) {
  const auto receive = [](const std::vector<Word>& payload, Values& values) {
    Session session{{.on_event = [&](const Event& event) { values = event.values; }}};
    session.receive(first_frame(0, R"({name: "shout", fields: []})", R"({name: "shout", fields: [
      {name: "cards", type: List, capacity: 3, members: [{name: "", type: Int}]},
      {name: "last", type: Bool, word: 1}]})"),
                    {});
    const TestFrame frame{.tick = 1, .events = {{guard, 1, shout_event, 0}}, .payloads = payload};
    session.receive(frame.bytes(), {});
    session.advance_to(1);
    return session.closure() != nullptr ? session.closure()->message : "";
  };
  Values values;
  EXPECT_EQ(receive({2, 1, 8, 9}, values), "");
  EXPECT_EQ(values, (Values{{"cards", List{8, 9}}, {"last", true}}));
  EXPECT_THAT(receive({3, 1, 8, 9}, values), HasSubstr("cut short"));
  EXPECT_THAT(receive({-1, 1}, values), HasSubstr("too many elements"));
  EXPECT_THAT(receive({4, 1, 1, 2, 3, 4}, values), HasSubstr("too many elements"));
}

TEST(Contents, FollowsRandomSplicesAndLeavesEarlierVersionsAlone) {
  Random random{1};
  auto contents = std::make_shared<const Contents>(nullptr, 0, 0, std::vector<Word>{});
  std::vector<Word> model;
  std::vector<Word> words;
  for (int round = 0; round < 2000; ++round) {
    const auto earlier = contents;
    const std::vector<Word> before = model;
    const Word most = round % 150 == 0 ? 900 : 3;
    const Word index = random.between(0, std::ssize(model));
    const Word removed = random.between(0, std::min(most, std::ssize(model) - index));
    const std::vector<Word> inserted(random.between(0, most), round);
    contents = std::make_shared<const Contents>(earlier, index, removed, inserted);
    model.insert(model.erase(model.begin() + index, model.begin() + index + removed),
                 inserted.begin(), inserted.end());

    contents->copy_to(words);
    ASSERT_EQ(words, model);
    ASSERT_EQ(contents->size(), model.size());
    earlier->copy_to(words);
    ASSERT_EQ(words, before);
  }
}

}  // namespace
}  // namespace statecast::client
