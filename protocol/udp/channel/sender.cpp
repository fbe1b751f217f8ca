#include "udp/channel/sender.h"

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
/// A larger buffer is freed once its message has been cut into pieces.
constexpr std::size_t kept_head_bytes = 4 * piece_bytes;

}  // namespace

bool Sender::has_room_for(std::size_t bytes) const {
  if (queue_.size() <= 1) return true;
  return queued_bytes_ - (queue_.front().size() - cut_bytes_) + bytes <= limits::queued_bytes;
}

void Sender::push(const MessageView& message, Priority priority) {
  routine_messages_ = priority == Priority::Routine ? routine_messages_ + 1 : 0;
  queue_.extend().assign(message);
  queued_bytes_ += message.size();
}

bool Sender::acknowledge(const Header& header, Seconds now) {
  const auto next_piece = static_cast<std::uint32_t>(oldest_ + in_flight_.size());
  if (is_after(header.awaited, next_piece)) return false;

  if (header.echo && is_after(header.echo->newest, newest_seen_)) {
    const auto [newest, held_milliseconds] = *header.echo;
    if (is_after(newest, packet_)) return false;
    newest_seen_ = newest;
    if (held_milliseconds != Echo::long_held && packet_ - newest < packet_times_.size()) {
      const Seconds took = now - packet_times_[newest % packet_times_.size()];
      pacer_.measure(std::max(took - Seconds{held_milliseconds / 1e3}, Seconds{}));
    }
  }

  for (std::uint32_t i = 0; i < in_flight_.size(); ++i) {
    if (!header.acknowledges(oldest_ + i) || in_flight_[i].is_acknowledged) continue;
    SentPiece& piece = in_flight_[i];
    // Grow the window only while it is the limit, since only then is the path being tested.
    if (!queue_.empty()) pacer_.grow_window(piece.bytes.size());
    in_flight_bytes_ -= piece.bytes.size();
    piece.is_acknowledged = true;
    piece.needs_sending = false;
    progress_at_ = now;
    probes_ = 0;
  }
  for (; !in_flight_.empty() && in_flight_.front().is_acknowledged; ++oldest_)
    in_flight_.pop_front();
  return true;
}

Seconds Sender::loss_time(const SentPiece& piece) const {
  const bool is_overtaken =
      !piece.is_acknowledged && !piece.needs_sending && is_after(newest_seen_, piece.packet);
  return is_overtaken ? piece.sent_at + pacer_.loss_delay() : Seconds::max();
}

Seconds Sender::probe_time() const {
  return std::max({progress_at_, probed_at_, in_flight_.front().sent_at}) +
         pacer_.probe_timeout(probes_);
}

void Sender::find_losses(Seconds now) {
  for (std::size_t i = 0; i < in_flight_.size(); ++i) {
    if (now >= loss_time(in_flight_[i])) mark_lost(in_flight_[i]);
  }
  // Tail loss: no later packet can reveal that the last ones were lost, so send a probe.
  if (!in_flight_.front().needs_sending && now >= probe_time()) {
    probed_at_ = now;
    ++probes_;
    mark_lost(in_flight_.front());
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
  if (can_cut()) return true;
  for (std::size_t i = 0; i < in_flight_.size(); ++i) {
    if (in_flight_[i].needs_sending) return true;
  }
  // A routine message is one piece, and none is waiting to be cut unless the window is full.
  if (!is_redundant_ || routine_messages_ >= in_flight_.size()) return false;
  const SentPiece& newest = in_flight_[in_flight_.size() - 1 - routine_messages_];
  return can_piggyback(newest) && newest.copies < wanted_copies &&
         now - newest.sent_at >= repeat_interval;
}

Seconds Sender::next_due() const {
  if (is_idle()) return Seconds::max();
  if (!queue_.empty() || is_redundant_) return {};
  Seconds due = probe_time();
  for (std::size_t i = 0; i < in_flight_.size(); ++i)
    due = std::min(due, in_flight_[i].needs_sending ? Seconds{} : loss_time(in_flight_[i]));
  return due;
}

void Sender::write(Header header, netcode::Writer& writer, Seconds now) {
  header.packet = ++packet_;
  packet_times_[packet_ % packet_times_.size()] = now;
  write_header(writer, header);
  std::size_t left = pacer_.may_send(now) ? choose_pieces(writer.room(), now) : 0;
  if (left == 0) return;

  // Pieces are chosen by urgency, but written in order so that none appears to be out of order.
  for (std::uint32_t i = 0; i < in_flight_.size(); ++i) {
    SentPiece& piece = in_flight_[i];
    if (piece.packet != packet_ || piece.is_acknowledged) continue;
    write_piece(writer, {oldest_ + i, piece.is_first, piece.is_last, piece.bytes}, --left == 0);
    piece.needs_sending = false;
    piece.sent_at = now;
    ++piece.copies;
  }
  pacer_.spend(writer.written().size());
  ++packets_sent_;
}

std::size_t Sender::choose_pieces(std::size_t room, Seconds now) {
  std::size_t chosen = 0;
  const auto fits = [&](std::size_t bytes) { return most_piece_header_bytes + bytes <= room; };
  const auto choose = [&](SentPiece& piece) {
    if (!fits(piece.bytes.size())) return;
    room -= most_piece_header_bytes + piece.bytes.size();
    piece.packet = packet_;
    ++chosen;
  };
  const std::size_t older = in_flight_.size();
  for (std::size_t i = 0; i < older; ++i) {
    if (in_flight_[i].needs_sending) choose(in_flight_[i]);
  }
  while (in_flight_.size() - older < most_new_pieces && can_cut() && fits(next_cut_bytes()))
    choose(cut_piece(now));
  for (std::size_t i = older; i-- > 0;) {
    if (in_flight_[i].packet != packet_ && can_piggyback(in_flight_[i])) choose(in_flight_[i]);
  }
  return chosen;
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

Sender::SentPiece& Sender::cut_piece(Seconds now) {
  if (in_flight_.empty()) progress_at_ = now;
  QueuedMessage& message = queue_.front();
  const std::size_t size = next_cut_bytes();
  SentPiece& piece = in_flight_.extend();
  piece = {.bytes = std::move(piece.bytes),
           .is_first = cut_bytes_ == 0,
           .is_last = cut_bytes_ + size == message.size()};
  if (message.tail.bytes.empty()) {
    const Bytes part = Bytes{message.head}.subspan(cut_bytes_, size);
    piece.bytes.assign(part.begin(), part.end());
  } else {
    piece.bytes = message.view().copy(cut_bytes_, size);
  }
  queued_bytes_ -= size;
  in_flight_bytes_ += size;
  cut_bytes_ = piece.is_last ? 0 : cut_bytes_ + size;
  if (piece.is_last) {
    message.tail = {};
    if (message.head.capacity() > kept_head_bytes) message = {};
    queue_.pop_front();
  }
  return piece;
}

bool Sender::can_piggyback(const SentPiece& piece) const {
  if (piece.is_acknowledged || piece.bytes.size() > small_piece_bytes) return false;
  return is_redundant_ || (piece.was_lost && piece.copies < wanted_copies);
}

}  // namespace statecast::channel
