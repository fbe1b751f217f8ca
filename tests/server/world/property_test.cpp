// What must hold of any machine. Set STATECAST_SEEDS to try more than the usual few.
#include <gtest/gtest.h>

#include <cstdlib>

#include "server/world/random_machine.h"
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

/// Returns the transitions taken. TestWorld itself compares sleeping with polling.
std::size_t shake(const Files& files, std::uint64_t seed) {
  TestWorld sim{game_of(files), seed};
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
  return transitions;
}

TEST(RandomMachines, StayLegalAndBalancedAndSleepAsTheyPoll) {
  const char* wanted = std::getenv("STATECAST_SEEDS");
  const std::uint64_t seeds = wanted == nullptr ? 30 : std::stoull(wanted);
  std::size_t transitions = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const Files files = random_game(seed);
    try {
      transitions += shake(files, seed);
    } catch (const std::exception& error) {
      FAIL() << "seed " << seed << ": " << error.what() << "\n"
             << files.at("room.yaml") << "\n"
             << files.at("it.yaml");
    }
  }
  EXPECT_GT(transitions, 20 * seeds) << "too few of the machines did anything";
}

}  // namespace
}  // namespace statecast::test
