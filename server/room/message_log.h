// What became of a client's messages. It outlasts a connection, so that a client that resumes
// learns which messages to send again, and misses no refusal.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/limits.h"

namespace statecast {

class MessageLog {
 public:
  struct Refusal {
    std::uint32_t number = 0;  ///< Of the message, counted from 1.
    std::string name;
    std::string reason;
  };
  /// For a frame. The refusals last until the log next changes.
  struct Report {
    std::uint32_t messages_read = 0;  ///< Zero if the client knows already.
    std::span<const Refusal> refusals;
  };

  void accept() { ++read_; }
  void refuse(std::string name, std::string reason) {
    if (refusals_.size() == limits::unconfirmed_messages) refusals_.erase(refusals_.begin());
    refusals_.push_back({++read_, std::move(name), std::move(reason)});
  }

  /// For a message that it had accepted. Call it only before the last report.
  void refuse_late(std::string name, std::string reason) {
    refusals_.push_back({read_ + 1, std::move(name), std::move(reason)});
  }
  /// Has the next report repeat everything, since the last connection may have lost some.
  void restart() { reported_ = 0; }
  bool has_news() const {
    return reported_ != read_ || (!refusals_.empty() && refusals_.back().number > read_);
  }
  Report take_report() {
    if (!has_news()) return {};
    const auto first =
        std::ranges::upper_bound(refusals_, std::exchange(reported_, read_), {}, &Refusal::number);
    return {read_, {first, refusals_.end()}};
  }

 private:
  std::uint32_t read_ = 0;
  std::uint32_t reported_ = 0;
  std::vector<Refusal> refusals_;
};

}  // namespace statecast
