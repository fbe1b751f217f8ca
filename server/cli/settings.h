// Takes a command's flags from a file or from the environment. The command line overrides the
// environment, which overrides the file.
#pragma once

#include "cli/command.h"

namespace statecast::cli {

/// Adds `--config FILE`, a YAML map in which `max_rooms` stands for `--max-rooms`. Call it before
/// adding any other option.
void add_config_option(CLI::App& command);

/// Lets STATECAST_MAX_ROOMS stand for `--max-rooms`. Call it after adding every option.
void add_environment_names(CLI::App& command);

}  // namespace statecast::cli
