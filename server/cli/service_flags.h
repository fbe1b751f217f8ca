// Where the secret comes from. It is never a flag, which every user of the machine could read.
#pragma once

#include "cli/shell.h"
#include "net/auth/token.h"

namespace statecast::cli {

CLI::Option* add_secret_option(CLI::App& command, std::optional<std::string>& file);

/// From the file, or else from STATECAST_SECRET. Throws if it cannot be read or is too short.
std::optional<access::Secret> find_secret(const std::optional<std::string>& file);

}  // namespace statecast::cli
