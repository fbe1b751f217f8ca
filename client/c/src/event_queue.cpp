#include "event_queue.h"

#include "constants.h"

namespace statecast::c {

EventQueue::Entry& EventQueue::add(statecast_event_type type) {
  const statecast_name none = names_({});
  return entries_.emplace_back(
      Entry{{.type = type, .kind = none, .name = none, .layer = none, .clip = none}});
}

EventQueue::Entry& EventQueue::add(statecast_event_type type, const auto& change,
                                   std::string_view name) {
  Entry& entry = add(type);
  entry.event.entity = change.entity;
  entry.event.tick = change.tick;
  entry.event.kind = names_(change.kind);
  entry.event.name = names_(name);
  return entry;
}

client::Callbacks EventQueue::callbacks() {
  client::Callbacks on;
  on.on_enter = [this](const client::ViewChange& change) { add(STATECAST_EVENT_ENTER, change); };
  on.on_leave = [this](const client::ViewChange& change) { add(STATECAST_EVENT_LEAVE, change); };
  on.on_state = [this](const client::StateChange& change) {
    add(STATECAST_EVENT_STATE, change, change.state).event.leaf = change.leaf;
  };
  on.on_animator = [this](const client::AnimatorChange& change) {
    add(STATECAST_EVENT_ANIMATOR, change, change.state).event.layer = names_(change.layer);
  };
  on.on_change = [this](const client::VariableChange& change) {
    add(STATECAST_EVENT_CHANGE, change, change.name);
  };
  on.on_event = [this](const client::Event& emitted) {
    add(STATECAST_EVENT_EMITTED, emitted, emitted.name).values = emitted.values;
  };
  on.on_clip_event = [this](const client::ClipEvent& passed) {
    statecast_event& event = add(STATECAST_EVENT_CLIP, passed, passed.name).event;
    event.layer = names_(passed.layer);
    event.clip = names_(passed.clip);
    event.weight = passed.weight;
  };
  on.on_refusal = [this](const client::Refusal& refusal) {
    Entry& entry = add(STATECAST_EVENT_REFUSAL);
    entry.refused = refusal.name;  // Arbitrary text must not be interned in `names_`.
    entry.message = refusal.reason;
    entry.event.may_have_arrived = refusal.may_have_arrived;
  };
  on.on_gap = [this](const client::Gap& gap) {
    statecast_event& event = add(STATECAST_EVENT_GAP).event;
    event.from = gap.from;
    event.tick = gap.tick;
    event.restarted = gap.restarted;
    event.reloaded = gap.reloaded;
    event.travelled = gap.travelled;
    reloads_ += gap.reloaded ? 1 : 0;
  };
  on.on_close = [this](const client::Closure& closure) {
    Entry& entry = add(STATECAST_EVENT_CLOSE);
    entry.event.reason = to_c(closure.reason);
    entry.message = closure.message;
  };
  return on;
}

const statecast_event* EventQueue::poll() {
  if (polled_ == entries_.size()) return nullptr;
  Entry& entry = entries_[polled_++];
  statecast_event& event = entry.event;
  if (event.type == STATECAST_EVENT_REFUSAL) event.name = entry.refused.c_str();
  event.message = entry.message.c_str();
  values_.clear();
  event.values = values_.view_fields(entry.values);
  event.value_count = entry.values.size();
  return &event;
}

void EventQueue::clear() {
  entries_.clear();
  polled_ = 0;
}

}  // namespace statecast::c
