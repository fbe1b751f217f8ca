#include "prediction/predictor.h"

#include "prediction/to_fixed.h"
#include "server_clock.h"

namespace statecast::client {
namespace {

/// A larger correction snaps at once, without smoothing.
constexpr Fixed longest_smoothed_error = Fixed::from_int(3);
/// How far it may run past the last frame. Over TCP, a few losses in a row take over a second.
constexpr Ticks longest_lead_seconds = 2;
/// The time constant of error smoothing: the error shrinks to about a third in this time.
constexpr double smoothing_seconds = 0.1;

/// The fraction of an error that remains after one tick.
Fixed decay_per_tick(int tick_rate) { return to_fixed(decay(1 / (smoothing_seconds * tick_rate))); }

Vec3 decayed(const Vec3& error, int tick_rate) {
  const Vec3 left = error * decay_per_tick(tick_rate);
  return length(left) < Fixed::ratio(1, 1000) ? Vec3{} : left;
}

wire::Movement standing_at(const Vec3& at, Fixed yaw, Tick tick) {
  const auto millimetres = [](Fixed metres) {
    return static_cast<std::int32_t>((metres * 1000).round());
  };
  const auto turn = static_cast<std::uint16_t>(multiply_divide(yaw.raw(), 65'536, full_turn.raw()));
  return {0, tick.number, millimetres(at.x), millimetres(at.y), millimetres(at.z), 0, 0, 0, turn,
          0, false};
}

std::vector<StateId> states_of(const EntityView& self) {
  std::vector<StateId> states;
  self.states().each([&](StateId id, const State&) { states.push_back(id); });
  return states;
}

}  // namespace

void Predictor::observe(const wire::Frame& frame, Validator& validator, Seconds now) {
  const Tick tick = replica_.complete_tick();
  read_own_words(frame, validator);
  const EntityHistory* history = replica_.latest(info_.player);
  if (frame.gap() != nullptr) stop();
  if (!validator.ok() || frame.paused() || own_words_.empty() || history == nullptr) return stop();

  const PredictedKind* program = program_.find(history->kind());
  auto record =
      program != nullptr ? unpack_own(own_words_, program_.game, program->kind) : std::nullopt;
  if (!validator.require(record.has_value() && record->actor.body.segment.since <= tick,
                         "the player's record does not fit its kind"))
    return stop();

  if (state_ && &simulation_->program() != program) stop();
  if (!state_) simulation_.emplace(program_.game, *program, replica_);
  if (!clock_) clock_.emplace(info_.tick_rate, tick, first_round_trip_, now);
  if (const wire::Receipt* receipt = frame.receipt()) {
    clock_->observe(*receipt, tick, now);
    applied_ = receipt->sequence();
  }
  reconcile(std::move(*record), tick);
}

void Predictor::read_own_words(const wire::Frame& frame, Validator& validator) {
  if (frame.gap() != nullptr) own_words_.clear();
  const wire::Own* own = frame.own();
  if (own == nullptr) return;
  if (!validator.require(own->size() <= limits::own_words, "the player's record is too large"))
    return;
  own_words_.resize(own->size());
  if (own->words() == nullptr) return;
  for (const wire::OwnWord* word : *own->words()) {
    if (validator.require(word->index() < own_words_.size(),
                          "the player's record has no such word"))
      own_words_[word->index()] = word->value();
  }
}

void Predictor::reconcile(OwnRecord record, Tick from) {
  // The server applies a late input on a later tick, so keep the input until it is acknowledged.
  const auto is_acknowledged = [&](const PredictedInput& predicted) {
    return predicted.tick <= from &&
           (predicted.sequence <= applied_ || predicted.tick + info_.tick_rate < from);
  };
  while (inputs_.size() > unsent_ && is_acknowledged(inputs_.front())) inputs_.pop_front();

  std::optional<PlayerState> before = std::exchange(
      state_, simulation_->start_from(std::move(record), *replica_.latest(info_.player)));
  const Tick until = std::exchange(tick_, from);
  const Vec3 error = error_;
  for (auto predicted = inputs_.begin(); before && tick_ < until;) {
    std::optional<InputState> input;
    for (; predicted != inputs_.end() && predicted->tick <= tick_ + 1; ++predicted) {
      if (input) {
        input->merge(predicted->input);
      } else {
        input = predicted->input;
      }
    }
    step(input ? &*input : nullptr);
  }

  error_ = {};
  if (before && tick_ == until) {
    const Segment& was = before->record.actor.body.segment;
    const Segment& is = state_->record.actor.body.segment;
    Vec3 offset_before = was.position_before(tick_) - is.position_before(tick_);
    Vec3 offset_after = was.position_after(tick_) - is.position_after(tick_);
    if (offset_after != Vec3{} || states_of(simulation_->inspect(*before, tick_)) !=
                                      states_of(simulation_->inspect(*state_, tick_)))
      ++corrections_;
    // A rider is drawn relative to its platform, so a change in the platform's course is no error.
    const SolidBody* old_platform = simulation_->platform_of(*before, tick_);
    const SolidBody* platform = simulation_->platform_of(*state_, tick_);
    if (old_platform != nullptr && platform != nullptr &&
        old_platform->entity == platform->entity) {
      const auto shift_before = [&](Tick tick) {
        return old_platform->segment.position_before(tick) -
               platform->segment.position_before(tick);
      };
      offset_before = offset_before - shift_before(tick_);
      offset_after = offset_after - shift_before(tick_ + 1);
    }
    // Add just enough error that the player is drawn where it was, allowing for the decay during
    // the elapsed part of this tick.
    const Fixed elapsed = to_fixed(fraction_);
    const Fixed left = Fixed::one() - elapsed + elapsed * decay_per_tick(info_.tick_rate);
    const Vec3 total =
        error + (offset_before + (offset_after - offset_before) * elapsed) * (Fixed::one() / left);
    if (length(total) <= longest_smoothed_error) error_ = total;
  }
  if (!display_) return;
  follow_platform(last_drawn_);
  update_display();
}

void Predictor::advance(InputPacer& pacer, std::uint32_t& sequence, Tick view_tick,
                        double view_time, Seconds now) {
  if (!state_) return;
  const double time = clock_->follow(now);
  const Tick furthest = replica_.complete_tick() + longest_lead_seconds * info_.tick_rate;
  const Tick due = std::min(
      Tick::from_word(static_cast<Word>(std::clamp<double>(time, 0, UINT32_MAX))), furthest);
  const bool is_starting = !display_;
  const bool steps = tick_ < due;
  while (tick_ < due) {
    // The ticks that are skipped to catch up send no input.
    if (is_starting && tick_ + 1 < due) {
      step(nullptr);
      continue;
    }
    inputs_.push_back({tick_ + 1, pacer.take_now(now), ++sequence, view_tick});
    ++unsent_;
    clock_->note_sent(tick_ + 1, now);
    step(&inputs_.back().input);
  }
  if (unsent_ > static_cast<std::size_t>(info_.tick_rate)) unsent_ = info_.tick_rate;
  // If the clock has jumped back, ordinary inputs keep the connection alive until it catches up.
  is_waiting_ = due == furthest || time + 1 < tick_.number;
  fraction_ = std::clamp(time - tick_.number, 0.0, 0.999);
  view_time_ = view_time;
  if (follow_platform(now) || steps || is_starting) update_display();
}

bool Predictor::follow_platform(Seconds now) {
  std::optional<PlatformOffset::Ride> ride;
  if (const SolidBody* platform = simulation_->platform_of(*state_, tick_)) {
    const Fixed elapsed = to_fixed(fraction_);
    const auto position_of = [&](const Segment& segment) {
      return segment.position_before(tick_) + segment.velocity * elapsed;
    };
    const Segment& course = platform->segment;
    ride = {platform->entity, position_of(state_->record.actor.body.segment), position_of(course),
            course.yaw_before(tick_) + course.yaw_rate * elapsed};
  }
  const double seconds = std::max((now - std::exchange(last_drawn_, now)).count(), 0.0);
  const std::pair before{platform_offset_.position(), platform_offset_.yaw()};
  platform_offset_.update(ride, replica_, view_time_, to_fixed(decay(seconds / smoothing_seconds)));
  return before != std::pair{platform_offset_.position(), platform_offset_.yaw()};
}

std::optional<Predictor::PredictedInput> Predictor::take_input() {
  if (unsent_ == 0) return std::nullopt;
  return inputs_[inputs_.size() - unsent_--];
}

void Predictor::step(const InputState* input) {
  tick_ = tick_ + 1;
  simulation_->step(*state_, tick_, input);
  error_ = state_->teleported ? Vec3{} : decayed(error_, info_.tick_rate);
}

/// The player is drawn moving through the step of `tick_` during that same tick, so it responds to
/// an input at once.
void Predictor::update_display() {
  const PredictedKind& program = simulation_->program();
  const KindDefinition& kind = *program.definition;
  const EntityView self = simulation_->inspect(*state_, tick_);
  const Segment& segment = self.actor().body.segment;
  EntityHistory& history = display_.emplace(kind, Tick{}, self.actor().owner.number);
  Validator ignored;  // A damaged record can only make the player look wrong.
  history.add(wire::Clearance{0, 0, wire::Visibility::Owner}, ignored);
  const auto add_place = [&](Tick tick, const Vec3& error) {
    history.add(standing_at(segment.position_before(tick) + error + platform_offset_.position(),
                            wrapped_yaw(segment.yaw_before(tick) + platform_offset_.yaw()), tick),
                ignored);
  };
  add_place(tick_, error_);
  add_place(tick_ + 1, decayed(error_, info_.tick_rate));

  self.states().each([&](StateId id, const State& state) {
    if (id == StateId::Root) return;
    history.add(wire::StateEntry{0, self.states().entered(state).number,
                                 static_cast<std::uint16_t>(id), false},
                ignored);
  });
  for (std::size_t i = 0; const Variable* variable : program.visible) {
    const VariableLayout& layout = kind.layouts[i++];
    if (layout.is_collection()) {
      history.set_contents(layout.first_word, state_->contents[variable->collection]);
      continue;
    }
    for (std::size_t part = 0; part < layout.words; ++part) {
      const Word word = variable->type.is_trigger() ? std::ranges::count(state_->fired, variable)
                                                    : self.get(*variable, part);
      history.add(static_cast<std::uint16_t>(layout.first_word + part),
                  {.base = word, .since = tick_}, ignored);
    }
  }
  for (std::uint8_t layer = 0; const LayerState& state : state_->record.layers) {
    if (state.count > 0) history.set_layer(layer, state);
    ++layer;
  }
}

void Predictor::stop() {
  if (clock_) first_round_trip_ = clock_->round_trip();
  clock_.reset();
  state_.reset();
  display_.reset();
  platform_offset_ = {};
  inputs_.clear();
  unsent_ = 0;
  is_waiting_ = true;
}

void Predictor::report(Statistics& statistics) const {
  statistics.round_trip = clock_ ? clock_->round_trip() : first_round_trip_;
  statistics.is_predicting = display_.has_value();
  statistics.corrections = corrections_;
  if (!display_) return;
  const Segment& segment = state_->record.actor.body.segment;
  Hash hash = combine(tick_.number, segment.yaw_after(tick_).raw());
  for (const Word word : vector_words(segment.position_after(tick_))) hash = combine(hash, word);
  for (const Word word : state_->record.words) hash = combine(hash, word);
  statistics.prediction_hash = static_cast<std::uint32_t>(hash);
}

}  // namespace statecast::client
