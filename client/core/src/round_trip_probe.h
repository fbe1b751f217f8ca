// Measures the round trip of a client that does not predict. Now and then its inputs name a tick
// that is past, which delays nothing and earns a receipt.
#pragma once

#include <optional>

#include "statecast/ids.h"
#include "statecast/session.h"
#include "wire/frame_generated.h"

namespace statecast::client {

class RoundTripProbe {
 public:
  explicit RoundTripProbe(Seconds estimate) : round_trip_(estimate) {}

  Seconds round_trip() const { return round_trip_; }

  /// The tick for an input to name.
  Tick tick_for(std::uint32_t sequence, Seconds now) {
    if (!probe_ && now >= next_probe_) probe_ = {sequence, now};
    return {probe_ ? 1U : 0U};
  }

  void observe(const wire::Frame& frame, const GameInfo& game, Seconds now) {
    if (frame.gap() != nullptr || frame.paused()) probe_.reset();
    if (!probe_ || frame.receipt() == nullptr || frame.receipt()->sequence() < probe_->sequence)
      return;
    // On average, the receipt waited half of a send interval for its frame.
    const Seconds trip = now - probe_->sent - Seconds{0.5 * game.send_interval / game.tick_rate};
    round_trip_ += (std::max(trip, Seconds{}) - round_trip_) / 2;
    probe_.reset();
    next_probe_ = now + interval;
  }

 private:
  static constexpr Seconds interval{2};

  struct Probe {
    std::uint32_t sequence;
    Seconds sent;
  };

  Seconds round_trip_;
  std::optional<Probe> probe_;
  Seconds next_probe_ = Seconds::min();
};

}  // namespace statecast::client
