// Fragments messages into pieces, and retransmits each piece until it is acknowledged.
#pragma once

#include <vector>

#include "core/message_bytes.h"
#include "udp/channel/pacer.h"
#include "udp/channel/ring_buffer.h"

namespace statecast::channel {

/// A redundant sender sends extra packets only for urgent messages.
enum class Priority : std::uint8_t { Urgent, Routine };

class Sender {
 public:
  /// A redundant sender repeats its small unacknowledged pieces in every packet.
  Sender(std::size_t window, bool is_redundant) : window_(window), is_redundant_(is_redundant) {}

  /// Whether the queue would stay within `limits::queued_bytes`. One message of any size may wait
  /// behind the message that is being fragmented.
  bool has_room_for(std::size_t bytes) const;
  void push(const MessageView& message, Priority priority);

  /// Returns false if the header acknowledges something that was never sent.
  bool acknowledge(const Header& header, Seconds now);
  /// Whether any piece should be sent now.
  bool is_due(Seconds now);
  /// No piece is due before this, unless a message is pushed or acknowledged.
  Seconds next_due() const;
  /// Writes the next packet: `header` with its number filled in, and as many pieces as fit.
  void write(Header header, netcode::Writer& writer, Seconds now);

  /// Whether another message would be sent at once, and the peer is still acknowledging.
  bool is_ready(Seconds now) const;
  bool is_idle() const { return queue_.empty() && in_flight_.empty(); }
  /// The number of messages that have not been fully transmitted even once.
  std::size_t waiting() const { return queue_.size(); }
  std::uint32_t newest_packet() const { return packet_; }
  std::uint32_t oldest_piece() const { return oldest_; }
  /// These count only packets that carried pieces.
  std::uint64_t packets_sent() const { return packets_sent_; }
  std::uint64_t packets_lost() const { return packets_lost_; }

 private:
  struct SentPiece {
    std::vector<std::uint8_t> bytes;
    bool is_first = false;
    bool is_last = false;
    bool is_acknowledged = false;
    bool needs_sending = true;  ///< It is new, or lost.
    int copies = 0;             ///< Transmissions since it was cut or last marked lost.
    bool was_lost = false;
    std::uint32_t packet = 0;  ///< The last packet that carried it.
    Seconds sent_at{};
  };

  /// When a piece in flight will count as lost, if a later packet has overtaken it.
  Seconds loss_time(const SentPiece& piece) const;
  Seconds probe_time() const;
  void find_losses(Seconds now);
  void mark_lost(SentPiece& piece);
  /// Marks the pieces for a packet with so much room, and returns how many.
  std::size_t choose_pieces(std::size_t room, Seconds now);
  bool can_cut() const;
  std::size_t next_cut_bytes() const;
  SentPiece& cut_piece(Seconds now);
  bool can_piggyback(const SentPiece& piece) const;

  std::size_t window_;
  bool is_redundant_;
  Pacer pacer_;

  RingBuffer<QueuedMessage> queue_;
  std::size_t cut_bytes_ = 0;     ///< Already cut from the first queued message.
  std::size_t queued_bytes_ = 0;  ///< Not yet cut into pieces.

  RingBuffer<SentPiece> in_flight_;  ///< From the oldest piece that is unacknowledged.
  std::uint32_t oldest_ = 0;
  std::size_t in_flight_bytes_ = 0;
  std::size_t routine_messages_ = 0;  ///< Pushed since the last urgent message.
  Seconds progress_at_{};             ///< The last acknowledgement, or when sending resumed.
  Seconds probed_at_{};
  int probes_ = 0;

  std::uint32_t packet_ = 0;  ///< The number of the last packet sent.
  std::uint32_t newest_seen_ = 0;
  std::uint32_t last_lost_packet_ = 0;
  std::uint64_t packets_sent_ = 0;
  std::uint64_t packets_lost_ = 0;
  std::array<Seconds, 256> packet_times_{};  ///< Send times, by packet number modulo 256.
};

}  // namespace statecast::channel
