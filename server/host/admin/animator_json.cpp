#include "host/admin/animator_json.h"

#include <fmt/format.h>

#include "host/admin/report_json.h"
#include "runtime/animator/explain_layers.h"
#include "runtime/animator/layer_graph.h"

namespace statecast::admin {
namespace {

class LayerWriter {
 public:
  LayerWriter(const Game& game, const Kind& kind, std::size_t layer)
      : game_(game),
        kind_(kind),
        layer_(kind.animator.layers[layer]),
        rules_(kind.animator_rules.layers[kind.animator.source_of(layer)]) {}

  Json graph() const {
    Json states = Json::array();
    for (std::size_t i = 0; i < graph_.vertices.size(); ++i) states.push_back(vertex_json(i));
    const auto groups = std::span{rules_.machines}.subspan(1);
    return {{"name", layer_.name.text},
            {"sync", layer_.sync ? Json(*layer_.sync) : Json()},
            {"initial", graph_.initial},
            {"groups",
             json_list(groups, [&](const AnimatorMachine& group) { return group_json(group); })},
            {"states", std::move(states)},
            {"transitions",
             json_list(graph_.arrows, [&](const Arrow& arrow) { return arrow_json(arrow); })}};
  }

  Json present(const LayerReport& report) const {
    Json states = Json::array();
    Json clips = Json::array();
    std::vector<TransitionReport::Reading> readings;
    for (const MotionReport& motion : report.showing) {
      states.push_back({{"state", motion.state}, {"weight", motion.weight.to_double()}});
      for (const ClipReport& clip : motion.clips) {
        clips.push_back({{"state", motion.state},
                         {"name", kind_.animator.clips[clip.clip].name},
                         {"weight", clip.weight.to_double()},
                         {"seconds", (clip.time / game_.settings.tick_rate).to_double()},
                         {"reason", clip.reason}});
      }
      for (const TransitionReport::Reading& reading : motion.readings) {
        if (std::ranges::count(readings, reading.name, &TransitionReport::Reading::name) == 0)
          readings.push_back(reading);
      }
    }
    std::vector<std::string> reasons = report.reasons;
    reasons.resize(graph_.vertices.size());
    return {{"name", layer_.name.text},
            {"weight", report.weight.to_double()},
            {"states", std::move(states)},
            {"fading",
             report.fading != nullptr ? Json(id_of(graph_.arrow_of(*report.fading))) : Json()},
            {"clips", std::move(clips)},
            {"readings", readings_json(readings)},
            {"candidates", verdicts_json(report.candidates)},
            {"reasons", std::move(reasons)}};
  }

 private:
  using Arrow = LayerGraph::Arrow;
  using Type = LayerGraph::Vertex::Type;

  /// By `Type`.
  static constexpr std::array types{"state", "entry", "exit", "any"};
  static constexpr std::array pseudostate_names{"", "Entry", "Exit", "Any state"};

  /// The layer itself is machine 0, and is no group.
  static Json group_index(std::size_t machine) { return machine == 0 ? Json() : Json(machine - 1); }

  Json group_json(const AnimatorMachine& machine) const {
    return {{"name", machine.name},
            {"path", machine.path},
            {"parent", group_index(machine.parent)},
            {"place", place_json(game_, machine.place)}};
  }

  std::string path_of(std::size_t vertex) const {
    const auto [type, machine] = graph_.vertices[vertex];
    if (type == Type::State) return layer_.states[vertex].path.text;
    return fmt::format("{}{}({})", rules_.machines[machine].path, machine == 0 ? "" : "/",
                       types[index_of(type)]);
  }

  const Place& place_of(std::size_t vertex) const {
    const auto [type, machine] = graph_.vertices[vertex];
    return type == Type::State ? rules_.states[vertex].place : rules_.machines[machine].place;
  }

  Json vertex_json(std::size_t vertex) const {
    const auto [type, machine] = graph_.vertices[vertex];
    const AnimatorState* state = type == Type::State ? &layer_.states[vertex] : nullptr;
    return {
        {"name", state != nullptr ? state->name : pseudostate_names[index_of(type)]},
        {"path", path_of(vertex)},
        {"type", types[index_of(type)]},
        {"group", group_index(machine)},
        {"motion", state != nullptr ? describe(kind_, kind_.animator.motions[state->motion]) : ""},
        {"place", place_json(game_, place_of(vertex))}};
  }

  std::string id_of(const Arrow& arrow) const {
    return fmt::format("{}/{}#{}", layer_.name.text, arrow.source ? path_of(*arrow.source) : "",
                       arrow.number);
  }

  static std::string label_of(const Arrow& arrow) {
    if (arrow.transition != nullptr) return arrow.transition->label;
    if (arrow.branch != nullptr && arrow.branch->when) return "when " + arrow.branch->when->source;
    return arrow.number == 0 ? "" : "otherwise";
  }

  Json arrow_json(const Arrow& arrow) const {
    const Place& place = arrow.transition != nullptr ? arrow.transition->place
                         : arrow.branch != nullptr   ? arrow.branch->place
                                                     : place_of(*arrow.source);
    return {{"id", id_of(arrow)},
            {"source", arrow.source ? Json(*arrow.source) : Json()},
            {"target", arrow.target},
            {"label", label_of(arrow)},
            {"place", place_json(game_, place)}};
  }

  Json verdicts_json(std::span<const AnimatorTransitionReport> candidates) const {
    return json_list(candidates, [&](const AnimatorTransitionReport& candidate) {
      return Json{{"transition", id_of(graph_.arrow_of(*candidate.transition))},
                  {"verdict", candidate.verdict},
                  {"readings", readings_json(candidate.readings)}};
    });
  }

  const Game& game_;
  const Kind& kind_;
  const Layer& layer_;
  const LayerRules& rules_;
  LayerGraph graph_{rules_};
};

}  // namespace

Json layer_graphs_json(const Game& game, const Kind& kind) {
  Json graphs = Json::array();
  for (std::size_t i = 0; i < kind.animator.layers.size(); ++i)
    graphs.push_back(LayerWriter{game, kind, i}.graph());
  return graphs;
}

Json layers_json(const EntityView& self, std::span<const LayerState> layers) {
  Json json = Json::array();
  for (const LayerReport& report : explain_layers(self, layers))
    json.push_back(LayerWriter{self.game(), self.kind(), json.size()}.present(report));
  return json;
}

}  // namespace statecast::admin
