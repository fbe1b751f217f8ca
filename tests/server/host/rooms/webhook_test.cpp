// Posting to a receiver that is slow, down or fussy.
#include "host/rooms/webhook.h"

#include <gmock/gmock.h>

#include "server/host/rooms/receiver.h"
#include "server/host/rooms/rooms_harness.h"

namespace statecast::test {
namespace {

using namespace std::chrono_literals;
using net::eventually;
using rooms::Webhook;

TEST(Webhook, EventsWaitOutAFailureAndArriveInOrder) {
  Receiver receiver;
  receiver.answer_with(503);
  Webhook webhook{{.url = receiver.url(), .retry_after = 1ms}};
  std::vector<Json> sent;
  for (int i = 0; i < 300; ++i) webhook.post(sent.emplace_back(Json{{"number", i}}));
  ASSERT_TRUE(eventually([&] { return webhook.failures() >= 2; }));
  EXPECT_EQ(webhook.waiting(), sent.size());

  receiver.answer_with(200);
  webhook.finish(net::patience);
  EXPECT_EQ(receiver.events(), sent);
  EXPECT_EQ(webhook.delivered(), sent.size());
}

TEST(Webhook, APostThatIsRefusedHoldsUpNoOther) {
  Receiver receiver;
  receiver.answer_with(422);
  Webhook webhook{{.url = receiver.url()}};
  webhook.post("bad");
  ASSERT_TRUE(eventually([&] { return webhook.dropped() == 1; }));
  receiver.answer_with(200);
  webhook.post("good");
  webhook.finish(net::patience);
  EXPECT_THAT(receiver.events(), testing::ElementsAre(Json("good")));
}

TEST(Webhook, WhatWaitsForADeadReceiverIsBoundedInNumberAndInTime) {
  const net::DeadPort dead;
  Webhook few{{.url = dead.url(), .most_waiting = 2}};
  for (int i = 0; i < 5; ++i) few.post(i);
  EXPECT_EQ(few.dropped(), 3);
  few.finish(0ms);
  EXPECT_EQ(few.dropped(), 5);

  Webhook hasty{{.url = dead.url(), .retry_after = 1ms, .give_up_after = 5ms}};
  hasty.post(1);
  EXPECT_TRUE(eventually([&] { return hasty.dropped() == 1; }));
}

TEST(Webhook, EveryEventOfEveryRoomHasAKeyOfItsOwn) {
  const Receiver receiver;
  RoomsHarness harness;
  harness.services.webhook.emplace(rooms::WebhookOptions{receiver.url()});
  for (DirectClient* guest : {&harness.join("red"), &harness.join("red"), &harness.join("blue")}) {
    guest->session.send("roll");
    guest->session.send("roll");
  }
  harness.run(10);
  harness.services.webhook->finish(net::patience);

  std::map<std::string, std::set<std::string>> keys;
  for (const Json& event : receiver.events()) keys[event["room"]].insert(event["key"]);
  EXPECT_EQ(keys["red"].size(), 4);
  EXPECT_EQ(keys["blue"].size(), 2);
  keys["red"].merge(keys["blue"]);
  EXPECT_EQ(keys["red"].size(), 6);
}

}  // namespace
}  // namespace statecast::test
