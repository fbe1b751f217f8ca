#include "net/auth/limit_log.h"

#include <spdlog/spdlog.h>

namespace statecast::access {
namespace {

constexpr std::size_t addresses_per_minute = 10;

}  // namespace

void LimitLog::note(std::string_view source, Instant now) {
  if (now >= forget_at_) {
    named_.clear();
    forget_at_ = now + std::chrono::minutes{1};
  }
  if (named_.size() == addresses_per_minute || !named_.emplace(source).second) return;
  spdlog::warn("address {} has met the limit of {}; if it is a proxy, name it with --trusted-proxy",
               source.empty() ? "loopback" : source, limit_);
}

}  // namespace statecast::access
