#include "notices.h"

#include <algorithm>

#include "frame_error.h"

namespace statecast::client {
namespace {

std::uint32_t tick_of(const Notice& notice) {
  return std::visit([](const auto& each) { return each.tick; }, notice);
}

}  // namespace

void NoticeQueue::add(std::span<Notice> notices) {
  require(waiting_.size() + notices.size() <= most,
          "too many changes are waiting for the timeline");
  if (!std::ranges::is_sorted(notices, {}, tick_of)) std::ranges::stable_sort(notices, {}, tick_of);
  for (Notice& notice : notices) {
    const auto place = std::ranges::upper_bound(waiting_, tick_of(notice), {}, tick_of);
    waiting_.insert(place, std::move(notice));
  }
}

std::optional<Notice> NoticeQueue::take(double time) {
  if (waiting_.empty() || tick_of(waiting_.front()) > time) return std::nullopt;
  Notice notice = std::move(waiting_.front());
  waiting_.pop_front();
  return notice;
}

}  // namespace statecast::client
