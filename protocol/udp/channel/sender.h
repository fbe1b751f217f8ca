// Cuts messages into pieces, and sends each until it is acknowledged.
#pragma once

#include <deque>
#include <vector>

#include "core/message_bytes.h"
#include "udp/channel/pacer.h"

namespace statecast::channel {

/// A sender that repeats makes packets for the purpose only for what is urgent.
enum class Priority : std::uint8_t { Urgent, Routine };

class Sender {
 public:
  /// One that `is_redundant` puts its small unacknowledged pieces in every packet.
  Sender(std::size_t window, bool is_redundant) : window_(window), is_redundant_(is_redundant) {}

  /// Whether it would stay within `limits::queued_bytes`. One message of any size may wait behind
  /// the one that is being cut up.
  bool has_room_for(std::size_t bytes) const;
  void push(const MessageView& message, Priority priority);

  /// Returns false if the header tells of something that was never sent.
  bool acknowledge(const Header& header, Seconds now);
  /// Whether there are pieces that should leave now.
  bool is_due(Seconds now);
  /// Writes the next packet: `header` with its number filled in, and what pieces it can.
  void write(Header header, netcode::Writer& writer, Seconds now);

  /// Whether more would leave at once, and the peer has been acknowledging.
  bool is_ready(Seconds now) const;
  bool is_idle() const { return queue_.empty() && in_flight_.empty(); }
  /// The messages that have not wholly left even once.
  std::size_t waiting() const { return queue_.size(); }
  /// Of the packets that had pieces.
  std::uint64_t packets_sent() const { return packets_sent_; }
  std::uint64_t packets_lost() const { return packets_lost_; }

 private:
  struct SentPiece {
    std::vector<std::uint8_t> bytes;
    bool is_first = false;
    bool is_last = false;
    bool is_acknowledged = false;
    bool needs_sending = true;  ///< It is new, or lost.
    int copies = 0;             ///< Sent since it was last owed.
    bool was_lost = false;
    std::uint32_t packet = 0;  ///< The last that it was in.
    Seconds sent_at{};
  };

  void find_losses(Seconds now);
  void mark_lost(SentPiece& piece);
  bool can_cut() const;
  std::size_t next_cut_bytes() const;
  void cut_piece(Seconds now);
  bool can_piggyback(const SentPiece& piece) const;

  std::size_t window_;
  bool is_redundant_;
  Pacer pacer_;

  std::deque<QueuedMessage> queue_;
  std::size_t cut_bytes_ = 0;     ///< Of the first in the queue.
  std::size_t queued_bytes_ = 0;  ///< That have not been cut.

  std::deque<SentPiece> in_flight_;  ///< From the oldest piece that is unacknowledged.
  std::uint32_t oldest_ = 0;
  std::size_t in_flight_bytes_ = 0;
  std::size_t routine_messages_ = 0;  ///< Pushed since the last that was urgent.
  Seconds progress_at_{};             ///< The last acknowledgement, or else when the flight began.
  Seconds probed_at_{};
  int probes_ = 0;

  std::uint32_t packet_ = 0;  ///< The last to be sent.
  std::uint32_t newest_seen_ = 0;
  std::array<Seconds, 256> packet_times_{};  ///< Of the latest, by their numbers' remainders.
  std::uint32_t last_lost_packet_ = 0;
  std::uint64_t packets_sent_ = 0;
  std::uint64_t packets_lost_ = 0;
};

}  // namespace statecast::channel
