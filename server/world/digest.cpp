#include "world/digest.h"

namespace statecast {
namespace {

Hash sum_of_words(std::span<const Hash> keys, const Word* words) {
  Hash sum = 0;
  for (const Hash key : keys) sum += term_of(key, *words++);
  return sum;
}

Hash sum_of_record(const Kind& kind, const Word* record) {
  Hash sum = sum_of_words(kind.field_keys.persistent, record);
  const Configuration states{kind.behaviour, record};
  states.each([&](StateId id, const State& state) {
    const FieldKeys::OfState& keys = kind.field_keys.states[index_of(id)];
    sum += keys.active_term + term_of(keys.entered, states.entered(state).number) +
           term_of(keys.status, static_cast<Word>(states.status(state))) +
           sum_of_words(keys.frame, record + state.frame);
  });
  return sum;
}

Hash sum_of_track(const Layer& layer, const FieldKeys::OfLayer& keys, const Track& track,
                  Word progress, std::size_t i) {
  const auto term = [&](Hash key, Word value) { return term_of(FieldId::item_key(key, i), value); };
  return term(keys.state, layer.states[track.state].path.key) + term(keys.time, track.time.raw()) +
         term(keys.length, track.length.raw()) + term(keys.speed, track.speed.raw()) +
         term(keys.share, track.share) + term(keys.progress, progress);
}

Hash sum_of_layer(const Layer& layer, const FieldKeys::OfLayer& keys, const StoredLayer& stored,
                  const FadeStore& fades) {
  Hash sum = term_of(keys.since, stored.since.number) +
             term_of(keys.entered, stored.entered.number) + term_of(keys.fade, stored.fade.raw());
  if (stored.count == 0) return sum;
  if (!stored.is_in_fade_store())
    return sum + sum_of_track(layer, keys, stored.track, stored.progress_or_index, 0);

  const LayerState& state = fades[stored];
  sum += term_of(keys.interruption, static_cast<Word>(state.interruption)) +
         term_of(keys.ordered, state.ordered ? 1 : 0) + term_of(keys.rank, state.rank);
  for (std::size_t i = 0; i < state.count; ++i) {
    const Word progress = i < state.progress.size() ? state.progress[i] : 0;
    sum += sum_of_track(layer, keys, state.tracks()[i], progress, i);
  }
  return sum;
}

}  // namespace

// Flattened so that the compiler works out the keys of the fields that every entity has.
[[gnu::flatten]] Hash sum_of_fields(const World& world, const Entity& entity) {
  const Population& population = world.population();
  const Kind& kind = population.kind_of(entity);
  Hash sum = kind.field_keys.kind_term + sum_of_record(kind, population.record(entity).data());
  const auto add = [&](const FieldId& field, Word value) {
    if (value != 0) sum += term_of(field.key(), value);
  };
  fields::of_entity(entity, add);
  for (std::size_t i = 0; const StoredLayer& layer : population.stored_layers(entity)) {
    sum +=
        sum_of_layer(kind.animator.layers[i], kind.field_keys.layers[i], layer, population.fades());
    ++i;
  }
  if (!Mailboxes::is_empty(entity))
    fields::of_pending_events(world.pending_events(entity), world.game().events, add);
  return sum;
}

}  // namespace statecast
