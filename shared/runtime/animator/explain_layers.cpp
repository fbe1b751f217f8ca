#include "runtime/animator/explain_layers.h"

#include <fmt/format.h>

#include <deque>

#include "core/text.h"
#include "runtime/animator/animate.h"
#include "runtime/animator/layer_graph.h"

namespace statecast {
namespace {

/// Says why a layer is not in each of its states, by a breadth-first search from the current one.
class AbsenceExplainer {
 public:
  AbsenceExplainer(const Kind& kind, std::size_t layer, const LayerReport& report)
      : kind_(kind), layer_(layer), report_(report) {}

  std::vector<std::string> explain() {
    for (const bool is_next : {true, false}) {
      for (const AnimatorTransitionReport& candidate : report_.candidates) {
        if (candidate.target && candidate.is_next == is_next)
          reach(*candidate.target, why_held(candidate), *candidate.target);
      }
    }
    follow_candidates();
    follow_further();

    const std::string unreachable = fmt::format(
        "no transitions lead there from {}{}", name_of(current_),
        rules_.play_request ? R"(, so only the behaviour's "play" could enter it)" : "");
    std::ranges::replace(reasons_, std::string{}, unreachable);
    return std::move(reasons_);
  }

 private:
  /// A state that the search has reached, and the first state on the way to it.
  struct Reached {
    std::size_t state = 0;
    std::size_t first = 0;
  };

  const std::string& name_of(std::size_t state) const {
    return kind_.animator.layers[layer_].states[state].name;
  }

  std::string why_held(const AnimatorTransitionReport& candidate) const {
    return fmt::format(R"("{}": {})", describe(kind_, layer_, candidate), candidate.verdict);
  }

  void reach(std::size_t state, const std::string& reason, std::size_t first) {
    if (!reasons_[state].empty()) return;
    reasons_[state] = reason;
    frontier_.push_back({state, first});
  }

  /// Visits the states that an arrow may lead to, but for those behind junctions already passed.
  void each_end(const LayerGraph::Arrow& arrow, FunctionRef<void(std::size_t)> visit) {
    for (std::vector<std::size_t> open{arrow.target}; !open.empty();) {
      const std::size_t vertex = open.back();
      open.pop_back();
      if (vertex < reasons_.size()) {
        visit(vertex);
      } else if (!is_passed_[vertex]) {
        is_passed_[vertex] = true;
        for (const std::size_t next : graph_.arrows_from[vertex])
          open.push_back(graph_.arrows[next].target);
      }
    }
  }

  /// The states that a candidate would enter if a cross-fade or a branch allowed it.
  void follow_candidates() {
    for (const AnimatorTransitionReport& candidate : report_.candidates) {
      std::string reason = why_held(candidate);
      if (candidate.target) reason += "; its branches now lead to " + name_of(*candidate.target);
      each_end(graph_.arrow_of(*candidate.transition),
               [&](std::size_t state) { reach(state, reason, state); });
    }
  }

  void follow_further() {
    std::vector<bool> is_machine_tried(rules_.machines.size());
    for (; !frontier_.empty(); frontier_.pop_front()) {
      const Reached from = frontier_.front();
      const std::string reason =
          fmt::format("no transition leads there from {}; the shortest way is through {}",
                      name_of(current_), name_of(from.first));
      const auto follow = [&](std::span<const std::size_t> arrows) {
        for (const std::size_t arrow : arrows)
          each_end(graph_.arrows[arrow], [&](std::size_t to) { reach(to, reason, from.first); });
      };
      follow(graph_.arrows_from[from.state]);
      for (std::size_t machine = rules_.states[from.state].machine; !is_machine_tried[machine];
           machine = rules_.machines[machine].parent) {
        is_machine_tried[machine] = true;
        follow(graph_.any_state_arrows[machine]);
      }
    }
  }

  const Kind& kind_;
  std::size_t layer_;
  const LayerReport& report_;
  const LayerRules& rules_ = kind_.animator_rules.layers[kind_.animator.source_of(layer_)];
  std::size_t current_ = report_.showing.front().state;
  LayerGraph graph_{rules_};
  std::vector<std::string> reasons_ = std::vector<std::string>(rules_.states.size());
  std::vector<bool> is_passed_ = std::vector<bool>(graph_.vertices.size());
  std::deque<Reached> frontier_;
};

const AnimatorTransition* fading_transition(const LayerRules& rules, const LayerState& state) {
  const std::vector<AnimatorTransition>& own = rules.states[state.tracks()[1].state].transitions;
  const std::size_t from_any = rules.from_any.size();
  if (state.rank >= from_any + own.size()) return nullptr;
  const auto& ranked =
      state.rank < from_any ? rules.from_any[state.rank] : own[state.rank - from_any];
  // A reload during the fade may have given its rank to another transition.
  const auto [type, index] = ranked.to;
  return type == Destination::Type::State && index != state.current().state ? nullptr : &ranked;
}

/// Whether the layer's clips replace the whole pose of the layers before it.
bool covers_earlier_layers(const Layer& layer, const LayerReport& report) {
  Fixed total;
  for (const MotionReport& motion : report.showing) {
    for (const ClipReport& clip : motion.clips) total += clip.weight;
  }
  // Each weight is rounded, so a sum of 1 may fall just short.
  constexpr Fixed whole = Fixed::ratio(999, 1000);
  return !layer.additive && !layer.mask && report.weight * total >= whole;
}

std::string why_hidden(const LayerReport& report, const MotionReport& motion,
                       const Layer* covering) {
  if (report.weight == Fixed{}) return "the layer's weight is 0";
  if (covering != nullptr)
    return fmt::format("the layer {} covers it, at full weight with no mask", covering->name.text);
  const auto has_reason = [](const ClipReport& clip) { return !clip.reason.empty(); };
  const bool is_silent = !motion.clips.empty() && std::ranges::all_of(motion.clips, has_reason);
  return is_silent ? "its blend gives no clip any weight" : "";
}

}  // namespace

std::vector<LayerReport> explain_layers(const EntityView& self,
                                        std::span<const LayerState> layers) {
  const Animator& animator = self.kind().animator;
  std::vector<LayerReport> reports(layers.size());
  const Layer* covering = nullptr;
  for (std::size_t i = layers.size(); i-- > 0;) {
    const Layer& layer = animator.layers[i];
    const LayerState& state = layers[animator.source_of(i)];
    LayerReport& report = reports[i];
    report.weight = layer.weight.value(PresentParameters{self});
    report.reasons.resize(layer.states.size());
    if (state.count == 0) continue;

    for (std::size_t track = 0; track < state.showing(self.now()).size(); ++track)
      report.showing.push_back(explain_motion(self, layer, state, track));
    const std::size_t source = animator.source_of(i);
    if (state.is_fading(self.now()))
      report.fading = fading_transition(self.kind().animator_rules.layers[source], state);
    report.candidates = explain_transitions(self, source, state);
    report.reasons = AbsenceExplainer{self.kind(), i, report}.explain();
    for (const MotionReport& motion : report.showing)
      report.reasons[motion.state] = why_hidden(report, motion, covering);
    if (covers_earlier_layers(layer, report)) covering = &layer;
  }
  return reports;
}

std::string describe(const Kind& kind, std::size_t layer, const LayerReport& report) {
  const Layer& shown = kind.animator.layers[layer];
  std::string text = "  the layer " + printable(shown.name.text);
  const auto add_line = [&](const std::string& line) { text += "\n      " + printable(line); };
  for (const MotionReport& motion : report.showing) {
    for (const ClipReport& clip : motion.clips) {
      add_line(fmt::format("{} plays {} at weight {}{}{}", shown.states[motion.state].name,
                           kind.animator.clips[clip.clip].name, to_string(clip.weight),
                           clip.reason.empty() ? "" : ": ", clip.reason));
    }
  }
  for (std::size_t i = 0; i < report.reasons.size(); ++i) {
    if (!report.reasons[i].empty())
      add_line(fmt::format("{} does not show: {}", shown.states[i].path.text, report.reasons[i]));
  }
  // A synced layer's transitions are those of its source.
  if (shown.sync) return text;
  for (const AnimatorTransitionReport& candidate : report.candidates) {
    text.append("\n") += two_lines(describe(kind, layer, candidate), candidate.transition->place,
                                   candidate.verdict, candidate.readings);
  }
  return text;
}

}  // namespace statecast
