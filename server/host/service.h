// Puts rooms on the network: one port for clients, the game page, joining and the admin API.
#pragma once

#include "host/admin/access.h"
#include "host/editing/game_files.h"
#include "host/rooms/cluster.h"
#include "host/saves/save_service.h"
#include "net/auth/join_handler.h"
#include "net/server.h"

namespace statecast::host {

struct ServiceOptions {
  net::ServerOptions server;
  rooms::RoomsOptions rooms;
  std::vector<net::Gauge> gauges;  ///< More for /metrics.
  std::optional<std::string> admin_token;
  std::optional<access::Secret> secret;
  std::optional<access::Secret> travel_key;
  saves::SaveService* saves = nullptr;  ///< For the admin routes. It must outlive the service.
  editing::GameFiles* files = nullptr;  ///< Likewise.
  bool allow_anyone = false;
  std::string public_url;  ///< Empty unless it is given.
  bool is_replay = false;
  /// Called just before serving starts. `token` is the admin token, whether given or random.
  std::function<void(const Game&, const std::string& url, const std::string& token)> on_ready;
};

class Service {
 public:
  /// Listens. The vocabulary must outlive it, and so must whatever its rooms use.
  Service(ServiceOptions options, std::shared_ptr<const Content> game,
          const Vocabulary& vocabulary);

  rooms::Rooms& rooms() { return rooms_; }
  net::Server& server() { return server_; }

  /// Serves until a signal. It calls `update` on this thread several times a second, and `finish`
  /// once the rooms have closed their files. If a room will not stop, it then ends the process.
  void run(
      rooms::Cluster& cluster, const std::function<void()>& update = [] {},
      const std::function<void()>& finish = [] {});

 private:
  rooms::RoomsOptions rooms_options();
  void watch_rooms();

  ServiceOptions options_;
  std::string token_;
  admin::Access admins_;
  net::Server server_;
  access::Tickets tickets_;
  rooms::ThreadPool tick_threads_;
  rooms::Rooms rooms_;
};

}  // namespace statecast::host
