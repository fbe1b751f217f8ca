// One end of a reliable, ordered stream of messages over netcode payloads. It has no socket or
// clock.
#pragma once

#include "udp/channel/assembler.h"
#include "udp/channel/sender.h"

namespace statecast::channel {

enum class Side : std::uint8_t { Server, Client };

using PayloadBuffer = std::array<std::uint8_t, netcode::payload_bytes>;

class Channel {
 public:
  explicit Channel(Side side);

  /// Queues a message without any limit, so check `sender().has_room_for` first.
  void send(const MessageView& message, Priority priority = Priority::Urgent) {
    sender_.push(message, priority);
  }
  const Sender& sender() const { return sender_; }

  /// Takes a payload from the other end. The receivers may call `send`.
  ReceiveError receive(Bytes payload, Seconds now, Receiver receive, Receiver preview);
  /// Has the next `poll` send an acknowledgement, if one is owed.
  void hasten_acknowledgement() {
    if (ack_due_at_) ack_due_at_ = Seconds{};
  }
  /// Writes the next payload into `buffer`. Empty if there is nothing to send now.
  Bytes poll(PayloadBuffer& buffer, Seconds now);
  /// `poll` gives nothing before this, unless something is sent or received first.
  Seconds next_due() const;

 private:
  Seconds ack_delay(const Piece& piece) const;

  Side side_;
  std::optional<Seconds> ack_due_at_;  ///< Set while an acknowledgement is owed.
  std::uint32_t newest_ = 0;
  std::optional<Seconds> newest_at_;
  Seconds echo_due_at_{};
  Assembler assembler_;
  Sender sender_;
};

}  // namespace statecast::channel
