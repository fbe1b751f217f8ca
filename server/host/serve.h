// The settings of `statecast serve`, and their flags.
#pragma once

#include "cli/service.h"
#include "host/cluster/node.h"

namespace statecast::cli {

struct ServeOptions {
  std::optional<std::string> game;
  std::vector<Override> overrides;
  // Of the main room.
  std::optional<std::uint64_t> seed;
  std::vector<EntityId> traced;

  bool watch = false;
  ServiceOptions service;

  std::string data = "recordings";
  std::optional<std::string> record;
  bool no_record = false;
  std::uint64_t record_limit = 256'000'000;
  std::optional<std::size_t> record_keep;
  std::optional<std::string> resume;

  std::optional<std::string> webhook;
  cluster::NodeOptions node;  ///< With no URL of etcd, there is no cluster.
  Hosting hosting;
};

void add_serve_options(CLI::App& command, ServeOptions& options);

}  // namespace statecast::cli
