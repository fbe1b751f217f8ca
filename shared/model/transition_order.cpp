#include "model/transition_order.h"

#include "model/behaviour.h"

namespace statecast {

TransitionOrder::TransitionOrder(std::vector<const Transition*> own,
                                 const TransitionOrder& inherited)
    : own_(std::move(own)) {
  std::ranges::stable_sort(own_, std::greater{}, &Transition::priority);
  // Moves the leading transitions of `from` that have at least this priority into a run.
  const auto take = [&](Run& from, int least) {
    const auto count =
        std::ranges::upper_bound(from, least, std::greater{}, &Transition::priority) - from.begin();
    if (count > 0) runs_.push_back(from.first(count));
    from = from.subspan(count);
  };
  constexpr int any = std::numeric_limits<int>::min();
  Run inner = own_;
  for (Run outer : inherited.runs_) {
    while (!outer.empty()) {
      take(inner, outer.front()->priority);
      take(outer, inner.empty() ? any : inner.front()->priority + 1);
    }
  }
  take(inner, any);
}

}  // namespace statecast
