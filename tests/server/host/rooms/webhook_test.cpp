// Posting to a receiver that is slow, down or fussy.
#include "host/webhook/webhook.h"

#include <gmock/gmock.h>

#include "server/host/rooms/receiver.h"
#include "server/host/rooms/rooms_harness.h"
#include "support/program.h"

namespace statecast::test {
namespace {

using namespace std::chrono_literals;
using net::eventually;

class Webhooks : public testing::Test {
 protected:
  Webhooks() { spdlog::set_level(spdlog::level::off); }

  std::unique_ptr<rooms::Webhook> start() const {
    return std::make_unique<rooms::Webhook>(
        rooms::WebhookOptions{.url = receiver.url(), .retry_after = 1ms}, data);
  }

  /// Events that are numbered from `first`.
  static std::string numbered(const std::string& room, int first, int count) {
    std::string lines;
    for (int i = first; i < first + count; ++i)
      lines += text_of({{"room", room}, {"number", i}}) + "\n";
    return lines;
  }

  /// What the receiver has accepted from a room, as `numbered` would give it.
  std::string accepted(const std::string& room) const {
    std::string lines;
    for (const Json& event : receiver.events())
      lines += event["room"] == room ? text_of(event) + "\n" : "";
    return lines;
  }

  static bool has(const std::string& body, const char* text) {
    return body.find(text) != std::string::npos;
  }

  Receiver receiver;
  Workplace place;
  rooms::DataFolder data{place.path("data"), "dice"};
};

TEST_F(Webhooks, EventsWaitOutAFailureArriveInOrderAndLeaveNoFile) {
  receiver.answer_with(503);
  const auto webhook = start();
  for (int i = 0; i < 6; ++i) webhook->add("red", Tick{} + i, numbered("red", 50 * i, 50));
  ASSERT_TRUE(eventually([&] { return webhook->failures() >= 2; }));
  EXPECT_EQ(webhook->waiting(), 300);
  receiver.answer_with(200);
  ASSERT_TRUE(eventually([&] { return webhook->waiting() == 0; }));
  webhook->finish(net::patience);
  EXPECT_EQ(accepted("red"), numbered("red", 0, 300));
  EXPECT_EQ(webhook->delivered(), 300);
  EXPECT_THAT(rooms::owned_files(data.waiting_events()), testing::IsEmpty());
}

TEST_F(Webhooks, WhatAServerLeavesIsDeliveredByTheNextEvenIfItsLastLineIsTorn) {
  receiver.answer_with(503);
  start()->add("red", {}, numbered("red", 0, 3));
  std::ofstream{rooms::owned_files(data.waiting_events()).at(0), std::ios::app} << R"({"room":"re)";
  receiver.answer_with(200);
  const auto next = start();
  ASSERT_TRUE(eventually([&] { return next->delivered() == 3; }));
  EXPECT_EQ(accepted("red"), numbered("red", 0, 3));
  EXPECT_EQ(next->waiting(), 0);
}

TEST_F(Webhooks, ARoomsNextOwnerTakesItsEventsFromALiveServerAndKeepsTheirOrder) {
  const net::DeadPort dead;
  rooms::Webhook first{{.url = dead.url()}, data};
  first.add("red", Tick{1}, numbered("red", 0, 2));
  first.add("blue", Tick{1}, numbered("blue", 0, 2));
  const auto second = start();
  second->take_over("red");
  ASSERT_TRUE(eventually([&] { return second->delivered() == 2; }));
  second->add("red", Tick{2}, numbered("red", 2, 2));
  second->finish(net::patience);
  EXPECT_EQ(accepted("red"), numbered("red", 0, 4));
  EXPECT_EQ(accepted("blue"), "") << "its server is alive";
}

TEST_F(Webhooks, ARefusedBatchIsSplitAndItsOneBadEventCanBePostedAgain) {
  receiver.answer_by(
      [](const std::string& body) { return has(body, R"("number":77})") ? 413 : 200; });
  const auto webhook = start();
  webhook->add("red", {}, numbered("red", 0, 200));
  webhook->finish(net::patience);
  EXPECT_EQ(accepted("red"), numbered("red", 0, 77) + numbered("red", 78, 122));
  EXPECT_EQ(webhook->dropped(), 1);
  EXPECT_EQ(place.read("data/undelivered-events.jsonl"), numbered("red", 77, 1));

  const std::string repost = "repost data/undelivered-events.jsonl --webhook " + receiver.url();
  EXPECT_EQ(place.run(repost).status, 1);
  EXPECT_EQ(place.read("data/undelivered-events.jsonl"), numbered("red", 77, 1));
  receiver.answer_with(200);
  EXPECT_EQ(place.run(repost).output, "Delivered: 1. Still in the file: 0.\n");
  EXPECT_THAT(accepted("red"), testing::EndsWith(numbered("red", 77, 1)));
  EXPECT_EQ(place.read("data/undelivered-events.jsonl"), "");
}

TEST_F(Webhooks, AnEditedFileIsPostedAgainButForALineThatIsNoEvent) {
  const std::string repost = "repost edited.jsonl --webhook " + receiver.url();
  place.write("edited.jsonl", numbered("red", 0, 1) + "\n{ oops\n");
  EXPECT_THAT(place.run(repost).log,
              testing::HasSubstr("edited.jsonl:3: each line must be one event"));
  EXPECT_EQ(place.read("edited.jsonl"), "{ oops\n");

  place.write(
      "edited.jsonl",
      "\xEF\xBB\xBF{\"room\": \"red\", \"number\": 0}\r\n\r\n{\"room\":\"red\",\"number\":1}");
  EXPECT_EQ(place.run(repost).status, 0);
  EXPECT_EQ(accepted("red"), numbered("red", 0, 1) + numbered("red", 0, 2));
}

TEST_F(Webhooks, ANoisyRoomNeitherEvictsNorHoldsUpAnother) {
  receiver.answer_with(503);
  const auto webhook = start();
  webhook->add("noisy", {}, numbered("noisy", 0, 70'000));
  webhook->add("quiet", {}, numbered("quiet", 0, 1));
  EXPECT_EQ(webhook->waiting(), 70'001);
  receiver.answer_by([taken = 0](const std::string&) mutable { return ++taken <= 3 ? 200 : 503; });
  EXPECT_TRUE(eventually([&] { return accepted("quiet") == numbered("quiet", 0, 1); }));
  EXPECT_EQ(webhook->dropped(), 0);
}

TEST_F(Webhooks, AnEventThatCrashesTheReceiverHoldsUpOnlyItsOwnRoom) {
  receiver.answer_by([](const std::string& body) { return has(body, "poison") ? 500 : 200; });
  const auto webhook = start();
  webhook->add("poison", {}, numbered("poison", 0, 1));
  webhook->add("red", {}, numbered("red", 0, 600));
  EXPECT_TRUE(eventually([&] { return webhook->waiting() == 1; }));
  EXPECT_EQ(accepted("red"), numbered("red", 0, 600));
}

TEST(PostSchedule, OnceTheRoomThatFailsIsFoundTheOthersSharePostsAgainWithNoDelay) {
  using Rooms = std::vector<std::string>;
  const Rooms waiting{"a", "bad", "c", "d"};
  rooms::PostSchedule schedule{1s};
  std::vector<Rooms> posts;
  for (rooms::PostSchedule::Instant now{1h}; posts.size() < 8;) {
    const auto turn = schedule.next(waiting, now);
    if (turn.rooms.empty()) now = turn.due;
    if (turn.rooms.empty()) continue;
    posts.push_back(turn.rooms);
    schedule.note_result(turn.rooms, std::ranges::count(turn.rooms, "bad") == 0, now);
  }
  const Rooms healthy{"c", "d", "a"};
  EXPECT_THAT(posts, testing::ElementsAre(waiting, Rooms{"a"}, Rooms{"bad"}, Rooms{"c"}, Rooms{"d"},
                                          Rooms{"a"}, Rooms{"bad"}, healthy));
}

TEST_F(Webhooks, EventsThatWereOnlyInMemoryAreStoredOnceTheDiskTakesThem) {
  receiver.answer_with(503);
  auto webhook = start();
  webhook->add_from_memory("red", {}, numbered("red", 0, 2));
  webhook->finish(net::patience);
  webhook.reset();
  receiver.answer_with(200);
  start()->finish(net::patience);
  EXPECT_EQ(accepted("red"), numbered("red", 0, 2));
}

TEST_F(Webhooks, EveryEventOfEveryRoomHasAKeyOfItsOwn) {
  RoomsHarness harness;
  harness.services.webhook.emplace(rooms::WebhookOptions{receiver.url()}, data);
  for (DirectClient* guest : {&harness.join("red"), &harness.join("red"), &harness.join("blue")}) {
    guest->session.send("roll");
    guest->session.send("roll");
  }
  harness.run(10);
  ASSERT_TRUE(eventually([&] { return harness.services.webhook->delivered() == 6; }));

  std::map<std::string, std::set<std::string>> keys;
  for (const Json& event : receiver.events()) keys[event["room"]].insert(event["key"]);
  EXPECT_EQ(keys["red"].size(), 4);
  EXPECT_EQ(keys["blue"].size(), 2);
  keys["red"].merge(keys["blue"]);
  EXPECT_EQ(keys["red"].size(), 6);
}

}  // namespace
}  // namespace statecast::test
