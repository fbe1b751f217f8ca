// Reorders received pieces, and reassembles them into messages.
#pragma once

#include <deque>
#include <vector>

#include "statecast/function_ref.h"
#include "udp/channel/format.h"

namespace statecast::channel {

/// The message lasts for the call. It is aligned like an allocation, so it can be read in place.
using Receiver = FunctionRef<void(Bytes)>;

enum class ReceiveError : std::uint8_t { None, Malformed, TooLarge };

class Assembler {
 public:
  Assembler(std::size_t window, std::size_t message_bytes)
      : window_(window), message_bytes_(message_bytes) {}

  /// Passes messages to `receive` in order. A message that completes early also goes to `preview`.
  ReceiveError take(const Piece& piece, Receiver receive, Receiver preview);

  /// Whether this is the awaited piece, and no later piece has arrived.
  bool is_next(const Piece& piece) const {
    return piece.number == awaited_ && reorder_buffer_.empty();
  }
  std::uint32_t awaited() const { return awaited_; }
  /// Writes the selective acknowledgements for `Header::ahead` into `buffer`.
  Bytes ahead(std::array<std::uint8_t, most_ahead_bytes>& buffer) const;

 private:
  struct Slot {
    bool has_arrived = false;
    bool is_first = false;
    bool is_last = false;
    std::vector<std::uint8_t> bytes;
  };

  ReceiveError append(const Piece& piece, Receiver receive);
  void preview_around(std::size_t place, Receiver preview) const;

  std::size_t window_;
  std::size_t message_bytes_;
  std::uint32_t awaited_ = 0;
  std::deque<Slot> reorder_buffer_;  ///< From the awaited piece to the furthest received.
  std::vector<std::uint8_t> message_;
  bool is_within_message_ = false;
};

}  // namespace statecast::channel
