// Writes the core's values as records, which ../src/records.ts reads. A record is a row of doubles.
#pragma once

#include <forward_list>
#include <set>

#include "statecast/rooms.h"
#include "statecast/session.h"

namespace statecast::client {

class RecordWriter {
 public:
  /// Replaces the last record, and returns the new one's address.
  const double* write(const auto&... items) {
    numbers_.clear();
    texts_.clear();
    add_all(items...);
    return numbers_.data();
  }

 private:
  void add_all(const auto&... items) { (add(items), ...); }

  template <typename Number>
    requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
  void add(Number number) {
    numbers_.push_back(static_cast<double>(number));
  }
  void add(Seconds time) { add(time.count()); }
  /// A name lasts at least until the game is reloaded, so the reader may cache it by its address.
  void add(std::string_view name) { add_block(name); }
  void add(const std::string& text) { add_block(texts_.emplace_front(text)); }
  /// An address and a count of items.
  void add_block(const auto& items) {
    add_all(reinterpret_cast<std::uintptr_t>(items.data()), items.size());
  }

  /// Whether it is there, and then the item.
  template <typename Item>
  void add(const Item* item) {
    add(item != nullptr);
    if (item != nullptr) add(*item);
  }
  template <typename Item>
  void add(const std::optional<Item>& item) {
    add(item ? &*item : nullptr);
  }
  /// The count, and then each item.
  template <std::ranges::sized_range Items>
  void add(const Items& items) {
    add(std::size(items));
    for (const auto& item : items) add(item);
  }
  template <typename First, typename Second>
  void add(const std::pair<First, Second>& pair) {
    add_all(pair.first, pair.second);
  }
  /// The alternative's index, and then its value.
  template <typename... Alternatives>
  void add(const std::variant<Alternatives...>& variant) {
    add(variant.index());
    std::visit([this](const auto& each) { this->add(each); }, variant);
  }

  void add(const Vector& vector);
  void add(const ActiveState& state);
  void add(const ClipSample& clip);
  void add(const LayerMask& mask);
  void add(const LayerSample& layer);
  void add(const Sample& sample);
  void add(const FieldInfo& field);
  void add(const TableInfo& table);
  void add(const MessageInfo& message);
  void add(const ControlInfo& control);
  void add(const StateInfo& state);
  void add(const LookInfo& look);
  void add(const KindInfo& kind);
  void add(const BlockerInfo& blocker);
  void add(const LevelInfo& level);
  void add(const GameInfo& game);
  void add(const Closure& closure);
  void add(const Request& request);
  void add(const RoomInfo& room);

  std::vector<double> numbers_;
  std::forward_list<std::string> texts_;
  std::set<const LayerMask*> written_masks_;
};

}  // namespace statecast::client
