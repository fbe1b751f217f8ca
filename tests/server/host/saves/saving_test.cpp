#include "room/guests.h"
#include "server/host/saves/saves_harness.h"
#include "world/migration.h"

namespace statecast::test {
namespace {

using client::Reason;

class Saving : public SavesHarness {
 protected:
  static constexpr Ticks takeover = (limits::takeover_seconds + 1) * second;

  /// A room as its recording would have it, if it were cut off now.
  struct Recorded {
    rooms::RoomSpec spec;
    std::shared_ptr<const Content> content;
    Snapshot snapshot;
  };
  Recorded record(const std::string& room) {
    return {here.harness.rooms.find(room)->spec, here.harness.rooms.variants().base(),
            snapshot_of(here.harness.world(room))};
  }
  void resume_there(const Recorded& room) {
    rooms::InitialWorld initial{room.content, World{*room.content->game, room.snapshot, {}}};
    there.harness.rooms.add(room.spec, std::make_unique<rooms::LiveInstance>(
                                           room.spec, std::move(initial), rooms::RoomStorage{},
                                           there.harness.services));
    there.harness.run(10);
  }
  /// Each player's gold, by user.
  static std::map<std::string, Word> purses(SavingNode& node, const std::string& room) {
    const World& world = node.harness.world(room);
    std::map<std::string, Word> gold;
    for (const auto& [id, seat] : world.seats()) {
      const EntityView player = world.inspect(*world.population().find(id));
      gold[seat.user] = player.get(player.variable("gold"));
    }
    return gold;
  }
  using Purses = std::map<std::string, Word>;

  void reload(const Files& files) {
    here.harness.rooms.reload(here.harness.variants_of(files));
    here.harness.run(10);
  }
};

TEST_F(Saving, APlayerIsStoredWhileItPlaysAndAsItLeavesAndIsLoadedBeforeItsMachineStarts) {
  DirectClient& ada = join(here, "ada");
  tell(here, ada, "earn");
  here.harness.run(second);
  EXPECT_EQ(stored("ada"), 101);

  const std::uint64_t writes = here.service.metrics().stored_saves;
  here.harness.run(3 * second);
  EXPECT_EQ(here.service.metrics().stored_saves, writes);

  tell(here, ada, "earn");
  here.harness.hang_up(ada);
  here.harness.run(3);
  EXPECT_EQ(number(join(there, "ada"), "gold_at_start"), 102);
}

TEST_F(Saving, PlayersWhoJoinOnOneTickEachGetTheirOwnSave) {
  std::vector<DirectClient*> clients;
  here.faults.is_down = true;
  for (int i = 0; i < 5; ++i) {
    const std::string user = std::to_string(5 - i);
    store.replace({user}, saves::to_stored({{"format", 1}, {"variables", {{"gold", i}}}}));
    clients.push_back(&join(here, user));
  }
  here.faults.is_down = false;
  here.harness.run(10);
  for (int i = 0; i < 5; ++i) EXPECT_EQ(number(*clients[i]), i);
}

TEST_F(Saving, ClosingARoomStoresAndFreesItsPlayers) {
  DirectClient& ada = join(here, "ada", "inn");
  DirectClient& bob = join(here, "bob", "inn");
  tell(here, ada, "pay");
  here.harness.hang_up(bob, DisconnectCause::Dropped);
  here.harness.rooms.find("inn")->close(rooms::StopReason::Closed);
  here.harness.run(3);
  EXPECT_EQ(number(join(there, "ada")), 95);
  EXPECT_EQ(number(join(there, "bob")), 105);
}

TEST_F(Saving, ASecondJoinTakesOverFromAnyRoomOrNodeWithNothingLost) {
  DirectClient& bob = join(here, "bob");
  DirectClient& first = join(here, "ada");
  tell(here, first, "pay");
  DirectClient& second_client = join(here, "ada", "inn");
  here.harness.run(10);
  EXPECT_EQ(ending(first), Reason::Replaced);
  EXPECT_EQ(number(second_client), 95);

  tell(here, second_client, "earn");
  here.harness.hang_up(second_client, DisconnectCause::Dropped);
  DirectClient& third = join(there, "ada");
  run_both(10);
  EXPECT_EQ(number(third), 96);
  EXPECT_EQ(number(bob), 105);
  EXPECT_EQ(here.service.metrics().rollbacks, 0);
}

TEST_F(Saving, ATradeIsUndoneOnBothSidesIfOneSideIsTakenFromARoomThatIsCutOff) {
  DirectClient& ada = join(here, "ada");
  DirectClient& bob = join(here, "bob");
  here.harness.run(second);
  here.faults.is_down = true;
  tell(here, ada, "pay");
  ASSERT_EQ(number(bob), 105);

  DirectClient& again = join(there, "ada");
  run_both(takeover);
  EXPECT_EQ(number(again), 100);
  here.faults.is_down = false;
  run_both(2 * second);
  EXPECT_EQ(ending(ada), Reason::Replaced);
  EXPECT_EQ(number(bob), 100);
  EXPECT_EQ(stored("ada") + stored("bob"), 200);
  tell(here, bob, "earn");
  run_both(second);
  EXPECT_EQ(stored("bob"), 101);
}

TEST_F(Saving, AWriteWhoseAnswerIsLostDoesNotUndoWhatTheUserHasDoneSince) {
  DirectClient& ada = join(here, "ada");
  DirectClient& bob = join(here, "bob");
  here.harness.run(second);
  here.faults.is_down = true;
  tell(here, ada, "pay");
  here.harness.hang_up(ada);
  here.harness.run(3);
  here.faults = {.loses_next_save = true};
  here.harness.run();
  ASSERT_TRUE(here.faults.is_down);

  DirectClient& again = join(there, "ada");
  tell(there, again, "earn");
  there.harness.run(second);
  here.faults.is_down = false;
  run_both(2 * second);
  EXPECT_EQ(stored("ada"), 96);
  EXPECT_EQ(stored("bob"), 105);
  EXPECT_EQ(number(bob), 105);
}

TEST_F(Saving, WhileTheStoreIsDownPlayGoesOnAndJoinsAreRefusedAndNothingIsLost) {
  DirectClient& ada = join(here, "ada", "inn");
  DirectClient& bob = join(here, "bob", "inn");
  here.faults.is_down = true;
  tell(here, ada, "pay");
  here.harness.hang_up(ada);
  DirectClient& refused = join(here, "ada");
  here.harness.run(limits::load_seconds * second);
  EXPECT_EQ(ending(refused), Reason::Unavailable);
  EXPECT_EQ(refused.session.game(), nullptr);

  tell(here, bob, "earn");
  here.harness.rooms.find("inn")->close(rooms::StopReason::Closed);
  DirectClient& waiting = join(here, "bob");
  EXPECT_EQ(here.service.metrics().waiting_saves, 2);
  here.faults.is_down = false;
  here.harness.run(10);
  EXPECT_EQ(number(waiting), 106);
  EXPECT_EQ(stored("ada"), 95);
}

TEST_F(Saving, AStoreThatHasGoneIsNotReplacedByAnEmptyOne) {
  DirectClient& ada = join(here, "ada");
  const std::filesystem::path elsewhere = folder.path("elsewhere");
  rename(file, elsewhere);
  tell(here, ada, "earn");
  DirectClient& bob = join(here, "bob");
  here.harness.run((limits::load_seconds + 1) * second);
  EXPECT_EQ(ending(bob), Reason::Unavailable);
  EXPECT_EQ(ending(ada), std::nullopt);
  EXPECT_FALSE(exists(file));

  rename(elsewhere, file);
  here.harness.run(2 * second);
  EXPECT_EQ(stored("ada"), 101);
  EXPECT_THROW((saves::Store{saves::open_sqlite(elsewhere), "dice", saves::IfAbsent::Fail}),
               saves::StoreError);
}

TEST_F(Saving, ANodeThatIsSlowToReconnectAfterAnOutageStillGetsToStoreItsPlayers) {
  DirectClient& ada = join(here, "ada");
  here.faults.is_down = there.faults.is_down = true;
  tell(here, ada, "earn");
  DirectClient& again = join(there, "ada");
  there.faults.is_down = false;
  run_both(takeover + second);
  here.faults.is_down = false;
  run_both(10);
  EXPECT_EQ(number(again), 101);
}

TEST_F(Saving, APlayerThatTheGameRemovesIsStoredAsItLastWas) {
  DirectClient& ada = join(here, "ada");
  tell(here, ada, "die");
  here.harness.run(second);
  EXPECT_EQ(stored("ada"), 50);
  DirectClient& again = join(there, "ada");
  run_both(10);
  EXPECT_EQ(ending(ada), Reason::Replaced);
  EXPECT_EQ(number(again), 50);
}

TEST_F(Saving, ASaveThatCannotBeReadRefusesTheJoinAndIsNeverOverwritten) {
  for (const std::string text : {R"({"format": 2, "variables": {}})", "{\"for", ""}) {
    store.replace({"ada"}, saves::StoredSave{text});
    DirectClient& ada = join(here, "ada");
    here.harness.run(2 * second);
    EXPECT_EQ(ending(ada), Reason::Unavailable);
    EXPECT_THAT(ada.session.closure()->message, testing::HasSubstr("the save cannot be read"));
    EXPECT_EQ(store.read("ada"), text);
  }
}

TEST_F(Saving, AResumedRoomThatIsAheadOfTheStoreKeepsItsProgress) {
  DirectClient& ada = join(here, "ada", "inn");
  join(here, "bob", "inn");
  here.harness.run(second);
  here.faults.is_down = true;
  tell(here, ada, "pay");
  resume_there(record("inn"));
  EXPECT_EQ(purses(there, "inn"), (Purses{{"ada", 95}, {"bob", 105}}));
  EXPECT_EQ(stored("bob"), 105);
}

TEST_F(Saving, AResumedRoomThatIsBehindTheStoreCatchesUp) {
  DirectClient& ada = join(here, "ada", "inn");
  join(here, "bob", "inn");
  const Recorded early = record("inn");
  tell(here, ada, "pay");
  here.harness.run(second);
  resume_there(early);
  EXPECT_EQ(purses(there, "inn"), (Purses{{"ada", 95}, {"bob", 105}}));
}

TEST_F(Saving, AResumedRoomUndoesATradeWithAPlayerWhoseLeavingWasNeverStored) {
  DirectClient& ada = join(here, "ada", "inn");
  join(here, "bob", "inn");
  here.harness.run(second);
  here.faults.is_down = true;
  tell(here, ada, "pay");
  here.harness.hang_up(ada);
  here.harness.run(3);
  resume_there(record("inn"));
  EXPECT_EQ(purses(there, "inn"), (Purses{{"bob", 100}}));
  EXPECT_EQ(number(join(there, "ada")), 100);
}

TEST_F(Saving, AResumedRoomStandsStillForTheStoreAndDropsAUserWhoHasJoinedElsewhere) {
  DirectClient& ada = join(here, "ada", "inn");
  join(here, "bob", "inn");
  here.harness.run(second);
  here.faults.is_down = true;
  tell(here, ada, "pay");
  join(there, "ada");
  there.harness.run(takeover);

  const Recorded crashed = record("inn");
  there.faults.is_down = true;
  resume_there(crashed);
  EXPECT_EQ(there.harness.world("inn").now(), crashed.snapshot.tick);
  there.faults.is_down = false;
  there.harness.run(2 * second);
  EXPECT_EQ(purses(there, "inn"), (Purses{{"bob", 100}}));
  EXPECT_EQ(stored("ada") + stored("bob"), 200);
}

TEST_F(Saving, AUserCanJoinAndBeTakenFromAPausedRoom) {
  DirectClient& bob = join(here, "bob");
  tell(here, bob, "earn");
  store.replace({"ada"}, saves::to_stored({{"format", 1}, {"variables", {{"gold", 7}}}}));
  const auto pause = [this](Ticks steps) {
    here.harness.rooms.post_to_all(
        [=](rooms::RoomInstance& room) { room.room().clock().pause(steps); });
  };
  pause(0);
  DirectClient& ada = join(here, "ada");
  pause(1);
  run_both(2 * second);
  EXPECT_EQ(number(ada), 7);

  DirectClient& again = join(there, "bob");
  run_both(takeover + second);
  EXPECT_EQ(number(again), 101);
  pause(10);
  run_both(second);
  EXPECT_EQ(purses(here, "main"), (Purses{{"ada", 7}}));
}

TEST_F(Saving, AReloadThatTakesSomethingAwayAndOneThatRestoresItLoseNothing) {
  DirectClient& ada = join(here, "ada");
  tell(here, ada, "roll");
  tell(here, ada, "earn");
  Files poorer = edited(bank(), "player.yaml", "initial: 100,", "initial: 0, max: 9,");
  for (const char* line : {"rolls: { type: int, visible_to: all, saved: true }",
                           "- { event: roll, run: { set: { rolls: rolls + 1 } } }"})
    poorer = edited(poorer, "player.yaml", line, "");
  reload(poorer);
  EXPECT_EQ(number(ada), 9);
  here.harness.run(2 * second);
  reload(bank());
  EXPECT_EQ(number(ada), 101);
  EXPECT_EQ(number(ada, "rolls"), 1);
}

TEST_F(Saving, PlayersWhoWereNeverLoadedMustJoinAgainWhenAReloadStartsToSave) {
  store.replace({"ada"}, saves::to_stored({{"format", 1}, {"variables", {{"gold", 7}}}}));
  SavingNode node{file, bank_that_saves_nothing()};
  DirectClient& ada = join(node, "ada");
  node.harness.rooms.reload(node.harness.variants_of(bank()));
  node.harness.run(2 * second);
  EXPECT_EQ(ending(ada), Reason::Unavailable);
  EXPECT_EQ(number(join(node, "ada")), 7);
}

TEST_F(Saving, AGuestIsSavedUnderAHashOfItsSecretOnceItHasDoneSomething) {
  SavingNode node{file, bank(), std::nullopt};
  const auto join_as = [&](const std::string& secret) -> DirectClient& {
    return node.harness.enter(node.harness.ask(Json::object()), {.guest = secret});
  };
  DirectClient& guest = join_as("not a secret");
  const std::string secret{guest.session.guest()};
  ASSERT_TRUE(is_guest_secret(secret));
  node.harness.run(2 * second);
  EXPECT_EQ(stored(guest_user(secret)), -1);

  tell(node, guest, "earn");
  node.harness.hang_up(guest);
  DirectClient& again = join_as(secret);
  EXPECT_EQ(again.session.guest(), secret);
  EXPECT_EQ(number(again), 101);
  EXPECT_EQ(number(join_as("")), 100);
  EXPECT_THAT(folder.read("saves") + folder.read("saves-wal"),
              AllOf(testing::HasSubstr(guest_user(secret)), Not(testing::HasSubstr(secret))));
  EXPECT_THROW(token(guest_user(secret)), access::JoinError);
}

TEST_F(Saving, GoldIsConservedThroughAnyMixOfTradesJoinsFreezesAndLostAnswers) {
  const std::array<std::string, 4> users{"ada", "bob", "cy", "di"};
  for (const std::string& user : users)
    store.replace({user}, saves::to_stored({{"format", 1}, {"variables", {{"gold", 100}}}}));
  struct Playing {
    SavingNode* node;
    std::string user;
    DirectClient* client;
  };
  std::vector<Playing> playing;
  const auto add = [&](SavingNode& node, const std::string& user) {
    playing.push_back({&node, user, &join(node, user)});
  };
  Random random{3};
  for (int step = 0; step < 200; ++step) {
    SavingNode& node = random.between(0, 1) == 0 ? here : there;
    std::erase_if(playing, [](const Playing& each) { return !each.client->is_open; });
    const Word action = random.between(0, 11);
    if (action < 3 || playing.empty()) add(node, users[random.between(0, 3)]);
    const Playing some = playing[random.between(0, std::ssize(playing) - 1)];
    for (const Playing& each : playing) each.client->session.send(action % 2 == 0 ? "pay" : "roll");
    run_both(random.between(1, 20));
    if (action == 3 && some.client->is_open) {
      some.node->harness.hang_up(*some.client, static_cast<DisconnectCause>(random.between(0, 1)));
    } else if (action == 4) {
      node.faults = {.is_down = random.between(0, 1) == 0, .loses_next_save = true};
    } else if (action == 5 || action == 6) {
      here.faults = there.faults = {};
    } else if (action == 8) {
      // The user's node is frozen meanwhile.
      SavingNode& other = some.node == &here ? there : here;
      add(other, some.user);
      other.harness.run(takeover);
    }
    std::int64_t total = 0;
    for (const std::string& user : users) total += stored(user);
    ASSERT_EQ(total, 400) << "after step " << step;
  }
  EXPECT_GT(here.service.metrics().rollbacks + there.service.metrics().rollbacks, 2);
  EXPECT_GT(here.service.metrics().stored_saves + there.service.metrics().stored_saves, 50);
}

}  // namespace
}  // namespace statecast::test
