// Reusable memory for a connection's read or write handlers. Asio itself caches only two blocks for
// a whole thread, whereas each client has one or two operations pending.
#pragma once

#include <memory_resource>
#include <vector>

namespace statecast::net {

/// It keeps one block, and falls back to the heap while that block is in use.
class HandlerMemory final : public std::pmr::memory_resource {
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    if (is_lent_ || alignment > alignof(Unit)) return heap().allocate(bytes, alignment);
    if (block_.size() * sizeof(Unit) < bytes) block_.resize(bytes / sizeof(Unit) + 1);
    is_lent_ = true;
    return block_.data();
  }
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    if (block != block_.data()) return heap().deallocate(block, bytes, alignment);
    is_lent_ = false;
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  static memory_resource& heap() { return *std::pmr::new_delete_resource(); }

  using Unit = std::max_align_t;
  std::vector<Unit> block_;
  bool is_lent_ = false;
};

}  // namespace statecast::net
