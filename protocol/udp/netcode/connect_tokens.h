// The connect tokens of one address: their key, and which of them have been used.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "udp/netcode/packet.h"
#include "udp/netcode/token.h"

namespace statecast::netcode {

/// Servers on several threads may share it, so that a token works once among all of them.
class ConnectTokens {
 public:
  ConnectTokens() { randomize(key_); }

  const Key& key() const { return key_; }
  std::uint64_t new_client_id() { return ++last_client_id_; }

  /// Ties a token to the first address that presents it. False for any other address, for a spent
  /// token, and for a new token while `most` are remembered.
  bool present(std::uint64_t client_id, const Address& from, Seconds expires, std::size_t most) {
    const std::scoped_lock lock{mutex_};
    if (!uses_.contains(client_id) && uses_.size() >= most) return false;
    const Use& use = uses_.insert({client_id, {from, expires}}).first->second;
    // The standard would let the same address connect again, but then a recording of the first
    // connection could be played back, and the server would use its nonces twice.
    return !use.is_spent && use.address == from;
  }

  void spend(std::uint64_t client_id) {
    const std::scoped_lock lock{mutex_};
    if (const auto use = uses_.find(client_id); use != uses_.end()) use->second.is_spent = true;
  }

  /// Keeps each token a little longer, since another thread may have read the clock earlier.
  void forget_expired(Seconds now) {
    const std::scoped_lock lock{mutex_};
    std::erase_if(uses_,
                  [&](const auto& entry) { return entry.second.expires + Seconds{1} <= now; });
  }

 private:
  struct Use {
    Address address;
    Seconds expires;
    bool is_spent = false;
  };

  Key key_{};
  std::atomic<std::uint64_t> last_client_id_ = 0;
  std::mutex mutex_;
  std::map<std::uint64_t, Use> uses_;  ///< By client id.
};

}  // namespace statecast::netcode
