// Gaps and reloads, as one session meets them.
#include <fmt/format.h>

#include "client/core/frames.h"

namespace statecast::client {
namespace {

using Interrupted = JoinedSession;

TEST_F(Interrupted, AWalkerIsNotCarriedOnThroughAGap) {
  TestFrame walking = guard_enters(10);
  walking.movements = {movement(10, 0, 5)};
  receive(walking);
  TestFrame back = guard_enters(40);
  back.gap_from = 11;
  receive(back);
  EXPECT_DOUBLE_EQ(at(12).position().x, 1);
  EXPECT_DOUBLE_EQ(at(39.5).position().x, 2) << "where the timeline stopped";
  EXPECT_DOUBLE_EQ(at(40).position().x, 0);
}

TEST_F(Interrupted, AnyNumberOfReloadsLeavesOldSamplesAndNamesReadable) {
  receive(guard_enters(10));
  const Sample old = at(10);
  for (int edition = 1; edition <= 1100; ++edition) {
    session.receive(
        first_frame(
            20, "manifest: {",
            fmt::format("epoch: {0}, gap: {{from: 11}}, manifest: {{edition: {0},", edition)),
        {});
    session.advance_to(0);
  }
  EXPECT_EQ(session.closure(), nullptr);
  EXPECT_EQ(old.leaves()[0].name, "Patrol");
  EXPECT_EQ(old.get_enum("mood"), "calm");
}

TEST_F(Interrupted, ASampleGivesItsOwner) {
  TestFrame entering = guard_enters(10);
  entering.enters = {{guard, 10, guard_kind, 0, 42}};
  receive(entering);
  EXPECT_EQ(at(10).owner(), 42);
}

}  // namespace
}  // namespace statecast::client
