// A client for the parts of etcd's version 3 API that a cluster needs, over the HTTP gateway.
#pragma once

#include <atomic>
#include <mutex>
#include <stop_token>

#include "net/http/json.h"
#include "net/http/post_client.h"

namespace statecast::cluster {

using LeaseId = std::int64_t;
using Revision = std::int64_t;

/// etcd refused, or did not answer. A requested change may have been made all the same.
class EtcdError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// etcd answered, and the answer was an error. The message has the remedy, if one is known.
class EtcdRefusal : public EtcdError {
 public:
  using EtcdError::EtcdError;
};

struct Entry {
  std::string key;
  std::optional<std::string> value;  ///< Empty if it has been deleted.
  Revision created = 0;
  LeaseId lease = 0;
  Revision modified = 0;  ///< Or deleted.
};

/// If all its conditions hold, it makes all its changes.
class Transaction {
 public:
  /// A key that does not exist was created on revision 0.
  Transaction& if_created(const std::string& key, Revision revision);
  Transaction& if_exists(const std::string& key);

  Transaction& put(const std::string& key, const std::string& value, LeaseId lease = 0);
  Transaction& erase(const std::string& key);
  /// `inner` has conditions of its own.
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
    std::vector<std::string> urls;  ///< Of etcd's members. When a member fails, the next is tried.
    http::TlsFiles tls;
  };
  struct Result {
    bool succeeded = false;
    Revision revision = 0;
    std::vector<Entry> entries;
  };
  struct Grant {
    LeaseId lease = 0;
    std::chrono::seconds time{};  ///< Time to live, counted from during the call. 0 if it expired.
  };

  explicit Etcd(Options options) : options_(std::move(options)) {}

  Grant grant(std::chrono::seconds time);
  Grant renew(LeaseId lease);
  void revoke(LeaseId lease);

  Result commit(const Transaction& transaction);
  Result list(const std::string& prefix);
  /// Passes on the changes after a revision, a whole revision at a time. Returns when stopped, and
  /// also once a minute, since a dead connection looks like a quiet connection.
  void watch(const std::string& prefix, Revision after,
             const std::function<void(std::vector<Entry>)>& on_changes,
             const std::stop_token& stop);

 private:
  Json call(const std::string& route, const Json& request, std::chrono::milliseconds timeout);
  std::string url_of(std::size_t turn, const std::string& route) const;

  Options options_;
  std::atomic<std::size_t> turn_ = 0;  ///< Picks the member. Rises each time that a member fails.
  std::mutex mutex_;
  std::vector<std::unique_ptr<http::PostClient>> idle_;
};

}  // namespace statecast::cluster
