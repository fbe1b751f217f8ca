// statecast replay
#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <ranges>

#include "cli/replay_report.h"
#include "cli/service_flags.h"
#include "embedded/lookup.h"
#include "host/serve.h"

namespace statecast::cli {
namespace {

struct ReplayOptions {
  std::string file;
  bool json = false;
  bool wake_everyone = false;

  std::optional<std::string> game;
  std::vector<Override> overrides;
  std::optional<std::string> accept;

  bool info = false;

  bool transitions = false;
  std::vector<std::string> entities;
  std::optional<std::string> from, to;

  bool serve = false;
  std::optional<std::string> at;
  ServiceFlags service;
};

/// A bare number is a tick, and the rest are times as a game's files write them: "12s", "1.5min".
Tick parse_moment(const std::string& option, const std::string& text, const Game& game) {
  const bool is_tick = text.find_first_not_of("0123456789") == std::string::npos;
  try {
    const Word value = parse_value(text, is_tick ? Type::Int : Type::Float, game, {}).front();
    return Tick::from_word(is_tick ? value : game.settings.ticks(Fixed::from_raw(value)));
  } catch (const MachineError&) {
    throw CLI::ValidationError{
        option, fmt::format("\"{}\" is neither a tick nor a time such as 12s", printable(text))};
  }
}

void print_match(const ReplayResult& result, std::string note = "") {
  if (result.recorded_simulation_version < simulation_version) {
    note += fmt::format(" It is from an earlier simulation (version {}, and this is {}).",
                        result.recorded_simulation_version, simulation_version);
  }
  fmt::print("All {} ticks match; hash {}.{}{}\n", result.ticks.number, to_hex(result.hash),
             result.truncated ? " The recording was cut short there." : "", note);
}

void verify(std::istream& file, const ReplayOptions& options, const Vocabulary& vocabulary) {
  const ReplayResult result = replay(file, vocabulary, {.wake_everyone = options.wake_everyone});
  if (options.json) print_json(to_json(result));
  if (!result.ok()) {
    throw Failure{
        fmt::format("{}: {}{}", printable(options.file), result.failure(),
                    result.is_usable()
                        ? "\nIt still plays, and --accept NEW writes it again under today's rules."
                        : "")};
  }
  if (!options.json) print_match(result);
}

/// `record` returns whether it finished. An unfinished file is deleted, or it might pass as a test.
void write_whole(const std::filesystem::path& into,
                 FunctionRef<bool(const RecordingSink&)> record) {
  RecordingFiles accepted{into};
  try {
    if (!record(sink_of(accepted))) std::filesystem::remove(into);
  } catch (const RecordingError&) {
    std::filesystem::remove(into);
    throw;
  }
}

void print_accepted(Tick last, const std::string& into) {
  fmt::print("Wrote today's result, to tick {}, to {}\n", last.number, printable(into));
}

void migrate(std::istream& file, const ReplayOptions& options, const Vocabulary& vocabulary) {
  ReplayResult result;
  write_whole(*options.accept, [&](const RecordingSink& sink) {
    return (result = record_again(file, vocabulary, sink)).is_usable();
  });
  if (options.json) {
    Json json = to_json(result);
    if (result.is_usable()) json["accepted"] = *options.accept;
    print_json(json);
  }
  if (!result.is_usable())
    throw Failure{fmt::format("{}: {}", printable(options.file), result.failure())};
  if (options.json) return;
  result.ok() ? print_match(result) : fmt::print("Accepting a change: {}\n", result.failure());
  if (!result.ok() && result.truncated) fmt::print("The recording was cut short.\n");
  print_accepted(result.last, *options.accept);
}

void compare(std::istream& file, const ReplayOptions& options, const Vocabulary& vocabulary) {
  const RecordingIndex index = read_index(file);
  const Content today =
      load_for_recording(*options.game, index.sources, options.overrides, vocabulary);
  RegressionResult result;
  const auto run = [&](const RecordingSink& sink) {
    return (result = run_regression(file, index, today, vocabulary, {sink})).replay.ok();
  };
  if (options.accept) {
    write_whole(*options.accept, run);
  } else {
    run({});
  }
  const Ticks tick_rate = today.game->settings.tick_rate;
  const bool is_accepted = options.accept && result.replay.ok();
  if (options.json) {
    Json json = to_json(result, tick_rate);
    if (is_accepted) json["accepted"] = *options.accept;
    print_json(json);
  } else if (result.ok()) {
    print_match(result.replay,
                result.from == Tick{}
                    ? ""
                    : fmt::format(" Today's files ran from tick {}.", result.from.number));
  } else if (is_accepted) {
    fmt::print("Accepting a change: {}\n", result.failure(tick_rate));
  }
  if (is_accepted && !options.json) print_accepted(result.last, *options.accept);
  if (result.ok() || is_accepted) return;
  throw Failure{fmt::format("{}: {}", printable(options.file),
                            options.accept ? result.replay.failure() : result.failure(tick_rate))};
}

void print_info(std::istream& file, const ReplayOptions& options, const Vocabulary& vocabulary) {
  const RecordingIndex index = read_index(file);
  Diagnostics ignored;
  const std::optional<Content> content = load_game(index.sources, vocabulary, ignored);
  const Json facts = facts_of(index, content ? content->game.get() : nullptr,
                              std::filesystem::file_size(options.file));
  options.json ? print_json(facts) : print_facts(facts);
  if (!index.damage.empty())
    throw Failure{fmt::format("{}: {}", printable(options.file), index.damage)};
}

void export_transitions(std::istream& file, const ReplayOptions& options,
                        const Vocabulary& vocabulary) {
  const RecordingIndex index = read_index(file);
  if (index.truncated) spdlog::warn("the recording is cut short on tick {}", index.last.number);
  Replayer replayer{file, vocabulary, {.is_explained = [](EntityId) { return true; }}};
  World& world = replayer.world();
  const Tick from =
      options.from ? parse_moment("--from", *options.from, world.game()) : index.first;
  const Tick to = options.to ? parse_moment("--to", *options.to, world.game()) : Tick::never();
  const auto is_wanted = [&](const TakenTransition& taken) {
    return options.entities.empty() || std::ranges::count(options.entities, taken.kind) > 0 ||
           std::ranges::count(options.entities, std::to_string(taken.entity.number)) > 0;
  };
  replayer.seek_near(from, index);
  do {
    replayer.require_in_sync();
    if (world.now() < from) continue;
    for (const TakenTransition& taken : transitions_taken(world)) {
      if (is_wanted(taken)) print_json(to_json(taken, world.game().settings.tick_rate));
    }
  } while (world.now() < to && replayer.step());
  if (replayer.divergence()) spdlog::warn("{}", to_string(*replayer.divergence()));
}

void serve_replay(std::istream& /*file*/, const ReplayOptions& options,
                  const Vocabulary& vocabulary) {
  std::function<Tick(const Game&)> start_at;
  if (options.at) start_at = std::bind_front(parse_moment, "--at", *options.at);
  host::serve_replay(options.service.to_options("Replaying"), options.file, start_at, vocabulary);
}

void replay_file(const ReplayOptions& options, const Vocabulary& vocabulary) {
  const auto mode = options.game          ? compare
                    : options.accept      ? migrate
                    : options.info        ? print_info
                    : options.transitions ? export_transitions
                    : options.serve       ? serve_replay
                                          : verify;
  naming_file(options.file, [&] {
    try {
      std::ifstream file = open_recording(options.file);
      mode(file, options, vocabulary);
    } catch (const RecordingError& error) {
      if (options.json) print_json(to_json(ReplayResult{.error = error.what()}));
      throw;
    }
  });
}

}  // namespace

void add_replay(CLI::App& app, const Vocabulary& vocabulary) {
  const auto [command, options] =
      add_command(app, "replay", "Verify a recording, compare it with today's files, or watch it",
                  replay_file, vocabulary);
  command.add_option("FILE", options.file, "A recording")->required();
  CLI::Option* json = command.add_flag("--json", options.json, "Print the result as JSON");
  std::vector modes{command.add_flag("--wake-everyone", options.wake_everyone,
                                     "Let no entity sleep; no hash may change")};
  // The options that `add` adds need the mode, and the mode excludes every other mode.
  const auto add_mode = [&, &command = command](CLI::Option* mode, const auto& add) {
    for (CLI::Option* other : modes) mode->excludes(other);
    modes.push_back(mode);
    const std::size_t before = command.get_options().size();
    add(command);
    for (CLI::Option* option : command.get_options() | std::views::drop(before)) {
      // An environment variable may have been set for another command.
      if (option->get_envname().empty()) option->needs(mode);
    }
  };

  add_mode(add_option(command, "--game", "GAME", options.game,
                      "Name the first difference that these files make"),
           [&options = options](CLI::App& to) { add_set_option(to, options.overrides); });
  add_mode(command.add_flag("--info", options.info, "Print its facts"), [](CLI::App&) {});
  add_mode(
      command.add_flag("--transitions", options.transitions, "Print its transitions as JSON Lines"),
      [&options = options](CLI::App& to) {
        add_option(to, "--entity", "ID|KIND", options.entities, "Only those of this id or kind")
            ->allow_extra_args(false);
        add_option(to, "--from", "TIME", options.from, "A tick, or a time such as 12s");
        add_option(to, "--to", "TIME", options.to, "The same; it is included");
      });
  add_mode(
      command.add_flag("--serve", options.serve, "Play it to clients, with a scrubber on the page")
          ->excludes(json),
      [&options = options](CLI::App& to) {
        add_option(to, "--at", "TIME", options.at,
                   "Start paused on this tick, or at a time such as 12s");
        add_service_flags(to, options.service);
      });
  CLI::Option* accept =
      add_option(command, "--accept", "FILE", options.accept,
                 "Record the result of today's rules, and of --game, in a new file");
  for (CLI::Option* mode : modes) {
    if (!mode->check_lname("game")) accept->excludes(mode);
  }
}

}  // namespace statecast::cli
