// What must hold of any machine. Set STATECAST_SEEDS to try more than the usual few.
#include <gtest/gtest.h>

#include <cstdlib>

#include "server/world/random_machine.h"
#include "support/seeds.h"
#include "support/test_world.h"

namespace statecast::test {
namespace {

/// Empty if the active states are a legal set, and each has been entered once more than left.
std::string flaw_of(const EntityView& self) {
  const Behaviour& behaviour = self.behaviour();
  const auto is_active = [&](StateId id) { return self.states().is_active(id); };
  if (!is_active(StateId::Root)) return "the machine is not active";
  for (std::size_t i = 0; i < behaviour.states.size(); ++i) {
    const State& state = behaviour.states[i];
    const bool active = is_active(static_cast<StateId>(i));
    const auto wanted = !active || state.is_leaf()            ? 0
                        : state.type == State::Type::Parallel ? std::ssize(state.children)
                                                              : 1;
    if (std::ranges::count_if(state.children, is_active) != wanted)
      return "the wrong number of states is active in " + state.name;
    if (i > 0 && self.get(*behaviour.find_variable("in_" + state.name)) != (active ? 1 : 0)) {
      return "the entries and exits of " + state.name + " do not balance";
    }
  }
  return "";
}

struct Outcome {
  std::size_t transitions = 0;
  Hash hash = 0;  ///< Of every tick.
};

/// TestWorld itself compares sleeping with polling.
Outcome shake(const Content& content, std::uint64_t seed) {
  TestWorld sim{content, seed};
  Random random{seed};
  std::size_t transitions = 0;
  while (sim.now() < 120 && sim.faults().empty()) {
    const EntityId someone = EntityId::from_word(random.between(1, 4));
    switch (random.between(0, 15)) {
      case 0:
      case 1: sim.send(fmt::format("e{}", random.between(0, 2)), someone); break;
      case 2: sim.set("a", static_cast<double>(random.between(-3, 3)), someone); break;
      case 3: sim.set("go", 1, someone); break;
      case 4: {
        const auto& states = sim.world().population().kind_of(sim.entity(someone)).behaviour.states;
        sim.force(states[random.between(1, std::ssize(states) - 1)].path.text, someone);
        break;
      }
      default: break;
    }
    sim.run();
    transitions += sim.world().changes().transitions;
    for (std::uint32_t id = 1; id <= 4; ++id) {
      const std::string flaw = flaw_of(sim.world().inspect(sim.entity({id})));
      if (!flaw.empty())
        throw std::logic_error{fmt::format("entity {} on tick {}: {}", id, sim.now(), flaw)};
    }
  }
  return {transitions, sim.world().hash()};
}

/// Calls `check(files, seed)` for each random game, and returns how many there were.
std::uint64_t each_random_game(FunctionRef<void(const Files&, std::uint64_t)> check) {
  const std::uint64_t seeds = seed_count(30);
  for (std::uint64_t seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
    const Files files = random_game(seed);
    SCOPED_TRACE(fmt::format("seed {}\n{}\n{}", seed, files.at("room.yaml"), files.at("it.yaml")));
    EXPECT_NO_THROW(check(files, seed));
  }
  return seeds;
}

/// Leaves every transition to the general algorithm. Returns how many had a plan.
std::size_t drop_plans(const Content& content) {
  std::size_t count = 0;
  for (Kind& kind : std::const_pointer_cast<Game>(content.game)->kinds) {
    for (State& state : kind.behaviour.states) {
      for (Transition& transition : state.transitions)
        count += std::exchange(transition.plan, std::nullopt) ? 1 : 0;
    }
  }
  return count;
}

TEST(RandomMachines, StayLegalAndBalancedAndSleepAsTheyPoll) {
  std::size_t transitions = 0;
  const std::uint64_t games = each_random_game([&](const Files& files, std::uint64_t seed) {
    transitions += shake(game_of(files), seed).transitions;
  });
  EXPECT_GT(transitions, 20 * games) << "too few of the machines did anything";
}

TEST(RandomMachines, APlannedTransitionDoesWhatTheGeneralAlgorithmDoes) {
  std::size_t plans = 0;
  const std::uint64_t games = each_random_game([&](const Files& files, std::uint64_t seed) {
    const Content content = game_of(files);
    const Hash planned = shake(content, seed).hash;
    plans += drop_plans(content);
    EXPECT_EQ(shake(content, seed).hash, planned);
  });
  EXPECT_GT(plans, 5 * games) << "too few of the transitions had a plan";
}

}  // namespace
}  // namespace statecast::test
