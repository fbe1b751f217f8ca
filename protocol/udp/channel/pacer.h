// Congestion control: estimates the round trip, sizes the congestion window, and paces packets.
#pragma once

#include <algorithm>

#include "udp/channel/format.h"

namespace statecast::channel {

class Pacer {
 public:
  void measure(Seconds round_trip) {
    if (!is_measured_) {
      is_measured_ = true;
      round_trip_ = round_trip;
      variation_ = round_trip / 4;
    }
    variation_ += (std::chrono::abs(round_trip - round_trip_) - variation_) / 4;
    round_trip_ += (round_trip - round_trip_) / 8;
  }

  /// A piece counts as lost once it is this old and a later packet has been acknowledged.
  Seconds loss_delay() const { return round_trip_ + std::max(round_trip_ / 8, variation_ * 2); }
  /// After this long with no acknowledgement, one piece is retransmitted as a probe.
  Seconds probe_timeout(int probes_unanswered) const {
    const Seconds first = round_trip_ + variation_ * 4 + most_ack_delay;
    return std::max(first, std::min(first * (1 + probes_unanswered), slowest_probes));
  }

  /// The congestion window: the most bytes that may be unacknowledged.
  std::size_t window() const { return window_; }
  void grow_window(std::size_t acknowledged) {
    window_ = std::min(window_ + acknowledged, most_window);
  }
  /// Wireless links lose packets without congestion, so the window shrinks overall only when more
  /// than one packet in nine is lost.
  void shrink_window(std::size_t lost) { window_ -= std::min(8 * lost, window_ - least_window); }

  bool may_send(Seconds now) {
    const double bytes_per_second =
        std::min(2 * static_cast<double>(window_) / std::max(round_trip_.count(), 1e-3), top_rate);
    tokens_ = std::min(tokens_ + (now - refilled_at_).count() * bytes_per_second, burst_bytes);
    refilled_at_ = now;
    return tokens_ > 0;
  }
  void spend(std::size_t bytes) { tokens_ -= static_cast<double>(bytes); }

 private:
  static constexpr Seconds most_ack_delay{0.1};  ///< Allowed to the peer.
  static constexpr Seconds slowest_probes{0.5};
  static constexpr std::size_t least_window = 32 * piece_bytes;
  static constexpr std::size_t most_window = server_window * piece_bytes;
  static constexpr double burst_bytes = least_window;
  static constexpr double top_rate = 4 << 20;

  bool is_measured_ = false;
  Seconds round_trip_{0.2};
  Seconds variation_{0.05};
  std::size_t window_ = least_window;
  double tokens_ = burst_bytes;
  Seconds refilled_at_{};
};

}  // namespace statecast::channel
