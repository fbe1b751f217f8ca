// A stack for loops that keep some of their items, and must not branch on which.
#pragma once

#include <span>
#include <vector>

namespace statecast {

/// Unlike a vector, it makes room without filling it.
template <typename Item>
class ScratchStack {
 public:
  std::size_t size() const { return size_; }
  Item& operator[](std::size_t i) { return items_[i]; }
  /// The items from `first` on, until the stack next grows.
  std::span<Item> from(std::size_t first) { return {items_.data() + first, size_ - first}; }
  void shrink_to(std::size_t size) { size_ = size; }

  /// Pushes `make(each)` for each of `source` that `is_wanted`.
  template <typename Source, typename Make, typename Predicate>
  [[gnu::always_inline]] void push_if(const Source& source, const Make& make,
                                      const Predicate& is_wanted) {
    if (size_ + source.size() > items_.size()) [[unlikely]]
      grow(source.size());
    Item* top = items_.data() + size_;
    for (const auto& each : source) {
      const Item& item = make(each);
      *top = item;
      top += is_wanted(each, item) ? 1 : 0;
    }
    size_ = static_cast<std::size_t>(top - items_.data());
  }

 private:
  [[gnu::cold]] void grow(std::size_t count) { items_.resize(2 * (size_ + count)); }

  std::vector<Item> items_;
  std::size_t size_ = 0;
};

}  // namespace statecast
