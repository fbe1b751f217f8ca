#include "runtime/animator/layer_graph.h"

#include <map>

namespace statecast {
namespace {

class LayerGraphBuilder {
 public:
  using Type = LayerGraph::Vertex::Type;

  LayerGraphBuilder(LayerGraph& graph, const LayerRules& rules) : graph_(graph), rules_(rules) {}

  void build() {
    for (const StateRules& state : rules_.states) add_vertex(Type::State, state.machine);
    graph_.any_state_arrows.resize(rules_.machines.size());
    graph_.initial = vertex_of({Destination::Type::Entry, 0});
    for (const AnimatorTransition& transition : rules_.from_any) add_from_any(transition);
    for (std::size_t state = 0; state < rules_.states.size(); ++state) {
      for (const AnimatorTransition& transition : rules_.states[state].transitions)
        add_arrow({.source = state, .target = vertex_of(transition.to), .transition = &transition});
    }
    // A junction's branches may add more junctions.
    for (std::size_t next = rules_.states.size(); next < graph_.vertices.size(); ++next)
      add_branches(next);
    for (std::size_t i = 0; i < graph_.arrows.size(); ++i) {
      if (graph_.arrows[i].transition != nullptr)
        graph_.transition_arrows[graph_.arrows[i].transition] = i;
    }
  }

 private:
  std::size_t add_vertex(Type type, std::uint16_t machine) {
    graph_.vertices.push_back({type, machine});
    graph_.arrows_from.emplace_back();
    return graph_.vertices.size() - 1;
  }

  std::size_t pseudostate(Type type, std::uint16_t machine) {
    const auto [found, is_new] = pseudostates_.try_emplace({type, machine});
    if (is_new) found->second = add_vertex(type, machine);
    return found->second;
  }

  std::size_t vertex_of(Destination to) {
    for (std::size_t hops = 0; hops < limits::junctions_per_transition; ++hops) {
      if (to.type == Destination::Type::State) return to.index;
      if (to.type == Destination::Type::Exit) return pseudostate(Type::Exit, to.index);
      const Junction& entry = rules_.machines[to.index].entry;
      if (!entry.branches.empty()) return pseudostate(Type::Entry, to.index);
      to = entry.otherwise;
    }
    return rules_.initial;
  }

  void add_arrow(LayerGraph::Arrow arrow) {
    std::vector<std::size_t>& siblings = graph_.arrows_from[*arrow.source];
    arrow.number = siblings.size();
    siblings.push_back(graph_.arrows.size());
    graph_.arrows.push_back(arrow);
  }

  void add_from_any(const AnimatorTransition& transition) {
    std::vector<std::size_t>& siblings = graph_.any_state_arrows[transition.machine];
    LayerGraph::Arrow arrow{.number = siblings.size(), .transition = &transition};
    if (transition.machine != 0) arrow.source = pseudostate(Type::AnyState, transition.machine);
    arrow.target = vertex_of(transition.to);
    siblings.push_back(graph_.arrows.size());
    graph_.arrows.push_back(arrow);
  }

  void add_branches(std::size_t vertex) {
    const auto [type, index] = graph_.vertices[vertex];
    if (type == Type::AnyState) return;
    const AnimatorMachine& machine = rules_.machines[index];
    const Junction& junction = type == Type::Entry ? machine.entry : machine.exit;
    for (const Junction::Branch& branch : junction.branches) {
      add_arrow({.source = vertex, .target = vertex_of(branch.to), .branch = &branch});
      if (!branch.when) return;
    }
    add_arrow({.source = vertex, .target = vertex_of(junction.otherwise)});
  }

  LayerGraph& graph_;
  const LayerRules& rules_;
  std::map<std::pair<Type, std::uint16_t>, std::size_t> pseudostates_;
};

}  // namespace

LayerGraph::LayerGraph(const LayerRules& rules) {
  if (!rules.states.empty()) LayerGraphBuilder{*this, rules}.build();
}

}  // namespace statecast
