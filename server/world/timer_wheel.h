// A timer wheel: which entities are due on which tick, at a constant cost for each timer.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "world/entity.h"

namespace statecast {

/// The wheel's owner keeps each entity's true due tick. A replaced timer is not searched for, but
/// dropped when its bucket expires.
class TimerWheel {
 public:
  void reserve(std::size_t timers) {
    chunks_.reserve(timers / Chunk::capacity + std::min<std::size_t>(timers, bucket_count));
  }

  void add(EntityIndex index, Tick due) {
    if (due == Tick::never()) return;
    Bucket& bucket = buckets_[due.number % bucket_count];
    if (bucket.count == Chunk::capacity) bucket = {new_chunk(bucket.first), 0};
    chunks_[bucket.first].entities[bucket.count++] = index;
  }

  /// Call it for every tick. `visit` may meet an entity twice, and must not add.
  template <typename DueTick, typename Visit>
  void expire(Tick now, const DueTick& due_tick, const Visit& visit) {
    later_.clear();
    auto [at, count] = std::exchange(buckets_[now.number % bucket_count], {});
    for (; at != none; count = Chunk::capacity) {
      Chunk& chunk = chunks_[at];
      for (const EntityIndex index : std::span{chunk.entities}.first(count)) {
        const Tick due = due_tick(index);
        if (due == now) visit(index);
        if (due > now && due != Tick::never() && (due - now) % bucket_count == 0)
          later_.push_back(index);
      }
      at = std::exchange(chunk.next, std::exchange(spare_, at));
    }
    // These are due on a later turn of the wheel, and may have been added more than once.
    std::ranges::sort(later_);
    later_.erase(std::ranges::unique(later_).begin(), later_.end());
    for (const EntityIndex index : later_) add(index, now);
  }

 private:
  using ChunkIndex = std::uint32_t;
  static constexpr ChunkIndex none = 0;
  static constexpr std::uint32_t bucket_count = 1024;

  /// The buckets share chunks. Otherwise each would keep the memory that its busiest tick needed.
  struct Chunk {
    static constexpr std::uint32_t capacity = 31;
    ChunkIndex next = none;
    std::array<EntityIndex, capacity> entities{};
  };

  /// It holds the count, so that adding a timer need not wait to read a chunk from memory.
  struct Bucket {
    ChunkIndex first = none;
    std::uint32_t count = Chunk::capacity;  ///< In the first chunk. The others are full.
  };

  ChunkIndex new_chunk(ChunkIndex next) {
    if (spare_ == none) {
      spare_ = static_cast<ChunkIndex>(chunks_.size());
      chunks_.emplace_back();
    }
    const ChunkIndex taken = std::exchange(spare_, chunks_[spare_].next);
    chunks_[taken].next = next;
    return taken;
  }

  std::array<Bucket, bucket_count> buckets_{};
  std::vector<Chunk> chunks_{1};  ///< Chunk `none` is not used.
  ChunkIndex spare_ = none;
  std::vector<EntityIndex> later_;
};

}  // namespace statecast
