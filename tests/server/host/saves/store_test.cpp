#include "host/saves/store.h"

#include <gmock/gmock.h>

#include <thread>

#include "server/host/saves/postgresql_server.h"

namespace statecast::saves {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using testing::ThrowsMessage;
using Outcome = Store::Answer::Outcome;

class EachStore : public testing::TestWithParam<std::string> {
 protected:
  std::unique_ptr<Database> connect() {
    if (GetParam() == "sqlite") return open_sqlite(folder.path("new/saves.sqlite3"));
    if (!postgresql) postgresql.emplace();
    return open_postgresql(postgresql->url());
  }

  Store::OpenedRoom open(const Fence& fence) { return store.open({&fence, 1}).at(0); }
  bool write(const Store::Write& one) { return store.write({&one, 1}).at(0); }
  Store::Answer claim(const Fence& fence, const Store::Request& request) {
    return store.claim(std::array{Store::Claim{fence, request}}).at(0);
  }
  /// The town holds Ada and Bob, who have 10 each. The cave is open.
  void fill_town() {
    open(town);
    open(cave);
    for (const char* user : {"ada", "bob"})
      ASSERT_EQ(claim(town, {user}).outcome, Outcome::Granted);
    ASSERT_TRUE(write({town, Tick{5}, {{"ada", {"10"}}, {"bob", {"10"}}}}));
  }

  test::Scratch folder;
  std::optional<test::PostgresqlServer> postgresql;
  Store store{connect(), "game"};
  const Fence town{"town", "1"};
  const Fence cave{"cave", "1"};
};

INSTANTIATE_TEST_SUITE_P(Saves, EachStore, testing::Values("sqlite", "postgresql"),
                         [](const auto& test) { return test.param; });

TEST_P(EachStore, AUserMovesOnlyOnceItsRoomHasStoredAndReleasedIt) {
  fill_town();
  const Store::Answer first = claim(cave, {"ada"});
  EXPECT_EQ(first.outcome, Outcome::Held);
  EXPECT_EQ(first.holder, "town");
  EXPECT_TRUE(first.is_newly_asked);
  EXPECT_FALSE(claim(cave, {"ada"}).is_newly_asked);
  EXPECT_THAT(store.wanted(), ElementsAre(Pair("town", "ada")));

  const Store::Write leaving{town, Tick{9}, {{"ada", {"7"}}, {"bob", {"13"}}}, {{"ada", ""}}};
  ASSERT_TRUE(write(leaving));
  EXPECT_EQ(claim(cave, {"ada"}).save, "7");
  EXPECT_THAT(store.wanted(), IsEmpty());

  // The town never heard that its write was committed, and tries again.
  ASSERT_TRUE(write({cave, Tick{2}, {{"ada", {"1"}}}}));
  ASSERT_TRUE(write(leaving));
  EXPECT_EQ(store.read("ada"), "1");
  EXPECT_EQ(claim(town, {"ada"}).holder, "cave");
  EXPECT_EQ(Store(connect(), "another game").read("ada"), std::nullopt);
}

TEST_P(EachStore, TakingOneUserByForceVoidsAllThatItsRoomHasYetToStore) {
  fill_town();
  EXPECT_EQ(claim(cave, {.user = "ada", .overruled = "another room"}).outcome, Outcome::Held);
  EXPECT_EQ(claim(cave, {.user = "ada", .overruled = "town"}).save, "10");

  const std::array writes{Store::Write{town, Tick{9}, {{"bob", {"13"}}}},
                          Store::Write{cave, Tick{3}, {{"ada", {"11"}}}}};
  EXPECT_THAT(store.write(writes), ElementsAre(false, true));
  EXPECT_EQ(claim(town, {"cy"}).outcome, Outcome::Fenced);
  const Store::OpenedRoom reopened = open({"town", "2"});
  EXPECT_EQ(reopened.tick, std::nullopt);
  EXPECT_THAT(reopened.saves, ElementsAre(Pair("bob", "10")));
}

TEST_P(EachStore, ARoomsNextOwnerFencesOutItsLast) {
  fill_town();
  claim(town, {"cy"});
  const Store::OpenedRoom taken = open({"town", "2"});
  EXPECT_EQ(taken.tick, Tick{5});
  EXPECT_THAT(taken.saves,
              ElementsAre(Pair("ada", "10"), Pair("bob", "10"), Pair("cy", std::nullopt)));
  EXPECT_FALSE(write({town, Tick{9}, {{"ada", {"99"}}}}));
  EXPECT_EQ(open({"town", "3"}).tick, std::nullopt);

  EXPECT_TRUE(write({.fence = {"town", "3"}, .is_last = true}));
  EXPECT_EQ(claim(cave, {"ada"}).save, "10");
  EXPECT_THAT(connect()->execute("SELECT room FROM statecast_rooms", {}),
              ElementsAre(ElementsAre("cave")));
}

TEST_P(EachStore, APassLastsUntilItsUserNextLeavesOrJoinsWithoutIt) {
  fill_town();
  write({.fence = town, .releases = {{"ada", "pass"}, {"bob", "other"}}});
  EXPECT_EQ(claim(cave, {"bob", "pass"}).outcome, Outcome::PassRefused);
  for (int tries = 0; tries < 2; ++tries)
    EXPECT_EQ(claim(cave, {"ada", "pass"}).outcome, Outcome::Granted);
  claim(cave, {"bob"});
  write({.fence = cave, .releases = {{"ada", ""}, {"bob", ""}}});
  EXPECT_EQ(claim(cave, {"ada", "pass"}).outcome, Outcome::PassRefused);
  EXPECT_EQ(claim(cave, {"bob", "other"}).outcome, Outcome::PassRefused);
  EXPECT_THAT(connect()->execute("SELECT user_id FROM statecast_holds", {}), IsEmpty());
}

TEST_P(EachStore, ListsTheTopUsersExactlyAndTakesAnyText) {
  const std::string odd = "é'); DROP TABLE statecast_saves; -- $1 ?2 \\";
  for (const auto& [user, gold] : std::map<std::string, std::string>{
           {"a", "9007199254740992"}, {"b", "9007199254740993"}, {odd, "10.5"}, {"d", "9"}})
    store.replace({user}, StoredSave{odd, {{"gold", gold}, {"xp", "1"}}});
  EXPECT_THAT(store.top("gold", 3),
              ElementsAre(ElementsAre("b", "9007199254740993"),
                          ElementsAre("a", "9007199254740992"), ElementsAre(odd, "10.5")));
  EXPECT_EQ(store.replace({odd}, std::nullopt).save, odd);
  store.replace({"b"}, StoredSave{"{}"});
  EXPECT_THAT(store.top("gold", 3), ElementsAre(testing::Contains("a"), testing::Contains("d")));
}

TEST_P(EachStore, RoomsThatFightOverAUserNeverLoseAWrite) {
  std::atomic<int> increments = 0;
  const auto fight = [&](const std::string& room, const std::string& rival) {
    std::optional<Store> own;
    for (int round = 0; round < 30; ++round) {
      try {
        if (!own) own.emplace(connect(), "game");
        const Fence fence{room, std::to_string(round)};
        own->open({&fence, 1});
        const Store::Answer answer =
            own->claim(std::array{Store::Claim{fence, {"ada", "", rival}}})[0];
        if (answer.outcome != Outcome::Granted) continue;
        const std::string next = std::to_string(std::stoi(answer.save.value_or("0")) + 1);
        if (own->write(std::array{Store::Write{fence, Tick{1}, {{"ada", {next}}}}})[0])
          ++increments;
      } catch (const StoreError&) {
        own.reset();  // PostgreSQL has broken a deadlock.
      }
    }
  };
  {
    const std::jthread other{fight, "town", "cave"};
    fight("cave", "town");
  }
  EXPECT_GT(increments, 0);
  EXPECT_EQ(store.read("ada"), std::to_string(increments));
}

TEST_P(EachStore, TablesOfALaterVersionAreLeftAlone) {
  connect()->execute("UPDATE statecast_schema SET version = 2", {});
  EXPECT_THAT([this] { Store(connect(), "game"); },
              ThrowsMessage<StoreError>(HasSubstr("needs a later Statecast")));
}

TEST(SqliteStore, IsPrivateAndNoticesThatItsFileHasGone) {
  const test::Scratch folder;
  Store store{open_sqlite(folder.path("saves")), "game"};
  using std::filesystem::perms;
  for (const char* name : {"saves", "saves-wal"})
    EXPECT_EQ(status(folder.path(name)).permissions(), perms::owner_read | perms::owner_write);
  remove(folder.path("saves"));
  EXPECT_THAT([&] { store.replace({"ada"}, StoredSave{}); },
              ThrowsMessage<StoreError>(HasSubstr("has been deleted")));
}

TEST(PostgresqlUrl, IsRefusedIfAnErrorCouldQuoteItsPassword) {
  EXPECT_EQ(check_postgresql_url("postgres://me:se%40cret@127.0.0.1:5432/game?sslmode=require"),
            "");
  for (const char* url :
       {"postgresql://me:se@cret@127.0.0.1/game", "postgresql://me:se/cret@127.0.0.1/game",
        "postgresql://me:se%cret@127.0.0.1/game", "password=secret"})
    EXPECT_THAT(check_postgresql_url(url), AllOf(HasSubstr("URL"), Not(HasSubstr("cret"))));
}

}  // namespace
}  // namespace statecast::saves
