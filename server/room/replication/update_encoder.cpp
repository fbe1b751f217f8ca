#include "room/replication/update_encoder.h"

#include <algorithm>

#include "core/limits.h"

namespace statecast {
namespace {

/// A client may read a frame that has overtaken others, if it is at most this far ahead.
Ticks overtaking_ticks(Ticks tick_rate) { return limits::backlog_seconds * tick_rate; }

MovementForm shortest_form(const EntityUpdate& update, Ticks tick_rate) {
  if (!update.movement || !wire::fits_move(*update.movement, update.previous_movement, tick_rate))
    return MovementForm::Long;
  // A frame that overtakes the teleport would give a position near the place that the entity left.
  if (update.last_teleport &&
      Tick{update.movement->tick()} - *update.last_teleport <= overtaking_ticks(tick_rate))
    return MovementForm::Long;
  return update.forward_speed && wire::keeps_level(*update.movement, update.previous_movement)
             ? MovementForm::Stride
             : MovementForm::Move;
}

}  // namespace

void UpdateEncoder::begin_tick() {
  // A number must not have two meanings in one draft. Nor may a client mistake it in a frame that
  // overtakes others, whose short forms it reads if that is at most `short_form_ticks` ahead.
  Tick oldest = world_.now();
  for (const View& view : views_) oldest = std::min(oldest, view.last_frame.value_or(oldest));
  idle_since_ = oldest - wire::short_form_ticks;
}

void UpdateEncoder::begin_epoch(View& view) const {
  // A frame that overtakes the epoch's first would be read with the handles of the epoch before.
  view.short_forms_from = world_.now() + (overtaking_ticks(world_.game().settings.tick_rate) + 1);
}

bool UpdateEncoder::takes_short_forms(const View& view) const {
  return view.last_frame && world_.now() - *view.last_frame <= wire::short_form_ticks &&
         world_.now() >= view.short_forms_from;
}

void UpdateEncoder::send_changes(const EntityUpdate& update, EntityId entity, wire::Handle handle,
                                 std::span<View* const> viewers) {
  if (update.is_empty()) return;
  MovementForm form = shortest_form(update, world_.game().settings.tick_rate);
  pattern_.speed =
      form == MovementForm::Stride ? update.forward_speed.value_or(0) : std::int16_t{0};
  const Match found = handle != 0 && describe_changes(update) ? match(update) : Match{};
  // Pattern 0 has a speed of 0.
  if (form == MovementForm::Stride && found.number == 0 && pattern_.speed != 0)
    form = MovementForm::Move;
  const bool has_records = found.number != 0 && pattern_.has_records();

  for (View* view : viewers) {
    const bool is_short = handle != 0 && takes_short_forms(*view);
    add_remainder(update, is_short ? found : Match{}, *view);
    if (update.movement) {
      view->draft.add(is_short
                          ? DraftMovement{*update.movement, form, found.number, handle, has_records}
                          : DraftMovement{*update.movement});
    }
    if (is_short && form == MovementForm::Long && has_records)
      view->draft.add(DraftRepeat{entity, world_.now(), handle, found.number});
  }
}

void UpdateEncoder::send_snapshot(const wire::Enter& enter, const EntityUpdate& snapshot,
                                  View& view) {
  FrameDraft& draft = view.draft;
  const wire::Movement& movement = snapshot.movement.value();
  if (!takes_short_forms(view)) {
    draft.add(enter);
    draft.add(DraftMovement{movement});
    return add_remainder(snapshot, {}, view);
  }
  pattern_.speed = 0;
  const Match found = describe_snapshot(snapshot) ? match(snapshot) : Match{};
  draft.add(wire::arrival_of(enter, movement, found.number));
  add_remainder(snapshot, found, view);
  if (found.number == 0) return;
  for (const wire::StateEntry& entry : snapshot.states) draft.add_time(entry.tick());
  for (const wire::Track& track : snapshot.tracks) {
    if (track.index() == 0) {
      draft.add_time(track.tick());
      draft.add_time(track.entered());
    }
    draft.add_time(track.time());
  }
}

bool UpdateEncoder::describe_changes(const EntityUpdate& update) {
  pattern_.states.clear();
  pattern_.tracks.clear();
  for (const wire::StateEntry& entry : update.states) {
    if (!pattern_.states.add(entry.state())) return false;
  }
  std::size_t layers = 0;
  for (const wire::Track& track : update.tracks) {
    if (track.index() == 0) ++layers;
    const auto shared = wire::to_pattern(track, update.previous_layers[layers - 1]);
    if (Tick{track.tick()} != world_.now() || !shared || !pattern_.tracks.add(*shared))
      return false;
  }
  return true;
}

bool UpdateEncoder::describe_snapshot(const EntityUpdate& snapshot) {
  pattern_.states.clear();
  pattern_.tracks.clear();
  const auto add_state = [&](const wire::StateEntry& entry) {
    return pattern_.states.add(entry.state());
  };
  const auto add_track = [&](const wire::Track& track) {
    return pattern_.tracks.add({0, track.length(), track.speed(), track.fade(), track.state(),
                                track.layer(), track.index(), wire::Timing::Own, 0, false});
  };
  return std::ranges::all_of(snapshot.states, add_state) &&
         std::ranges::all_of(snapshot.tracks, add_track);
}

UpdateEncoder::Match UpdateEncoder::match(const EntityUpdate& update) {
  const auto add_value = [&](const wire::FullValue& full) {
    const wire::Value& value = full.value;
    return value.has_fractions() ||
           pattern_.values.add({value.value(), value.rate(), value.word()});
  };
  pattern_.values.clear();
  if (std::ranges::all_of(update.values, add_value) && !pattern_.values.empty()) {
    if (const std::uint8_t number = number_pattern(); number != 0) return {number, true};
  }
  pattern_.values.clear();
  if (pattern_.speed == 0 && !pattern_.has_records()) return {};
  return {number_pattern()};
}

std::uint8_t UpdateEncoder::number_pattern() {
  const auto [number, is_new] = patterns_.find(pattern_, world_.now(), idle_since_);
  if (is_new) {
    for (View& view : views_) view.known_patterns[number] = false;
  }
  return number;
}

void UpdateEncoder::add_remainder(const EntityUpdate& update, Match match, View& view) {
  FrameDraft& draft = view.draft;
  if (match.number == 0) {
    for (const wire::StateEntry& entry : update.states) draft.add(entry);
    for (const wire::Track& track : update.tracks) draft.add(track);
  } else if (!view.known_patterns[match.number]) {
    view.known_patterns[match.number] = true;
    draft.add_pattern(match.number);
  }
  for (const wire::FullValue& full : update.values) {
    if (!match.has_values || full.value.has_fractions()) draft.add(full);
  }
}

}  // namespace statecast
