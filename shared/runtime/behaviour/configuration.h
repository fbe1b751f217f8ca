// The set of an entity's active states: a view of the headers and frames in its record.
#pragma once

#include <algorithm>

#include "model/behaviour.h"

namespace statecast {

class Configuration {
 public:
  Configuration(const Behaviour& behaviour, const Word* record)
      : behaviour_(&behaviour), record_(record) {}

  bool is_active(StateId id) const {
    const State& state = (*behaviour_)[id];
    return !state.is_history() && state_in(record_[state.header]) == id;
  }

  /// Visits the active states in document order.
  template <typename Visit>
  void each(const Visit& visit) const {
    for (const Word header : headers()) {
      if (header != 0) visit(state_in(header), (*behaviour_)[state_in(header)]);
    }
  }

  /// Visits the active states below an active one, in reverse document order.
  template <typename Visit>
  void each_below_in_reverse(const State& ancestor, const Visit& visit) const {
    for (Slot slot = ancestor.end_header; --slot > ancestor.header;) {
      if (record_[slot] != 0) visit((*behaviour_)[state_in(record_[slot])]);
    }
  }

  /// Whether a compound state has reached a final child, or every region of a parallel one has.
  bool is_complete(StateId id) const {
    const State& state = (*behaviour_)[id];
    if (state.type == State::Type::Parallel) {
      return std::ranges::all_of(state.children, [&](StateId c) { return is_complete(c); });
    }
    if (state.type != State::Type::Compound) return false;
    const Word child = record_[state.header + 1];
    return child != 0 && (*behaviour_)[state_in(child)].type == State::Type::Final;
  }
  bool has_started() const { return headers().front() != 0; }
  bool has_ended() const { return behaviour_->can_end && is_complete(StateId::Root); }
  bool is_noticeable() const {
    bool noticeable = !has_ended();
    if (behaviour_->can_hide)
      each([&](StateId, const State& state) { noticeable &= state.noticeable; });
    return noticeable;
  }

  // These are about an active state.
  Tick entered(const State& state) const { return Tick::from_word(record_[state.header] >> 24); }
  Status status(const State& state) const {
    return static_cast<Status>(record_[state.header] >> 16 & 0xff);
  }
  bool is_running(const State& state) const {
    return state.activity && status(state) == Status::Running;
  }
  std::span<const Word> frame(const State& state) const {
    return {record_ + state.frame, state.frame_names.size()};
  }
  ConstMemory memory(const State& state) const {
    return {record_ + state.frame, state.activity_words};
  }

  /// A header is zero, or: the tick of entry, 8 bits of activity status, 16 bits of state id + 1.
  static StateId state_in(Word header) { return static_cast<StateId>((header & 0xffff) - 1); }

 protected:
  const Behaviour& behaviour() const { return *behaviour_; }

 private:
  std::span<const Word> headers() const {
    return {record_ + behaviour_->first_header, behaviour_->header_count};
  }

  const Behaviour* behaviour_;
  const Word* record_;
};

/// A Configuration that the interpreter can change.
class MutableConfiguration : public Configuration {
 public:
  MutableConfiguration(const Behaviour& behaviour, Word* record)
      : Configuration(behaviour, record), words_(record) {}

  std::span<Word> frame(const State& state) const {
    return {words_ + state.frame, state.frame_names.size()};
  }
  Memory memory(const State& state) const { return {words_ + state.frame, state.activity_words}; }

  void activate(StateId id, Tick now) const {
    const State& state = behaviour()[id];
    words_[state.header] = Word{now.number} << 24 | static_cast<Word>(index_of(id) + 1);
    std::ranges::fill(frame(state), 0);
  }
  void finish_activity(const State& state, Status status) const {
    words_[state.header] |= static_cast<Word>(status) << 16;
  }
  void deactivate(const State& state) const { words_[state.header] = 0; }

 private:
  Word* words_;
};

}  // namespace statecast
