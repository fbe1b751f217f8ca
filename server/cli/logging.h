// The log, on standard error: as text for people, or as JSON Lines.
#pragma once

#include "cli/command.h"

namespace statecast::cli {

void start_logging();
/// `--log-format` and `--log-level`, which take effect as they are read.
void add_log_options(CLI::App& command);

/// Prints an error or a warning to standard error: as a plain line, or as JSON if the log is.
void print_error(std::string_view text, bool is_error = true);

}  // namespace statecast::cli
