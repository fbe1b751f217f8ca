// Buffers one client's inputs from when they arrive until the ticks that they are meant for.
#pragma once

#include <optional>
#include <vector>

#include "wire/codec.h"
#include "world/commands.h"

namespace statecast {

/// However many arrive, the world gets one input a tick, so sending faster gains nothing.
class InputBuffer {
 public:
  /// `next` is the tick that will run next. No input is held for more than `max_delay` ticks.
  void add(const wire::Input& input, Tick next, Ticks max_delay);
  /// Releases the buttons and sticks, but keeps the aim.
  void release();
  /// For another connection, whose sequence numbers may start again.
  void restart();
  /// Makes the next `take` return an input, as a restored or reloaded world needs.
  void force_next() { applied_.reset(); }
  /// For a game with other controls.
  void translate(std::span<const Control> from, std::span<const Control> to);

  /// The controls for `tick`, which the caller may correct before it calls `take`.
  InputState& advance(Tick tick);
  /// Empty if it would change nothing, and so only lengthen the recording.
  std::optional<Input> take(EntityId player);

  /// Empty unless the client sets `Input.tick`, and an input has arrived or been applied.
  std::optional<wire::Receipt> take_receipt();
  /// Whether an input has been applied since the last receipt.
  bool has_changes() const { return has_target_ticks_ && merged_.sequence != reported_sequence_; }

 private:
  struct Waiting {
    Tick tick;
    Input input;
  };

  void merge(const Input& input);

  std::vector<Waiting> waiting_;  ///< A deque would allocate as inputs pass through.
  Input merged_;
  std::optional<InputState> applied_ = InputState{};
  std::uint32_t newest_ = 0;
  bool has_target_ticks_ = false;
  /// The receipt reports the input with the least time to spare, so that a client sees delay.
  Tick lead_tick_;
  Ticks lead_ = 0;  ///< How many ticks early that input was.
  bool is_lead_reported_ = true;
  std::uint32_t reported_sequence_ = 0;
};

}  // namespace statecast
