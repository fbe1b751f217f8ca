// One room on the network, with its page, its door and its inspector: what `serve` and
// `replay --serve` have in common.
#pragma once

#include "access/door.h"
#include "admin/desk.h"
#include "cli/shell.h"
#include "net/server.h"

namespace statecast::cli {

struct ServiceOptions {
  net::ServerOptions server;
  std::optional<std::string> admin_token;
  std::optional<std::string> secret_file;
  bool allow_anyone = false;
};

void add_service_options(CLI::App& command, ServiceOptions& options);

class Service {
 public:
  struct Parts {
    const World& world;
    Room& room;
    admin::Inspector& inspector;
    /// What the page is served from. It is read anew for each request.
    const std::shared_ptr<const Content>& content;
    bool asks_for_parameters = true;
  };

  /// Listens. The parts must outlive it.
  Service(const ServiceOptions& options, const Parts& parts);

  /// Prints its links, as in "Serving keep on …".
  void announce(std::string_view doing) const;
  /// Until a signal.
  void run() { server_->run(parts_.room); }

 private:
  Parts parts_;
  std::string token_;
  bool is_token_given_;
  std::optional<admin::Desk> desk_;
  std::optional<access::Door> door_;
  std::optional<net::Server> server_;
};

}  // namespace statecast::cli
