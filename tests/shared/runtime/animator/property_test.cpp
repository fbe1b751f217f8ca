// Random animators that use every feature at once, under a behaviour that listens and gives orders.
#include <gtest/gtest.h>

#include "support/animator_maker.h"
#include "support/animator_soak.h"
#include "support/games.h"

namespace statecast::test {
namespace {

constexpr std::string_view random_behaviour = R"(
behaviour: it
variables: { heard: int, waits: int }
animator:
  parameters:
    { X: float, Y: { type: float, damping: 0.4s }, Z: { type: float, follows: { Wait: 1.5 }, damping: 0.1s },
      N: int, On: bool, T: trigger, U: trigger }
  clips: { P: { $clip }, Q: { $clip }, R: { $clip } }
  layers:
    Base: { $states }
    Upper: { weight: { initial: 0.5, damping: 0.3s }, $states }
    Echo: { sync: Base, timing: $flag, motions: { A: { $motion }, C: { $motion } } }
transitions:
  - { event: clip.a, run: { set: { heard: heard + 1 } } }
  - { every: 7s, run: { play: { state: Base/$state, fade: 0.3s } } }
states:
  Rest: { transitions: { to: Wait, after: 2s, when: playing.Base.M or finished.Upper.$state } }
  Wait:
    do: [{ wait_for_clip: Upper/$state }, { wait_for_fade: Base }]
    transitions: [{ to: Rest, when: done, run: { set: { waits: waits + 1 } } }, { to: Rest, after: 5s }])";

TEST(RandomAnimators, SleepAsTheyPollAndAgreeWithTheirClients) {
  std::size_t entries = 0;
  for (std::uint64_t seed = 1; seed <= (is_optimised ? 200 : 8); ++seed) {
    const std::string yaml = AnimatorMaker{seed}.expand(random_behaviour);
    SCOPED_TRACE(fmt::format("seed {}:{}", seed, yaml));
    Diagnostics diagnostics;
    const auto content =
        load_game({"it.yaml", Files{{"it.yaml", yaml}}}, Vocabulary::standard(), diagnostics);
    ASSERT_TRUE(content) << to_string(diagnostics.errors().front());
    ASSERT_NO_THROW(entries += soak(*content, *content, 400, seed));
  }
  EXPECT_GT(entries, 200);
}

}  // namespace
}  // namespace statecast::test
