#include "udp/channel/assembler.h"

namespace statecast::channel {
namespace {

/// A larger buffer is freed after its message is delivered.
constexpr std::size_t kept_message_bytes = 64 << 10;

}  // namespace

ReceiveError Assembler::take(const Piece& piece, Receiver receive, Receiver preview) {
  if (is_after(awaited_, piece.number)) return ReceiveError::None;
  const std::size_t place = piece.number - awaited_;
  if (place >= window_) return ReceiveError::Malformed;
  if (piece.bytes.size() > message_bytes_) return ReceiveError::TooLarge;

  if (place > 0) {
    if (place >= reorder_buffer_.size()) reorder_buffer_.resize(place + 1);
    if (reorder_buffer_[place].has_arrived) return ReceiveError::None;
    reorder_buffer_[place] = {
        true, piece.is_first, piece.is_last, {piece.bytes.begin(), piece.bytes.end()}};
    preview_around(place, preview);
    return ReceiveError::None;
  }

  ReceiveError fault = append(piece, receive);
  while (fault == ReceiveError::None && !reorder_buffer_.empty() &&
         reorder_buffer_.front().has_arrived) {
    const Slot& slot = reorder_buffer_.front();
    fault = append({awaited_, slot.is_first, slot.is_last, slot.bytes}, receive);
  }
  return fault;
}

ReceiveError Assembler::append(const Piece& piece, Receiver receive) {
  if (piece.is_first == is_within_message_) return ReceiveError::Malformed;
  if (message_.size() + piece.bytes.size() > message_bytes_) return ReceiveError::TooLarge;
  message_.insert(message_.end(), piece.bytes.begin(), piece.bytes.end());
  is_within_message_ = !piece.is_last;
  ++awaited_;
  if (!reorder_buffer_.empty()) reorder_buffer_.pop_front();
  if (is_within_message_) return ReceiveError::None;

  receive(message_);
  message_.clear();
  if (message_.capacity() > kept_message_bytes) message_ = std::vector<std::uint8_t>{};
  return ReceiveError::None;
}

/// A message is complete only when its last missing piece arrives, so none is previewed twice.
void Assembler::preview_around(std::size_t place, Receiver preview) const {
  std::size_t last = place;
  while (!reorder_buffer_[last].is_last) {
    if (++last == reorder_buffer_.size() || !reorder_buffer_[last].has_arrived) return;
  }
  std::size_t first = place;
  while (!reorder_buffer_[first].is_first) {
    if (first == 0 || !reorder_buffer_[--first].has_arrived) return;
  }
  if (first == last) return preview(reorder_buffer_[place].bytes);
  std::vector<std::uint8_t> message;
  for (std::size_t i = first; i <= last; ++i)
    message.insert(message.end(), reorder_buffer_[i].bytes.begin(), reorder_buffer_[i].bytes.end());
  preview(message);
}

Bytes Assembler::ahead(std::array<std::uint8_t, most_ahead_bytes>& buffer) const {
  buffer = {};
  for (std::size_t bit = 0; bit + 1 < reorder_buffer_.size(); ++bit) {
    if (reorder_buffer_[bit + 1].has_arrived)
      buffer[bit / 8] |= static_cast<std::uint8_t>(1 << bit % 8);
  }
  return {buffer.data(), (reorder_buffer_.size() + 6) / 8};
}

}  // namespace statecast::channel
