#include "world/kind_migration.h"

#include "runtime/record_check.h"
#include "world/renamed_words.h"
#include "world/translation.h"

namespace statecast {
namespace {

/// The persistent words that belong to no variable, by the keys of their names.
std::map<Word, Slot> words_besides_variables(const Behaviour& behaviour) {
  std::map<Word, Slot> slots;
  for (Slot slot = 0; const Name& name : behaviour.persistent_names) slots[name.key] = slot++;
  for (const Variable& variable : behaviour.variables) {
    for (std::size_t i = 0; i < variable.record_words(); ++i)
      slots.erase(behaviour.persistent_names[variable.slot + i].key);
  }
  return slots;
}

bool is_activity_or_rate_word(const State& state, std::size_t word) {
  return word < state.activity_words || std::ranges::count(state.rates, word, &Rate::word) > 0;
}

/// Returns an empty layer, which starts afresh, if the current state no longer exists.
LayerState carry_layer(LayerState state, const Layer& from, const Layer& to) {
  for (std::uint8_t kept = 0; Track & track : state.tracks()) {
    const auto found = std::ranges::find(to.states, from.states[track.state].path.key,
                                         [](const AnimatorState& one) { return one.path.key; });
    if (found == to.states.end()) {
      if (kept == 0) return LayerState();
      state.count = 1;  // A fade from a state that has gone is over.
      return state;
    }
    track.state = static_cast<std::uint16_t>(found - to.states.begin());
    ++kept;
  }
  return state;
}

}  // namespace

KindMigration::KindMigration(StateMatch states, bool is_new_level, Tick tick)
    : states_(std::move(states)),
      from_(states_.from()),
      to_(states_.to()),
      tick_(tick),
      renamed_words_(find_renamed_words(states_)),
      changed_(to_.behaviour.states.size()) {
  const Behaviour& behaviour = to_.behaviour;
  for (std::size_t i = 0; i < from_.behaviour.states.size(); ++i) {
    const StateId id = kept(static_cast<StateId>(i));
    if (id == StateId::None) continue;
    const State& old = from_.behaviour.states[i];
    changed_[index_of(id)] = is_new_level || old.activity_hash != behaviour[id].activity_hash ||
                             (old.activity_text_hash != behaviour[id].activity_text_hash &&
                              !states_.follows_renamings());
  }
  for (const Variable& old : from_.behaviour.variables) {
    if (const Variable* variable = behaviour.find_variable(old.name.key))
      variables_.emplace_back(&old, variable);
  }
  const std::map<Word, Slot> old_slots = words_besides_variables(from_.behaviour);
  for (const auto& [key, slot] : words_besides_variables(behaviour)) {
    if (const auto old = old_slots.find(former_name(key)); old != old_slots.end())
      other_words_.emplace_back(old->second, slot);
  }
}

StateId KindMigration::kept(StateId old) const {
  const StateId id = states_[old];
  return id == StateId::None || to_.behaviour[id].is_history() ? StateId::None : id;
}

Word KindMigration::former_name(Word key) const {
  const auto found = renamed_words_.find(key);
  return found == renamed_words_.end() ? key : found->second;
}

std::vector<Word> KindMigration::record(const EntityView& old) const {
  const Behaviour& behaviour = to_.behaviour;
  std::vector<Word> record = behaviour.initial;
  record.resize(behaviour.record_words);

  const std::vector<const State*> continuing = carry_states(old, record);
  std::map<const Variable*, Slope> lost_rates;
  old.states().each([&](StateId, const State& state) {
    if (std::ranges::count(continuing, &state) > 0) return;
    for (const Rate& rate : state.rates) {
      Slope& lost = lost_rates[rate.variable];
      lost = lost + Slope::from_word(old.states().frame(state)[rate.word]);
    }
  });
  for (const auto& [from, to] : variables_)
    carry_variable(old, *from, *to, lost_rates[from], record);

  for (const auto& [from, to] : other_words_) record[to] = old.word(from);
  for (const State& state : behaviour.states) {
    if (state.is_history()) carry_history(state, record);
  }
  return record;
}

void KindMigration::carry_history(const State& history, std::span<Word> record) const {
  const std::span<Word> keys = record.subspan(history.history_slot, history.history_words);
  bool is_whole = true;
  for (Word& key : keys) {
    const auto old = from_.behaviour.states_by_key.find(key);
    if (key == 0 || old == from_.behaviour.states_by_key.end()) break;
    const StateId id = states_[old->second];
    is_whole &= id != StateId::None;
    if (is_whole) key = to_.behaviour[id].path.key;
  }
  if (!is_whole || !is_valid_history(to_.behaviour, history, record)) std::ranges::fill(keys, 0);
}

void KindMigration::follow_moves(const Configuration& old,
                                 const MutableConfiguration& active) const {
  const Behaviour& behaviour = to_.behaviour;
  old.each([&](StateId moved, const State&) {
    const StateId target = kept(moved);
    if (target == StateId::None || !states_.was_moved(moved)) return;
    // It may leave its own ancestors, but must not displace the state of another region.
    bool fits = true;
    old.each([&](StateId other, const State&) {
      fits &= from_.behaviour.is_within(moved, other) || kept(other) == StateId::None ||
              behaviour.coexist(target, kept(other));
    });
    for (StateId id = target; fits && id != StateId::None; id = behaviour[id].parent)
      active.activate(id, tick_);
  });
}

std::vector<const State*> KindMigration::carry_states(const EntityView& old,
                                                      std::span<Word> record) const {
  const MutableConfiguration active{to_.behaviour, record.data()};
  if (states_.has_renames()) follow_moves(old.states(), active);
  std::vector<const State*> continuing;
  old.states().each([&](StateId old_id, const State& from) {
    const StateId id = kept(old_id);
    if (id == StateId::None) return;
    const State& to = to_.behaviour[id];
    // Regions that have become exclusive states share a header, and the first keeps it.
    if (record[to.header] != 0 && !active.is_active(id)) return;
    if (id != StateId::Root && !active.is_active(to.parent)) return;
    active.activate(id, old.states().entered(from));
    const bool continues = !changed_[index_of(id)];
    if (continues) {
      active.finish_activity(to, old.states().status(from));
      continuing.push_back(&from);
    }
    for (std::size_t word = 0; word < to.frame_names.size(); ++word) {
      const auto name =
          std::ranges::find(from.frame_names, former_name(to.frame_names[word].key), &Name::key);
      if (name != from.frame_names.end() && (continues || !is_activity_or_rate_word(to, word)))
        active.frame(to)[word] = old.states().frame(from)[name - from.frame_names.begin()];
    }
  });
  return continuing;
}

void KindMigration::carry_variable(const EntityView& old, const Variable& from, const Variable& to,
                                   Slope lost_rate, std::span<Word> record) {
  const std::span<Word> words = record.subspan(to.slot, to.record_words());
  const bool keeps_rate =
      from.has_rate && to.has_rate && (from.goal == nullptr) == (to.goal == nullptr);
  if (keeps_rate) {
    Ramp ramp = old.ramp(from.slot);
    if (lost_rate || from.bounds != to.bounds) {
      ramp = ramp.rebased(old.now(), from.bounds);
      ramp = ramp.starting_at(ramp.base, to.bounds);
      ramp.rate = ramp.rate + -lost_rate;
    }
    std::ranges::copy(ramp.words(), words.begin());
    return;
  }

  if (const auto value = convert_value(old.value(from), from.type, to.type)) {
    if (to.type.is_collection()) {
      words[0] = digest_word(digest_of(*value));
    } else {
      std::ranges::copy(*value, words.begin());
    }
  }
  if (to.type.is_number()) words[0] = to.bounds.clamp(words[0]);
}

std::vector<Collection> KindMigration::collections(const EntityView& old) const {
  std::vector<Collection> collections = to_.behaviour.initial_collections;
  for (const auto& [from, to] : variables_) {
    if (!to->type.is_collection()) continue;
    if (auto value = convert_value(old.value(*from), from->type, to->type))
      collections[to->collection] = std::move(*value);
  }
  return collections;
}

std::vector<LayerState> KindMigration::layers(std::span<const LayerState> old) const {
  const std::vector<Layer>& old_layers = from_.animator.layers;
  std::vector<LayerState> layers;
  for (const Layer& layer : to_.animator.layers) {
    const auto from = std::ranges::find(old_layers, layer.name.key,
                                        [](const Layer& one) { return one.name.key; });
    layers.push_back(from == old_layers.end() || !layer.has_tracks()
                         ? LayerState{}
                         : carry_layer(old[from - old_layers.begin()], *from, layer));
  }
  return layers;
}

}  // namespace statecast
