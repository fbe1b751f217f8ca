// statecast simulate
#include <fmt/format.h>

#include <ctime>
#include <map>

#include "cli/command.h"
#include "host/rooms/step_logger.h"
#include "recording/files.h"
#include "room/host_bridge.h"
#include "world/bots.h"

namespace statecast::cli {
namespace {

struct SimulateOptions {
  std::string game;
  std::vector<Override> overrides;
  WorldOptions world;
  Ticks ticks = 0;
  Ticks warmup = 0;
  Word bots = 0;
  std::optional<std::string> record;
  bool json = false;
  Hosting hosting;
};

/// What a run of ticks did, and the CPU time that it took.
struct Measure {
  Ticks ticks = 0;
  std::size_t transitions = 0;
  std::clock_t cpu_time = 0;
  std::map<std::clock_t, Ticks> ticks_by_time;

  void add(const Changes& changes, std::clock_t time) {
    ++ticks;
    transitions += changes.transitions;
    cpu_time += time;
    ++ticks_by_time[time];
  }

  Json to_json() const {
    const auto seconds = [](std::clock_t time) {
      return static_cast<double>(time) / CLOCKS_PER_SEC;
    };
    std::clock_t slow_tick = 0;
    Ticks faster = 0;
    for (const auto& [time, count] : ticks_by_time) {
      if (100 * faster < 99 * ticks) slow_tick = time;
      faster += count;
    }
    return {{"ticks", ticks},
            {"cpu_seconds", seconds(cpu_time)},
            {"p99_tick_seconds", seconds(slow_tick)},
            {"transitions", transitions}};
  }
};

/// For each kind, how many entities are in each leaf state.
Json census(const World& world) {
  Json kinds = Json::object();
  for (const Kind& kind : world.game().kinds) {
    std::vector<std::size_t> counts(kind.behaviour.states.size());
    for (const EntityIndex index : world.population().of_kind(kind.id)) {
      world.inspect(world.population()[index]).states().each([&](StateId id, const State&) {
        ++counts[index_of(id)];
      });
    }
    Json& states = kinds[kind.name.text] = Json::object();
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const State& state = kind.behaviour.states[i];
      if (state.is_leaf())
        states[state.name] = states.value(state.name, std::size_t{0}) + counts[i];
    }
  }
  return kinds;
}

void simulate(const SimulateOptions& options, const Vocabulary& vocabulary) {
  if (options.warmup > options.ticks)
    throw CLI::ValidationError{"--warmup", "it is part of --ticks, so it cannot be more"};
  const Content content = load_whole_game(options.game, options.overrides, vocabulary);
  if (options.bots > 0 && !content.game->players)
    throw Failure{"the game has no \"players\", so it can have no bots"};

  World world{*content.game, options.world};
  StepLogger logger{world};
  std::optional<RecordingFiles> files;
  std::optional<Recorder> recorder;
  if (options.record)
    recorder.emplace(sink_of(files.emplace(*options.record)), content.sources, world);
  Bots bots{world, options.bots, options.world.seed};
  const HostBridge bridge{world, content.game, options.hosting};
  std::vector<Command> commands;
  const auto run_until = [&](Ticks last) {
    Measure measure;
    for (std::clock_t last_time = std::clock(); world.now().number < last;) {
      const std::span<const Command> of_bots = bots.next_commands();
      commands.assign(of_bots.begin(), of_bots.end());
      bridge.collect(commands);
      const auto began = std::chrono::steady_clock::now();
      world.step(commands);
      if (recorder) recorder->record(commands, std::chrono::steady_clock::now() - began);
      logger.log_changes();
      bridge.report();
      const std::clock_t time = std::clock();
      measure.add(world.changes(), time - std::exchange(last_time, time));
    }
    return measure;
  };
  const std::size_t at_start = world.changes().transitions;
  const Measure warmup = run_until(options.warmup);
  const Measure measured = run_until(options.ticks);
  bridge.report_end(false);
  if (recorder) recorder->finish();

  const std::size_t transitions = at_start + warmup.transitions + measured.transitions;
  const std::string hash = to_hex(world.changes().hash);
  if (!options.json) {
    fmt::print("{} ticks, {} entities, {} transitions, hash {}\n", options.ticks,
               world.population().size(), transitions, hash);
    return;
  }
  print_json({{"ticks", options.ticks},
              {"entities", world.population().size()},
              {"transitions", transitions},
              {"hash", hash},
              {"measured", measured.to_json()},
              {"states", census(world)}});
}

}  // namespace

void add_simulate(CLI::App& app, const Vocabulary& vocabulary, const Hosting& hosting) {
  const auto [command, options] = add_command(
      app, "simulate", "Run a game with no network, as fast as it will go", simulate, vocabulary);
  options.hosting = hosting;
  command.add_option("GAME", options.game, "A folder with a game.yaml")->required();
  command.add_option("--ticks", options.ticks, "How many to run")
      ->required()
      ->transform(decimal(0, INT32_MAX));
  command.add_option("--warmup", options.warmup, "How many of them to leave out of \"measured\"")
      ->transform(decimal(0, INT32_MAX));
  command.add_option("--bots", options.bots, "Players that play at random")
      ->transform(decimal(0, limits::connections));
  add_log_options(command);
  add_seed_option(command, options.world.seed);
  add_set_option(command, options.overrides);
  add_trace_option(command, options.world.traced);
  add_option(command, "--record", "FILE", options.record, "A new file to record to");
  command.add_flag("--wake-everyone", options.world.wake_everyone,
                   "Let no entity sleep; the hash must not change");
  command.add_flag("--json", options.json, "Print the result as JSON");
}

}  // namespace statecast::cli
