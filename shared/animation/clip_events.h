// Computes which clip events a layer fires, and when. They follow from the layer's state, so the
// server and each client compute them separately, and the server skips events that no behaviour
// listens for.
#pragma once

#include "animation/pose.h"

namespace statecast {

struct FiredEvent {
  std::uint16_t clip = 0;
  std::uint16_t event = 0;  ///< An index into the clip's events.
  Fixed weight;             ///< The clip's weight within its state's motion.
};

/// One layer's events, given its state and parameters at the end of `tick`.
class ClipEvents {
 public:
  using Visit = FunctionRef<void(const FiredEvent&)>;

  ClipEvents(const Animator& animator, const Layer& layer, const LayerState& state, Tick tick,
             Parameters parameters)
      : animator_(animator), layer_(layer), state_(state), tick_(tick), parameters_(parameters) {}

  /// Visits the events at the point where a state begins on this tick. `before` is the layer on the
  /// previous tick, if known: a restarted state does not repeat an event that it has just passed.
  void on_entry(const LayerState* before, Visit visit) const;
  /// Visits the events that the layer passes between this tick and the next. They fire on the next.
  void on_next_tick(Visit visit) const;
  /// The first later tick on which a `wanted` event may fire, if nothing changes.
  Tick next(FunctionRef<bool(const FiredEvent&)> wanted) const;

 private:
  /// A range of a track's time, in the direction of play.
  struct TimeRange {
    Fixed from;
    Fixed reach;
    bool includes_start = false;
  };

  TimeRange next_range(const Track& track) const;
  /// Visits the events in a range, each with its distance from the start. One clip's events come in
  /// order of play, until `visit` returns false.
  void scan(const Track& track, const TimeRange& range,
            FunctionRef<bool(const FiredEvent&, Fixed distance)> visit) const;
  void fire(const Track& track, const TimeRange& range, Visit visit) const;

  const Animator& animator_;
  const Layer& layer_;
  const LayerState& state_;
  Tick tick_;
  Parameters parameters_;
};

}  // namespace statecast
