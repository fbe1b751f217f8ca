#include "runtime/animator/explain_transitions.h"

#include <fmt/format.h>

#include <map>

#include "runtime/animator/transition_selector.h"

namespace statecast {
namespace {

/// An entity as it would be if its record were another.
class Supposition final : public Environment {
 public:
  Supposition(const EntityView& self, const Word* record) : Environment(record), self_(self) {}

  Word ask(const PropertyQuery& query, Word subject, Tick tick) const override {
    return self_.ask(query, subject, tick);
  }
  Word draw(Word low, Word high) const override { return self_.draw(low, high); }
  std::span<const Word> elements(const CollectionSource& source, Word subject) const override {
    return self_.elements(source, subject);
  }

 private:
  const EntityView& self_;
};

class TransitionExplainer {
 public:
  using Judgement = TransitionSelector::Judgement;
  using Hindrance = TransitionSelector::Hindrance;

  TransitionExplainer(const EntityView& self, std::size_t layer, const LayerState& state)
      : self_(self), layer_(layer), state_(state) {}

  std::vector<AnimatorTransitionReport> explain() {
    add_open();
    if (state_.is_fading(next_)) add_shut_out();
    return std::move(reports_);
  }

 private:
  std::vector<Judgement> judge(const LayerState& state, Tick tick) const {
    return TransitionSelector{self_, layer_, state}.judge(tick);
  }

  void add_open() {
    bool has_chosen = false;
    for (const Judgement& judgement : judge(state_, next_)) {
      const bool is_ready = judgement.hindrance == Hindrance::None;
      const bool is_next = is_ready && !std::exchange(has_chosen, true);
      // While a state fades into itself, each of its transitions is tried twice.
      if (!is_next && listed_.contains(judgement.transition)) continue;
      AnimatorTransitionReport& report = add(*judgement.transition, judgement.source);
      report.target = judgement.target;
      report.verdict = is_next ? "ready" : verdict_on(judgement);
      report.is_next = is_next;
    }
  }

  /// It finds which rule shuts a transition out by asking the selector again without that rule.
  void add_shut_out() {
    const auto add_new = [&](const LayerState& state, const auto& verdict_of) {
      for (const Judgement& judgement : judge(state, next_)) {
        if (!listed_.contains(judgement.transition))
          add(*judgement.transition, judgement.source).verdict = verdict_of(judgement);
      }
    };
    const auto until_it_ends = [&](std::string_view cause) {
      return fmt::format("{}: {}s to go", cause, seconds_until(state_.fade_end()));
    };
    LayerState relaxed = state_;
    relaxed.ordered = false;
    add_new(relaxed, [&](const Judgement& judgement) {
      const bool is_left = judgement.source && judgement.source != state_.current().state;
      return is_left ? "its state is being left by a transition that comes before it"
                     : until_it_ends("waits for a cross-fade whose transition comes before it");
    });
    relaxed.rank = LayerState::unranked;
    add_new(relaxed, [&](const Judgement&) { return until_it_ends("taken, and still fading"); });
    relaxed.interruption = Interruption::Destination;
    add_new(relaxed, [&](const Judgement&) {
      return until_it_ends("waits for a cross-fade that it may not interrupt");
    });
  }

  AnimatorTransitionReport& add(const AnimatorTransition& transition,
                                std::optional<std::uint16_t> source) {
    const auto [listed, is_new] = listed_.try_emplace(&transition, reports_.size());
    if (!is_new) return reports_[listed->second];
    AnimatorTransitionReport& report = reports_.emplace_back();
    report.transition = &transition;
    report.source = source;
    if (transition.when) report.readings = readings_of(self_, *transition.when, next_, false);
    return report;
  }

  std::string verdict_on(const Judgement& judgement) const {
    switch (judgement.hindrance) {
      case Hindrance::None: break;
      case Hindrance::Condition: {
        std::string cause = describe_false(*judgement.transition->when);
        if (judgement.exit_time_tick == next_) return cause;
        return fmt::format("{}, and {}", cause, describe_exit_time(judgement));
      }
      case Hindrance::ExitTime: return describe_exit_time(judgement);
      case Hindrance::Redundant: return R"(its target is playing, and it has no "reenter")";
    }
    return "ready, but another comes first";
  }

  /// It names the triggers of which any one would make the condition true.
  std::string describe_false(const CompiledExpression& condition) const {
    if (condition.triggers.empty()) return "condition is false";
    const Behaviour& behaviour = self_.behaviour();
    std::vector<Word> record{self_.words(), self_.words() + behaviour.record_words};
    std::vector<std::string_view> awaited;
    for (const Variable& variable : behaviour.variables) {
      if (std::ranges::count(condition.triggers, variable.slot) == 0) continue;
      const Word before = std::exchange(record[variable.slot], 1);
      if (condition.evaluate(Supposition{self_, record.data()}, next_) != 0)
        awaited.emplace_back(variable.name.text);
      record[variable.slot] = before;
    }
    if (awaited.empty()) return "condition is false";
    return fmt::format("waits for the trigger {}", fmt::join(awaited, " or "));
  }

  std::string describe_exit_time(const Judgement& judgement) const {
    if (judgement.exit_time_tick != Tick::never()) {
      return fmt::format("waits for its exit time: {}s to go",
                         seconds_until(judgement.exit_time_tick));
    }
    return judgement.is_stopped ? "cannot reach its exit time at a speed of 0"
                                : "has missed its exit time, which comes only once";
  }

  std::string seconds_until(Tick tick) const {
    return to_string(self_.game().settings.seconds(tick - self_.now()));
  }

  const EntityView& self_;
  std::size_t layer_;
  const LayerState& state_;
  Tick next_ = self_.now() + 1;
  std::vector<AnimatorTransitionReport> reports_;
  std::map<const AnimatorTransition*, std::size_t> listed_;
};

}  // namespace

std::vector<AnimatorTransitionReport> explain_transitions(const EntityView& self, std::size_t layer,
                                                          const LayerState& state) {
  return TransitionExplainer{self, layer, state}.explain();
}

std::string describe(const Kind& kind, std::size_t layer, const AnimatorTransitionReport& report) {
  const std::vector<AnimatorState>& states = kind.animator.layers[layer].states;
  const LayerRules& rules = kind.animator_rules.layers[kind.animator.source_of(layer)];
  const auto [type, index] = report.transition->to;
  const std::string& target =
      type == Destination::Type::State ? states[index].name : rules.machines[index].name;
  return fmt::format("{} -> {}{}, {}", report.source ? states[*report.source].name : "any state",
                     type == Destination::Type::Exit ? "the exit of " : "", target,
                     report.transition->label);
}

}  // namespace statecast
