#include "model/event.h"

#include "document/diagnostics.h"

namespace statecast {
namespace {

/// The words of a field's elements. The count is clamped, since a recording may be damaged.
std::size_t element_words(const PayloadField& field, std::span<const Word> payload) {
  if (!field.type.is_collection() || field.word >= payload.size()) return 0;
  return index_of(std::clamp<Word>(payload[field.word], 0, field.type.capacity)) *
         field.type.stride();
}

}  // namespace

std::size_t payload_size(std::span<const PayloadField> fields, std::span<const Word> payload) {
  std::size_t size = words_of(fields);
  for (const PayloadField& field : fields) size += element_words(field, payload);
  return size;
}

std::vector<Word> field_value(std::span<const PayloadField> fields, const PayloadField& field,
                              std::span<const Word> payload) {
  std::size_t first = field.word;
  std::vector<Word> value(field.type.words());
  if (field.type.is_collection()) {
    first = words_of(fields);
    for (const PayloadField& earlier : fields)
      first += earlier.word < field.word ? element_words(earlier, payload) : 0;
    value.resize(element_words(field, payload));
  }
  for (std::size_t i = 0; i < value.size() && first + i < payload.size(); ++i)
    value[i] = payload[first + i];
  return value;
}

std::vector<Word> pack_payload(std::span<const PayloadField> fields,
                               FunctionRef<std::vector<Word>(const PayloadField&)> value_of) {
  std::vector<Word> words(words_of(fields));
  for (const PayloadField& field : fields) {
    const std::vector<Word> value = value_of(field);
    if (field.type.is_collection()) {
      words[field.word] = static_cast<Word>(value.size() / field.type.stride());
      words.insert(words.end(), value.begin(), value.end());
    } else {
      std::ranges::copy(value, &words[field.word]);
    }
  }
  return words;
}

Payload default_payload(std::span<const PayloadField> fields) {
  return payload_of(pack_payload(fields, [](const PayloadField& field) { return field.initial; }));
}

Payload payload_of(std::span<const Word> words) {
  Payload payload;
  payload.grow(words.size());
  std::ranges::copy(words, payload.begin());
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
