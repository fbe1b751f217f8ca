// Which clip events a layer fires, and when. They follow from its state, so the server and each
// client work them out for themselves, and one that no behaviour listens for costs the server
// nothing.
#pragma once

#include "animation/pose.h"

namespace statecast {

struct FiredEvent {
  std::uint16_t clip = 0;
  std::uint16_t event = 0;  ///< Of the clip's events.
  Fixed weight;             ///< Of the clip within its state's motion.
};

/// One layer as a tick leaves it. The state and the parameters are those at the end of that tick.
class ClipEvents {
 public:
  using Visit = FunctionRef<void(const FiredEvent&)>;

  ClipEvents(const Animator& animator, const Layer& layer, const LayerState& state, Tick tick,
             Parameters parameters)
      : animator_(animator), layer_(layer), state_(state), tick_(tick), parameters_(parameters) {}

  /// Those that fire on this tick because a state begins at them. `before` is the layer on the
  /// tick before, if known: a state that starts again does not repeat what it has just passed.
  void on_entry(const LayerState* before, Visit visit) const;
  /// Those that the layer passes on its way to the next tick, and that fire on that one.
  void on_next_tick(Visit visit) const;
  /// The first later tick on which one that is `wanted` may fire, if nothing changes.
  Tick next(FunctionRef<bool(const FiredEvent&)> wanted) const;

 private:
  /// A stretch of a track's time, in the direction in which it plays.
  struct Stretch {
    Fixed from;
    Fixed reach;
    bool includes_start = false;
  };

  /// Whether the current state passes `event` on its way to the next tick.
  bool passes(const FiredEvent& event) const;
  Stretch next_stretch(const Track& track) const;
  /// Visits the events in a stretch, each with its distance from the start. Those of one clip come
  /// in the order in which they are met, until `visit` returns false.
  void scan(const Track& track, const Stretch& stretch,
            FunctionRef<bool(const FiredEvent&, Fixed distance)> visit) const;
  void fire(const Track& track, const Stretch& stretch, Visit visit) const;

  const Animator& animator_;
  const Layer& layer_;
  const LayerState& state_;
  Tick tick_;
  Parameters parameters_;
};

}  // namespace statecast
