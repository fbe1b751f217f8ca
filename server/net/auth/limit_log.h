// Logs the addresses that hit a limit, without letting a flood fill the log.
#pragma once

#include <chrono>
#include <set>
#include <string>
#include <string_view>

namespace statecast::access {

/// In a minute it names each address once, and only the first few addresses.
class LimitLog {
 public:
  using Instant = std::chrono::steady_clock::time_point;

  /// `limit` follows "has met the limit of".
  explicit LimitLog(std::string limit) : limit_(std::move(limit)) {}

  /// `source` is as in a Request.
  void note(std::string_view source, Instant now);

 private:
  std::string limit_;
  std::set<std::string, std::less<>> named_;
  Instant forget_at_;
};

}  // namespace statecast::access
