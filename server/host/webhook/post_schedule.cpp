#include "host/webhook/post_schedule.h"

#include <algorithm>

#include "core/limits.h"

namespace statecast::rooms {

PostSchedule::Turn PostSchedule::next(const std::vector<std::string>& waiting, Instant now) {
  std::erase_if(suspects_, [&](const auto& suspect) {
    return !std::ranges::binary_search(waiting, suspect.first);
  });
  if (now < receiver_.due) return {.due = receiver_.due};

  Turn turn;
  const auto first =
      static_cast<std::size_t>(std::ranges::upper_bound(waiting, last_served_) - waiting.begin());
  for (std::size_t i = 0; i < waiting.size() && turn.rooms.size() < limits::host_events_per_post;
       ++i) {
    const std::string& room = waiting[(first + i) % waiting.size()];
    const auto suspect = suspects_.find(room);
    if (suspect == suspects_.end()) {
      turn.rooms.push_back(room);
    } else if (suspect->second.due > now) {
      turn.due = std::min(turn.due, suspect->second.due);
    } else {
      if (turn.rooms.empty()) turn.rooms.push_back(room);
      break;  // Otherwise it has the next turn.
    }
  }
  if (!turn.rooms.empty()) last_served_ = turn.rooms.back();
  return turn;
}

void PostSchedule::note_result(const std::vector<std::string>& rooms, bool succeeded, Instant now) {
  if (succeeded) {
    receiver_ = {};
    for (const std::string& room : rooms) suspects_.erase(room);
    return;
  }
  for (const std::string& room : rooms) suspects_.try_emplace(room);
  Backoff& first = suspects_[rooms.front()];
  if (first.failures == 0) fail(receiver_, now);
  if (rooms.size() == 1) fail(first, now);
}

void PostSchedule::fail(Backoff& backoff, Instant now) const {
  constexpr int most_doublings = 7;
  backoff.due = now + retry_after_ * (1 << std::min(backoff.failures++, most_doublings));
}

}  // namespace statecast::rooms
