// Verifies a program's states and transitions, by the rules that the compiler keeps.
#include <numeric>
#include <set>

#include "program/kind_reader.h"
#include "runtime/behaviour/layout.h"

namespace statecast::client {
namespace {

class BehaviourReader {
 public:
  BehaviourReader(KindReader& reader, const wire::KindProgram& source)
      : reader_(reader), source_(source) {}

  void read() {
    const std::size_t count = reader_.definition.states.size();
    if (!reader_.require(flatbuffers::VectorLength(source_.states()) == count,
                         "the states are not the manifest's"))
      return;
    behaviour_.states.resize(count);
    reader_.predicted.has_server_activity.resize(count);
    each_state(&BehaviourReader::read_place_in_tree);
    each_state(&BehaviourReader::read_initial);
    each_state(&BehaviourReader::read_contents);
    behaviour_.latches = copier_.list(source_.latches(), [&](const wire::Latch& latch) {
      return Latch{&reader_.variable(latch.slot(), 1), read_formula(reader_, *latch.on(), 1),
                   read_formula(reader_, *latch.off(), 1)};
    });
    if (copier_.ok() && copier_.spend(bytes_to_lay_out())) lay_out(behaviour_);
    reader_.require(behaviour_.record_words <= limits::own_words, "the record is too large");
  }

 private:
  /// Each state lists runs of the transitions that it inherits, a run for each priority above it.
  std::uint64_t bytes_to_lay_out() const {
    std::vector<std::uint64_t> runs;
    for (const State& state : behaviour_.states) {
      std::set<int> priorities;
      for (const Transition& transition : state.transitions) priorities.insert(transition.priority);
      runs.push_back(priorities.size() + (runs.empty() ? 0 : runs[index_of(state.parent)]));
    }
    return std::reduce(runs.begin(), runs.end()) * 2 * sizeof(std::span<const Transition*>);
  }

  void each_state(void (BehaviourReader::*pass)(StateId, const wire::StateProgram&)) {
    for (flatbuffers::uoffset_t i = 0; i < behaviour_.states.size() && copier_.ok(); ++i)
      (this->*pass)(static_cast<StateId>(i), *source_.states()->Get(i));
  }

  static bool has_children(const State& state) { return !state.is_leaf() && !state.is_history(); }

  void read_place_in_tree(StateId id, const wire::StateProgram& source) {
    const StateDefinition& known = reader_.definition.states[index_of(id)];
    State& state = behaviour_[id];
    state.type = static_cast<State::Type>(source.type());
    state.name = known.name;
    state.path.key = source.key();
    state.end = static_cast<StateId>(known.order + known.descendants + 1);
    reader_.require(known.order == index_of(id), "the states are not in document order");
    reader_.require(behaviour_.states_by_key.emplace(source.key(), id).second,
                    "two states have one key");
    reader_.require(source.type() <= wire::StateType::MAX &&
                        has_children(state) != known.is_leaf() &&
                        (id != StateId::Root || state.type <= State::Type::Parallel),
                    "a state's type does not fit its place");
    if (id == StateId::Root) return;

    state.parent = StateId{known.parent};
    State& parent = behaviour_[state.parent];
    (state.is_history() ? parent.histories : parent.children).push_back(id);
    std::size_t depth = 0;
    for (StateId above = state.parent; above != StateId::Root; above = behaviour_[above].parent)
      ++depth;
    reader_.require(depth <= limits::state_depth, "states nest too deeply");
  }

  /// States that can be entered together.
  std::vector<StateId> read_targets(const flatbuffers::Vector<std::uint16_t>* source) const {
    std::vector<StateId> targets;
    for (const std::uint16_t number : copier_.view(source)) {
      const StateId id = reader_.state(number);
      const auto goes_with = [&](StateId other) {
        return behaviour_.can_enter_together(id, other);
      };
      if (!copier_.spend(targets.size()) ||
          !reader_.require(id != StateId::Root && std::ranges::all_of(targets, goes_with),
                           "some states cannot be entered together"))
        break;
      targets.push_back(id);
    }
    return targets;
  }

  /// Each default leads further down the tree, so entering a state ends.
  void read_initial(StateId id, const wire::StateProgram& source) {
    State& state = behaviour_[id];
    reader_.require(!has_children(state) || !state.children.empty(),
                    "a state has only histories in it");
    if (state.type != State::Type::Compound && !state.is_history()) return;
    const StateId within = state.is_history() ? state.parent : id;
    const auto will_do = [&](StateId target) {
      const bool is_sibling_history =
          behaviour_[target].is_history() && behaviour_[target].parent == within;
      return behaviour_.is_below(target, within) && !(state.is_history() && is_sibling_history);
    };
    state.initial = read_targets(source.initial());
    reader_.require(!state.initial.empty() && std::ranges::all_of(state.initial, will_do),
                    "a state does not start inside itself");
    if (!state.is_history()) return;
    state.history_words = history_size(behaviour_, state);
    state.history_slot = reader_.claim(source.history_slot(), state.history_words);
  }

  void read_contents(StateId id, const wire::StateProgram& source) {
    State& state = behaviour_[id];
    if (!copier_.spend(std::uint64_t{source.frame_words()} * sizeof(Name))) return;
    state.frame_names.resize(source.frame_words());
    state.min_time = source.min_time();
    behaviour_.has_min_times |= state.min_time > 0;
    if (source.done_event() >= 0) state.done_event = reader_.event(source.done_event());

    state.enter = read_actions(reader_, source.enter());
    state.update = read_actions(reader_, source.update());
    state.exit = read_actions(reader_, source.exit());
    state.initial_run = read_actions(reader_, source.initial_run());
    if (source.activity() != nullptr) {
      state.activity = read_activity(reader_, *source.activity());
      state.activity_words = static_cast<Slot>(state.activity->memory().size());
      reader_.require(state.activity_words <= source.frame_words(),
                      "an activity does not fit its frame");
    } else if (source.has_server_activity()) {
      state.activity = std::make_unique<Activity>();  // It runs until the server says otherwise.
      reader_.predicted.has_server_activity[index_of(id)] = true;
    }

    state.rates = copier_.list(source.rates(), [&](const wire::StateRate& rate) {
      const Variable& variable = reader_.variable(rate.slot());
      reader_.require(variable.has_rate, "a variable cannot have a rate");
      return Rate{&variable, read_formula(reader_, *rate.per_second(), 1),
                  frame_word(state, rate.word())};
    });
    transitions_ += flatbuffers::VectorLength(source.transitions());
    reader_.require(transitions_ <= limits::transitions, "there are too many transitions");
    state.transitions =
        copier_.list(source.transitions(), [&](auto& each) { return read_transition(id, each); });
  }

  Slot frame_word(const State& state, Slot word) const {
    reader_.require(word >= state.activity_words && word < state.frame_names.size(),
                    "a word is outside its frame");
    return word;
  }

  Transition read_transition(StateId id, const wire::StateTransition& source) {
    Transition transition{.source = id,
                          .targets = read_targets(source.targets()),
                          .when = read_optional_formula(reader_, source.when()),
                          .run = read_actions(reader_, source.run()),
                          .priority = source.priority(),
                          .reach = static_cast<Transition::Reach>(source.reach()),
                          .forced = source.forced(),
                          .once_per_tick = source.once_per_tick(),
                          .holds_target = source.holds_target(),
                          .may_yield = source.may_yield(),
                          .after = source.after(),
                          .held_for = source.held_for(),
                          .every = source.every(),
                          .check_every = source.check_every(),
                          .cooldown = source.cooldown()};
    for (const std::uint16_t event : copier_.view(source.events()))
      transition.events.push_back(reader_.event(event));
    for (const std::uint16_t state : copier_.view(source.unless_active()))
      transition.unless_active.push_back(reader_.state(state));
    reader_.require(
        transition.reach <= Transition::Reach::External && transition.priority < INT32_MAX,
        "a transition's reach or priority is out of range");
    reader_.require(transition.when || (!transition.holds_target && transition.held_for == 0),
                    "a transition lacks its condition");

    const State& state = behaviour_[id];
    if (transition.held_for > 0) transition.held_word = frame_word(state, source.held_word());
    if (source.spent_word() >= 0) transition.spent_word = frame_word(state, source.spent_word());
    if (transition.cooldown > 0)
      transition.cooldown_slot = reader_.claim(source.cooldown_slot(), 1);
    transition.varying_times = copier_.list(source.varying_times(), [&](auto& each) {
      VaryingTime time{static_cast<VaryingTime::Timer>(each.timer()),
                       read_formula(reader_, *each.seconds(), 1)};
      reader_.require(time.timer <= VaryingTime::Timer::Cooldown, "there is no such timer");
      if (time.is_kept()) time.word = frame_word(state, each.word());
      return time;
    });
    return transition;
  }

  KindReader& reader_;
  const wire::KindProgram& source_;
  ManifestCopier& copier_ = reader_.copier;
  Behaviour& behaviour_ = reader_.behaviour;
  std::uint64_t transitions_ = 0;
};

}  // namespace

void read_behaviour(KindReader& reader, const wire::KindProgram& source) {
  BehaviourReader{reader, source}.read();
}

}  // namespace statecast::client
