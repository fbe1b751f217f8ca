// What the subcommands have in common. Each subcommand has a file that adds it to the program.
#pragma once

#include <CLI/CLI.hpp>
#include <stdexcept>

#include "content/load.h"
#include "net/http/json.h"
#include "recording/recording_index.h"
#include "runtime/behaviour/explain.h"
#include "statecast/hosting.h"

namespace statecast::cli {

/// Ends the program with status 1. Its message, unless empty, goes to standard error.
class Failure : public std::runtime_error {
 public:
  explicit Failure(const std::string& message = "") : std::runtime_error(message) {}
};

void add_serve(CLI::App& app, const Vocabulary& vocabulary, const Hosting& hosting);
void add_token(CLI::App& app, const Vocabulary& vocabulary);
void add_repost(CLI::App& app, const Vocabulary& vocabulary);
void add_simulate(CLI::App& app, const Vocabulary& vocabulary, const Hosting& hosting);
void add_replay(CLI::App& app, const Vocabulary& vocabulary);
void add_test(CLI::App& app, const Vocabulary& vocabulary);
void add_new(CLI::App& app, const Vocabulary& vocabulary);
void add_check(CLI::App& app, const Vocabulary& vocabulary);
void add_step(CLI::App& app, const Vocabulary& vocabulary);
void add_graph(CLI::App& app, const Vocabulary& vocabulary);
void add_types(CLI::App& app, const Vocabulary& vocabulary);
void add_import(CLI::App& app, const Vocabulary& vocabulary);
void add_schema(CLI::App& app, const Vocabulary& vocabulary);

/// Adds a subcommand whose options live as long as the program does.
template <typename Options>
std::pair<CLI::App&, Options&> add_command(CLI::App& app, const std::string& name,
                                           const std::string& help,
                                           void (*run)(const Options&, const Vocabulary&),
                                           const Vocabulary& vocabulary) {
  const auto options = std::make_shared<Options>();
  CLI::App* command = app.add_subcommand(name, help);
  command->callback([options, run, &vocabulary] { run(*options, vocabulary); });
  return {*command, *options};
}

/// Adds an option that the help shows as `name placeholder`, such as "--data DIR".
CLI::Option* add_option(CLI::App& command, const char* name, const char* placeholder, auto& value,
                        const char* help) {
  return command.add_option(name, value, help)->type_name(placeholder);
}

/// For whole numbers. CLI11 alone would accept "-1" and "0x10", and read "010" as octal.
CLI::Validator decimal(std::uint64_t low, std::uint64_t high);
/// The message never quotes the URL, which may hold a password.
std::string check_url(const std::string& text);
void add_set_option(CLI::App& command, std::vector<Override>& overrides);
template <typename Seed>
void add_seed_option(CLI::App& command, Seed& seed,
                     const char* help = "Picks every random choice; 1 unless given") {
  command.add_option("--seed", seed, help)->transform(decimal(0, UINT64_MAX))->type_name("N");
}
void add_trace_option(CLI::App& command, std::vector<EntityId>& traced);

/// Sends the log to standard error, as text unless `--log-format` asks for JSON Lines.
void start_logging();
/// For a server: from now on, lines are dropped if standard error is not read.
void stop_blocking_on_log();
std::uint64_t dropped_log_lines();
/// Call it before the program ends.
void flush_log();
/// `--log-format` and `--log-level`, which take effect as they are read.
void add_log_options(CLI::App& command);

/// Prints an error or a warning to standard error: as a plain line, or as JSON if the log is.
void print_error(std::string_view text, bool is_error = true);
/// Prints errors and warnings to standard error.
void report(const Diagnostics& diagnostics);
/// Loads a game or one of its files, and reports its diagnostics. Throws Failure if it has errors.
Content load_file(const std::string& path, std::span<const Override> overrides,
                  const Vocabulary& vocabulary);
/// The same, but it also fails if the path is that of a single behaviour or animator.
Content load_whole_game(const std::string& path, std::span<const Override> overrides,
                        const Vocabulary& vocabulary);
/// The same, with the recording's overrides before the given overrides.
Content load_for_recording(const std::string& game, const Sources& recorded,
                           std::span<const Override> overrides, const Vocabulary& vocabulary);

/// Runs `work`, and turns a RecordingError into a Failure that names the file.
template <typename Work>
auto naming_file(const std::string& file, const Work& work) {
  try {
    return work();
  } catch (const RecordingError& error) {
    throw Failure{printable(file + ": " + error.what())};
  }
}

/// Reads one byte more than `limit`, so that the caller can tell. Errors call the file `name`.
std::string read_file(const std::string& path, std::size_t limit, std::string_view name);
/// Throws Failure, and leaves nothing behind, if the file exists or cannot be written.
void write_new_file(const std::filesystem::path& path, std::string_view bytes);

/// An object with the value of each name that was read.
Json values_json(std::span<const TransitionReport::Reading> readings);
/// One line on standard output. Bytes that are not UTF-8 are replaced.
void print_json(const Json& json);
/// Sixteen hex digits: too many for a JSON number.
std::string to_hex(Hash hash);

}  // namespace statecast::cli
