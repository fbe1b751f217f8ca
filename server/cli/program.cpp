#include "cli/program.h"

#include <fmt/format.h>
#include <spdlog/cfg/env.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "cli/shell.h"

namespace statecast {
namespace {

constexpr int failed = 1;
constexpr int wrong_usage = 2;

void log_to_standard_error() {
  const auto sink = std::make_shared<spdlog::sinks::stderr_color_sink_mt>();
  spdlog::set_default_logger(std::make_shared<spdlog::logger>("", sink));
  spdlog::cfg::load_env_levels();
}

void refuse_unknown_command(const CLI::App& app, std::string_view word) {
  std::vector<std::string> known;
  for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  if (word.starts_with('-') || std::ranges::find(known, word) != known.end()) return;
  throw CLI::ValidationError{
      printable(fmt::format("no command named \"{}\"{}", word, suggest(word, known)))};
}

}  // namespace

int run_program(int argc, const char* const* argv, const Vocabulary& vocabulary,
                const Hosting& hosting) {
  log_to_standard_error();
  CLI::App app{"An authoritative state-machine server for games."};
  app.set_version_flag("--version", "statecast " STATECAST_VERSION);
  app.require_subcommand(1);
  cli::add_serve(app, vocabulary, hosting);
  cli::add_token(app, vocabulary);
  cli::add_simulate(app, vocabulary, hosting);
  cli::add_replay(app, vocabulary);
  cli::add_test(app, vocabulary);
  cli::add_new(app, vocabulary);
  cli::add_check(app, vocabulary);
  cli::add_step(app, vocabulary);
  cli::add_graph(app, vocabulary);
  cli::add_import(app, vocabulary);
  cli::add_schema(app, vocabulary);

  try {
    if (argc > 1) refuse_unknown_command(app, argv[1]);
    app.parse(argc, argv);
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : wrong_usage;
  } catch (const std::exception& error) {
    if (*error.what() != '\0') fmt::print(stderr, "statecast: {}\n", error.what());
    return failed;
  }
}

}  // namespace statecast
