// Samples an entity's history: interpolation, extrapolation and animator poses.
#include <algorithm>
#include <cmath>
#include <ranges>

#include "animation/pose.h"
#include "core/prefetch.h"
#include "entity_history.h"

namespace statecast::client {
namespace {

constexpr double turn_degrees = 360;

struct Placement {
  Vector position;
  double yaw = 0;  ///< Degrees, not yet wrapped.
};

Placement extrapolate(const wire::Movement& movement, Tick tick, double tick_seconds) {
  const double seconds = static_cast<double>(tick - Tick{movement.tick()}) * tick_seconds;
  const auto along = [&](double millimetres, double centimetres_per_second) {
    return millimetres / 1000 + centimetres_per_second / 100 * seconds;
  };
  return {{along(movement.x(), movement.velocity_x()), along(movement.y(), movement.velocity_y()),
           along(movement.z(), movement.velocity_z())},
          movement.yaw() * (turn_degrees / 65'536) + movement.yaw_rate() * seconds};
}

/// The same angle, from 0 up to but not including 360.
double wrap_degrees(double degrees) {
  if (degrees >= 0 && degrees < turn_degrees) return degrees;
  return std::fmod(std::fmod(degrees, turn_degrees) + turn_degrees, turn_degrees);
}

Placement interpolate(const Placement& from, const Placement& to, double fraction) {
  const auto between = [&](double a, double b) { return a + (b - a) * fraction; };
  const double turn = wrap_degrees(to.yaw - from.yaw + turn_degrees / 2) - turn_degrees / 2;
  return {{between(from.position.x, to.position.x), between(from.position.y, to.position.y),
           between(from.position.z, to.position.z)},
          from.yaw + turn * fraction};
}

/// Gives a clip that has versions the one for `yaw`, and its frame.
void show_version(const KindDefinition& kind, const ClipPose& pose, double yaw, ClipSample& shown) {
  const Clip& clip = kind.animator.clips[pose.clip];
  // The last version wraps round to the first.
  std::size_t index = clip.versions.size() - 1;
  for (std::size_t i = 0; i < clip.versions.size(); ++i) {
    if (clip.versions[i].from_yaw.to_double() <= yaw) index = i;
  }
  const Clip::Version& version = clip.versions[index];
  shown.animation = kind.animator_names.clips[pose.clip].versions[index];
  shown.mirrored = version.is_mirrored;
  if (version.frames.count > 0) {
    shown.frame = static_cast<std::int32_t>(
        kind.animator.frame_times.frame_at(version.frames, pose.time, clip.length));
  }
}

}  // namespace

bool EntityHistory::sample(Tick tick, double fraction, Sample& into) const {
  // Most samples read the latest records.
  if (!layers_.empty()) prefetch(&layers_.back());
  if (!movements_.empty()) prefetch(&movements_.back());
  prefetch<ValueRecord>(values_);
  if (tick >= frozen_from_) std::tie(tick, fraction) = std::pair{frozen_from_, 0.0};
  into.kind_ = kind_;
  into.owner_ = owner_at(tick);
  into.collections_.clear();
  for (const ContentsRecord& record : contents_) {
    if (record.ticks.covers(tick)) into.collections_.emplace_back(record.word, record.contents);
  }
  into.clearance_ = static_cast<Visibility>(clearance_at(tick));
  sample_states(tick, into);
  sample_words(tick, fraction, into.words_);
  // The layers come last, since blends read the words and facings read the yaw.
  return sample_movement(tick, fraction, into) && sample_layers(tick, fraction, into);
}

bool EntityHistory::sample_movement(Tick tick, double fraction, Sample& into) const {
  const auto now = std::ranges::find_if(
      movements_, [&](const MovementRecord& record) { return record.ticks.covers(tick); });
  if (now == movements_.end()) return false;

  const bool corrected = now->ticks.until == tick + 1 && !now->ticks.is_open();
  const auto next = corrected && !std::next(now)->teleported ? std::next(now) : now;
  const Placement placement =
      interpolate(extrapolate(now->movement, tick, kind_->tick_seconds),
                  extrapolate(next->movement, tick + 1, kind_->tick_seconds), fraction);
  into.position_ = placement.position;
  into.yaw_ = wrap_degrees(placement.yaw);
  return true;
}

void EntityHistory::sample_states(Tick tick, Sample& into) const {
  into.leaves_.clear();
  into.states_.clear();
  into.blocks_ = kind_->states.front().blocks;
  for (const StateRecord& record : states_) {
    if (!record.ticks.covers(tick)) continue;
    const StateDefinition& state = kind_->states[record.state];
    into.blocks_ = into.blocks_ || state.blocks;
    into.states_.push_back({state.name, record.ticks.from.number});
    if (state.is_leaf()) into.leaves_.push_back(into.states_.back());
  }
}

bool EntityHistory::is_active(std::size_t state, Tick tick) const {
  return std::ranges::any_of(states_, [&](const StateRecord& record) {
    return record.state == state && record.ticks.covers(tick);
  });
}

void EntityHistory::sample_words(Tick tick, double fraction, std::vector<Word>& words) const {
  words.assign(kind_->variable_of_word.size(), 0);
  for (const ValueRecord& record : values_) {
    if (!record.ticks.covers(tick)) continue;
    Word& word = words[record.word];
    Ramp ramp = record.ramp;
    word = ramp.base;
    if (!ramp.rate) continue;

    const std::size_t variable = kind_->variable_of_word[record.word];
    const VariableType type = kind_->variables[variable].type;
    if (type == VariableType::Float || type == VariableType::Vector) {
      ramp.base =
          saturating_add(word, static_cast<Word>(static_cast<double>(ramp.rate.whole) * fraction));
    }
    word = ramp.at(tick, kind_->layouts[variable].bounds);
  }
}

bool EntityHistory::sample_layers(Tick tick, double fraction, Sample& into) const {
  const Animator& animator = kind_->animator;
  into.layer_count_ = animator.layers.size();
  if (into.layers_.size() < into.layer_count_) into.layers_.resize(into.layer_count_);

  const Fixed time =
      Fixed::from_int(tick.number) + Fixed::from_raw(static_cast<Word>(fraction * Fixed::scale));
  const auto parameters = [&](Slot word) { return Fixed::from_raw(into.words_[word]); };
  for (std::size_t i = 0; i < animator.layers.size(); ++i) {
    const Layer& layer = animator.layers[i];
    const AnimatorNames::OfLayer& names = kind_->animator_names.layers[i];
    LayerSample& shown = into.layers_[i];
    shown = {.name = names.name,
             .clips = std::move(shown.clips),
             .weight = layer.weight.value(parameters).to_double(),
             .additive = layer.additive,
             .mask = names.mask,
             .synced = layer.sync.has_value()};
    shown.clips.clear();
    if (layer.states.empty()) continue;
    const LayerState* state = layer_at(i, tick);
    if (state == nullptr) return false;
    shown.state = names.states[state->current().state].name;
    shown.path = names.states[state->current().state].path;
    shown.entered = state->entered.number;
    shown.fade = Fixed{state->fade}.to_double();
    pose_layer(animator, layer, *state, time, parameters, [&](const ClipPose& pose) {
      const Clip& clip = animator.clips[pose.clip];
      shown.clips.push_back({.name = kind_->animator_names.clips[pose.clip].name,
                             .time = pose.time.to_double() * kind_->tick_seconds,
                             .weight = pose.weight.to_double(),
                             .length = clip.length.to_double() * kind_->tick_seconds,
                             .phase = pose.phase.to_double(),
                             .animation = kind_->animator_names.clips[pose.clip].animation,
                             .root_motion = pose.has_root_motion});
      if (!clip.versions.empty()) show_version(*kind_, pose, into.yaw_, shown.clips.back());
    });
  }
  return true;
}

const LayerState* EntityHistory::layer_at(std::size_t layer, Tick tick) const {
  const std::size_t source = kind_->animator.source_of(layer);
  for (const LayerRecord& record : std::views::reverse(layers_)) {
    if (record.layer == source && record.ticks.covers(tick)) return &record.state;
  }
  return nullptr;
}

void EntityHistory::each_clip_event(
    Tick tick, std::vector<Word>& words,
    FunctionRef<void(std::size_t layer, const FiredEvent&)> visit) const {
  const Animator& animator = kind_->animator;
  const auto parameters = [&](Slot word) { return Fixed::from_raw(words[word]); };
  const auto ask_layers = [&](Tick as_of, auto question) {
    sample_words(as_of, 0, words);
    for (std::size_t i = 0; i < animator.layers.size(); ++i) {
      const Layer& layer = animator.layers[i];
      if (const LayerState* state = layer_at(i, as_of)) {
        const ClipEvents events{animator, layer, *state, as_of, parameters};
        question(events, i, [&](const FiredEvent& event) { visit(i, event); });
      }
    }
  };
  if (!ticks_.covers(tick)) return;
  // Events that a clip passed before the entity's first tick in view do not fire.
  const bool was_in_view = tick > ticks_.from;
  if (was_in_view) {
    ask_layers(tick - 1, [](const ClipEvents& events, std::size_t /*layer*/,
                            ClipEvents::Visit fire) { events.on_next_tick(fire); });
  }
  ask_layers(tick, [&](const ClipEvents& events, std::size_t layer, ClipEvents::Visit fire) {
    events.on_entry(was_in_view ? layer_at(layer, tick - 1) : nullptr, fire);
  });
}

}  // namespace statecast::client
