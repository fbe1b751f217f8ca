// Client-side prediction and reconciliation: runs the player ahead of the server, and replays the
// unacknowledged inputs on top of each authoritative record.
#pragma once

#include <deque>

#include "input_pacer.h"
#include "prediction/input_clock.h"
#include "prediction/platform_offset.h"
#include "prediction/player_simulation.h"

namespace statecast::client {

class Predictor {
 public:
  struct PredictedInput {
    Tick tick;
    InputState input;
    std::uint32_t sequence = 0;
    Tick view_tick;
  };

  /// `round_trip` is how long the Hello took to be answered.
  Predictor(const PredictedGame& program, const GameInfo& info, const Replica& replica,
            Seconds round_trip)
      : program_(program), info_(info), replica_(replica), first_round_trip_(round_trip) {}

  /// Call it after the replica has applied the frame.
  void observe(const wire::Frame& frame, Validator& validator, Seconds now);
  /// Runs the ticks that are due. Each takes an input from `pacer` and the next `sequence`.
  void advance(InputPacer& pacer, std::uint32_t& sequence, Tick view_tick, double view_time,
               Seconds now);
  /// The oldest input that has not been sent.
  std::optional<PredictedInput> take_input();

  /// Whether the predictor, rather than the pacer, is deciding when inputs are sent.
  bool is_running() const { return state_ && !is_waiting_; }
  bool sample(Sample& into) const { return display_ && display_->sample(tick_, fraction_, into); }
  void report(Statistics& statistics) const;

 private:
  using PlayerState = PlayerSimulation::PlayerState;

  void read_own_words(const wire::Frame& frame, Validator& validator);
  void reconcile(OwnRecord record, Tick from);
  void step(const InputState* input);
  /// Returns whether the offset has changed.
  bool follow_platform(Seconds now);
  /// Rebuilds `display_`, which `sample` reads.
  void update_display();
  void stop();

  const PredictedGame& program_;
  const GameInfo& info_;
  const Replica& replica_;
  Seconds first_round_trip_;
  std::optional<InputClock> clock_;
  std::vector<Word> own_words_;

  std::optional<PlayerSimulation> simulation_;
  std::optional<PlayerState> state_;  ///< The player at the end of `tick_`.
  Tick tick_;
  double fraction_ = 0;
  bool is_waiting_ = true;  ///< It has not been advanced yet, or is as far ahead as it may go.
  std::deque<PredictedInput> inputs_;  ///< Inputs that the server may not have applied.
  std::size_t unsent_ = 0;
  std::uint32_t applied_ = 0;  ///< The sequence number in the last receipt.

  Vec3 error_;  ///< The drawn position minus the predicted position, at the start of `tick_`.
  PlatformOffset platform_offset_;
  double view_time_ = 0;  ///< When other entities were last drawn, in ticks.
  Seconds last_drawn_{};
  std::uint64_t corrections_ = 0;
  std::optional<EntityHistory> display_;
};

}  // namespace statecast::client
