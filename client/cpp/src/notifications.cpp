#include "notifications.h"

#include <algorithm>

#include "core/text.h"
#include "frame_error.h"

namespace statecast::client {
namespace {

std::uint32_t tick_of(const Notification& notification) {
  return std::visit([](const auto& each) { return each.tick; }, notification);
}

Value decode_field(VariableType type, const VariableLayout& layout, std::span<const Word> payload) {
  const auto words = payload.subspan(layout.first_word, layout.words);
  switch (type) {
    case VariableType::Float: return to_float(words[0]);
    case VariableType::Int: return words[0];
    case VariableType::Bool:
    case VariableType::Trigger: return words[0] != 0;
    case VariableType::Enum: return layout.choice_named_by(words[0]).value_or("");
    case VariableType::Vector: return to_vector(words);
    case VariableType::Entity: return EntityId::from_word(words[0]).number;
    case VariableType::Text: break;
  }
  return unpack_text(words);
}

}  // namespace

Event PackedEvent::decode() const {
  Event event{entity, kind, definition->name, tick};
  for (std::size_t i = 0; i < definition->fields.size(); ++i) {
    const VariableInfo& field = definition->fields[i];
    event.values.emplace(field.name, decode_field(field.type, definition->layouts[i], payload));
  }
  return event;
}

void NotificationQueue::add(std::span<Notification> notifications) {
  require(waiting_.size() + notifications.size() <= most,
          "too many changes are waiting for the timeline");
  if (!std::ranges::is_sorted(notifications, {}, tick_of))
    std::ranges::stable_sort(notifications, {}, tick_of);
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
