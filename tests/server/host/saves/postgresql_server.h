// A real PostgreSQL of a test's own, on loopback.
#pragma once

#include <fmt/format.h>

#include "host/saves/database.h"
#include "support/loopback.h"
#include "support/process.h"

namespace statecast::test {

class PostgresqlServer {
 public:
  static constexpr const char* password = "not-for-the-log";

  PostgresqlServer() {
    std::filesystem::permissions(folder_.path(), std::filesystem::perms::all);
    folder_.write("password", password);
    if (Process{command("initdb -D data -U game --pwfile password -A password -E UTF8 --no-locale "
                        "--no-sync")}
            .finish() != 0)
      throw std::runtime_error{"initdb failed: " + folder_.read("log")};
    // Another test may take a port between our finding it free and PostgreSQL's binding it.
    for (int tries = 0; tries < 3 && !process_; ++tries) {
      port_ = net::port_of(net::DeadPort{}.url());
      start();
    }
    if (!process_) throw std::runtime_error{"PostgreSQL did not start: " + folder_.read("log")};
  }
  PostgresqlServer(const PostgresqlServer&) = delete;
  PostgresqlServer& operator=(const PostgresqlServer&) = delete;
  ~PostgresqlServer() { stop(); }

  std::string url() const {
    return fmt::format("postgresql://game:{}@127.0.0.1:{}/postgres", password, port_);
  }

  void start() {
    std::filesystem::remove(folder_.path("log"));
    process_.emplace(command(fmt::format("postgres -D data -h 127.0.0.1 -p {} -k '' -F", port_)));
    const auto has_logged = [this](const char* text) {
      return folder_.read("log").find(text) != std::string::npos;
    };
    net::eventually([&] { return has_logged("ready to accept") || has_logged("FATAL:  could"); });
    if (!has_logged("ready to accept")) process_.reset();
  }
  void stop() {
    if (!process_) return;
    process_->signal(SIGINT);
    process_->finish();
    process_.reset();
  }

 private:
  /// Debian keeps the programs off the path, and they refuse to run as root.
  std::string command(const std::string& program) const {
    return fmt::format(
        R"(env -C {} PATH="$(printf %s: /usr/lib/postgresql/*/bin)$PATH" {} {} >{} 2>&1)",
        folder_.quoted(),
        geteuid() == 0 ? "setpriv --reuid nobody --regid nogroup --clear-groups" : "", program,
        folder_.quoted("log"));
  }

  Scratch folder_;
  std::uint16_t port_ = 0;
  std::optional<Process> process_;
};

}  // namespace statecast::test
