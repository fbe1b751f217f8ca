#include "replica.h"

#include <algorithm>
#include <bit>
#include <string>

#include "core/heap_sort.h"
#include "server_clock.h"
#include "wire/codec.h"
#include "wire/values.h"

namespace statecast::client {
namespace {

constexpr Ticks history_seconds = 2;

template <typename Record, typename Function>
void each_of(const flatbuffers::Vector<const Record*>* records, const Function& function) {
  if (records == nullptr) return;
  for (const Record* record : *records) function(*record);
}

std::span<const Word> span_of(const flatbuffers::Vector<Word>* words) {
  static_assert(std::endian::native == std::endian::little);
  // An empty vector need not be aligned.
  if (flatbuffers::VectorLength(words) == 0) return {};
  return {words->data(), words->size()};
}

std::span<const wire::Fractions> fractions_of(const wire::Frame& frame) {
  if (flatbuffers::VectorLength(frame.fractions()) == 0) return {};
  return {frame.fractions()->Get(0), frame.fractions()->size()};
}

}  // namespace

std::span<Notification> Replica::apply(const wire::Frame& frame) {
  const Tick tick = wire::tick_of(frame, complete_tick_);
  if (!validator_.require(tick >= complete_tick_ && tick < Tick::never(),
                          "its tick is out of order"))
    return {};
  notifications_.clear();
  if (frame.gap() != nullptr) restart_after_gap(tick);
  short_forms_ = short_form_reader_.read(frame, complete_tick_);
  apply_all(frame.enters(), tick);
  for (const ShortForm& form : short_forms_) {
    if (form.arrival != nullptr) apply_one(wire::enter_of(*form.arrival, form.tick), tick);
  }
  apply_merged(frame.movements(), tick);
  apply_merged(frame.states(), tick);
  apply_merged(frame.tracks(), tick);
  const auto before_triggers = std::ssize(notifications_);
  apply_all(frame.clearances(), tick);
  fractions_ = fractions_of(frame);
  apply_merged(frame.values(), tick);
  validator_.require(fractions_.empty(), "it has more fractions than its values take");
  elements_ = span_of(frame.elements());
  apply_all(frame.splices(), tick);
  validator_.require(elements_.empty(), "it has more elements than its splices insert");
  apply_all(frame.ownerships(), tick);
  notify_changes(before_triggers);
  payloads_ = span_of(frame.payloads());
  apply_all(frame.events(), tick);
  validator_.require(payloads_.empty(), "it has more payload than its events carry");
  const auto before_leaves = std::ssize(notifications_);
  apply_all(frame.leaves(), tick);
  if (!validator_.ok()) return {};
  const auto before_clip_events = std::ssize(notifications_);
  if (first_new_tick_ <= tick) find_clip_events(std::exchange(first_new_tick_, tick + 1), tick);
  // Clip events depend on which entities have left, but their callbacks fire before the leaves.
  std::rotate(notifications_.begin() + before_leaves, notifications_.begin() + before_clip_events,
              notifications_.end());
  check_full_states(frame);
  if (!validator_.ok()) return {};
  complete_tick_ = tick;
  return notifications_;
}

void Replica::restart_after_gap(Tick tick) {
  std::vector<Entity> in_view;
  for (const auto& [entity, histories] : histories_) {
    if (histories.back().ticks().is_open()) in_view.push_back(entity);
  }
  heap_sort(in_view);
  // The timeline stopped here when the frames did. It now skips ahead, and nothing should follow
  // it.
  const Tick stopped = complete_tick_ + longest_extrapolation(definitions_.game);
  for (const Entity entity : in_view) {
    histories_[entity].back().freeze(stopped);
    apply_one(wire::Leave{entity, tick.number}, tick);
  }
  // The session reports the gap before an epoch's first frame.
  if (first_new_tick_ != Tick{})
    notifications_.emplace_back(Gap{std::min(complete_tick_ + 1, tick).number, tick.number});
  first_new_tick_ = std::max(first_new_tick_, tick);
}

void Replica::preview(const wire::Frame& frame) {
  const Tick now = wire::tick_of(frame, complete_tick_);
  const auto take = [&](const wire::Movement& movement) {
    const Tick tick{movement.tick()};
    if (tick > complete_tick_ && tick <= now && latest(movement.entity()) != nullptr)
      histories_[movement.entity()].back().preview(movement, validator_);
  };
  each_of(frame.movements(), take);
  if (now - complete_tick_ > wire::short_form_ticks) return;
  for (const ShortForm& form : short_form_reader_.preview(frame, complete_tick_)) {
    // An overtaken frame may have given the handle to another entity, or ended a jump.
    const EntityHistory* history = latest(form.entity);
    if (history == nullptr || history->handle() != form.handle) continue;
    const wire::Movement& previous = history->movement_before(form.tick);
    if (form.stride == nullptr || previous.velocity_y() == 0)
      take(short_form_reader_.movement_of(form, previous));
  }
}

const EntityHistory* Replica::latest(Entity entity) const {
  const auto found = histories_.find(entity);
  return found != histories_.end() && found->second.back().ticks().is_open() ? &found->second.back()
                                                                             : nullptr;
}

template <typename Record>
void Replica::apply_all(const flatbuffers::Vector<const Record*>* records, Tick frame_tick) {
  each_of(records, [&](const Record& record) { apply_one(record, frame_tick); });
}

template <typename Record>
void Replica::apply_merged(const flatbuffers::Vector<const Record*>* records, Tick frame_tick) {
  const auto apply_record = [&](const Record& record) { apply_one(record, frame_tick); };
  flatbuffers::uoffset_t next = 0;
  const auto apply_through = [&](Tick last) {
    while (next < flatbuffers::VectorLength(records) && Tick{records->Get(next)->tick()} <= last)
      apply_record(*records->Get(next++));
  };
  for (const ShortForm& form : short_forms_) {
    if (form.arrival == nullptr) apply_through(form.tick);
    const EntityHistory* history = open_history(form.entity);
    if (history == nullptr) return blame(form.entity);
    short_form_reader_.expand(form, *history, ShortFormReader::Visit<Record>{apply_record});
  }
  apply_through(Tick::never());
}

template <typename Record>
void Replica::apply_one(const Record& record, Tick frame_tick) {
  if (!validator_.ok()) return;
  validator_.require(Tick{record.tick()} <= frame_tick, "a record is later than its frame");
  if constexpr (requires { apply(record); }) {
    if (validator_.ok()) apply(record);
  } else if (EntityHistory* history = open_history(record.entity())) {
    apply(record, *history);
  }
  blame(record.entity());
}

void Replica::blame(Entity entity) {
  if (!validator_.ok()) validator_.locate("entity " + std::to_string(entity));
}

void Replica::apply(const wire::Enter& enter) {
  if (!validator_.require(enter.kind() < definitions_.kinds.size(), "there is no such kind"))
    return;
  const Tick tick{enter.tick()};
  std::vector<EntityHistory>& histories = histories_[enter.entity()];
  const bool is_out_of_view = histories.empty() || histories.back().ticks().until <= tick;
  if (!validator_.require(is_out_of_view, "it is already in view")) return;
  const EntityHistory& history =
      histories.emplace_back(definitions_.kinds[enter.kind()], tick, enter.owner(), enter.handle());
  notify(history, ViewEnter{{enter.entity(), history.kind().name, enter.tick()}});
}

void Replica::apply(const wire::Movement& movement, EntityHistory& history) {
  history.add(movement, validator_);
}

void Replica::apply(const wire::StateEntry& entry, EntityHistory& history) {
  history.add(entry, validator_);
  if (!validator_.ok() || entry.is_exit()) return;
  const StateDefinition& state = history.kind().states[entry.state()];
  notify(history, StateChange{entry.entity(), history.kind().name, state.name, state.is_leaf(),
                              entry.tick()});
}

void Replica::apply(const wire::Track& track, EntityHistory& history) {
  if (!history.add(track, validator_)) return;
  const AnimatorNames::OfLayer& layer = history.kind().animator_names.layers[track.layer()];
  notify(history,
         AnimatorChange{track.entity(), history.kind().name, layer.name,
                        layer.states[track.state()].name, std::min(track.entered(), track.tick())});
}

void Replica::apply(const wire::Clearance& clearance, EntityHistory& history) {
  const wire::Visibility before = history.add(clearance, validator_);
  const KindDefinition& kind = history.kind();
  for (std::size_t i = 0; i < kind.variables.size(); ++i) {
    const wire::Visibility needed = kind.layouts[i].visible_to;
    if (kind.variables[i].type != VariableType::Trigger &&
        (needed <= before) != (needed <= clearance.level())) {
      note_change(clearance.entity(), history, i, Tick{clearance.tick()});
    }
  }
}

void Replica::apply(const wire::Value& value, EntityHistory& history) {
  wire::Fractions fractions;
  if (value.has_fractions()) {
    if (!validator_.require(!fractions_.empty(), "a value's fractions are missing")) return;
    fractions = fractions_.front();
    fractions_ = fractions_.subspan(1);
  }
  if (!history.add(value.word(), wire::ramp_of(value, fractions), validator_)) return;
  const KindDefinition& kind = history.kind();
  const std::size_t variable = kind.variable_of_word[value.word()];
  const Tick tick{value.tick()};
  if (kind.variables[variable].type == VariableType::Trigger) {
    notify(history, Event{value.entity(), kind.name, kind.layouts[variable].name, value.tick()});
  } else if (kind.layouts[variable].visible_to <= history.clearance_at(tick)) {
    // A value that a clearance reveals may be stamped with a tick on which it was still hidden.
    note_change(value.entity(), history, variable, tick);
  }
}

void Replica::apply(const wire::Splice& splice, EntityHistory& history) {
  if (!validator_.require(splice.inserted() <= elements_.size(), "a splice's words are missing"))
    return;
  history.add(splice, elements_.first(splice.inserted()), validator_);
  elements_ = elements_.subspan(splice.inserted());
  if (!validator_.ok()) return;
  note_change(splice.entity(), history, history.kind().variable_of_word[splice.word()],
              Tick{splice.tick()});
}

void Replica::apply(const wire::Ownership& ownership, EntityHistory& history) {
  history.add(ownership, validator_);
}

void Replica::apply(const wire::Event& event) {
  validator_.require(event.name() < definitions_.events.size(), "there is no such event");
  if (!validator_.require(event.kind() < definitions_.kinds.size(), "there is no such kind"))
    return;
  const EventDefinition& definition = definitions_.events[event.name()];
  std::size_t size = definition.words;
  for (const VariableLayout& field : definition.layouts) {
    if (!field.is_collection() || size > payloads_.size()) continue;
    const Word count = payloads_[field.first_word];
    if (validator_.require(count >= 0 && std::cmp_less_equal(count, field.capacity),
                           "an event's list or map has too many elements"))
      size += static_cast<std::size_t>(count) * field.stride;
  }
  if (!validator_.require(size <= payloads_.size(), "an event's payload is cut short")) return;
  const auto payload = payloads_.first(size);
  payloads_ = payloads_.subspan(size);
  notifications_.emplace_back(PackedEvent{event.entity(),
                                          definitions_.kinds[event.kind()].name,
                                          &definition,
                                          {payload.begin(), payload.end()},
                                          event.tick()});
}

void Replica::apply(const wire::Leave& leave, EntityHistory& history) {
  history.end(Tick{leave.tick()}, validator_);
  notify(history, ViewLeave{{leave.entity(), history.kind().name, leave.tick()}});
}

void Replica::note_change(Entity entity, const EntityHistory& history, std::size_t variable,
                          Tick tick) {
  // An entity's values on entering the view are not changes.
  if (tick <= history.ticks().from) return;
  if (validator_.require(changes_.size() < NotificationQueue::most,
                         "too many changes are waiting for the timeline"))
    changes_.push_back({entity, variable, tick, &history.kind()});
}

void Replica::notify_changes(std::ptrdiff_t place) {
  // A variable may have many words, and a word many records on one tick.
  heap_sort(changes_, &Change::key);
  changes_.erase(std::ranges::unique(changes_, {}, &Change::key).begin(), changes_.end());
  const auto first = std::ssize(notifications_);
  for (const auto& [entity, variable, tick, kind] : changes_) {
    notifications_.emplace_back(
        VariableChange{entity, kind->name, kind->layouts[variable].name, tick.number});
  }
  std::rotate(notifications_.begin() + place, notifications_.begin() + first, notifications_.end());
  changes_.clear();
}

void Replica::find_clip_events(Tick from, Tick through) {
  // Real frames are far closer together. This only bounds the work that a bad frame can cause.
  from = std::max(from, through - history_seconds * definitions_.game.tick_rate);
  const auto first = std::ssize(notifications_);
  for (const auto& entry : histories_) {
    for (const EntityHistory& history : entry.second) {
      const KindDefinition& kind = history.kind();
      for (Tick tick = from; kind.has_clip_events && tick <= through && validator_.ok();
           tick = tick + 1) {
        history.each_clip_event(tick, words_, [&](std::size_t layer, const FiredEvent& fired) {
          const AnimatorNames::OfClip& clip = kind.animator_names.clips[fired.clip];
          if (!validator_.require(notifications_.size() < NotificationQueue::most,
                                  "its clips fire too many events"))
            return;
          notifications_.emplace_back(
              ClipEvent{entry.first, kind.name, kind.animator_names.layers[layer].name, clip.name,
                        clip.events[fired.event], fired.weight.to_double(), tick.number});
        });
      }
    }
  }
  // Sort them, so that no game comes to depend on the order of a hash table.
  sort_by(std::span{notifications_}.subspan(first), [](const Notification& notification) {
    return std::get<ClipEvent>(notification).entity;
  });
}

void Replica::check_full_states(const wire::Frame& frame) {
  each_of(frame.enters(), [&](const wire::Enter& enter) { check_full_state(enter.entity()); });
  each_of(frame.arrivals(),
          [&](const wire::Arrival& arrival) { check_full_state(arrival.entity()); });
}

void Replica::check_full_state(Entity entity) {
  if (!validator_.ok()) return;
  validator_.require(histories_[entity].back().is_complete(),
                     "it enters without its movement or without a layer's tracks");
  blame(entity);
}

EntityHistory* Replica::open_history(Entity entity) {
  const auto found = histories_.find(entity);
  const bool is_in_view = found != histories_.end() && found->second.back().ticks().is_open();
  return validator_.require(is_in_view, "it is not in view") ? &found->second.back() : nullptr;
}

template <typename Payload>
void Replica::notify(const EntityHistory& history, const Payload& payload) {
  // No callback fires for what happened before the entity came into view.
  if (Tick{payload.tick} >= history.ticks().from &&
      validator_.require(notifications_.size() < NotificationQueue::most,
                         "too many changes are waiting for the timeline"))
    notifications_.emplace_back(payload);
}

void Replica::follow(double time) {
  const Ticks tick_rate = definitions_.game.tick_rate;
  horizon_ = Tick::from_word(static_cast<Word>(time)) - history_seconds * tick_rate;
  if (horizon_ < next_sweep_) return;
  next_sweep_ = horizon_ + (tick_rate / 2 + 1);

  for (auto& [entity, histories] : histories_) {
    std::erase_if(histories,
                  [&](const EntityHistory& history) { return history.ticks().until <= horizon_; });
    for (EntityHistory& history : histories) history.forget_before(horizon_);
  }
  std::erase_if(histories_, [](const auto& entry) { return entry.second.empty(); });
}

bool Replica::sample(Entity entity, double time, Sample& into) const {
  const bool known = time >= horizon_.number && time < Tick::never().number;
  const auto found = histories_.find(entity);
  if (!known || found == histories_.end()) return false;
  const Tick tick{static_cast<std::uint32_t>(time)};
  for (const EntityHistory& history : found->second) {
    if (history.ticks().covers(tick)) return history.sample(tick, time - tick.number, into);
  }
  return false;
}

}  // namespace statecast::client
