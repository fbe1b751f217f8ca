// The little of etcd's version 3 that a cluster needs, by way of its HTTP gateway.
#pragma once

#include <atomic>
#include <mutex>
#include <stop_token>

#include "net/http/json.h"
#include "net/http/poster.h"

namespace statecast::cluster {

using LeaseId = std::int64_t;
using Revision = std::int64_t;

/// There was no answer, or a refusal. A change that was asked for may have been made all the same.
class EtcdError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Entry {
  std::string key;
  std::optional<std::string> value;  ///< Empty if it has been deleted.
  Revision created = 0;
  LeaseId lease = 0;
};

/// If all its conditions hold, it makes all its changes.
class Transaction {
 public:
  /// A key that does not exist was created on revision 0.
  Transaction& if_created(const std::string& key, Revision revision);
  Transaction& if_exists(const std::string& key);

  Transaction& put(const std::string& key, const std::string& value, LeaseId lease = 0);
  Transaction& erase(const std::string& key);
  /// It has conditions of its own.
  Transaction& nest(const Transaction& inner);
  /// Reads a key afterwards, whether the conditions held or not.
  Transaction& get(const std::string& key);

 private:
  friend class Etcd;
  Json json_ = Json::object();
};

/// Every call blocks, may come from any thread, and throws EtcdError.
class Etcd {
 public:
  struct Options {
    std::vector<std::string> urls;  ///< Of its members. When one fails, the next is tried.
    http::TlsFiles tls;
  };
  struct Result {
    bool succeeded = false;
    Revision revision = 0;
    std::vector<Entry> entries;
  };
  struct Grant {
    LeaseId lease = 0;
    std::chrono::seconds time{};  ///< From some moment after the call began. None if it is dead.
  };

  explicit Etcd(Options options) : options_(std::move(options)) {}

  Grant grant(std::chrono::seconds time);
  Grant renew(LeaseId lease);
  void revoke(LeaseId lease);

  Result commit(const Transaction& transaction);
  Result list(const std::string& prefix);
  /// Passes on the changes after a revision. Those of one revision come together. It returns when
  /// it is stopped, and from time to time, as a dead connection looks just like a quiet one.
  void watch(const std::string& prefix, Revision after,
             const std::function<void(std::vector<Entry>)>& on_changes,
             const std::stop_token& stop);

 private:
  Json call(const std::string& route, const Json& request, std::chrono::milliseconds timeout);
  std::string url_of(std::size_t turn, const std::string& route) const;

  Options options_;
  std::atomic<std::size_t> turn_ = 0;  ///< Rises each time that a member fails.
  std::mutex mutex_;
  std::vector<std::unique_ptr<http::Poster>> idle_;
};

}  // namespace statecast::cluster
