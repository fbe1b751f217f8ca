// A real etcd of a test's own, on loopback.
#pragma once

#include <fmt/format.h>

#include "host/cluster/etcd.h"
#include "support/loopback.h"
#include "support/process.h"

namespace statecast::test {

class EtcdServer {
 public:
  explicit EtcdServer(std::string flags = "") : flags_(std::move(flags)) {
    // Another test may take a port between our finding it free and etcd's binding it.
    for (int tries = 0; tries < 3 && !start(); ++tries) continue;
    if (!process_) throw std::runtime_error{"etcd did not start: " + folder_.read("log")};
  }

  const std::string& url() const { return url_; }
  void signal(int number) const { process_->signal(number); }

  /// Empty if there is no such key.
  std::string get(const std::string& key) const {
    const auto found = cluster::Etcd{{{url_}}}.commit(cluster::Transaction{}.get(key)).entries;
    return found.empty() ? "" : *found.front().value;
  }

 private:
  bool start() {
    url_ = net::DeadPort{}.url();
    for (const char* name : {"data", "log"}) std::filesystem::remove_all(folder_.path(name));
    process_.emplace(fmt::format(
        "etcd --data-dir {0} --listen-client-urls {1} --advertise-client-urls {1} "
        "--listen-peer-urls {2} --initial-advertise-peer-urls {2} --initial-cluster default={2} "
        "--heartbeat-interval 20 --election-timeout 200 --unsafe-no-fsync {4} >{3} 2>&1",
        folder_.quoted("data"), url_, net::DeadPort{}.url(), folder_.quoted("log"), flags_));
    const auto has_logged = [this](const char* text) {
      return folder_.read("log").find(text) != std::string::npos;
    };
    net::eventually([&] { return has_logged("serving") || has_logged("already in use"); });
    if (!has_logged("serving")) process_.reset();
    return process_.has_value();
  }

  std::string flags_;
  Scratch folder_;
  std::string url_;
  std::optional<Process> process_;
};

}  // namespace statecast::test
