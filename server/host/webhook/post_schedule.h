// Decides whose events the webhook posts next, and when. It reads no clock itself.
#pragma once

#include <chrono>
#include <map>
#include <string>
#include <vector>

namespace statecast::rooms {

/// Rooms share posts, and take turns to be in them. When a post fails, each of its rooms is tried
/// alone until it succeeds, so an event that crashes the receiver holds up only its own room.
class PostSchedule {
 public:
  using Instant = std::chrono::steady_clock::time_point;

  /// The delay doubles with each failure in a row, up to 128 times `retry_after`.
  explicit PostSchedule(std::chrono::milliseconds retry_after) : retry_after_(retry_after) {}

  struct Turn {
    std::vector<std::string> rooms;  ///< Empty if no post is due.
    Instant due = Instant::max();    ///< If none is: when one of these rooms will be.
  };
  /// `waiting` are the rooms that have events, in order.
  Turn next(const std::vector<std::string>& waiting, Instant now);
  void note_result(const std::vector<std::string>& rooms, bool succeeded, Instant now);

 private:
  struct Backoff {
    int failures = 0;
    Instant due;
  };
  void fail(Backoff& backoff, Instant now) const;

  std::chrono::milliseconds retry_after_;
  Backoff receiver_;  ///< For failures that no one room is known to cause.
  std::map<std::string, Backoff> suspects_;
  std::string last_served_;
};

}  // namespace statecast::rooms
