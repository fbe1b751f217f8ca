#include "world/renamed_words.h"

#include <set>

namespace statecast {
namespace {

enum class TransitionWord : std::uint8_t { After, Every, HeldFor, Spent, Cooldown };

/// Null if the transition has no such word.
const Name* name_of_word(const Behaviour& behaviour, const Transition& transition,
                         TransitionWord word) {
  const std::vector<Name>& frame = behaviour[transition.source].frame_names;
  const auto varying = [&](VaryingTime::Timer timer) {
    const auto time = std::ranges::find(transition.varying_times, timer, &VaryingTime::timer);
    return time == transition.varying_times.end() ? nullptr : &frame[time->word];
  };
  switch (word) {
    case TransitionWord::After: return varying(VaryingTime::Timer::After);
    case TransitionWord::Every: return varying(VaryingTime::Timer::Every);
    case TransitionWord::HeldFor:
      return transition.held_for > 0 ? &frame[transition.held_word] : nullptr;
    case TransitionWord::Spent:
      return transition.spent_word ? &frame[*transition.spent_word] : nullptr;
    case TransitionWord::Cooldown: break;
  }
  return transition.cooldown > 0 ? &behaviour.persistent_names[transition.cooldown_slot] : nullptr;
}

class WordMatcher {
 public:
  explicit WordMatcher(const StateMatch& states) : states_(states) {
    for (const Name& name : from_.persistent_names) old_keys_.insert(name.key);
  }

  void match(const State& old, const State& next) {
    if (old.path.key != next.path.key) {
      for (const Name& name : old.frame_names) old_keys_.insert(name.key);
      match_by_path(old, next, next.frame_names);
      match_by_path(old, next, to_.persistent_names);
    }
    using enum TransitionWord;
    for (const TransitionWord word : {After, Every, HeldFor, Spent, Cooldown})
      match_transitions(old, next, word);
  }

  std::map<Word, Word> take() && { return std::move(former_); }

 private:
  /// "Hunt (do.path)" was "Chase (do.path)".
  void match_by_path(const State& old, const State& next, std::span<const Name> names) {
    const std::string prefix = next.path.text + " (";
    for (const Name& name : names) {
      if (!name.text.starts_with(prefix)) continue;
      const Word key = name_key(old.path.text + name.text.substr(next.path.text.size()));
      if (old_keys_.contains(key)) former_[name.key] = key;
    }
  }

  /// Transitions with the same events and targets are paired in order, as their names are numbered.
  void match_transitions(const State& old, const State& next, TransitionWord word) {
    std::vector<const Transition*> unpaired;
    for (const Transition& transition : old.transitions) {
      if (name_of_word(from_, transition, word) != nullptr) unpaired.push_back(&transition);
    }
    for (const Transition& transition : next.transitions) {
      const Name* name = name_of_word(to_, transition, word);
      if (name == nullptr) continue;
      const auto before = std::ranges::find_if(
          unpaired, [&](const Transition* each) { return is_same(*each, transition); });
      if (before == unpaired.end()) continue;
      former_[name->key] = name_of_word(from_, **before, word)->key;
      unpaired.erase(before);
    }
  }

  bool is_same(const Transition& old, const Transition& next) const {
    return std::ranges::equal(old.targets, next.targets,
                              [&](StateId a, StateId b) { return states_[a] == b; }) &&
           std::ranges::equal(old.events, next.events,
                              [&](EventId a, EventId b) { return states_.is_same_event(a, b); });
  }

  const StateMatch& states_;
  const Behaviour& from_ = states_.from().behaviour;
  const Behaviour& to_ = states_.to().behaviour;
  std::set<Word> old_keys_;
  std::map<Word, Word> former_;
};

}  // namespace

std::map<Word, Word> find_renamed_words(const StateMatch& states) {
  if (!states.has_renames()) return {};
  WordMatcher matcher{states};
  for (std::size_t i = 0; const State& old : states.from().behaviour.states) {
    if (const StateId id = states[static_cast<StateId>(i++)]; id != StateId::None)
      matcher.match(old, states.to().behaviour[id]);
  }
  std::map<Word, Word> former = std::move(matcher).take();
  // A new word may have the name that a renamed one has given up, and must not get its value.
  for (const auto& [key, old] : std::map{former}) former.try_emplace(old, 0);
  return former;
}

}  // namespace statecast
