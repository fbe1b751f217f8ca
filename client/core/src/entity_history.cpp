#include "entity_history.h"

#include <algorithm>
#include <ranges>

#include "wire/values.h"

namespace statecast::client {
namespace {

/// Of the versions of one entity's lists and maps.
constexpr std::size_t most_kept_words = 1 << 25;

template <typename Record>
bool has_room(const std::vector<Record>& records, Validator& validator) {
  return validator.require(records.size() < limits::client_records,
                           "too many changes are waiting for the timeline");
}

void end_range(TickRange& ticks, Tick tick, Validator& validator) {
  if (validator.require(ticks.from <= tick, "records are out of order")) ticks.until = tick;
}

template <typename Records, typename Record, typename Key>
auto latest(Records& records, Key Record::* field, Key key) -> decltype(records.data()) {
  for (std::size_t i = records.size(); i-- > 0;) {
    if (records[i].*field == key) return &records[i];
  }
  return nullptr;
}

}  // namespace

const wire::Movement& EntityHistory::movement_before(Tick tick) const {
  for (std::size_t i = movements_.size(); i-- > 0;) {
    if (movements_[i].ticks.from < tick) return movements_[i].movement;
  }
  return latest_movement_;
}

void EntityHistory::add(const wire::Movement& movement, Validator& validator) {
  validator.require(std::exchange(latest_movement_, movement).tick() <= movement.tick(),
                    "records are out of order");
  insert(movement, validator);
}

void EntityHistory::preview(const wire::Movement& movement, Validator& validator) {
  // A teleport must show together with the states that go with it.
  if (movement.tick() > latest_movement_.tick() && !movement.teleported())
    insert(movement, validator);
}

void EntityHistory::insert(const wire::Movement& movement, Validator& validator) {
  if (!has_room(movements_, validator)) return;
  const Tick tick{movement.tick()};
  auto place = movements_.end();
  while (place != movements_.begin() && std::prev(place)->ticks.from >= tick) --place;
  if (place == movements_.end() || place->ticks.from != tick) {
    if (place != movements_.begin()) std::prev(place)->ticks.until = tick;
    const TickRange ticks{tick, place == movements_.end() ? Tick::never() : place->ticks.from};
    place = movements_.insert(place, MovementRecord{ticks});
  }
  place->movement = movement;
  place->teleported = place->teleported || movement.teleported();
}

void EntityHistory::add(const wire::StateEntry& entry, Validator& validator) {
  const auto& states = kind_->states;
  validator.require(entry.state() != 0 && entry.state() < states.size(), "there is no such state");
  if (!has_room(states_, validator)) return;
  const StateDefinition& state = states[entry.state()];
  const auto is_parent = [&](const StateRecord& record) {
    return record.state == state.parent && record.ticks.is_open();
  };
  validator.require(state.parent == 0 || std::ranges::any_of(states_, is_parent),
                    "a state is entered while its parent is not active");
  if (!validator.ok()) return;

  const Tick tick{entry.tick()};
  const StateDefinition& scope =
      entry.is_exit() || states[state.parent].parallel ? state : states[state.parent];
  for (StateRecord& record : states_) {
    if (record.ticks.is_open() && !is_parent(record) && scope.contains(states[record.state])) {
      end_range(record.ticks, tick, validator);
    }
  }
  std::erase_if(states_, [](const auto& old) { return old.ticks.from == old.ticks.until; });
  if (entry.is_exit()) return;
  states_.insert(std::ranges::upper_bound(states_, entry.state(), {}, &StateRecord::state),
                 {{tick}, entry.state()});
}

bool EntityHistory::add(std::uint16_t word, const Ramp& ramp, Validator& validator) {
  validator.require(word < kind_->variable_of_word.size(), "there is no such word");
  if (!has_room(values_, validator)) return false;
  const std::size_t variable = kind_->variable_of_word[word];
  if (!validator.require(!kind_->layouts[variable].is_collection(), "a list or a map has a value"))
    return false;
  const Tick tick = ramp.since;
  if (kind_->variables[variable].type == VariableType::Trigger) {
    if (ramp.base == 0) return false;
    values_.push_back({.ticks = {tick, tick + 1}, .ramp = {1}, .word = word});
    return true;
  }

  const auto from_now = [&](const ValueRecord& record) {
    if (!record.ramp.rate) return Ramp{.base = record.ramp.base, .since = tick};
    return record.ramp.rebased(tick, kind_->layouts[variable].bounds);
  };
  ValueRecord* old = latest(values_, &ValueRecord::word, word);
  if (old != nullptr) end_range(old->ticks, tick, validator);
  const Ramp before = from_now(old != nullptr ? *old : ValueRecord{});
  values_.push_back({{tick}, ramp, word});
  return from_now(values_.back()) != before;
}

void EntityHistory::add(const wire::Splice& splice, std::span<const Word> inserted,
                        Validator& validator) {
  const std::size_t word = splice.word();
  validator.require(word < kind_->variable_of_word.size(), "there is no such word");
  if (!validator.require(footprint_ < most_kept_words,
                         "too many changes are waiting for the timeline"))
    return;
  const VariableLayout& layout = kind_->layouts[kind_->variable_of_word[word]];
  ContentsRecord* record = latest(contents_, &ContentsRecord::word, word);
  const std::size_t size = record != nullptr ? record->contents->size() : 0;
  validator.require(layout.is_collection(), "only a list or a map can be spliced");
  if (!validator.require(splice.index() <= size, "a splice starts past the end")) return;
  const std::size_t rest = size - splice.index();
  const std::size_t removed = splice.removed() == wire::all_words ? rest : splice.removed();
  if (!validator.require(removed <= rest, "a splice removes more than there is")) return;
  const std::size_t result = size - removed + inserted.size();
  if (!validator.require(result % layout.stride == 0 && result / layout.stride <= layout.capacity,
                         "a splice leaves part of an element, or too many"))
    return;

  const Tick tick{splice.tick()};
  auto contents = std::make_shared<const Contents>(record != nullptr ? record->contents : nullptr,
                                                   splice.index(), removed, inserted);
  if (record == nullptr || record->ticks.from != tick) {
    if (record != nullptr) end_range(record->ticks, tick, validator);
    record = &contents_.emplace_back(ContentsRecord{{tick}, word});
  }
  if (contents->is_whole()) footprint_ -= std::exchange(record->footprint, 0);
  record->footprint += contents->footprint();
  footprint_ += contents->footprint();
  record->contents = std::move(contents);
}

std::shared_ptr<const Contents> EntityHistory::contents_at(std::size_t word, Tick tick) const {
  for (const ContentsRecord& record : std::views::reverse(contents_)) {
    if (record.word == word && record.ticks.covers(tick)) return record.contents;
  }
  return nullptr;
}

void EntityHistory::add(const wire::Ownership& ownership, Validator& validator) {
  if (!has_room(owners_, validator)) return;
  const Tick tick{ownership.tick()};
  if (!owners_.empty()) end_range(owners_.back().ticks, tick, validator);
  owners_.push_back({{tick}, ownership.owner()});
}

Entity EntityHistory::owner_at(Tick tick) const {
  for (const OwnerRecord& record : owners_) {
    if (record.ticks.covers(tick)) return record.owner;
  }
  return first_owner_;
}

wire::Visibility EntityHistory::add(const wire::Clearance& clearance, Validator& validator) {
  validator.require(clearance.level() <= wire::Visibility::MAX, "there is no such clearance");
  if (!has_room(clearances_, validator)) return wire::Visibility::All;
  const Tick tick{clearance.tick()};
  const wire::Visibility before = clearance_at(tick);
  if (!clearances_.empty()) end_range(clearances_.back().ticks, tick, validator);
  clearances_.push_back({{tick}, clearance.level()});
  return before;
}

wire::Visibility EntityHistory::clearance_at(Tick tick) const {
  for (std::size_t i = clearances_.size(); i-- > 0;) {
    if (clearances_[i].ticks.covers(tick)) return clearances_[i].level;
  }
  return wire::Visibility::All;
}

bool EntityHistory::add(const wire::Track& source, Validator& validator) {
  const auto& layers = kind_->animator.layers;
  if (!validator.require(source.layer() < layers.size(), "there is no such layer")) return false;
  validator.require(!layers[source.layer()].sync, "a synced layer has no tracks of its own");
  validator.require(source.state() < layers[source.layer()].states.size(),
                    "the layer has no such state");
  validator.require(source.index() < limits::tracks, "a layer has too many tracks");
  validator.require(source.length() > 0, "a track has no length");
  validator.require(source.fade() >= 0 && (source.index() == 0 || source.fade() <= Fixed::scale),
                    "a track's fade is out of range");
  if (!has_room(layers_, validator)) return false;
  const Tick tick{source.tick()};
  const Track track{Fixed::from_raw(source.time()), Fixed::from_raw(source.length()),
                    Fixed::from_raw(source.speed()), source.state(),
                    static_cast<std::uint16_t>(source.index() == 0 ? 0 : source.fade())};

  LayerRecord* last = latest(layers_, &LayerRecord::layer, source.layer());
  if (source.index() > 0) {
    const bool follows =
        last != nullptr && last->state.since == tick && last->state.count == source.index();
    if (validator.require(follows, "a layer's tracks are out of order"))
      last->state.storage[last->state.count++] = track;
    return false;
  }

  const LayerState state{{track}, tick, Tick{source.entered()}, Fixed::from_raw(source.fade()), 1};
  const bool goes_on = last != nullptr && last->state.entered == state.entered &&
                       last->state.current().state == track.state;
  if (last != nullptr) end_range(last->ticks, tick, validator);
  layers_.push_back({{tick}, source.layer(), state});
  return !goes_on;
}

const LayerState* EntityHistory::latest_layer(std::uint8_t layer) const {
  const LayerRecord* last = latest(layers_, &LayerRecord::layer, layer);
  return last == nullptr ? nullptr : &last->state;
}

void EntityHistory::end(Tick tick, Validator& validator) { end_range(ticks_, tick, validator); }

bool EntityHistory::is_complete() const {
  const auto at_entry = [&](const auto& record) { return record.ticks.covers(ticks_.from); };
  return std::ranges::any_of(movements_, at_entry) &&
         std::ranges::count_if(layers_, at_entry) ==
             std::ranges::count_if(kind_->animator.layers, &Layer::has_tracks);
}

void EntityHistory::forget_before(Tick horizon) {
  const auto is_past = [&](const auto& record) { return record.ticks.until <= horizon; };
  std::erase_if(movements_, is_past);
  std::erase_if(states_, is_past);
  std::erase_if(values_, is_past);
  std::erase_if(clearances_, is_past);
  std::erase_if(layers_, is_past);
  std::erase_if(owners_, is_past);
  std::erase_if(contents_, is_past);
  footprint_ = 0;
  for (const ContentsRecord& record : contents_) footprint_ += record.footprint;
}

}  // namespace statecast::client
