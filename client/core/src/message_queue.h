// Delivers each of the game's messages once, or refuses it. A message is kept until the server says
// that it has read it, and is sent again on the next connection if the server had not.
#pragma once

#include <list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "statecast/callbacks.h"
#include "statecast/external_values.h"
#include "validator.h"
#include "wire/frame_generated.h"

namespace statecast::client {

NamedArguments to_arguments(const Values& values);

class MessageQueue {
 public:
  static constexpr std::size_t most_waiting = 64;
  static constexpr std::size_t most_refusals = 1 << 16;

  /// Refuses the message if it is too large or the queue is full.
  void push(std::string_view name, const Values& values);
  /// Empty if no message may be sent. The bytes last until the next frame.
  std::span<const std::uint8_t> take_message();

  /// Takes what a frame says of the messages. `starts_connection` is for a connection's first.
  void observe(const wire::Frame& frame, bool starts_connection, Validator& validator);
  /// Refuses every message, since each was meant for the room that the player has left.
  void change_room();
  /// Refuses the messages that have yet to be sent, or to be confirmed.
  void refuse_unsent(const char* reason);
  void refuse_unconfirmed(const char* reason);

  std::vector<Refusal> take_refusals() { return std::exchange(refusals_, {}); }

 private:
  struct Message {
    std::string name;
    std::vector<std::uint8_t> bytes;
  };

  std::list<Message> unconfirmed_;
  std::list<Message> waiting_;
  std::uint32_t messages_read_ = 0;
  std::optional<std::uint32_t> instance_;  ///< Of the room that counted them.
  std::vector<Refusal> refusals_;
};

}  // namespace statecast::client
