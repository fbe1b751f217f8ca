// An entity's logical state as named numbers. Tick hashes and keyframes are both made of these.
//
// States, variables and events go by name, and a field that is zero counts as absent. So neither
// the layout of a record nor a new unused state or variable changes a hash.
//
// digest.cpp hashes these fields by a quicker way, with the keys of model/field_keys.h. A new field
// of a record or a layer goes there too. Every TestWorld checks that the two ways agree.
#pragma once

#include "model/field_id.h"
#include "world/world.h"

namespace statecast {

namespace fields {

template <typename Visit>
void of_vector(FieldName name, const Vec3Packed& vector, const Visit& visit) {
  visit({name, "x"}, vector.x.raw());
  visit({name, "y"}, vector.y.raw());
  visit({name, "z"}, vector.z.raw());
}

template <typename Visit>
void of_actor(const Actor& actor, const Visit& visit) {
  const Segment& segment = actor.body.segment;
  visit({"(owner)"}, actor.owner.number);
  visit({"(random)"}, static_cast<Word>(actor.random.state()));
  visit({"(stalled until)"}, actor.stalled_until.number);
  of_vector("(home)", actor.home, visit);
  of_vector("(origin)", segment.origin, visit);
  of_vector("(velocity)", segment.velocity, visit);
  visit({"(yaw)"}, segment.yaw.raw());
  visit({"(yaw rate)"}, segment.yaw_rate.raw());
  visit({"(moving since)"}, segment.since.number);
  visit({"(rise)"}, actor.body.rise.raw());
  if (actor.body.is_pushed()) of_vector("(push)", actor.body.push(), visit);
  if (actor.body.is_carried()) of_vector("(carry)", actor.body.carry(), visit);
  visit({"(riding)"}, actor.body.riding ? 1 : 0);
  visit({"(airborne)"}, actor.body.grounded ? 0 : 1);
}

/// Those that an entity has whatever its kind.
template <typename Visit>
void of_entity(const Entity& entity, const Visit& visit) {
  visit({"(remove at)"}, entity.remove_at == Tick::never() ? 0 : entity.remove_at.number);
  visit({"(spawned)"}, entity.was_spawned ? 1 : 0);
  of_actor(entity.actor, visit);
}

template <typename Visit>
void of_record(const Behaviour& behaviour, std::span<const Word> record, const Visit& visit) {
  const std::vector<Name>& names = behaviour.persistent_names;
  for (Slot slot = 0; slot < names.size(); ++slot) visit({names[slot]}, record[slot]);
  const Configuration states{behaviour, record.data()};
  states.each([&](StateId, const State& state) {
    visit({state.path, "active"}, 1);
    visit({state.path, "entered"}, states.entered(state).number);
    visit({state.path, "status"}, static_cast<Word>(states.status(state)));
    const std::span<const Word> frame = states.frame(state);
    for (std::size_t i = 0; i < frame.size(); ++i) visit({state.frame_names[i]}, frame[i]);
  });
}

template <typename Visit>
void of_layer(const Layer& layer, const LayerState& state, const Visit& visit) {
  visit({layer.name, "layer since"}, state.since.number);
  visit({layer.name, "layer entered"}, state.entered.number);
  visit({layer.name, "layer fade"}, state.fade.raw());
  if (state.count > 1) {
    visit({layer.name, "layer interruption"}, static_cast<Word>(state.interruption));
    visit({layer.name, "layer ordered"}, state.ordered ? 1 : 0);
    visit({layer.name, "layer rank"}, state.rank);
  }
  for (std::size_t i = 0; i < state.count; ++i) {
    const Track& track = state.tracks()[i];
    visit({layer.name, "track state", i}, layer.states[track.state].path.key);
    visit({layer.name, "track time", i}, track.time.raw());
    visit({layer.name, "track length", i}, track.length.raw());
    visit({layer.name, "track speed", i}, track.speed.raw());
    visit({layer.name, "track share", i}, track.share);
    if (i < state.progress.size()) visit({layer.name, "track progress", i}, state.progress[i]);
  }
}

inline FieldId payload_word(std::size_t event, std::size_t word) {
  constexpr std::size_t usual = 256;
  constexpr std::size_t most = std::size_t{1} << 32;
  return word < usual ? FieldId{"(letter)", "payload", event * usual + word}
                      : FieldId{"(letter)", "long payload", event * most + word};
}

// The record's digest stands for a collection in a hash, so only keyframes have these two.
inline FieldId collection_size(const Variable& variable) { return {variable.name, "(words)"}; }
inline FieldId collection_word(const Variable& variable, std::size_t word) {
  return {variable.name, "(word)", word};
}

template <typename Visit>
void of_pending_event(const PendingEvent& pending, std::size_t i, const EventTable& events,
                      const Visit& visit) {
  visit({"(letter)", "event", i}, events[pending.event.id].name.key);
  visit({"(letter)", "due", i}, pending.due.raw());
  visit({"(letter)", "to", i}, pending.to.number);
  visit({"(letter)", "from", i}, pending.event.sender.number);
  visit({"(letter)", "id", i}, pending.tag);
  for (std::size_t word = 0; word < pending.event.payload.size(); ++word)
    visit(payload_word(i, word), pending.event.payload[word]);
}

template <typename Visit>
void of_pending_events(std::span<const PendingEvent> pending, const EventTable& events,
                       const Visit& visit) {
  for (std::size_t i = 0; i < pending.size(); ++i) of_pending_event(pending[i], i, events, visit);
}

}  // namespace fields

/// Calls `visit(const FieldId&, Word)` for each field that is not zero. `world` is a `World` or a
/// `WorldCopy`.
template <typename AnyWorld, typename Visit>
void each_field(const AnyWorld& world, const Entity& entity, const Visit& visit) {
  const auto unless_zero = [&](const FieldId& field, Word value) {
    if (value != 0) visit(field, value);
  };
  const Kind& kind = world.population().kind_of(entity);
  unless_zero({"(kind)"}, kind.name.key);
  fields::of_entity(entity, unless_zero);
  fields::of_record(kind.behaviour, world.population().record(entity), unless_zero);
  for (std::size_t i = 0; const Layer& layer : kind.animator.layers)
    fields::of_layer(layer, world.population().layer(entity, i++), unless_zero);
  fields::of_pending_events(world.pending_events(entity), world.game().events, unless_zero);
}

}  // namespace statecast
