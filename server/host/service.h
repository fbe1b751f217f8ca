// Rooms on the network, with their page, their door and their inspector: what `serve` and
// `replay --serve` have in common.
#pragma once

#include "cli/shell.h"
#include "host/admin/access.h"
#include "host/rooms/cluster.h"
#include "host/secret_file.h"
#include "net/auth/join_handler.h"
#include "net/server.h"

namespace statecast::cli {

struct ServiceOptions {
  net::ServerOptions server;
  rooms::RoomsOptions rooms;
  std::optional<std::string> admin_token;
  std::optional<std::string> secret_file;
  bool allow_anyone = false;
  std::string public_url;  ///< Empty unless it is given.
  bool is_replay = false;
};

void add_service_options(CLI::App& command, ServiceOptions& options);

/// Throws Failure if it cannot be read, or does not go with the other options.
std::optional<access::Secret> secret_of(const ServiceOptions& options);

class Service {
 public:
  /// Listens. The vocabulary must outlive it, and so must whatever its rooms use.
  Service(ServiceOptions options, std::optional<access::Secret> secret,
          std::shared_ptr<const Content> game, const Vocabulary& vocabulary);

  rooms::Rooms& rooms() { return rooms_; }
  net::Server& server() { return server_; }

  /// Prints its links, as in "Serving keep on …", and serves until a signal. By then every room
  /// has closed its files.
  void run(rooms::Cluster& cluster, const std::function<void()>& before_tick = [] {});

 private:
  void watch_rooms();
  void announce();
  void announce_inspector();

  ServiceOptions options_;
  std::optional<access::Secret> secret_;
  std::string token_;
  std::optional<SecretFile> link_file_;
  admin::Access admins_;
  net::Server server_;
  access::Tickets tickets_;
  rooms::Rooms rooms_;
};

}  // namespace statecast::cli
