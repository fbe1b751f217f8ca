#include "runtime/record_check.h"

namespace statecast {
namespace {

bool has_valid_states(const Behaviour& behaviour, std::span<Word> words) {
  for (Slot slot = 0; slot < behaviour.header_count; ++slot) {
    const Word header = words[behaviour.first_header + slot];
    if (header == 0) continue;
    const std::size_t id = index_of(Configuration::state_in(header));
    if (id >= behaviour.states.size() ||
        behaviour.states[id].header != behaviour.first_header + slot)
      return false;
  }
  const Configuration states{behaviour, words.data()};
  bool is_valid = true;
  states.each([&](StateId id, const State& state) {
    is_valid &= states.is_active(id) && (id == StateId::Root || states.is_active(state.parent));
  });
  return is_valid;
}

bool is_valid_layer(const Layer& layer, const LayerState& state) {
  if (state.count > limits::tracks || (state.count > 0) != layer.has_tracks() ||
      state.interruption > Interruption::DestinationThenSource)
    return false;
  return std::ranges::all_of(state.tracks(), [&](const Track& track) {
    return track.state < layer.states.size() && track.length.raw() > 0;
  });
}

}  // namespace

bool is_valid_history(const Behaviour& behaviour, const State& history,
                      std::span<const Word> record) {
  std::vector<StateId> remembered;
  for (const Word key : record.subspan(history.history_slot, history.history_words)) {
    if (key == 0) break;
    const auto found = behaviour.states_by_key.find(key);
    if (found == behaviour.states_by_key.end()) return false;
    const StateId id = found->second;
    const auto coexists = [&](StateId other) { return behaviour.coexist(id, other); };
    if (behaviour[id].is_history() || !behaviour.is_below(id, history.parent) ||
        !std::ranges::all_of(remembered, coexists))
      return false;
    remembered.push_back(id);
  }
  return true;
}

bool is_valid_record(const Game& game, const Kind& kind, const Actor& actor,
                     std::span<Word> record) {
  const Behaviour& behaviour = kind.behaviour;
  const auto has_valid_history = [&](const State& state) {
    return !state.is_history() || is_valid_history(behaviour, state, record);
  };
  const auto has_no_request = [&](const LayerRules& layer) {
    return !layer.play_request || record[layer.play_request->state] == 0;
  };
  return game.ground().contains(actor.body.segment.origin) && has_valid_states(behaviour, record) &&
         std::ranges::all_of(behaviour.states, has_valid_history) &&
         std::ranges::all_of(kind.animator_rules.layers, has_no_request);
}

bool is_valid_record(const Kind& kind, std::span<const LayerState> layers) {
  return std::ranges::equal(kind.animator.layers, layers, is_valid_layer);
}

}  // namespace statecast
