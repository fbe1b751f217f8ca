#include "udp/channel/sender.h"

#include <ranges>
#include <utility>

#include "core/limits.h"

namespace statecast::channel {
namespace {

constexpr std::size_t small_piece_bytes = 256;
/// A redundant sender sends extra packets until its newest urgent piece has gone this many times.
/// Any other sender piggybacks a small lost piece this many times, since later pieces wait for it.
constexpr int wanted_copies = 3;
constexpr Seconds repeat_interval{0.015};
constexpr Seconds stall_time{1};

}  // namespace

bool Sender::has_room_for(std::size_t bytes) const {
  if (queue_.size() <= 1) return true;
  return queued_bytes_ - (queue_.front().size() - cut_bytes_) + bytes <= limits::queued_bytes;
}

void Sender::push(const MessageView& message, Priority priority) {
  routine_messages_ = priority == Priority::Routine ? routine_messages_ + 1 : 0;
  queue_.emplace_back(message);
  queued_bytes_ += message.size();
}

bool Sender::acknowledge(const Header& header, Seconds now) {
  const auto next_piece = static_cast<std::uint32_t>(oldest_ + in_flight_.size());
  if (is_after(header.newest, packet_) || is_after(header.awaited, next_piece)) return false;

  if (is_after(header.newest, newest_seen_)) {
    newest_seen_ = header.newest;
    if (header.held_milliseconds != Header::long_held &&
        packet_ - newest_seen_ < packet_times_.size()) {
      const Seconds took = now - packet_times_[newest_seen_ % packet_times_.size()];
      pacer_.measure(std::max(took - Seconds{header.held_milliseconds / 1e3}, Seconds{}));
    }
  }

  std::uint32_t number = oldest_;
  for (SentPiece& piece : in_flight_) {
    if (!header.acknowledges(number++) || piece.is_acknowledged) continue;
    // Grow the window only while it is the limit, since only then is the path being tested.
    if (!queue_.empty()) pacer_.grow_window(piece.bytes.size());
    in_flight_bytes_ -= piece.bytes.size();
    piece = {.is_acknowledged = true, .needs_sending = false};
    progress_at_ = now;
    probes_ = 0;
  }
  for (; !in_flight_.empty() && in_flight_.front().is_acknowledged; ++oldest_)
    in_flight_.pop_front();
  return true;
}

void Sender::find_losses(Seconds now) {
  const Seconds overdue = now - pacer_.loss_delay();
  for (SentPiece& piece : in_flight_) {
    if (piece.is_acknowledged || piece.needs_sending) continue;
    if (is_after(newest_seen_, piece.packet) && piece.sent_at <= overdue) mark_lost(piece);
  }
  // Tail loss: no later packet can reveal that the last ones were lost, so send a probe.
  SentPiece& oldest = in_flight_.front();
  const Seconds quiet_since = std::max({progress_at_, probed_at_, oldest.sent_at});
  if (!oldest.needs_sending && now - quiet_since >= pacer_.probe_timeout(probes_)) {
    probed_at_ = now;
    ++probes_;
    mark_lost(oldest);
  }
}

void Sender::mark_lost(SentPiece& piece) {
  piece.needs_sending = true;
  piece.was_lost = true;
  piece.copies = 0;
  pacer_.shrink_window(piece.bytes.size());
  if (std::exchange(last_lost_packet_, piece.packet) != piece.packet) ++packets_lost_;
}

bool Sender::is_due(Seconds now) {
  if (is_idle()) return false;
  if (!in_flight_.empty()) find_losses(now);
  if (!pacer_.may_send(now)) return false;
  if (can_cut() || std::ranges::any_of(in_flight_, &SentPiece::needs_sending)) return true;
  // A routine message is one piece, and none is waiting to be cut unless the window is full.
  if (!is_redundant_ || routine_messages_ >= in_flight_.size()) return false;
  const SentPiece& newest = in_flight_[in_flight_.size() - 1 - routine_messages_];
  return can_piggyback(newest) && newest.copies < wanted_copies &&
         now - newest.sent_at >= repeat_interval;
}

void Sender::write(Header header, netcode::Writer& writer, Seconds now) {
  header.packet = ++packet_;
  packet_times_[packet_ % packet_times_.size()] = now;
  write_header(writer, header);
  if (!pacer_.may_send(now)) return;

  // Pieces are chosen by urgency, but written in order so that none appears to be out of order.
  std::size_t room = writer.room();
  const auto choose = [&](SentPiece& piece) {
    if (piece_header_bytes + piece.bytes.size() > room) return;
    room -= piece_header_bytes + piece.bytes.size();
    piece.packet = packet_;
  };
  for (SentPiece& piece : in_flight_) {
    if (piece.needs_sending) choose(piece);
  }
  while (can_cut() && piece_header_bytes + next_cut_bytes() <= room) {
    cut_piece(now);
    choose(in_flight_.back());
  }
  for (SentPiece& piece : std::views::reverse(in_flight_)) {
    if (piece.packet != packet_ && can_piggyback(piece)) choose(piece);
  }
  if (room == writer.room()) return;

  std::uint32_t number = oldest_;
  for (SentPiece& piece : in_flight_) {
    if (piece.packet == packet_ && !piece.is_acknowledged) {
      write_piece(writer, {number, piece.is_first, piece.is_last, piece.bytes});
      piece.needs_sending = false;
      piece.sent_at = now;
      ++piece.copies;
    }
    ++number;
  }
  pacer_.spend(writer.written().size());
  ++packets_sent_;
}

bool Sender::is_ready(Seconds now) const {
  return in_flight_.size() + queue_.size() < window_ &&
         in_flight_bytes_ + queued_bytes_ < pacer_.window() &&
         (in_flight_.empty() || now - progress_at_ < std::max(stall_time, pacer_.probe_timeout(0)));
}

bool Sender::can_cut() const {
  return !queue_.empty() && in_flight_.size() < window_ && in_flight_bytes_ < pacer_.window();
}

std::size_t Sender::next_cut_bytes() const {
  return std::min(queue_.front().size() - cut_bytes_, piece_bytes);
}

void Sender::cut_piece(Seconds now) {
  if (in_flight_.empty()) progress_at_ = now;
  QueuedMessage& message = queue_.front();
  const std::size_t size = next_cut_bytes();
  SentPiece& piece = in_flight_.emplace_back();
  piece.is_first = cut_bytes_ == 0;
  piece.is_last = cut_bytes_ + size == message.size();
  const bool is_just_the_head = piece.is_first && size == message.head.size() && piece.is_last;
  piece.bytes = is_just_the_head ? std::move(message.head) : message.view().copy(cut_bytes_, size);
  queued_bytes_ -= size;
  in_flight_bytes_ += size;
  cut_bytes_ = piece.is_last ? 0 : cut_bytes_ + size;
  if (piece.is_last) queue_.pop_front();
}

bool Sender::can_piggyback(const SentPiece& piece) const {
  if (piece.is_acknowledged || piece.bytes.size() > small_piece_bytes) return false;
  return is_redundant_ || (piece.was_lost && piece.copies < wanted_copies);
}

}  // namespace statecast::channel
