// Compiles a state's transitions.
#include <fmt/format.h>

#include "compiler/draft.h"

namespace statecast {
namespace {

class TransitionReader {
 public:
  TransitionReader(Context context, const Node& node)
      : context_(std::move(context)),
        behaviour_(context_.behaviour()),
        source_(behaviour_[context_.state]),
        fields_(context_.draft.fields(node, grammar::transition)),
        transition_{.source = context_.state, .place = node.place} {}

  Transition read() && {
    const std::size_t errors_before = context_.diagnostics().error_count();
    read_events();
    read_times();
    read_condition();
    context_.events = transition_.events;
    read_destination();
    context_.sets = &transition_.sets;
    transition_.run = read_actions(context_, fields_.list("run"));
    transition_.priority =
        static_cast<int>(context_.integer(fields_.find("priority"), 0, -1'000'000, 1'000'000));
    transition_.forced = fields_.flag("force");
    transition_.label = label();
    if (context_.diagnostics().error_count() == errors_before) check_purpose();
    reserve_words();
    return std::move(transition_);
  }

 private:
  void read_events() {
    for (const Node& name : fields_.list("event")) {
      const auto completion = read_completion(name);
      transition_.events.push_back(completion ? *completion : context_.event(name));
      context_.draft.game.events[transition_.events.back()].heard = name.place;
    }
  }

  /// The event that "done.state.NAME" means, if NAME is a state. The nearest wins, as for "to".
  std::optional<EventId> read_completion(const Node& event) const {
    if (!event.text.starts_with(completion_prefix)) return std::nullopt;
    std::string_view name = std::string_view{event.text}.substr(completion_prefix.size());
    if (name.ends_with(".*")) name.remove_suffix(2);
    if (behaviour_.find_states(name, context_.state).empty()) return std::nullopt;
    const auto state = context_.find_state(event, name);
    return state ? completion_event(context_.draft, behaviour_, *state) : std::nullopt;
  }

  void read_times() {
    using enum VaryingTime::Timer;
    transition_.after = time("after", After);
    transition_.held_for = time("for", HeldFor);
    transition_.cooldown = time("cooldown", Cooldown);
    transition_.every = period("every", time("every", Every));
    transition_.check_every = period("check_every", context_.duration(fields_.find("check_every")));
    if (transition_.every > 0 && transition_.check_every > 0) {
      complain("check_every", R"(cannot go with "every")");
    }
  }

  /// Gives 1 for a time that varies, and adds that time to the transition.
  Ticks time(std::string_view key, VaryingTime::Timer timer) {
    const Node* node = fields_.find(key);
    if (node == nullptr) return 0;
    Context reading = context_;
    if (timer == VaryingTime::Timer::Cooldown) reading.events = transition_.events;
    CompiledExpression seconds = reading.expression(*node, {Type::Float, true});
    if (seconds.constant()) return context_.duration(node);
    transition_.varying_times.push_back({timer, std::move(seconds)});
    return 1;
  }

  Ticks period(std::string_view key, Ticks ticks) const {
    if (fields_.find(key) == nullptr) return 0;
    if (!transition_.events.empty()) complain(key, R"(cannot go with "event"; use "cooldown")");
    return std::max<Ticks>(ticks, 1);
  }

  void read_condition() {
    const Node* when = fields_.find("when");
    if (when == nullptr) {
      if (fields_.find("for") != nullptr)
        complain("for", R"(needs a "when"; for a plain delay, use "after")");
      transition_.held_for = 0;
      return;
    }
    // A condition that is timed is also read between events.
    if (transition_.held_for == 0) context_.events = transition_.events;
    transition_.when = context_.expression(*when, {Type::Bool});
  }

  void read_destination() {
    transition_.targets = read_targets(context_, fields_.list("to"));
    if (const Node* to = fields_.find("to"); to != nullptr && fields_.list("to").empty()) {
      complain("to", "needs a state");
    } else if (to != nullptr && fields_.find("choose") != nullptr) {
      complain("choose", R"(cannot go with "to")");
    }
    if (fields_.find("choose") != nullptr) read_options();
    if (fields_.flag("reenter")) transition_.reach = Transition::Reach::Restart;
    if (fields_.flag("internal")) transition_.reach = Transition::Reach::Inside;
    if (fields_.flag("external")) transition_.reach = Transition::Reach::External;
    if (transition_.reach == Transition::Reach::Least) guard_against_reentry();
    transition_.once_per_tick = transition_.events.empty() && !fields_.flag("repeat") &&
                                (transition_.targets.empty() || transition_.every > 0);
  }

  void read_options() {
    const std::size_t errors_before = context_.diagnostics().error_count();
    for (const Node& option : fields_.entries("choose")) {
      if (const auto target = context_.find_state(option.key_node())) {
        transition_.targets.push_back(*target);
        transition_.weights.push_back(context_.expression(option, {Type::Float, true}));
      }
    }
    const auto is_weightless = [](const CompiledExpression& weight) {
      const auto constant = weight.constant();
      return constant && constant->words[0] <= 0;
    };
    if (context_.diagnostics().error_count() == errors_before &&
        std::ranges::all_of(transition_.weights, is_weightless)) {
      complain("choose", "needs a state with a weight above 0");
    }
  }

  void guard_against_reentry() {
    const StateId source = transition_.source;
    for (StateId target : transition_.targets) {
      // From outside, a history stands for its parent. From inside, it is somewhere else to go.
      const bool is_history = behaviour_[target].is_history();
      if (is_history) target = behaviour_[target].parent;
      const bool from_inside = is_history && behaviour_.is_below(source, target);
      if (behaviour_.coexist(source, target) && !from_inside)
        transition_.unless_active.push_back(target);
    }
    if (transition_.weights.empty() &&
        transition_.unless_active.size() < transition_.targets.size()) {
      transition_.unless_active.clear();
    }
  }

  void check_purpose() const {
    Diagnostics& diagnostics = context_.diagnostics();
    // One that repeats keeps those after it from being tried, as in SCXML.
    if (transition_.targets.empty() && transition_.run.list.empty() && transition_.events.empty() &&
        !fields_.flag("repeat")) {
      diagnostics.error(transition_.place,
                        R"(this transition does nothing; give it "to" or "run")");
    }
    const auto always_active = [&](StateId id) {
      return behaviour_.is_within(transition_.source, id);
    };
    const auto& guarded = transition_.unless_active;
    const auto culprit = std::ranges::find_if(guarded, always_active);
    if (culprit != guarded.end() &&
        (!transition_.weights.empty() || std::ranges::all_of(guarded, always_active))) {
      diagnostics.error(
          transition_.place,
          R"("{}" is active whenever this transition is, so it would never be taken; )"
          R"(add "reenter: true" to start it again)",
          behaviour_[*culprit].name);
    }
  }

  /// Recordings and reloads know its words by these names, so they leave out its place among its
  /// state's transitions, and its condition and times.
  std::string name_word(std::string_view what, std::span<const Name> taken) const {
    std::string about = fmt::format("{} of transition", what);
    for (const Node& event : fields_.list("event")) about += " on " + event.text;
    for (const StateId target : transition_.targets) about += " to " + behaviour_[target].name;
    return unused_word_name(source_.path.text, about, taken);
  }

  void reserve_words() {
    const auto frame_word = [&](std::string_view what) {
      source_.frame_names.emplace_back(name_word(what, source_.frame_names));
      return static_cast<Slot>(source_.frame_names.size() - 1);
    };
    for (VaryingTime& time : transition_.varying_times) {
      if (time.is_kept())
        time.word = frame_word(time.timer == VaryingTime::Timer::After ? "delay" : "interval");
    }
    if (transition_.held_for > 0) transition_.held_word = frame_word("for");
    if (transition_.cooldown > 0)
      transition_.cooldown_slot =
          context_.kind->add_word(name_word("cooldown", behaviour_.persistent_names));

    // A timer goes off once, even if its state stays active and so stays old enough.
    const bool source_stays = std::ranges::all_of(transition_.targets, [&](StateId id) {
      return behaviour_.is_below(id, transition_.source) ||
             (transition_.leaves_least() &&
              behaviour_.can_outlast(transition_.source, behaviour_[id].parent));
    });
    const bool repeats =
        transition_.every > 0 || transition_.cooldown > 0 || !transition_.events.empty();
    if (fields_.find("after") != nullptr && source_stays && !repeats)
      transition_.spent_word = frame_word("after");
  }

  std::string label() const {
    std::vector<std::string> words;
    const auto events = names_of(fields_.list("event"), &Node::text);
    if (!events.empty()) words.push_back(fmt::format("on {}", fmt::join(events, " or ")));
    for (const char* key :
         {"after", "every", "when", "for", "check_every", "cooldown", "priority"}) {
      if (const Node* value = fields_.find(key))
        words.push_back(fmt::format("{} {}", key, value->text));
    }
    if (transition_.forced) words.emplace_back("forced");
    return fmt::format("{}", fmt::join(words, ", "));
  }

  void complain(std::string_view key, std::string_view complaint) const {
    context_.diagnostics().error(fields_.find(key)->key_place, "\"{}\" {}", key, complaint);
  }

  Context context_;
  Behaviour& behaviour_;
  State& source_;
  Fields fields_;
  Transition transition_;
};

}  // namespace

std::vector<StateId> read_targets(const Context& context, std::span<const Node> names) {
  const Behaviour& behaviour = context.behaviour();
  std::vector<StateId> targets;
  for (const Node& name : names) {
    const auto target = context.find_state(name);
    if (!target) continue;
    const auto clash = std::ranges::find_if(
        targets, [&](StateId other) { return !behaviour.can_enter_together(other, *target); });
    if (clash == targets.end()) {
      targets.push_back(*target);
    } else {
      context.diagnostics().error(
          name.place,
          R"("{}" and "{}" can be entered together only from different regions of a parallel state)",
          behaviour[*clash].name, name.text);
    }
  }
  return targets;
}

void define_transitions(Context& context, std::span<const Node> nodes) {
  for (const Node& node : nodes) {
    if (++context.kind->transition_count > limits::transitions) {
      return context.diagnostics().error(context.behaviour().states.front().place,
                                         "a behaviour may have at most {} transitions",
                                         limits::transitions);
    }
    TransitionDraft& draft =
        context.kind->states[index_of(context.state)].transitions.emplace_back();
    Context own = context;
    own.calls = &draft.run;
    own.constants = &draft.constants;
    Transition transition = TransitionReader{own, node}.read();
    context.behaviour()[context.state].transitions.push_back(std::move(transition));
  }
}

}  // namespace statecast
