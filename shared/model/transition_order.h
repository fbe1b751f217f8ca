// The transitions of a state and of its ancestors, in the order in which they are tried: by falling
// priority, then from the innermost state out, then as they are written.
#pragma once

#include <span>
#include <vector>

namespace statecast {

struct Transition;

/// It stores only the state's own transitions, and refers to its ancestors' lists for the rest. So
/// each transition is stored once, however many states inherit it.
class TransitionOrder {
 public:
  /// Transitions of one state that are tried one after another.
  using Run = std::span<const Transition* const>;

  TransitionOrder() = default;
  /// `inherited` is the parent's, and must outlive it.
  TransitionOrder(std::vector<const Transition*> own, const TransitionOrder& inherited);
  TransitionOrder(TransitionOrder&&) = default;
  TransitionOrder& operator=(TransitionOrder&&) = default;

  class Iterator {
   public:
    using value_type = const Transition*;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    explicit Iterator(const Run* run) : run_(run) {}

    const Transition* operator*() const { return (*run_)[place_]; }
    Iterator& operator++() {
      if (++place_ == run_->size()) *this = Iterator{run_ + 1};
      return *this;
    }
    Iterator operator++(int) {
      const Iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const Iterator&) const = default;

   private:
    const Run* run_ = nullptr;
    std::size_t place_ = 0;
  };

  Iterator begin() const { return Iterator{runs_.data()}; }
  Iterator end() const { return Iterator{runs_.data() + runs_.size()}; }

 private:
  std::vector<const Transition*> own_;
  std::vector<Run> runs_;  ///< None is empty.
};

}  // namespace statecast
