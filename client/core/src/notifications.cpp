#include "notifications.h"

#include <algorithm>

namespace statecast::client {
namespace {

std::uint32_t tick_of(const Notification& notification) {
  return std::visit([](const auto& each) { return each.tick; }, notification);
}

}  // namespace

Event PackedEvent::decode() const {
  Event event{entity, kind, definition->name, tick};
  auto elements = std::span{payload}.subspan(definition->words);
  for (const VariableLayout& field : definition->layouts) {
    auto words = std::span{payload}.subspan(field.first_word);
    if (field.is_collection()) {
      words = elements.first(static_cast<std::size_t>(words.front()) * field.stride);
      elements = elements.subspan(words.size());
    }
    event.values[std::string{field.name}] = field.decode(words);
  }
  return event;
}

void sort_by(std::span<Notification> notifications, std::uint32_t (*key)(const Notification&)) {
  if (!std::ranges::is_sorted(notifications, {}, key))
    std::ranges::stable_sort(notifications, {}, key);
}

void NotificationQueue::add(std::span<Notification> notifications, Validator& validator) {
  if (!validator.require(waiting_.size() + notifications.size() <= most,
                         "too many changes are waiting for the timeline"))
    return;
  sort_by(notifications, tick_of);
  for (Notification& notification : notifications) {
    const auto place = std::ranges::upper_bound(waiting_, tick_of(notification), {}, tick_of);
    waiting_.insert(place, std::move(notification));
  }
}

std::optional<Notification> NotificationQueue::take(double time) {
  if (waiting_.empty() || tick_of(waiting_.front()) > time) return std::nullopt;
  Notification notification = std::move(waiting_.front());
  waiting_.pop_front();
  return notification;
}

}  // namespace statecast::client
