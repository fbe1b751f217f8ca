// A queue that reuses its elements, so that they keep their memory from one use to the next.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace statecast::channel {

template <typename Element>
class RingBuffer {
 public:
  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  Element& operator[](std::size_t index) { return slots_[slot_of(index)]; }
  const Element& operator[](std::size_t index) const { return slots_[slot_of(index)]; }
  Element& front() { return slots_[first_]; }
  const Element& front() const { return slots_[first_]; }

  /// Appends an element, which is still as its last use left it.
  Element& extend() {
    if (size_ == slots_.size()) resize(std::max<std::size_t>(2 * size_, 1));
    return (*this)[size_++];
  }

  void pop_front() {
    // An empty queue starts over, so that a short one stays in the same cache lines.
    first_ = --size_ == 0 ? 0 : slot_of(1);
    if (slots_.size() > kept_slots && size_ < slots_.size() / 8) resize(slots_.size() / 2);
  }

 private:
  static constexpr std::size_t kept_slots = 16;

  std::size_t slot_of(std::size_t index) const { return (first_ + index) & (slots_.size() - 1); }

  void resize(std::size_t count) {
    std::vector<Element> slots(count);
    for (std::size_t i = 0; i < size_; ++i) slots[i] = std::move((*this)[i]);
    slots_ = std::move(slots);
    first_ = 0;
  }

  std::vector<Element> slots_;  ///< Their number is a power of two.
  std::size_t first_ = 0;
  std::size_t size_ = 0;
};

}  // namespace statecast::channel
