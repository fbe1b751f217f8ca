// The commands of statecast-client. Each returns the program's exit status.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "statecast/session.h"

namespace statecast::client {

struct CommandOptions {
  std::string url;
  Options client;
  std::string guests;  ///< The path of a `GuestFile`.
};

struct WatchOptions : CommandOptions {
  std::optional<double> seconds;
};

struct BotsOptions : CommandOptions {
  int count = 1;
  double seconds = 10;
  double warmup = 0;  ///< Seconds of play before the measurement starts.
  /// A file with a token on each line, since each bot needs its own.
  std::string tokens;
  std::uint64_t seed = 1;
  bool json = false;
};

int print_rooms(const CommandOptions& options);
int watch(const WatchOptions& options);
int run_bots(const BotsOptions& options);

}  // namespace statecast::client
