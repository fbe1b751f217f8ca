// Queues the game's outgoing messages, and the refusals that come back for them.
#pragma once

#include <deque>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "statecast/callbacks.h"
#include "statecast/external_values.h"
#include "wire/frame_generated.h"

namespace statecast::client {

NamedArguments to_arguments(const Values& values);

class MessageQueue {
 public:
  static constexpr std::size_t most_messages = 64;
  static constexpr std::size_t most_refusals = 1 << 16;

  /// Refuses the message if it is too large or the queue is full.
  void push(std::string_view name, const Values& values);
  /// Empty if no message is waiting. The bytes last until the next call.
  std::span<const std::uint8_t> take_message();

  /// Throws FrameError if too many are waiting.
  void add(const wire::Refusal& refusal);
  std::vector<Refusal> take_refusals() { return std::exchange(refusals_, {}); }

 private:
  std::deque<std::vector<std::uint8_t>> messages_;
  std::vector<std::uint8_t> taken_;
  std::vector<Refusal> refusals_;
};

}  // namespace statecast::client
