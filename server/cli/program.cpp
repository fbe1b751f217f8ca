#include <fmt/format.h>

#include "cli/command.h"
#include "recording/blocks.h"
#include "statecast/server.h"
#include "system/memory_limit.h"
#include "wire/codec.h"

namespace statecast {
namespace {

constexpr int failed = 1;
constexpr int wrong_usage = 2;

void refuse_unknown_command(const CLI::App& app, std::string_view word) {
  const auto known = names_of(app.get_subcommands({}), &CLI::App::get_name);
  if (word.starts_with('-') || std::ranges::find(known, word) != known.end()) return;
  throw CLI::ValidationError{
      printable(fmt::format("no command named \"{}\"{}", word, suggest(word, known)))};
}

int run_command(CLI::App& app, int argc, const char* const* argv) {
  try {
    if (argc > 1) refuse_unknown_command(app, argv[1]);
    app.parse(argc, argv);
    return 0;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : wrong_usage;
  } catch (const std::bad_alloc&) {
    cli::print_error(fmt::format("statecast: out of memory; this process may have {} MB",
                                 memory_limit() / 1'000'000));
    return failed;
  } catch (const std::exception& error) {
    if (*error.what() != '\0') cli::print_error(fmt::format("statecast: {}", error.what()));
    return failed;
  }
}

}  // namespace

int run_program(int argc, const char* const* argv, const Vocabulary& vocabulary,
                const Hosting& hosting) {
  cli::start_logging();
  CLI::App app{"An authoritative state-machine server for games."};
  app.set_version_flag(
      "--version", fmt::format("statecast {} (protocol {}, recording format {}, simulation {})",
                               STATECAST_VERSION, wire::protocol_version, recording_format_version,
                               simulation_version));
  app.require_subcommand(1);
  cli::add_serve(app, vocabulary, hosting);
  cli::add_token(app, vocabulary);
  cli::add_repost(app, vocabulary);
  cli::add_simulate(app, vocabulary, hosting);
  cli::add_replay(app, vocabulary);
  cli::add_test(app, vocabulary);
  cli::add_new(app, vocabulary);
  cli::add_check(app, vocabulary);
  cli::add_step(app, vocabulary);
  cli::add_graph(app, vocabulary);
  cli::add_types(app, vocabulary);
  cli::add_import(app, vocabulary);
  cli::add_schema(app, vocabulary);

  const int status = run_command(app, argc, argv);
  cli::flush_log();
  return status;
}

}  // namespace statecast
