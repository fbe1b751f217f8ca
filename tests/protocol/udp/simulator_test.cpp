// Each seed picks a storm. Once it has passed, every client must have just what the server has.
//
// STATECAST_SEEDS is how many seeds to run, and STATECAST_FIRST_SEED where to start.
#include <gmock/gmock.h>

#include "protocol/udp/udp_room_simulator.h"

namespace statecast::test {
namespace {

#ifdef NDEBUG
constexpr std::uint64_t usual_seeds = 200;
#else
constexpr std::uint64_t usual_seeds = 12;
#endif

constexpr Ticks storm_tick_rate = 20;

const Files meadow{{"game.yaml", R"(
game: meadow
settings: { tick_rate: 20, view_radius: 100 }
level: { width: 30, depth: 30 }
inputs: { move: stick, swing: button }
kinds: { hare: hare.yaml, player: player.yaml }
players: { kind: player, predict: true }
spawn: { kind: hare, at: anywhere, count: 2 })"},
                   {"hare.yaml", R"(
behaviour: hare
variables:
  naps: { type: int, visible_to: all }
  hunger: { type: float, visible_to: all }
states:
  Run:
    do: { wander: { within: 8, speed: 4, wait: 0.2s } }
    rates: { hunger: 1 }
    transitions: { to: Start, after: 0.85s }
  Start: { enter: { emit: squeak }, transitions: { to: Nap, after: 1 tick } }
  Nap:
    enter: { set: { naps: naps + 1 } }
    do: { wait: 'random(0.1s, 0.6s)' }
    transitions: { to: Run, when: done })"},
                   {"player.yaml", R"(
behaviour: player
variables: { swings: { type: int, visible_to: all } }
states:
  Walk:
    do: { move: { direction: input.move, speed: 4 } }
    transitions: { to: Swing, when: input.swing.pressed }
  Swing:
    enter: [{ emit: whoosh }, { set: { swings: swings + 1 } }]
    transitions: { to: Walk, after: 0.2s })"}};

std::uint64_t number_from_environment(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : std::stoull(text);
}

/// One client's share of a storm.
class StressRun {
 public:
  StressRun(UdpRoomSimulator& arena, bool predict)
      : network_(arena.network()),
        way_{.delay = Seconds{0.3 * network_.fraction()},
             .jitter = Seconds{0.1 * network_.fraction()},
             .loss = std::min(0.3, 0.4 * network_.fraction()),
             .duplicates = 0.3 * network_.fraction()},
        contestant_(arena.join(way_, {.predict = predict})),
        dark_from_(2 * network_.fraction()),
        dark_for_(5 * network_.fraction()),
        dark_ways_(static_cast<Ways>(3 * network_.fraction())) {}

  const UdpClient& udp_client() const { return contestant_; }

  void blow(Seconds since_start) {
    const bool is_dark = since_start >= dark_from_ && since_start < dark_from_ + dark_for_;
    contestant_.host.up.loss = is_dark && dark_ways_ != Ways::Down ? 1 : way_.loss;
    contestant_.host.down.loss = is_dark && dark_ways_ != Ways::Up ? 1 : way_.loss;
    if (network_.fraction() < 0.1) {
      const double x = 2 * network_.fraction() - 1;
      contestant_.session.set_stick("move", x, 2 * network_.fraction() - 1);
    }
    contestant_.session.set_button("swing", network_.fraction() < 0.1);
  }

  void heal() { contestant_.host.up = contestant_.host.down = {.delay = Seconds{0.02}}; }

 private:
  enum class Ways : std::uint8_t { Up, Down, Both };

  Network& network_;
  PathConditions way_;
  UdpClient& contestant_;
  Seconds dark_from_;
  Seconds dark_for_;
  Ways dark_ways_;
};

struct Tally {
  std::size_t resumes = 0;
  std::size_t gaps = 0;
  std::size_t happenings = 0;
};

void weather_a_storm(const Content& content, std::uint64_t seed, Tally& tally) {
  UdpRoomSimulator arena{content, seed};
  std::array ordeals{StressRun{arena, true}, StressRun{arena, false}};
  // A client that has never been in has nothing to resume, so blackouts wait for it.
  for (const StressRun& ordeal : ordeals) {
    for (; ordeal.udp_client().id() == 0; arena.run()) ASSERT_LT(arena.now(), 20 * storm_tick_rate);
  }
  const std::array players{ordeals[0].udp_client().id(), ordeals[1].udp_client().id()};
  const Seconds start = arena.network().now();
  for (Ticks tick = 0; tick < 8 * storm_tick_rate; ++tick) {
    for (StressRun& ordeal : ordeals) ordeal.blow(arena.network().now() - start);
    arena.run();
  }

  for (StressRun& ordeal : ordeals) ordeal.heal();
  arena.run(4 * storm_tick_rate);
  for (std::size_t i = 0; i < ordeals.size(); ++i) {
    const UdpClient& udp_client = ordeals[i].udp_client();
    SCOPED_TRACE(i == 0 ? "the client that predicts" : "the client that does not predict");
    ASSERT_EQ(arena.difference(udp_client), "");
    ASSERT_EQ(arena.omission(udp_client), "");
    ASSERT_EQ(udp_client.id(), players[i]);
    ASSERT_EQ(udp_client.session.entities().size(), 4);
    tally.resumes += udp_client.connections - 1;
    tally.gaps += udp_client.connections == 1 ? udp_client.gaps.size() : 0;
    for (const auto& [source, seen] : udp_client.seen) tally.happenings += seen.size();
  }
}

TEST(Simulator, ClientsConvergeAfterAnyStormAndMissNothingOutsideAGap) {
  const std::uint64_t first = number_from_environment("STATECAST_FIRST_SEED", 1);
  const std::uint64_t count = number_from_environment("STATECAST_SEEDS", usual_seeds);
  const std::array games{game_of(meadow), game_of(meadow, {{"send_interval", "3"}})};
  Tally tally;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    SCOPED_TRACE(fmt::format("STATECAST_FIRST_SEED={} STATECAST_SEEDS=1 runs this seed", seed));
    EXPECT_NO_THROW(weather_a_storm(games[seed % games.size()], seed, tally));
  }
  fmt::print("{} seeds: {} entries and events seen, {} resumes, {} gaps without one\n", count,
             tally.happenings, tally.resumes, tally.gaps);
  EXPECT_GT(tally.happenings, 20 * count);
  if (count < 100) return;
  EXPECT_GT(tally.resumes, count / 10);
  EXPECT_GT(tally.gaps, 0);
}

}  // namespace
}  // namespace statecast::test
