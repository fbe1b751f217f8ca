#include "short_form_reader.h"

#include <algorithm>

#include "core/heap_sort.h"

namespace statecast::client {
namespace {

using flatbuffers::uoffset_t;
using flatbuffers::VectorLength;

bool has_too_many_forms(const wire::Frame& frame) {
  return VectorLength(frame.strides()) + VectorLength(frame.moves()) +
             VectorLength(frame.repeats()) + VectorLength(frame.arrivals()) >
         wire::most_short_forms;
}

/// How many items of `Frame.times` an Arrival with this pattern takes.
std::size_t times_needed(const wire::PatternBody& pattern) {
  std::size_t count = pattern.states.size();
  for (const wire::PatternTrack& track : pattern.tracks) count += track.index() == 0 ? 3 : 1;
  return count;
}

std::uint32_t take_tick(const std::int32_t*& times) { return static_cast<std::uint32_t>(*times++); }

void expand_snapshot(const ShortForm& form, ShortFormReader::Visit<wire::Track> visit) {
  const std::int32_t* times = form.times + form.pattern->states.size();
  std::uint32_t tick = 0;
  std::uint32_t entered = 0;
  for (const wire::PatternTrack& track : form.pattern->tracks) {
    if (track.index() == 0) {
      tick = take_tick(times);
      entered = take_tick(times);
    }
    visit({form.entity, tick, entered, *times++, track.length(), track.speed(), track.fade(),
           track.state(), track.layer(), track.index()});
  }
}

}  // namespace

std::span<const ShortForm> ShortFormReader::read(const wire::Frame& frame, Tick previous_frame) {
  forms_.clear();
  if (!validator_.require(!has_too_many_forms(frame), "it has too many short forms")) return {};
  learn_patterns(frame);
  for (uoffset_t i = 0; i < VectorLength(frame.enters()); ++i)
    bind(frame.enters()->Get(i)->handle(), frame.enters()->Get(i)->entity());
  read_arrivals(frame, previous_frame);
  validator_.require(add_all(frame.strides(), previous_frame) &&
                         add_all(frame.moves(), previous_frame) &&
                         add_all(frame.repeats(), previous_frame),
                     "a short form names an unknown handle or pattern");
  const auto order = [](const ShortForm& form) {
    return std::uint64_t{form.arrival != nullptr ? 0 : form.tick.number} << 32 | form.read_order;
  };
  if (!std::ranges::is_sorted(forms_, {}, order)) heap_sort(forms_, order);
  for (const ShortForm& form : forms_) patterns_[form.pattern_number].last_used = form.tick;
  return forms_;
}

std::span<const ShortForm> ShortFormReader::preview(const wire::Frame& frame, Tick last_frame) {
  forms_.clear();
  if (has_too_many_forms(frame)) return {};
  add_all(frame.strides(), last_frame);
  // An overtaken frame may have given an idle pattern's number to a pattern of another speed.
  std::erase_if(forms_, [&](const ShortForm& form) {
    return form.pattern_number != 0 &&
           form.tick - patterns_[form.pattern_number].last_used > wire::short_form_ticks;
  });
  add_all(frame.moves(), last_frame);
  return forms_;
}

void ShortFormReader::learn_patterns(const wire::Frame& frame) {
  if (!validator_.require(VectorLength(frame.patterns()) <= wire::most_patterns,
                          "it has too many patterns"))
    return;
  for (uoffset_t i = 0; i < VectorLength(frame.patterns()); ++i) {
    const wire::Pattern& pattern = *frame.patterns()->Get(i);
    if (!validator_.require(pattern.number() != 0, "a pattern has no number")) return;
    while (patterns_.size() <= pattern.number()) patterns_.emplace_back();
    std::optional<wire::PatternBody>& body = patterns_[pattern.number()].body;
    body = wire::read_pattern(pattern);
    validator_.require(body.has_value(), "a pattern has too many records");
  }
}

void ShortFormReader::bind(wire::Handle handle, Entity entity) {
  if (handle == 0) return;
  if (entities_.size() <= handle) entities_.resize(handle + std::size_t{1});
  entities_[handle] = entity;
}

const wire::PatternBody* ShortFormReader::find_pattern(std::uint8_t number) const {
  if (number >= patterns_.size()) return nullptr;
  const std::optional<wire::PatternBody>& pattern = patterns_[number].body;
  return pattern ? &*pattern : nullptr;
}

void ShortFormReader::read_arrivals(const wire::Frame& frame, Tick previous_frame) {
  const std::int32_t* times = frame.times() != nullptr ? frame.times()->data() : nullptr;
  std::size_t times_left = VectorLength(frame.times());
  for (uoffset_t i = 0; i < VectorLength(frame.arrivals()); ++i) {
    const wire::Arrival* arrival = frame.arrivals()->Get(i);
    const wire::PatternBody* pattern = find_pattern(arrival->pattern());
    if (!validator_.require(pattern != nullptr, "an arrival names an unknown pattern")) return;
    const std::size_t count = times_needed(*pattern);
    if (!validator_.require(count <= times_left, "an arrival's times are missing")) return;
    bind(arrival->handle(), arrival->entity());
    forms_.push_back({.entity = arrival->entity(),
                      .handle = arrival->handle(),
                      .pattern_number = arrival->pattern(),
                      .tick = wire::tick_after(previous_frame, arrival->tick()),
                      .pattern = pattern,
                      .arrival = arrival,
                      .times = times,
                      .read_order = i});
    times += count;
    times_left -= count;
  }
  validator_.require(times_left == 0, "it has more times than its arrivals take");
}

template <typename Form>
bool ShortFormReader::add_all(const flatbuffers::Vector<const Form*>* forms, Tick previous_frame) {
  bool knows_all = true;
  for (uoffset_t i = 0; i < VectorLength(forms); ++i) {
    const Form* source = forms->Get(i);
    ShortForm form{.entity = source->handle() < entities_.size() ? entities_[source->handle()] : 0,
                   .handle = source->handle(),
                   .pattern_number = source->pattern(),
                   .tick = wire::tick_after(previous_frame, source->tick()),
                   .pattern = find_pattern(source->pattern()),
                   .read_order = static_cast<std::uint32_t>(forms_.size())};
    if constexpr (std::is_same_v<Form, wire::Stride>) form.stride = source;
    if constexpr (std::is_same_v<Form, wire::Move>) form.move = source;
    if (form.entity != 0 && form.pattern != nullptr) {
      forms_.push_back(form);
    } else {
      knows_all = false;
    }
  }
  return knows_all;
}

wire::Movement ShortFormReader::movement_of(const ShortForm& form,
                                            const wire::Movement& previous) const {
  if (form.arrival != nullptr) return wire::movement_of(*form.arrival);
  if (form.move != nullptr) return wire::movement_of(*form.move, form.tick, previous, tick_rate_);
  return wire::movement_of(*form.stride, form.pattern->speed, form.tick, previous, tick_rate_);
}

void ShortFormReader::expand(const ShortForm& form, const EntityHistory& history,
                             Visit<wire::Movement> visit) const {
  if (form.arrival != nullptr || form.stride != nullptr || form.move != nullptr)
    visit(movement_of(form, history.latest_movement()));
}

void ShortFormReader::expand(const ShortForm& form, const EntityHistory& /*history*/,
                             Visit<wire::StateEntry> visit) {
  const std::int32_t* times = form.times;
  for (const std::uint16_t state : form.pattern->states) {
    visit(
        {form.entity, form.arrival != nullptr ? take_tick(times) : form.tick.number, state, false});
  }
}

void ShortFormReader::expand(const ShortForm& form, const EntityHistory& /*history*/,
                             Visit<wire::Value> visit) {
  for (const wire::PatternValue& value : form.pattern->values)
    visit({form.entity, form.tick.number, value.value(), value.rate(), value.word(), false});
}

void ShortFormReader::expand(const ShortForm& form, const EntityHistory& history,
                             Visit<wire::Track> visit) const {
  if (form.arrival != nullptr) return expand_snapshot(form, visit);
  LayerState before;
  for (const wire::PatternTrack& shared : form.pattern->tracks) {
    // A copy, since track 0 replaces the tracks that the others go on from.
    if (const LayerState* latest = history.latest_layer(shared.layer());
        latest != nullptr && shared.index() == 0)
      before = *latest;
    const auto track = wire::track_of(shared, {form.entity}, form.tick, before);
    validator_.require(track.has_value(), "a pattern's track has no track to go on from");
    if (track && validator_.ok()) visit(*track);
  }
}

}  // namespace statecast::client
