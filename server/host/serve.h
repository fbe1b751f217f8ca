// The serving process: a live game or a replay, from opening its port until a signal stops it.
#pragma once

#include "host/cluster/node.h"
#include "host/service.h"
#include "host/standalone_node.h"

namespace statecast::host {

struct LiveOptions {
  // Of the main room.
  std::optional<std::uint64_t> seed;
  std::vector<EntityId> traced;

  std::optional<std::string> game;  ///< Its path, which `watch` needs.
  bool watch = false;

  std::string data = "recordings";
  std::optional<std::uint64_t> data_limit;
  std::uint64_t record_limit = 256'000'000;
  std::optional<std::size_t> record_keep;
  StandaloneOptions standalone;
  std::optional<std::string> webhook;
  std::optional<std::string> store;  ///< A PostgreSQL URL. Without it, saves go to SQLite.
  cluster::NodeOptions node;         ///< With no URL of etcd, there is no cluster.
  Hosting hosting;

  bool is_cluster() const { return !node.etcd.urls.empty(); }
};

/// New rooms run `game`. The main room starts from `resumed`, if that is given. Throws
/// std::runtime_error with a message for the operator.
void serve_live(const ServiceOptions& service, const LiveOptions& options,
                const std::shared_ptr<const Content>& game, std::optional<ResumedMain> resumed,
                const Vocabulary& vocabulary);

/// If `start_at` is not empty, the replay starts paused on the tick that it gives.
void serve_replay(ServiceOptions service, const std::filesystem::path& recording,
                  const std::function<Tick(const Game&)>& start_at, const Vocabulary& vocabulary);

}  // namespace statecast::host
