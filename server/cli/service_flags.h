// The flags that `serve` and `replay --serve` share, and what both print as they start.
#pragma once

#include "cli/command.h"
#include "host/service.h"

namespace statecast::cli {

/// The secret itself is never a flag, since every user of the machine could read it.
CLI::Option* add_secret_option(CLI::App& command, std::optional<std::string>& file);
/// From the file, or else from STATECAST_SECRET. Throws if it cannot be read or is too short.
std::optional<access::Secret> find_secret(const std::optional<std::string>& file);

struct ServiceFlags {
  /// Reads the secret, and has the service print its links after `verb`. Throws Failure.
  host::ServiceOptions to_options(const char* verb) const;

  host::ServiceOptions options;
  std::optional<std::string> secret_file;
};

void add_service_flags(CLI::App& command, ServiceFlags& flags);

}  // namespace statecast::cli
