#include "model/event.h"

#include "document/diagnostics.h"

namespace statecast {

Payload default_payload(std::span<const PayloadField> fields) {
  std::vector<Word> words;
  for (const PayloadField& field : fields)
    words.insert(words.end(), field.initial.begin(), field.initial.end());
  return payload_of(words);
}

Payload payload_of(std::span<const Word> words) {
  Payload payload{};
  std::copy_n(words.begin(), std::min(words.size(), payload.size()), payload.begin());
  return payload;
}

std::optional<EventId> EventTable::add(std::string_view name) {
  EventId id = EventId::Any;
  for (std::size_t end = 0; end < name.size();) {
    end = std::min(name.find('.', end + 1), name.size());
    const std::string start{name.substr(0, end)};
    if (!ids_.contains(start)) {
      if (entries_.size() >= limits::events) return std::nullopt;
      ids_[start] = static_cast<EventId>(entries_.size());
      entries_.push_back({Name{start}, id});
    }
    id = ids_[start];
  }
  return id;
}

EventId EventTable::closest(std::string_view name) const {
  for (;; name = name.substr(0, name.rfind('.'))) {
    if (const auto known = ids_.find(name); known != ids_.end()) return known->second;
    if (name.find('.') == std::string_view::npos) return EventId::Any;
  }
}

std::vector<std::string> EventTable::names() const {
  return names_of(entries().subspan(1), [](const Entry& entry) { return entry.name.text; });
}

std::span<const PayloadField> EventTable::payload(EventId event) const {
  while (event != EventId::Any && (*this)[event].payload.empty()) event = (*this)[event].parent;
  return (*this)[event].payload;
}

}  // namespace statecast
