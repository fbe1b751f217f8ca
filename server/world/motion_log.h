// Which entities of a kind may look different to senses than they did on the last tick.
#pragma once

#include <span>
#include <vector>

#include "world/index_set.h"

namespace statecast {

class MotionLog {
 public:
  /// An entity came, went or changed its motion near `position`.
  struct Change {
    EntityId entity;
    Vec3Packed position;
  };

  /// The rows of the kind's pool whose entities are moving or turning.
  const IndexSet& moving() const { return moving_; }
  std::span<const Change> changes() const { return changes_; }
  bool has_changes() const { return is_full_ || !changes_.empty(); }
  /// Whether there were too many changes to keep.
  bool is_full() const { return is_full_; }
  /// Of `moving` and `changes` together.
  std::size_t size() const { return moving_count_ + changes_.size(); }

  void set_moving(std::uint32_t row, bool is_moving) {
    moving_count_ -= moving_.assign(row, is_moving) ? 1 : 0;
    moving_count_ += is_moving ? 1 : 0;
  }
  /// Follows a pool, whose last row takes the place of one that is erased.
  void erase_row(std::uint32_t row, std::uint32_t last) {
    set_moving(row, moving_.contains(last));
    set_moving(last, false);
  }

  /// `position()` is called only if the change is kept. Once a fair share of the world's `entities`
  /// has changed or is moving, senses look at everyone.
  template <typename Position>
  void note(EntityId entity, const Position& position, std::size_t entities) {
    is_full_ |= changes_.size() > few + entities / 8 || moving_count_ > few + entities / 2;
    if (!is_full_) changes_.push_back({entity, position()});
  }
  void forget_changes() {
    changes_.clear();
    is_full_ = false;
  }

 private:
  static constexpr std::size_t few = 8;

  IndexSet moving_;
  std::size_t moving_count_ = 0;
  std::vector<Change> changes_;
  bool is_full_ = false;
};

}  // namespace statecast
