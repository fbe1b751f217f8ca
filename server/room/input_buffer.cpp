#include "room/input_buffer.h"

namespace statecast {

void InputBuffer::add(const wire::Input& input, Tick next, Ticks max_delay) {
  if (input.sequence() <= newest_) return;
  newest_ = input.sequence();
  const Tick target{input.tick()};
  has_target_ticks_ = target != Tick{};
  if (has_target_ticks_ && (std::exchange(is_lead_reported_, false) || target - next <= lead_)) {
    lead_tick_ = target;
    lead_ = std::clamp<Ticks>(target - next, -INT32_MAX, INT32_MAX);
  }

  const Input read{{}, input.sequence(), {input.view_tick()}, wire::to_input_state(input)};
  if (waiting_.empty() && target <= next) return merge(read);
  waiting_.push_back({std::min(target, next + max_delay), read});
  // A full buffer applies its oldest input early.
  if (std::ssize(waiting_) <= max_delay + 1) return;
  merge(waiting_.front().input);
  waiting_.erase(waiting_.begin());
}

void InputBuffer::merge(const Input& input) {
  merged_.sequence = input.sequence;
  merged_.view_tick = input.view_tick;
  merged_.state.merge(input.state);
}

void InputBuffer::release() {
  waiting_.clear();
  merged_.state.merge({.numbers = merged_.state.numbers});
}

void InputBuffer::restart() {
  release();
  newest_ = merged_.sequence = 0;
  has_target_ticks_ = false;
}

void InputBuffer::translate(std::span<const Control> from, std::span<const Control> to) {
  merged_.state = statecast::translate(merged_.state, from, to);
  for (auto& [tick, input] : waiting_) input.state = statecast::translate(input.state, from, to);
  force_next();
}

InputState& InputBuffer::advance(Tick tick) {
  for (; !waiting_.empty() && waiting_.front().tick <= tick; waiting_.erase(waiting_.begin()))
    merge(waiting_.front().input);
  return merged_.state;
}

std::optional<Input> InputBuffer::take(EntityId player) {
  if (merged_.state == applied_) return std::nullopt;
  Input input = merged_;
  input.player = player;
  merged_.state.clear_edges();
  applied_ = merged_.state;
  return input;
}

std::optional<wire::Receipt> InputBuffer::take_receipt() {
  if (!has_target_ticks_ || (is_lead_reported_ && !has_changes())) return std::nullopt;
  is_lead_reported_ = true;
  reported_sequence_ = merged_.sequence;
  return wire::Receipt{merged_.sequence, lead_tick_.number, static_cast<std::int32_t>(lead_)};
}

}  // namespace statecast
